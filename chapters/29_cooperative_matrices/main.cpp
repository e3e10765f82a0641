// Chapter 29: a product of 16-bit matrices, on the units that a GPU has for nothing else.

#include "common/launch.hpp"
#include "common/subgroups.hpp"

#include <numeric>

namespace {

// [shape]
vkw::ProductSize choose_shape(const vkw::Context& gpu) {
    const auto list = reinterpret_cast<PFN_vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR>(
        vkGetInstanceProcAddr(gpu.instance.handle,
                              "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR"));
    uint32_t count = 0;
    VKW_CHECK(list(gpu.physical_device, &count, nullptr));
    std::vector<VkCooperativeMatrixPropertiesKHR> offers(
        count, {.sType = VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_KHR});
    VKW_CHECK(list(gpu.physical_device, &count, offers.data()));
    vkw::ProductSize best;
    for (const auto& offer : offers) {
        const bool suits = offer.scope == VK_SCOPE_SUBGROUP_KHR &&
                           offer.AType == VK_COMPONENT_TYPE_FLOAT16_KHR &&
                           offer.BType == VK_COMPONENT_TYPE_FLOAT16_KHR &&
                           offer.CType == VK_COMPONENT_TYPE_FLOAT32_KHR &&
                           offer.ResultType == VK_COMPONENT_TYPE_FLOAT32_KHR &&
                           (offer.MSize | offer.NSize | offer.KSize) % 8 == 0;
        // The tallest and deepest, and of those the narrowest, which timed a little faster.
        if (suits && std::pair{offer.MSize * offer.KSize, best.n} >
                         std::pair{best.m * best.k, offer.NSize}) {
            best = {offer.MSize, offer.NSize, offer.KSize};
        }
    }
    if (best.m == 0) {
        throw vkw::Skip{"this device has no matrices of 16-bit floats with 32-bit sums."};
    }
    return best;
}
// [shape]

// [blocking]
struct Blocking {
    uint32_t own_down, own_across;   // A subgroup's matrices of C.
    uint32_t crew_down, crew_across; // A workgroup's subgroups.
    uint32_t slices;                 // How many matrices deep a tile is.

    [[nodiscard]] vkw::ProductSize tile(vkw::ProductSize shape) const {
        return {shape.m * own_down * crew_down, shape.n * own_across * crew_across,
                shape.k * slices};
    }
};

Blocking choose_blocking(const vkw::Context& gpu, vkw::ProductSize shape, uint32_t lanes) {
    // Lavapipe's small matrices gain nothing by the tuned one, and it takes long to compile.
    const bool has_real_units = gpu.properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
    const Blocking tuned{4, vkw::divide_up(48, shape.n), 2, 4, 4};
    for (const Blocking each : {tuned, {2, 2, 2, 2, 2}, {2, 2, 1, 1, 2}}) {
        const auto [m, n, k] = each.tile(shape);
        const uint32_t crew = lanes * each.crew_down * each.crew_across;
        const uint32_t shared = 2 * (m * (k + 8) + k * (n + 8));
        if (crew <= vkw::widest_group(gpu, 1024) && m * k % (8 * crew) == 0 &&
            k * n % (8 * crew) == 0 && shared <= gpu.properties.limits.maxComputeSharedMemorySize &&
            (has_real_units || each.slices == 2)) {
            return each;
        }
    }
    throw vkw::Skip{"none of this program's tiles suits this device's matrices."};
}
// [blocking]

void multiply(const vkw::Options& options) {
    // [features]
    VkPhysicalDeviceCooperativeMatrixFeaturesKHR matrices{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COOPERATIVE_MATRIX_FEATURES_KHR,
        .cooperativeMatrix = VK_TRUE,
    };
    VkPhysicalDeviceVulkan12Features more{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .pNext = &matrices,
        .shaderFloat16 = VK_TRUE,
        .vulkanMemoryModel = VK_TRUE,
    };
    const vkw::Needs needs{.fills_subgroups = true,
                           .extension = VK_KHR_COOPERATIVE_MATRIX_EXTENSION_NAME,
                           .features = &more};
    // [features]
    vkw::Race race{options, {128, 1024, 8192, 16'384}, needs};
    const vkw::Context& gpu = race.gpu;
    const vkw::ProductSize shape = choose_shape(gpu);
    const uint32_t lanes = vkw::require_subgroups(gpu, VK_SUBGROUP_FEATURE_BASIC_BIT);
    const Blocking blocking = choose_blocking(gpu, shape, lanes);

    auto factors = vkw::factors(options, race.board.size);
    vkw::Matrix& a = factors[0];
    vkw::Matrix& b = factors[1];
    const vkw::ProductSize size{a.height, b.width, a.width};
    const vkw::ProductSize tile = blocking.tile(shape);
    const vkw::ProductSize room{vkw::divide_up(size.m, tile.m) * tile.m,
                                vkw::divide_up(size.n, tile.n) * tile.n,
                                vkw::divide_up(size.k, tile.k) * tile.k};
    // [halves]
    const auto upload_halves = [&](vkw::Matrix& matrix, uint32_t width, uint32_t height) {
        vkw::cut_to_halves(matrix.values); // The CPU's check needs the same numbers.
        vkw::Matrix padded = vkw::resized(matrix, width, height);
        return vkw::upload(gpu, vkw::cut_to_halves(padded.values));
    };
    // [halves]
    const auto left = upload_halves(a, room.k, room.m);
    const auto right = upload_halves(b, room.n, room.k);
    const auto out = vkw::create_words(gpu, std::size_t{room.m} * room.n);

    const auto launch = [&](const char* shader, Blocking by) {
        const uint32_t down = room.m / by.tile(shape).m;
        const uint32_t band = std::gcd(down, 16U);
        return vkw::prepare(
            gpu, {.shader = shader,
                  .buffers{vkw::whole(left), vkw::whole(right), vkw::whole(out)},
                  .constants{lanes * by.crew_down * by.crew_across, shape.m, shape.n, shape.k,
                             by.own_down, by.own_across, by.crew_down, by.crew_across, by.slices},
                  .push{room.m, room.n, room.k},
                  .groups{band, room.n / by.tile(shape).n, down / band},
                  .fills_subgroups = true});
    };
    const std::vector<vkw::Step> steps{
        {"one matrix each",
         {launch("direct.spv", {1, 1, blocking.crew_down, blocking.crew_across, 1})}},
        {"several each", {launch("direct.spv", blocking)}},
        {"shared tiles", {launch("shared_tiles.spv", blocking)}}};

    vkw::Matrix c;
    race.run(steps, out, {.operations = 2.0 * size.m * size.n * size.k}, [&] {
        c = vkw::resized({room.n, room.m, vkw::download<float>(gpu, out)}, size.n, size.m);
        return vkw::is_product(a.values, b.values, c.values, size);
    });
    if (race.has_file) {
        vkw::print_numbers("out:", c.values);
    }
}

} // namespace

int main(int argc, char** argv) {
    return vkw::run(
        argc, argv,
        vkw::timed_usage("Multiplies two matrices of 16-bit floats.", vkw::arguments_for_factors()),
        multiply);
}
