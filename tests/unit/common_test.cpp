#include "common/buffer.hpp"
#include "common/made_up.hpp"
#include "common/numbers.hpp"
#include "common/pipeline.hpp"
#include "tests/unit/support.hpp"

#include <random>

using namespace support;

namespace {

template <typename Function>
std::string error_of(Function function) {
    try {
        function();
    } catch (const vkw::Error& error) {
        return error.what();
    }
    return "nothing was thrown";
}

std::vector<VkFence> destroyed;

void VKAPI_CALL destroy_fake(VkDevice /*device*/, VkFence fence,
                             const VkAllocationCallbacks* /*allocator*/) {
    destroyed.push_back(fence);
}

VkResult create_fake(VkFence* fence, VkResult result) {
    static int object = 0;
    *fence = reinterpret_cast<VkFence>(&object);
    return result;
}

} // namespace

TEST_CASE("a failed call names itself, its result, its place and a fix", "[common]") {
    const auto message =
        error_of([] { VKW_CHECK(create_fake(std::array<VkFence, 1>{}.data(), VK_INCOMPLETE)); });
    CHECK(message.starts_with("create_fake returned VK_INCOMPLETE at tests/unit/common_test.cpp:"));
    CHECK(has(message, "Ask for the count first"));
    CHECK_THROWS_AS(VKW_CHECK(VK_ERROR_INCOMPATIBLE_DRIVER), vkw::SetupError);
    CHECK(has(error_of([] { VKW_CHECK(VK_ERROR_UNKNOWN); }), "VkResult -13"));
}

TEST_CASE("a handle is destroyed once, wherever it is moved", "[common]") {
    destroyed.clear();
    {
        vkw::Handle<VkFence> first{VkDevice{}, destroy_fake};
        VKW_CHECK(create_fake(first.put(), VK_SUCCESS));
        const vkw::Handle<VkFence> second = std::move(first);
        CHECK(destroyed.empty());
    }
    CHECK(destroyed.size() == 1);
}

TEST_CASE("what a failed call leaves in a handle is not destroyed", "[common]") {
    destroyed.clear();
    {
        vkw::Handle<VkFence> fence{VkDevice{}, destroy_fake};
        CHECK_THROWS(VKW_CHECK(create_fake(fence.put(), VK_ERROR_OUT_OF_HOST_MEMORY)));
    }
    CHECK(destroyed.empty());
}

TEST_CASE("a handle with no destroy function refuses to be filled", "[common]") {
    vkw::Handle<VkFence> fence;
    CHECK(has(error_of([&] { VKW_CHECK(create_fake(fence.put(), VK_SUCCESS)); }),
              "destroy function"));
}

TEST_CASE("align_up gives the least multiple that is not below the value", "[common]") {
    std::mt19937 random{1};
    for (int i = 0; i < 1000; ++i) {
        const VkDeviceSize alignment = VkDeviceSize{1} << (random() % 13);
        const VkDeviceSize value = random() % 10000;
        const VkDeviceSize aligned = vkw::align_up(value, alignment);
        REQUIRE((aligned % alignment == 0 && aligned >= value && aligned < value + alignment));
    }
}

TEST_CASE("find_memory_type heeds the mask and every flag", "[common]") {
    const auto memory = vkw::made_up_memory(std::vector<std::string>{"D", "VK", "VC", "VCK"});
    const auto wanted = vkw::made_up_memory_flags("VC");
    CHECK(vkw::find_memory_type(memory, 0b1111, wanted) == 2);
    CHECK(vkw::find_memory_type(memory, 0b1011, wanted) == 3);
    CHECK_THROWS_AS(vkw::find_memory_type(memory, 0b0011, wanted), vkw::Error);
}

TEST_CASE("a file of numbers is read as people save it", "[common]") {
    const Folder folder;
    const auto numbers = [&](std::string_view text) {
        return vkw::numbers_from_file({.arguments{folder.write("n.txt", text)}}, 0, {});
    };
    CHECK(numbers("\xEF\xBB\xBF+1\r\n\r\n-2.5\t1e3") == std::vector<float>{1, -2.5, 1000});
    CHECK(has(error_of([&] { numbers("1\n\n2,5\n"); }), "n.txt:3: \"2,5\" is not a number"));
    CHECK(has(error_of([&] { numbers("nan"); }), "is not a number"));
    CHECK(has(error_of([&] { numbers("1e39"); }), "outside the range"));
    CHECK(has(error_of([&] { numbers("\x1b[2J"); }), "\"\\x1B[2J\""));
    CHECK(has(error_of([&] { numbers(" \n"); }), "holds no numbers"));
    CHECK(has(error_of([&] { numbers("\xFF\xFE"); }), "UTF-16"));
}

TEST_CASE("SPIR-V that is cut short anywhere is refused", "[common]") {
    const Folder folder;
    const std::string code =
        read(toolchain::program_of("ch05_pipelines").parent_path() / "negate.spv");
    CHECK(vkw::read_spirv(folder.write("whole.spv", code)).size() * 4 == code.size());
    for (std::size_t length = 0; length < code.size(); ++length) {
        REQUIRE_THROWS_AS(vkw::read_spirv(folder.write("cut.spv", code.substr(0, length))),
                          vkw::SetupError);
    }
}

TEST_CASE("--device takes an index, or part of a name in any case", "[common]") {
    CHECK(vkw::Options{}.allows_device(3, "anything"));
    CHECK(vkw::Options{.device = "LLVM"}.allows_device(0, "llvmpipe"));
    CHECK(vkw::Options{.device = "lavapipe"}.allows_device(0, "llvmpipe"));
    CHECK(vkw::Options{.device = "1"}.allows_device(1, "llvmpipe"));
    CHECK_FALSE(vkw::Options{.device = "1"}.allows_device(0, "GeForce 1080"));
}
