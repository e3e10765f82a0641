#include "tests/judge/judge.hpp"

using namespace judge;

namespace {

void require_mapped_arguments(const std::function<double(double)>& function) {
    const Job usual{arguments({}), judge::apply(counting(8), function), counting(8)};
    const auto make_job = [&](std::size_t size) {
        // A command line has less room than a file.
        const Numbers numbers = random_numbers(std::min<std::size_t>(size, 1009), 20);
        Input input = arguments(as_words(numbers));
        input.description = counted(numbers.size(), "number");
        return Job{input, judge::apply(numbers, function), numbers};
    };
    require_computation(make_job, {}, {usual});
}

} // namespace

TEST_CASE("00_hello_compute") {
    require_mapped_arguments([](double x) { return x * x; });
}

TEST_CASE("00_halve") {
    require_mapped_arguments([](double x) { return x / 2; });
}
