// Draws: the buffers that they fetch from, and the images that they draw into.

#include "common/fence.hpp"
#include "common/screen.hpp"
#include "common/simulation.hpp"
#include "common/staging.hpp"
#include "tests/inspector/rig.hpp"

namespace {

using namespace vkw;

constexpr const char* group = "drawing";

constexpr uint32_t count = 10;
constexpr VkDeviceSize bytes = count * sizeof(Body);
constexpr VkBufferUsageFlags any_use =
    VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
    VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
constexpr Use filled{VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT};
constexpr Use fetched{VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT, VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT};
constexpr Use indexed{VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT, VK_ACCESS_2_INDEX_READ_BIT};

using Record = std::function<void(VkCommandBuffer)>;

struct Easel {
    Options options{.values{{"--output", std::filesystem::temp_directory_path() / "unused.png"},
                            {"--frames", "3"},
                            {"--width", "16"},
                            {"--height", "16"}}};
    Display display{options, ""};
    const Context& gpu = display.gpu;
    Pipeline pipeline = create_body_pipeline(display);
    Buffer bodies = upload(gpu, std::vector<Body>(count), any_use);

    void in_a_pass(const Frame& frame, const Buffer& vertices, const Record& draw) const {
        record_pass(frame.commands, frame.target, frame.extent, [&] {
            const VkDeviceSize start = 0;
            record_bind(frame.commands, pipeline);
            record_vertex_push(frame.commands, pipeline, View{options, frame});
            vkCmdBindVertexBuffers(frame.commands, 0, 1, vertices.handle.address(), &start);
            draw(frame.commands);
        });
    }

    void draw(const Frame& frame, const Buffer& vertices, uint32_t instances = count) const {
        in_a_pass(frame, vertices,
                  [&](VkCommandBuffer commands) { vkCmdDraw(commands, 4, instances, 0, 0); });
    }

    [[nodiscard]] Buffer unwritten() const {
        return create_buffer(gpu, bytes, any_use, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    }
};

CASE(one_instance_too_many, "vertex-out-of-range") {
    Easel easel;
    easel.display.render(
        [&](const Frame& frame) { easel.draw(frame, easel.bodies, count + (is_wrong ? 1 : 0)); });
}

CASE(vertices_never_written, "fresh-memory") {
    Easel easel;
    const Buffer empty = easel.unwritten();
    easel.display.render(
        [&](const Frame& frame) { easel.draw(frame, is_wrong ? empty : easel.bodies); });
}

CASE(vertices_rewritten_in_flight, "write-in-use") {
    Easel easel;
    const auto mapped = [&] { return create_buffer(easel.gpu, bytes, any_use, rig::coherent); };
    const std::array for_slot{mapped(), mapped()};
    easel.display.render([&](const Frame& frame) {
        const Buffer& vertices = for_slot.at(is_wrong ? 0 : frame.slot);
        write(vertices, std::vector<Body>(count, {glm::vec4{static_cast<float>(frame.number)}}));
        easel.draw(frame, vertices);
    });
}

CASE(fill_overtakes_the_last_draw, "hazard") {
    Easel easel;
    easel.display.render([&](const Frame& frame) {
        record_barrier(frame.commands, is_wrong ? filled : filled | Use{fetched.stage, 0}, filled);
        vkCmdFillBuffer(frame.commands, easel.bodies.handle, 0, bytes, 0);
        record_barrier(frame.commands, filled, fetched);
        easel.draw(frame, easel.bodies);
    });
}

CASE(indices_taken_for_attributes, "hazard") {
    Easel easel;
    const Buffer indices = easel.unwritten();
    easel.display.render([&](const Frame& frame) {
        if (frame.number == 0) {
            vkCmdFillBuffer(frame.commands, indices.handle, 0, bytes, 0);
            record_barrier(frame.commands, filled, is_wrong ? fetched : indexed);
        }
        easel.in_a_pass(frame, easel.bodies, [&](VkCommandBuffer commands) {
            vkCmdBindIndexBuffer(commands, indices.handle, 0, VK_INDEX_TYPE_UINT32);
            vkCmdDrawIndexed(commands, 4, count, 0, 0, 0);
        });
    });
}

CASE(two_passes_with_nothing_between, "hazard") {
    Easel easel;
    easel.display.render([&](const Frame& frame) {
        easel.draw(frame, easel.bodies);
        if (!is_wrong) {
            record_barrier(frame.commands, drawn_to.use, drawn_to.use);
        }
        easel.draw(frame, easel.bodies);
    });
}

CASE(sampled_before_it_is_drawn, "undefined-image") {
    Easel easel;
    const Image image =
        create_image(easel.gpu, {16, 16, 1}, easel.display.format,
                     VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
    const Screen screen{easel.display, image};
    easel.display.render([&](const Frame& frame) {
        record_transition(frame.commands, image, {undefined.layout, sampled.use}, drawn_to);
        if (!is_wrong) {
            record_pass(frame.commands, image.view, image.extent, [] {});
        }
        record_transition(frame.commands, image, drawn_to, sampled);
        screen.record(frame);
    });
}

CASE(an_indirect_draw, "not-checked") {
    Easel easel;
    easel.display.render([&](const Frame& frame) {
        easel.in_a_pass(frame, easel.bodies, [&](VkCommandBuffer commands) {
            if (is_wrong) {
                vkCmdDrawIndirect(commands, easel.bodies.handle, 0, 1, 0);
            }
        });
    });
}

} // namespace
