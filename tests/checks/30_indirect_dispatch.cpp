#include "tests/judge/speed.hpp"

#include <glm/glm.hpp>

#include <optional>
#include <set>

using namespace judge;

namespace {

using Sphere = glm::dvec4;

// How far a sphere reaches into the space between some planes. Below 0, it is outside.
double reach_of(Sphere sphere, const std::vector<glm::dvec4>& planes) {
    double least = INFINITY;
    for (const glm::dvec4& plane : planes) {
        least = std::min(least, glm::dot(plane, {glm::dvec3{sphere}, 1}) + sphere.w);
    }
    return least;
}

// `mark` returns nothing for a sphere so near a border that rounding could decide.
Job scene(std::size_t count, int extent, const std::function<std::optional<double>(Sphere)>& mark,
          const std::function<bool(double)>& is_wanted) {
    Numbers spheres;
    Numbers marks;
    while (marks.size() < count) {
        const Numbers centre = random_numbers(3, extent);
        const Sphere sphere{centre[0], centre[1], centre[2], random_between(1, extent / 8)};
        if (const auto its = mark(sphere); its && is_wanted(*its)) {
            spheres.insert(spheres.end(), {sphere.x, sphere.y, sphere.z, sphere.w});
            marks.push_back(*its);
        }
    }
    Job job{file_of(spheres), marks, Numbers(count)};
    job.input.description = fmt::format("{}, with {} out of view", counted(count, "sphere"),
                                        std::ranges::count(marks, 0));
    return job;
}

// From the camera's angles, where the chapter goes by its matrix.
std::optional<double> level_of(Sphere sphere) {
    const glm::dvec3 eye{0, 20, 0};
    const glm::dvec3 ahead = glm::normalize(glm::dvec3{100, 0, -100} - eye);
    const glm::dvec3 right = glm::normalize(glm::cross(ahead, {0, 1, 0}));
    const glm::dvec3 up = glm::cross(right, ahead);
    const double slope = std::tan(glm::radians(30.0));
    std::vector<glm::dvec4> planes{{ahead, -1}, {-ahead, 500}};
    for (const double side : {1, -1}) {
        planes.emplace_back(glm::normalize(1.5 * slope * ahead + side * right), 0);
        planes.emplace_back(glm::normalize(slope * ahead + side * up), 0);
    }
    const double reach = reach_of(sphere - Sphere{eye, 0}, planes);
    const double away = glm::distance(eye, glm::dvec3{sphere});
    if (std::min({std::abs(reach), std::abs(away - 150), std::abs(away - 300)}) < 0.5) {
        return std::nullopt;
    }
    return reach < 0 ? 0 : away < 150 ? 1 : away < 300 ? 2 : 3;
}

void require_sized_by_the_gpu(const Job& measured, std::size_t kept) {
    const Run result = require_result(measured);
    const Timeline batches = batches_of(result.calls());
    require(batches.front().finished > batches.back().submitted, "the CPU waits between the passes",
            "It waited, in {}, for one dispatch before it had submitted the last. Record them all "
            "first, and let the GPU work out the sizes.",
            batches.front().learned_by);
    std::set<Id> written;
    bool is_indirect = false;
    for (const Submission& batch : batches) {
        for (const Step& step : batch.steps) {
            is_indirect |= step.is_dispatch() && written.contains(step.command["indirect"]);
            for (const Access& access : step.accesses) {
                if (access.is_write && (step.is_dispatch() || !written.empty())) {
                    written.insert(access.range.buffer);
                }
            }
        }
    }
    require(is_indirect, "no indirect dispatch takes its size from an earlier pass",
            "Let a shader write a VkDispatchIndirectCommand, and give that buffer to "
            "vkCmdDispatchIndirect.");
    std::size_t invocations = 0;
    std::size_t allowed = kept;
    std::size_t writes = 0;
    for (const Json& counts : result.counts) {
        if (counts["command"].get<std::string>().starts_with("vkCmdDispatchIndirect")) {
            const std::size_t size = counts["group_size"];
            invocations += size * counts["groups"].get<std::size_t>();
            allowed += size;
            writes += counts["global_writes"]["total"].get<std::size_t>();
        }
    }
    require(
        invocations <= allowed, "right answer, but the indirect dispatch is larger than its work",
        "It runs {} invocations for a list of {}. Its command counts workgroups, and should come "
        "from the length of the list.",
        invocations, kept);
    require(writes >= kept, "the indirect dispatch does not do the work",
            "The list has {} in it, and indirect dispatches made only {} writes.", kept, writes);
}

void require_culling(int extent, const std::function<std::optional<double>(Sphere)>& mark) {
    const auto any = [](double) { return true; };
    const auto seen = [](double level) { return level > 0; };
    const Job large = to_be_counted(scene(10'007, extent, mark, any));
    require_jobs({scene(257, extent, mark, seen), scene(1, extent, mark, seen),
                  scene(300, extent, mark, std::not_fn(seen))});
    require_sized_by_the_gpu(large,
                             static_cast<std::size_t>(std::ranges::count_if(large.expected, seen)));
}

// Random spheres are hardly ever so close that the near plane decides.
Job near_plane(glm::dvec3 eye, glm::dvec3 ahead) {
    const glm::dvec3 before = eye + 0.3 * ahead;
    const glm::dvec3 behind = eye + 1.7 * ahead;
    Job job{file_of({before.x, before.y, before.z, 0.125, behind.x, behind.y, behind.z, 0.125}),
            {0, 1}};
    job.input.description = "two small spheres, one on each side of the near plane";
    return job;
}

void require_positives_doubled() {
    const auto job = [](std::size_t positive, std::size_t negative) {
        Numbers numbers = random_numbers(positive + negative);
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            numbers[i] = std::copysign(numbers[i], i * 7919 % numbers.size() < positive ? 1 : -1);
        }
        return transform_file(numbers, [](const Numbers& all) {
            return judge::apply(all, [](double x) { return x > 0 ? 2 * x : x; });
        });
    };
    const Job large = to_be_counted(job(300, 2000));
    const Job small = to_be_counted(job(65, 235));
    require_jobs({job(65, 40), job(1, 0), job(128, 0), job(0, 70)});
    require_sized_by_the_gpu(large, 300);
    require_sized_by_the_gpu(small, 65);
}

} // namespace

TEST_CASE("30_indirect_dispatch") {
    require_culling(520, level_of);
    require_result(near_plane({0, 20, 0}, glm::normalize(glm::dvec3{100, -20, -100})));
    require_empty_result();
}

TEST_CASE("30_group_count") {
    require_positives_doubled();
}

TEST_CASE("30_stale_command") {
    require_positives_doubled();
}

TEST_CASE("30_cull") {
    const Job close_by = coming(near_plane({0, 0, 0}, {0, 0, -1}));
    require_culling(60, [](Sphere sphere) -> std::optional<double> {
        const double reach = reach_of(sphere, {{0.6, 0, -0.8, 0},
                                               {-0.6, 0, -0.8, 0},
                                               {0, 0.8, -0.6, 0},
                                               {0, -0.8, -0.6, 0},
                                               {0, 0, -1, -1},
                                               {0, 0, 1, 50}});
        return std::abs(reach) < 0.01 ? std::nullopt : std::optional{reach > 0 ? 1.0 : 0.0};
    });
    require_result(close_by);
}
