#include "tests/judge/judge.hpp"
#include "tests/judge/opengl.hpp"

using namespace judge;

namespace {

// Small numbers, so that a step of 0.01 shows in six digits.
constexpr int limit = 9;

// The three kernels' results, as one API should print them.
std::vector<Job> three_jobs(const Numbers& a, const std::string& api) {
    Job add{file_of(a), a, a, {}, api + " add:"};
    Job particles{add.input, {}, {}, {}, api + " particles:"};
    Job average{add.input, a, a, {}, api + " average:"};
    for (std::size_t i = 0; i < a.size(); ++i) {
        add.expected[i] += a[a.size() - 1 - i];
        particles.before.insert(particles.before.end(), {a[i], 0, 0, 1});
        particles.expected.insert(particles.expected.end(), {a[i] + 0.01, 0, 0, 1});
        average.expected[i] = (a[i] + a[i == 0 ? i : i - 1]) / 2;
    }
    return {add, particles, average};
}

void require_one_line(const std::function<Job(std::size_t)>& make_job) {
    require_opengl_computation([&](std::size_t size) { return std::vector{make_job(size)}; });
}

} // namespace

TEST_CASE("15_opengl") {
    require_opengl_computation(
        [](std::size_t size) { return three_jobs(random_numbers(size, limit), "opengl"); });
    for (const std::size_t size : {std::size_t{1}, std::size_t{65}, std::size_t{1009}}) {
        for (const Job& job : three_jobs(random_numbers(size, limit), "vulkan")) {
            require_result(job);
            if (size == 65) {
                require_gpu_did_the_work(job);
            }
        }
    }
}

TEST_CASE("15_dispatch") {
    require_one_line([](std::size_t size) {
        return transform_file(random_numbers(size), [](const Numbers& numbers) {
            Numbers differences = add_next(numbers);
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                differences[i] -= 2 * numbers[i];
            }
            return differences;
        });
    });
}

TEST_CASE("15_barrier_bits") {
    require_one_line([](std::size_t size) {
        return transform_file(random_numbers(size),
                              [](const Numbers& numbers) { return add_next(add_next(numbers)); });
    });
}

TEST_CASE("15_block_layout") {
    require_one_line([](std::size_t size) {
        return transform_file(random_numbers(4 * size, limit), [](Numbers numbers) {
            for (std::size_t i = 0; i < numbers.size(); i += 4) {
                numbers[i] += 0.01;
            }
            return numbers;
        });
    });
}

TEST_CASE("15_port_to_opengl") {
    require_one_line([](std::size_t size) {
        const double low = random_between(-300, -100) - 0.25;
        const double high = random_between(100, 300) + 0.5;
        return map_file(
            size, [&](double x) { return std::clamp(x, low, high); }, as_words({low, high}));
    });
}

TEST_CASE("15_port_to_vulkan") {
    require_computation([](std::size_t size) {
        const auto places = static_cast<std::size_t>(random_between(1, 30));
        const auto rotate = [&](Numbers numbers) {
            std::rotate(numbers.begin(),
                        numbers.begin() + static_cast<std::ptrdiff_t>(places % size),
                        numbers.end());
            return numbers;
        };
        return transform_file(random_numbers(size), rotate, {std::to_string(places)});
    });
}
