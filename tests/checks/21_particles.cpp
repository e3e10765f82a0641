#include "tests/judge/drawing.hpp"
#include "tests/judge/judge.hpp"

#include <glm/glm.hpp>

using namespace judge;

namespace {

using Vector = glm::dvec3;

struct Body {
    Vector position{};
    double extra = 0; // The position's w.
    Vector velocity{};
    double spare = 0; // The velocity's w.
};

using Bodies = std::vector<Body>;

// What body `i` becomes in one step. `width` is that of a grid.
using Rule = std::function<Body(const Bodies&, int i, int width)>;

Vector random_vector(double reach) {
    return {random_real(-reach, reach), random_real(-reach, reach), random_real(-reach, reach)};
}

Numbers flattened(const Bodies& bodies) {
    Numbers numbers;
    for (const auto& [p, extra, v, spare] : bodies) {
        numbers.insert(numbers.end(), {p.x, p.y, p.z, extra, v.x, v.y, v.z, spare});
    }
    return numbers;
}

struct Trial {
    int width = 1;
    int height = 1;
    int frames = 1;
};

Outcome simulated(Trial trial, int steps_a_frame, const std::function<Body(int x, int y)>& make,
                  const Rule& rule, bool is_a_grid) {
    Bodies bodies;
    for (int i = 0; i < trial.width * trial.height; ++i) {
        bodies.push_back(make(i % trial.width, i / trial.width));
    }
    Outcome outcome{file_of(flattened(bodies)), {trial.frames, {64, 48, 1}}};
    outcome.input.description = fmt::format("{} bodies of 8 numbers", bodies.size());
    if (is_a_grid) {
        outcome.input.arguments.push_back(std::to_string(trial.width));
        outcome.input.description += fmt::format(", in rows of {}", trial.width);
    }
    for (int step = 0; step < trial.frames * steps_a_frame; ++step) {
        const Bodies before = bodies;
        for (int i = 0; Body & body : bodies) {
            body = rule(before, i++, trial.width);
        }
    }
    outcome.state = flattened(bodies);
    return outcome;
}

std::vector<Outcome> simulations(const std::vector<Trial>& trials, int steps_a_frame,
                                 const std::function<Body(int x, int y)>& make, const Rule& rule,
                                 bool is_a_grid) {
    const auto with_a_spare = [&](int x, int y) {
        Body body = make(x, y);
        body.spare = random_real(0.5, 1);
        return body;
    };
    std::vector<Outcome> outcomes;
    outcomes.reserve(trials.size());
    for (const Trial trial : trials) {
        outcomes.push_back(simulated(trial, steps_a_frame, with_a_spare, rule, is_a_grid));
    }
    return outcomes;
}

const Body& at(const Bodies& bodies, int i) {
    return bodies.at(static_cast<std::size_t>(i));
}

Body accelerated(Body body, Vector acceleration, double seconds) {
    body.velocity += seconds * acceleration;
    body.position += seconds * body.velocity;
    return body;
}

Body falling(const Bodies& bodies, int i, int /*width*/) {
    const Vector position = at(bodies, i).position;
    return accelerated(at(bodies, i), -position / (glm::dot(position, position) + 0.1), 1.0 / 60);
}

void require_drawn_from_the_state(const Run& run) {
    bool is_shared = false;
    for (const Step& dispatch : dispatches_of(run.calls())) {
        for (const Json& binding : run.calls("vkCmdBindVertexBuffers")) {
            const std::vector<Id> buffers = binding["buffers"];
            for (const Access& write : dispatch.accesses) {
                is_shared |= write.is_write && std::ranges::count(buffers, write.range.buffer) > 0;
                require(!write.is_write || !dispatch.reads_from(dispatch),
                        "the state is changed in place",
                        "Read the last state from one buffer, and write the next to another.");
            }
        }
    }
    require(is_shared, "the draw does not read what the dispatch wrote",
            "The buffer that the compute shader writes should be bound as the vertex buffer.");
}

void require_particles() {
    std::vector<Outcome> outcomes;
    for (const Trial trial : {Trial{3, 1, 4}, {1, 1, 1}, {65, 1, 60}, {37, 1, 7}}) {
        // Fast, so that the state of the frame before would be drawn somewhere else.
        const double speed = trial.frames < 10 ? 6 : 0.5;
        const auto make = [&](int, int) {
            return Body{random_vector(0.7), 0, random_vector(speed)};
        };
        Outcome& outcome = outcomes.emplace_back(simulated(trial, 1, make, falling, false));
        outcome.film.extent = {321, 240, 1};
        for (auto p = outcome.state.begin(); p != outcome.state.end(); p += 8) {
            const double pixels_a_unit = 120 / std::tan(glm::radians(22.5)) / (4 - p[2]);
            outcome.dots.push_back({160.5 + p[0] * pixels_a_unit, 120 - p[1] * pixels_a_unit});
        }
    }
    require_outcomes(outcomes, require_drawn_from_the_state);
}

// The velocity shows only in the colour. This body is fast, and its other numbers are all small.
void require_coloured_by_speed() {
    Input input = file_of({0, 0, 0, 0, 0, 0, 6, 0});
    input.description = "1 fast body of 8 numbers";
    int warmth = 0;
    const vkw::Picture picture = picture_written_by(run(filmed(input, {1, {321, 240, 1}}))).first;
    for (const vkw::Pixel& pixel : picture.pixels) {
        warmth += pixel[0] - pixel[2];
    }
    require(warmth > 0, "the ball has the wrong colour",
            "A fast body should be orange. The shader takes the velocity from location 1, so check "
            "that attribute's offset.");
}

} // namespace

