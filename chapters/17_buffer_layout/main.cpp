// Chapter 17: one struct, laid out three ways, and C++ made to agree with the shader.

#include "common/commands.hpp"
#include "common/files.hpp"
#include "common/mixed_set.hpp"
#include "common/names.hpp"
#include "common/numbers.hpp"
#include "common/reflection.hpp"

#include <fmt/format.h>
#include <glm/vec3.hpp>

#include <array>
#include <cstddef>

namespace {

// [plain]
// The shader's struct, word for word. It matches neither of the shader's layouts.
struct PlainBody {
    float mass;
    glm::vec3 position;
    float charge;
    std::array<float, 2> history;
};
// [plain]

// [std430]
struct Body430 {
    float mass;
    alignas(16) glm::vec3 position; // This also rounds the struct's size up to a multiple of 16.
    float charge;
    std::array<float, 2> history;
};
// [std430]

// [std140]
struct alignas(16) PaddedFloat {
    float value;
};

struct Body140 {
    float mass;
    alignas(16) glm::vec3 position;
    float charge;
    std::array<PaddedFloat, 2> history;
};

struct Change {
    Body140 change;
    float times;
};
// [std140]

struct Layout {
    std::vector<vkw::Member> members;
    uint32_t size = 0; // With the padding at its end.
};

// [layouts]
template <typename Body>
Layout layout_in_cpp() {
    return {{{"mass", offsetof(Body, mass), sizeof(float)},
             {"position", offsetof(Body, position), sizeof(glm::vec3)},
             {"charge", offsetof(Body, charge), sizeof(float)},
             {"history", offsetof(Body, history), sizeof(float), 2, sizeof(Body::history) / 2}},
            sizeof(Body)};
}

Layout layout_in_storage(const std::vector<uint32_t>& spirv) {
    return {vkw::struct_members(spirv, "Bodies"), vkw::block_members(spirv, "Bodies").at(0).stride};
}

Layout layout_in_uniform(const std::vector<uint32_t>& spirv) {
    return {vkw::struct_members(spirv, "Change"), vkw::block_members(spirv, "Change").at(1).offset};
}
// [layouts]

// One letter for each byte: its member's first, or a dot for padding.
std::string byte_map(const Layout& layout) {
    std::string bytes(layout.size, '.');
    for (const vkw::Member& member : layout.members) {
        for (uint32_t element = 0; element < member.count; ++element) {
            bytes.replace(member.offset + element * member.stride, member.size, member.size,
                          member.name.at(0));
        }
    }
    for (std::size_t at = 16; at < bytes.size(); at += 17) {
        bytes.insert(at, " ");
    }
    return bytes;
}

void print_layout(const char* title, const Layout& layout) {
    fmt::print("{:<18}{:>4}  {}\n", title, layout.size, byte_map(layout));
}

// [compare]
void require_same(const char* name, const Layout& in_cpp, const Layout& in_shader) {
    print_layout(name, in_cpp);
    if (byte_map(in_cpp) != byte_map(in_shader)) {
        throw vkw::Error{fmt::format("{} does not match the compiled shader. Compare the last two "
                                     "maps, and move the first member that differs.",
                                     name)};
    }
}
// [compare]

void compare_layouts() {
    const auto spirv = vkw::read_spirv(vkw::beside_program("advance.spv"));
    fmt::print("{:<18}size  {:<17}{:<17}{:<17}{}\n", "", 0, 16, 32, 48);
    print_layout("C++ PlainBody", layout_in_cpp<PlainBody>());
    print_layout("shader, std430", layout_in_storage(spirv));
    require_same("C++ Body430", layout_in_cpp<Body430>(), layout_in_storage(spirv));
    print_layout("shader, std140", layout_in_uniform(spirv));
    require_same("C++ Body140", layout_in_cpp<Body140>(), layout_in_uniform(spirv));
}

constexpr std::size_t numbers_in_a_body = 7;

template <typename Body>
Body body_from(const float* n) {
    return {n[0], {n[1], n[2], n[3]}, n[4], {{{n[5]}, {n[6]}}}};
}

std::vector<Body430> advance(const vkw::Context& gpu, const std::vector<Body430>& bodies,
                             const Change& change) {
    // [uniform]
    const auto uniform = vkw::create_buffer(gpu, sizeof(Change), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                                            VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                                VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    vkw::write(uniform, std::vector{change});
    const auto storage = vkw::create_buffer(gpu, bodies);
    const auto mixed =
        vkw::create_mixed_set(gpu, {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, vkw::whole(uniform)},
                                    {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, vkw::whole(storage)}});
    // [uniform]
    vkw::set_name(gpu, uniform, "change");
    vkw::set_name(gpu, storage, "bodies");
    const auto pipeline = vkw::create_pipeline(gpu, mixed.layout, "advance.spv");
    const uint32_t groups = vkw::group_count(gpu, bodies.size(), 64);
    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        vkw::record_dispatch(commands, pipeline, mixed.set, groups);
        vkw::record_host_barrier(commands);
    });
    vkw::submit_and_wait(gpu, recording);
    return vkw::read<Body430>(storage);
}

void show_and_advance(const vkw::Options& options) {
    const auto times = static_cast<float>(options.whole(0, 10, 0, UINT32_MAX));
    auto numbers = vkw::records_from_file(options, 1, numbers_in_a_body,
                                          {1, 2, 3, 4, 5, 6, 7, 0, 0, 0, 0, 0, 0, 0});
    std::vector<Body430> bodies;
    for (std::size_t at = 0; at < numbers.size(); at += numbers_in_a_body) {
        bodies.push_back(body_from<Body430>(&numbers[at]));
    }
    const Change change{body_from<Body140>(numbers.data()), times};

    const vkw::Context gpu{options};
    compare_layouts();
    numbers.clear();
    for (const auto& [mass, position, charge, history] : advance(gpu, bodies, change)) {
        numbers.insert(numbers.end(),
                       {mass, position.x, position.y, position.z, charge, history[0], history[1]});
    }
    vkw::print_numbers("out:", numbers);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Draws a struct's layouts, then adds the first body to every body.",
                           {{"TIMES", "How many times to add it (default: 10)"},
                            {"FILE", "Seven numbers for each body (default: 1 to 7, then zeros)"}}};
    return vkw::run(argc, argv, usage, show_and_advance);
}
