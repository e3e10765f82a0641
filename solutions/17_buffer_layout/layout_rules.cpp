// 17_layout_rules (build). Return the offset of each member of a block, by the rules of std140 or
// of std430. The check makes up blocks, and compares your offsets with those that the shader
// compiler gives.
//
//   Try it:   ./workbook run 17_layout_rules std140 float vec3 'float[2]' vec2
//   Check it: ./workbook check 17_layout_rules

#include "common/buffer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <regex>

namespace {

// Floats all: a vec3 has 3 rows and 1 column, and a mat3 has 3 of each.
struct Type {
    uint32_t rows = 1;
    uint32_t columns = 1;
    uint32_t elements = 0; // 0 if it is not an array.
};

std::vector<VkDeviceSize> offsets_of(const std::vector<Type>& members, bool is_std140) {
    std::vector<VkDeviceSize> offsets;
    // SOLUTION
    VkDeviceSize end = 0;
    for (const auto [rows, columns, elements] : members) {
        VkDeviceSize alignment = rows == 3 ? 16 : 4 * rows;
        VkDeviceSize size = VkDeviceSize{4} * rows;
        if (columns > 1 || elements > 0) { // A matrix is an array of its columns.
            alignment = is_std140 ? 16 : alignment;
            size = alignment * columns * std::max(elements, 1U);
        }
        offsets.push_back(vkw::align_up(end, alignment));
        end = offsets.back() + size;
    }
    // STARTER
    // // TODO
    // END
    return offsets;
}

Type parse_type(const std::string& word) {
    std::smatch match;
    if (!std::regex_match(word, match,
                          std::regex{R"((?:float|(vec|mat)([234]))(?:\[([1-9]\d?)\])?)"})) {
        throw vkw::SetupError{"each type must be like float, vec3, mat2 or vec2[4]."};
    }
    const auto number = [&](std::size_t part, uint32_t absent) {
        return match[part].matched ? static_cast<uint32_t>(std::stoi(match[part])) : absent;
    };
    return {number(2, 1), match[1] == "mat" ? number(2, 1) : 1, number(3, 0)};
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{
        "Prints the offsets of a block's members.",
        {{"LAYOUT", "std140 or std430"}, {"TYPE...", "Such as float, vec3, mat2 or vec2[4]"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const std::string layout = options.text(0, "std430");
        if (layout != "std140" && layout != "std430") {
            throw vkw::SetupError{"the layout must be std140 or std430."};
        }
        std::vector<Type> members;
        for (std::size_t i = 1; i < options.arguments.size(); ++i) {
            members.push_back(parse_type(options.arguments[i]));
        }
        fmt::print("out: {}\n", fmt::join(offsets_of(members, layout == "std140"), " "));
    });
}
