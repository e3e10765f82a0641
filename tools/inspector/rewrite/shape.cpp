#include "tools/inspector/rewrite/shape.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace inspector::trace {
namespace {

// A matrix is laid out by the member that holds it.
struct MatrixLayout {
    uint32_t stride = 0;
    bool is_row_major = false;
};

SharedShape repeat(Shape::Kind kind, SharedShape element, uint32_t count, uint32_t stride) {
    stride = stride != 0 ? stride : element->size;
    const uint32_t size = count == 0 ? 0 : (count - 1) * stride + element->size;
    return std::make_shared<Shape>(Shape{kind, size, count, stride, std::move(element)});
}

// NOLINTNEXTLINE(misc-no-recursion): types nest.
SharedShape build(const shader::Module& module, uint32_t type, MatrixLayout layout) {
    if (!module.has_type(type)) {
        return std::make_shared<Shape>();
    }
    const auto& [opcode, words] = module.type(type);
    switch (opcode) {
    case SpvOpTypeBool:
        return std::make_shared<Shape>(Shape{.size = 4});
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return std::make_shared<Shape>(Shape{.size = words.at(1) / 8});
    case SpvOpTypePointer:
        return std::make_shared<Shape>(Shape{.size = 8});
    case SpvOpTypeVector:
        return repeat(Shape::vector, build(module, words.at(1), {}), words.at(2), 0);
    case SpvOpTypeMatrix: {
        const SharedShape column = build(module, words.at(1), {});
        if (!layout.is_row_major) {
            return repeat(Shape::matrix, column, words.at(2), layout.stride);
        }
        return repeat(Shape::matrix,
                      repeat(Shape::vector, column->element, column->count, layout.stride),
                      words.at(2), column->element->size);
    }
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
        return repeat(Shape::array, build(module, words.at(1), layout),
                      opcode == SpvOpTypeArray ? module.constant(words.at(2)).value() : 0,
                      module.decoration(type, SpvDecorationArrayStride).value_or(0));
    case SpvOpTypeStruct: {
        Shape whole{Shape::structure};
        for (uint32_t i = 0; i + 1 < words.size(); ++i) {
            const auto said = [&](SpvDecoration which) {
                return module.decoration(type, which, i);
            };
            const Member& member = whole.members.emplace_back(
                Member{module.name(type, i), said(SpvDecorationOffset).value_or(whole.size),
                       said(SpvDecorationCoherent) || said(SpvDecorationVolatile),
                       build(module, words[i + 1],
                             {said(SpvDecorationMatrixStride).value_or(0),
                              said(SpvDecorationRowMajor).has_value()})});
            whole.size = std::max(whole.size, member.offset + member.shape->size);
        }
        return std::make_shared<Shape>(std::move(whole));
    }
    default:
        return std::make_shared<Shape>();
    }
}

} // namespace

SharedShape shape_of(const shader::Module& module, uint32_t type) {
    return build(module, type, {});
}

std::string with_member(const std::string& path, const Shape& structure, std::size_t member) {
    const std::string& name = structure.members.at(member).name;
    if (name.empty()) {
        return structure.members.size() == 1 ? path : fmt::format("{}.member{}", path, member);
    }
    return path.empty() ? name : path + '.' + name;
}

std::string name_at(std::string path, const Shape& shape, uint64_t offset, uint64_t size) {
    for (const Shape* at = &shape; at->kind != Shape::scalar;) {
        if (at->kind == Shape::structure) {
            const auto holder = std::ranges::find_if(at->members, [&](const Member& each) {
                const bool is_endless = each.shape->kind == Shape::array && each.shape->count == 0;
                return each.offset <= offset &&
                       (is_endless || offset + size <= each.offset + each.shape->size);
            });
            if (holder == at->members.end()) {
                break;
            }
            path = with_member(path, *at, static_cast<std::size_t>(holder - at->members.begin()));
            offset -= holder->offset;
            at = holder->shape.get();
            continue;
        }
        // The columns of a row-major matrix are woven together.
        if (at->stride < std::max(at->element->size, 1U) ||
            offset % at->stride + size > at->element->size) {
            break;
        }
        const uint64_t index = offset / at->stride;
        path += at->kind == Shape::vector && index < 4 ? std::string{'.', "xyzw"[index]}
                                                       : fmt::format("[{}]", index);
        offset %= at->stride;
        at = at->element.get();
    }
    return path;
}

} // namespace inspector::trace
