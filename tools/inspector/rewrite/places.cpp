#include "tools/inspector/rewrite/places.hpp"

#include "tools/inspector/report.hpp"

#include <fmt/format.h>

namespace inspector::trace {
namespace {

// The operands of OpTypeImage.
enum { image_dimension = 2, image_is_arrayed = 4, image_is_multisampled, image_is_sampled };

bool is_traced_image(const vkw::Instruction& type) {
    const auto& words = type.operands;
    return type.opcode == SpvOpTypeImage &&
           (words[image_dimension] == SpvDimBuffer ||
            (words[image_dimension] <= SpvDim3D && words[image_is_sampled] == 2 &&
             words[image_is_multisampled] == 0));
}

bool is_array(SpvOp type) {
    return type == SpvOpTypeArray || type == SpvOpTypeRuntimeArray;
}

std::optional<Space> space_of(const shader::Module& module, uint32_t storage, Id type) {
    switch (storage) {
    case SpvStorageClassWorkgroup:
        return Space::shared;
    case SpvStorageClassStorageBuffer:
        return Space::buffer;
    case SpvStorageClassUniform:
        return module.decoration(type, SpvDecorationBufferBlock) ? Space::buffer : Space::uniform;
    case SpvStorageClassFunction:
    case SpvStorageClassPrivate:
    case SpvStorageClassPushConstant:
        return Space::local;
    case SpvStorageClassUniformConstant:
        if (module.has_type(type) && module.type(type).opcode == SpvOpTypeSampledImage) {
            type = module.type(type).operands[1];
        }
        return module.has_type(type) && is_traced_image(module.type(type))
                   ? std::optional{Space::image}
                   : std::nullopt;
    default:
        return std::nullopt;
    }
}

// A variable without a name goes by its first member's, or else by where it is.
std::string name_for(const Variable& variable, const std::string& given, std::size_t number) {
    const auto& members = variable.shape->members;
    if (given == "indexable") {
        return "constant array"; // glslang's copy of one.
    }
    if (!given.empty() || (!members.empty() && !members[0].name.empty())) {
        return tame(given);
    }
    return variable.space == Space::shared || variable.space == Space::local
               ? fmt::format("variable{}", number + 1)
               : fmt::format("binding{}", variable.binding);
}

} // namespace

Places::Places(const Code& code, const shader::Module& module, Writer& writer, Plan& plan)
    : module_{module}, writer_{writer}, plan_{plan} {
    for (const Op& op : code.ops) {
        if (op.opcode == SpvOpVariable) {
            add_variable(op);
        }
    }
}

void Places::add_variable(const Op& op) {
    const auto said = [&](SpvDecoration which) { return module_.decoration(op.id, which); };
    const auto number = static_cast<uint32_t>(plan_.variables.size());
    Variable variable{.set = said(SpvDecorationDescriptorSet).value_or(0),
                      .binding = said(SpvDecorationBinding).value_or(0),
                      .starts_written = op.words.size() > 1};
    Id type = module_.pointee(op.type);
    if (said(SpvDecorationBinding) && module_.has_type(type) &&
        is_array(module_.type(type).opcode)) {
        variable.is_array = true;
        descriptor_counts_[number] = shape_of(module_, type)->count;
        type = module_.type(type).operands[1];
    }
    const auto space = space_of(module_, op.words[0], type);
    if (!space) {
        return;
    }
    variable.space = *space;
    variable.shape = shape_of(module_, type);
    variable.name = name_for(variable, module_.name(op.id), number);
    if (space == Space::image) {
        const auto& outer = module_.type(type);
        const auto& image =
            outer.opcode == SpvOpTypeImage ? outer : module_.type(outer.operands[1]);
        variable.is_texel_buffer = image.operands[image_dimension] == SpvDimBuffer;
    } else if (space == Space::shared) {
        // Shared blocks all start at 0, as different views of the same bytes.
        variable.base = module_.decoration(type, SpvDecorationBlock) ? 0 : plan_.shared_size;
        plan_.shared_size =
            std::max(plan_.shared_size, (variable.base + variable.shape->size + 3) / 4 * 4);
    }
    places_[op.id] = {.variable = number,
                      .shape = variable.is_array ? nullptr : variable.shape,
                      .path = variable.name,
                      .offset = writer_.number(0),
                      .element = writer_.number(0),
                      .block = op.id,
                      .descriptor = type,
                      .is_coherent = space == Space::shared || said(SpvDecorationCoherent) ||
                                     said(SpvDecorationVolatile)};
    plan_.variables.push_back(std::move(variable));
}

const Place* Places::find(Id pointer_or_image) const {
    const auto found = places_.find(pointer_or_image);
    return found != places_.end() ? &found->second : nullptr;
}

bool Places::derive(const Op& op) {
    const Place* const from = op.uses.empty() ? nullptr : find(op.uses[0]);
    if ((op.opcode == SpvOpAccessChain || op.opcode == SpvOpInBoundsAccessChain) &&
        (from != nullptr || is_address(op.words[0]))) {
        follow_chain(op, from != nullptr ? *from : at_address(op.words[0]));
        return true;
    }
    if (from == nullptr) {
        return false;
    }
    if (op.opcode == SpvOpLoad && table_ != 0) {
        pointer_names_[op.id] = from->path;
    }
    if (op.opcode == SpvOpImageTexelPointer) {
        const Id image = writer_.emit(SpvOpLoad, from->descriptor, {op.words[0]});
        places_[op.id] = texel(*from, image, op.words[1]);
    } else if (op.opcode == SpvOpCopyObject || op.opcode == SpvOpImage ||
               (op.opcode == SpvOpLoad && plan_.variables[from->variable].space == Space::image)) {
        places_[op.id] = *from;
    } else {
        return false;
    }
    writer_.put(op);
    return true;
}

void Places::follow_chain(Op chain, Place place) {
    const bool has_offset = plan_.variables[place.variable].space != Space::local;
    for (Id& index : std::span{chain.words}.subspan(1)) {
        if (!place.shape) {
            index = pick_descriptor(place, chain, index);
            continue;
        }
        const SharedShape shape = place.shape;
        place.is_component |= shape->kind == Shape::vector || shape->kind == Shape::matrix;
        Id step = 0;
        if (shape->kind == Shape::structure) {
            const uint32_t number = module_.constant(index).value();
            const Member& member = shape->members.at(number);
            place.path = with_member(place.path, *shape, number);
            place.is_coherent |= member.is_coherent;
            place.shape = member.shape;
            step = writer_.number(member.offset);
        } else if (shape->kind != Shape::scalar) {
            const auto members = plan_.variables[place.variable].shape->members.size();
            index = pick_element(place, index, static_cast<uint32_t>(members - 1));
            step = has_offset
                       ? writer_.compute(SpvOpIMul, {as_uint(index), writer_.number(shape->stride)})
                       : 0;
        }
        if (has_offset && step != 0) {
            place.offset = writer_.compute(SpvOpIAdd, {place.offset, step});
        }
    }
    places_[chain.id] = std::move(place);
    writer_.put(chain);
}

Id Places::pick_descriptor(Place& place, const Op& chain, Id index) {
    const uint32_t count = descriptor_counts_.at(place.variable);
    if (count != 0 && module_.constant(index).value_or(count) >= count) {
        index = test(place, index, writer_.number(count), place.path);
    }
    place.element = as_uint(index);
    place.shape = plan_.variables[place.variable].shape;
    place.path += "[…]";
    if (place.shape->kind == Shape::structure) {
        const uint32_t storage = module_.type(chain.type).operands[1];
        place.block = writer_.emit(
            SpvOpAccessChain, writer_.declare(SpvOpTypePointer, 0, {storage, place.descriptor}),
            {chain.words[0], index});
        if (module_.decoration(chain.id, SpvDecorationNonUniform)) {
            writer_.decorate(SpvOpDecorate, {place.block, SpvDecorationNonUniform});
        }
    }
    return index;
}

// `member` is the block's last, which is the only place for an array without a length.
Id Places::pick_element(Place& place, Id index, uint32_t member) {
    const SharedShape array = place.shape;
    place.array = array;
    place.index = as_uint(index);
    place.array_path = place.path;
    if (place.root.room != 0) {
        test(place, index, array->count != 0 ? writer_.number(array->count) : length_in_room(place),
             place.path);
    } else if (array->count == 0 && !plan_.robustness.of_buffers) {
        index = test(place, index, writer_.compute(SpvOpArrayLength, {place.block, member}),
                     place.path);
    } else if (array->count != 0 && module_.constant(index).value_or(UINT32_MAX) >= array->count) {
        index = test(place, index, writer_.number(array->count), place.path);
    }
    place.shape = array->element;
    place.path += "[…]";
    return index;
}

// Returns the index if it passes, and otherwise 0.
Id Places::test(Place& place, Id index, Id length, const std::string& array) {
    const Id value = as_uint(index);
    const Id passes = writer_.test(SpvOpULessThan, {value, length});
    place.tests.push_back({passes, value, length, array});
    return writer_.compute(SpvOpSelect, {passes, value, writer_.number(0)});
}

Id Places::as_uint(Id index) {
    const Id type = writer_.type_of(index);
    if (type == writer_.uint_type()) {
        return index;
    }
    const uint32_t bits = module_.type(type).operands.at(1);
    const Id low = writer_.compute(bits == 32 ? SpvOpBitcast : SpvOpSConvert, {index});
    if (bits <= 32) {
        return low;
    }
    const Id fits = writer_.test(SpvOpIEqual, {writer_.emit(SpvOpSConvert, type, {low}), index});
    return writer_.compute(SpvOpSelect, {fits, low, writer_.number(INT32_MAX)});
}

Place Places::reaching(Place first, Id span) {
    const auto members =
        static_cast<uint32_t>(plan_.variables[first.variable].shape->members.size());
    const Id length = first.array->count != 0
                          ? writer_.number(first.array->count)
                          : writer_.compute(SpvOpArrayLength, {first.block, members - 1});
    test(first, writer_.compute(SpvOpIAdd, {first.index, span}), length, first.array_path);
    return first;
}

Place Places::component(Id vector, Id index) {
    Place place{static_cast<uint32_t>(plan_.variables.size())};
    plan_.variables.push_back(
        {.name = "vector", .shape = shape_of(module_, writer_.type_of(vector))});
    place.offset = place.element = writer_.number(0);
    test(place, index, writer_.number(plan_.variables.back().shape->count), "vector");
    return place;
}

Place Places::texel(Place image, Id loaded_image, Id coordinates) {
    const auto& type = module_.type(writer_.type_of(loaded_image)).operands;
    const uint32_t axes = type[image_dimension] == SpvDimBuffer
                              ? 1
                              : type[image_dimension] + 1 + type[image_is_arrayed];
    writer_.require(SpvCapabilityImageQuery);
    const Id size =
        writer_.emit(SpvOpImageQuerySize,
                     axes == 1 ? writer_.uint_type() : writer_.vector_type(axes), {loaded_image});
    const auto& given = module_.type(writer_.type_of(coordinates));
    for (uint32_t axis = axes; axis-- > 0;) {
        const Id index =
            given.opcode == SpvOpTypeVector
                ? writer_.emit(SpvOpCompositeExtract, given.operands[1], {coordinates, axis})
                : coordinates;
        const Id length = axes == 1 ? size : writer_.compute(SpvOpCompositeExtract, {size, axis});
        test(image, index, length,
             axes == 1 ? image.path : fmt::format("{}.{}", image.path, "xyz"[axis]));
        image.offset = writer_.compute(
            SpvOpIAdd, {writer_.compute(SpvOpIMul, {image.offset, length}), as_uint(index)});
    }
    return image;
}

} // namespace inspector::trace
