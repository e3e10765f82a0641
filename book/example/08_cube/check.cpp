#include "tests/judge/judge.hpp"

using namespace judge;

TEST_CASE("08_cube") {
    require_computation(
        [](std::size_t size) { return map_file(size, [](double x) { return x * x * x; }); });
}
