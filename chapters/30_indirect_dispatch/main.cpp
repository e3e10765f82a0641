// Chapter 30: one pass decides which objects can be seen, and so how large the next passes are.

#include "common/barriers.hpp"
#include "common/launch.hpp"
#include "common/pictures.hpp"

#include <fmt/format.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/matrix_access.hpp>

#include <bit>

namespace {

constexpr uint32_t levels = 3;

// [view]
struct View {
    std::array<glm::vec4, 6> planes;
    glm::vec3 eye;
    uint32_t objects;
};

View view_of(uint32_t objects) {
    const glm::vec3 eye{0, 20, 0};
    const glm::mat4 camera = glm::perspectiveRH_ZO(glm::radians(60.0F), 1.5F, 1.0F, 500.0F) *
                             glm::lookAtRH(eye, {100, 0, -100}, {0, 1, 0});
    const glm::vec4 x = glm::row(camera, 0);
    const glm::vec4 y = glm::row(camera, 1);
    const glm::vec4 z = glm::row(camera, 2);
    const glm::vec4 w = glm::row(camera, 3);
    View view{{w + x, w - x, w + y, w - y, z, w - z}, eye, objects};
    for (glm::vec4& plane : view.planes) {
        plane /= glm::length(glm::vec3{plane});
    }
    return view;
}
// [view]

// Returns 0 for each sphere that cannot be seen, and otherwise its level of detail, from 1.
std::vector<uint32_t> cull(const vkw::Context& gpu, const std::vector<float>& spheres) {
    const auto objects = static_cast<uint32_t>(spheres.size() / 4);
    if (objects == 0) {
        return {}; // A buffer cannot be empty.
    }
    const uint32_t groups = vkw::group_count(gpu, objects, 128);
    const auto scene = vkw::upload(gpu, spheres);
    const auto counts = vkw::create_words(gpu, levels);
    const auto lists = vkw::create_words(gpu, std::size_t{levels} * objects);
    const auto marks = vkw::create_words(gpu, objects);
    // [buffer]
    const auto orders =
        vkw::create_buffer(gpu, levels * sizeof(VkDispatchIndirectCommand),
                           VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
                           VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    // [buffer]

    const auto view = std::bit_cast<std::array<uint32_t, sizeof(View) / 4>>(view_of(objects));
    const vkw::Recorder sort_out =
        vkw::prepare(gpu, {.shader = "cull.spv",
                           .buffers{vkw::whole(scene), vkw::whole(counts), vkw::whole(lists)},
                           .push{view.begin(), view.end()},
                           .groups{groups, 1, 1}});
    const vkw::Recorder size_up =
        vkw::prepare(gpu, {.shader = "size.spv", .buffers{vkw::whole(counts), vkw::whole(orders)}});
    std::array<vkw::Recorder, levels> bind_visit;
    for (uint32_t level = 0; level < levels; ++level) {
        bind_visit.at(level) = vkw::prepare_binding(
            gpu, {.shader = "visit.spv",
                  .buffers{vkw::whole(counts), vkw::whole(lists), vkw::whole(marks)},
                  .constants{level}});
    }

    // [record]
    constexpr vkw::Use indirect_read{VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT,
                                     VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT};
    const auto frame = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        vkw::filling(counts, 0)(commands);
        vkw::filling(marks, 0)(commands);
        sort_out(commands);
        size_up(commands);
        vkw::record_barrier(commands, vkw::shader_write, indirect_read);
        for (uint32_t level = 0; level < levels; ++level) {
            bind_visit.at(level)(commands);
            vkCmdDispatchIndirect(commands, orders.handle,
                                  level * sizeof(VkDispatchIndirectCommand));
            vkw::record_barrier(commands, vkw::shader_write, vkw::shader_write);
        }
    });
    vkw::submit_and_wait(gpu, frame);
    // [record]
    return vkw::download<uint32_t>(gpu, marks);
}

// Trees in 256 woods, on a plain around the eye.
std::vector<float> woodland(std::size_t trees) {
    const auto woods = vkw::random_floats(3UL * 256, 1);
    const auto dice = vkw::random_floats(6 * trees, 2);
    std::vector<float> spheres;
    for (std::size_t tree = 0; tree < trees; ++tree) {
        const float* const wood = &woods[3 * (tree % 256)];
        const float* const die = &dice[6 * tree];
        const float spread = 20 + 10 * wood[2];
        spheres.insert(spheres.end(), {600 * wood[0] + spread * (die[0] + die[1] + die[2]), 1,
                                       600 * wood[1] + spread * (die[3] + die[4] + die[5]), 1});
    }
    return spheres;
}

// From above. Each object moves its pixel a part of the way to its colour.
vkw::Picture map_of(const std::vector<float>& spheres, const std::vector<uint32_t>& marks) {
    constexpr std::array<vkw::Pixel, 1 + levels> colours{
        {{84, 90, 104}, {255, 190, 60}, {90, 220, 130}, {90, 160, 255}}};
    constexpr uint32_t side = 600;
    vkw::Picture map{{side, side, 1}, std::vector(1UL * side * side, vkw::Pixel{16, 18, 24, 255})};
    for (std::size_t i = 0; i < marks.size(); ++i) {
        const float x = (spheres[4 * i] + side) / 2;
        const float y = (spheres[4 * i + 2] + side) / 2;
        if (x >= 0 && x < side && y >= 0 && y < side) {
            auto& pixel = map.pixels[static_cast<uint32_t>(y) * side + static_cast<uint32_t>(x)];
            for (std::size_t c = 0; c < 3; ++c) {
                pixel.at(c) = static_cast<uint8_t>((2 * pixel.at(c) + colours.at(marks[i])[c]) / 3);
            }
        }
    }
    return map;
}

void cull_scene(const vkw::Options& options) {
    const std::string path = options.text("--output", "kept.png");
    const bool draws = options.arguments.empty() || options.has("--output");
    if (draws) {
        vkw::require_writable_png(path);
    }
    const auto spheres = vkw::records_or(options, 4, [] { return woodland(1'000'000); });
    const std::vector<uint32_t> marks = cull(vkw::Context{options}, spheres);
    if (options.arguments.empty()) {
        for (uint32_t mark = 0; const char* const name : {"culled", "near", "middle", "far"}) {
            fmt::print("{}: {}\n", name, std::ranges::count(marks, mark++));
        }
    } else {
        vkw::print_wholes("out:", marks);
    }
    if (draws) {
        vkw::write_png(path, map_of(spheres, marks));
    }
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{
        "Finds which spheres a camera sees, and how closely.",
        {{"FILE", "x, y, z and a radius for each (default: a million trees)"},
         {"--output FILE", "For the map (default: kept.png, if there is no FILE)"}}};
    return vkw::run(argc, argv, usage, cull_scene);
}
