// Reading layouts and group sizes from compiled shaders.

#include "common/error.hpp"
#include "common/files.hpp"
#include "common/reflection.hpp"
#include "tests/unit/support.hpp"

using namespace support;

namespace {

std::vector<uint32_t> compile(const std::string& source, const char* target = "vulkan1.2") {
    const Folder folder;
    const auto outcome =
        run({toolchain::glslang, "--target-env", target, "-o", folder.path / "a.spv",
             folder.write("a.comp", "#version 450\n" + source)});
    CAPTURE(outcome.out);
    REQUIRE(outcome.succeeded());
    return vkw::read_words(folder.path / "a.spv");
}

} // namespace

TEST_CASE("a block's members come with their offsets, sizes and strides", "[reflection]") {
    const auto spirv = compile(R"(
        struct Inner { vec2 a; float b; };
        layout(binding = 0, std430) buffer Block {
            float x; mat3 m; mat2 pair[2]; Inner inner; vec3 open[];
        };
        void main() {})");
    std::vector<std::array<uint32_t, 4>> found;
    for (const auto& member : vkw::block_members(spirv, "Block")) {
        found.push_back({member.offset, member.size, member.count, member.stride});
    }
    const decltype(found) expected{
        {0, 4, 1, 0}, {16, 12, 3, 16}, {64, 16, 2, 16}, {96, 12, 1, 0}, {112, 12, 0, 16}};
    CHECK(found == expected);
    CHECK_THROWS_AS(vkw::block_members(spirv, "Absent"), vkw::Error);
    CHECK_THROWS_AS(vkw::struct_members(spirv, "Block"), vkw::Error);
}

TEST_CASE("a workgroup's size is found in each form that the compiler gives it", "[reflection]") {
    for (const char* target : {"vulkan1.0", "vulkan1.3"}) {
        CAPTURE(target);
        const auto [x, y, z] = vkw::group_size(
            compile("layout(local_size_x = 8, local_size_y = 4) in; void main() {}", target));
        CHECK(std::array{x, y, z} == std::array{8U, 4U, 1U});
        CHECK(vkw::group_size(compile("layout(local_size_x_id = 0) in; void main() {}", target))
                  .width == 0);
    }
}