TEST_CASE("21_particles") {
    require_particles();
}

TEST_CASE("21_vertex_input") {
    require_particles();
    require_coloured_by_speed();
}

TEST_CASE("21_not_the_shader") {
    require_particles();
}

TEST_CASE("21_n_body") {
    const auto make = [](int, int) {
        return Body{random_vector(1), random_real(0.01, 0.05), random_vector(0.3)};
    };
    const Rule rule = [](const Bodies& bodies, int i, int) {
        Vector pull{0};
        for (const Body& other : bodies) {
            const Vector towards = other.position - at(bodies, i).position;
            pull += other.extra * towards / std::pow(glm::dot(towards, towards) + 0.01, 1.5);
        }
        return accelerated(at(bodies, i), pull, 0.005);
    };
    require_outcomes(
        simulations({{2, 1, 20}, {1, 1, 2}, {64, 1, 5}, {67, 1, 25}}, 2, make, rule, false));
}

TEST_CASE("21_cloth") {
    const auto make = [](int x, int y) {
        const bool is_pinned = y == 0 && x % 3 == 0;
        return Body{Vector{x, 0, y} * (42 / 1024.0) + random_vector(0.002), is_pinned ? 0.0 : 1.0,
                    random_vector(0.1)};
    };
    const Rule rule = [](const Bodies& knots, int i, int width) {
        const Body& own = at(knots, i);
        Vector force = Vector{0, -2, 0} - 0.5 * own.velocity;
        for (int near = 0; near < 9; ++near) {
            const glm::ivec2 step{near % 3 - 1, near / 3 - 1};
            const glm::ivec2 other = glm::ivec2{i % width, i / width} + step;
            if (near != 4 && other.x >= 0 && other.x < width && other.y >= 0 &&
                other.y * width < static_cast<int>(knots.size())) {
                const Vector towards = at(knots, other.y * width + other.x).position - own.position;
                force += 20'000 * (glm::length(towards) - 0.04 * glm::length(glm::dvec2{step})) *
                         glm::normalize(towards);
            }
        }
        return own.extra == 0 ? own : accelerated(own, force, 0.002);
    };
    require_outcomes(
        simulations({{1, 2, 1}, {1, 1, 1}, {7, 1, 2}, {8, 8, 2}, {11, 6, 6}}, 8, make, rule, true));
}

TEST_CASE("21_fluid") {
    const auto make = [](int x, int y) {
        return Body{
            {x / 8.0, random_real(-1, 1), y / 8.0}, random_real(0.5, 1), random_vector(0.1)};
    };
    const Rule rule = [](const Bodies& cells, int i, int width) {
        // Out of a cell, to the next along x (0) or z (2).
        const auto flow = [&](int cell, int axis) {
            const int next = cell + (axis == 0 ? 1 : width);
            if (cell < 0 || next >= static_cast<int>(cells.size()) ||
                (axis == 0 && next % width == 0)) {
                return 0.0;
            }
            return 0.99 * (at(cells, cell).velocity[axis] +
                           0.1 * (at(cells, cell).position.y - at(cells, next).position.y));
        };
        Body cell = at(cells, i);
        cell.velocity = {flow(i, 0), cell.velocity.y, flow(i, 2)};
        cell.position.y += flow(i - 1, 0) + flow(i - width, 2) - flow(i, 0) - flow(i, 2);
        return cell;
    };
    require_outcomes(simulations({{2, 1, 1}, {1, 1, 2}, {1, 7, 3}, {8, 8, 5}, {13, 11, 60}}, 1,
                                 make, rule, true));
}

TEST_CASE("21_spheres") {
    const auto make = [](int x, int) {
        // On a lattice, so that none starts inside another, and near enough to meet at once.
        const Vector place = Vector{x % 4, x / 4 % 4, x / 16} * 0.5 - 0.75;
        return Body{place + random_vector(0.01), random_real(0.2, 0.24), random_vector(1)};
    };
    const Rule rule = [](const Bodies& spheres, int i, int) {
        const Body& own = at(spheres, i);
        Vector force{0, -3, 0};
        const auto touch = [&](Vector away, double overlap, Vector closing) {
            force += 4000 * std::max(overlap, 0.0) * (1 - 0.3 * glm::dot(closing, away)) * away;
        };
        for (const Body& other : spheres) {
            if (&other != &own) {
                const Vector apart = own.position - other.position;
                touch(glm::normalize(apart), own.extra + other.extra - glm::length(apart),
                      own.velocity - other.velocity);
            }
        }
        for (int wall = 0; wall < 6; ++wall) {
            Vector inwards{0};
            inwards[wall / 2] = wall % 2 == 0 ? 1 : -1;
            touch(inwards, own.extra - 1 - glm::dot(own.position, inwards), own.velocity);
        }
        return accelerated(own, force, 0.002);
    };
    auto outcomes = simulations({{1, 1, 20}, {4, 1, 10}, {64, 1, 10}}, 8, make, rule, false);

    // More than a workgroup of them, packed so that they touch from the start.
    const auto packed = [](int x, int) {
        const Vector place = Vector{x % 5, x / 5 % 5, x / 25} * 0.375 - 0.75;
        return Body{place + random_vector(0.002), random_real(0.19, 0.2), random_vector(0.5)};
    };
    outcomes.push_back(simulations({{71, 1, 1}}, 8, packed, rule, false).front());
    require_outcomes(outcomes);
}
