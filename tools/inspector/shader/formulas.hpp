// A shader's integer arithmetic as formulas, from which the inspector works out which bytes a
// dispatch can reach without running it.
#pragma once

#include <spirv/unified1/spirv.h>

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace inspector::shader {

// An index into Formulas::terms. 0 is a value that nothing is known about.
using Formula = uint32_t;

struct Term {
    enum Kind {
        unknown,
        constant,  // `number`.
        built_in,  // Component `number` of the built-in variable `a`.
        word,      // What resource `number` holds at the offset `a`.
        bytes,     // The size of resource `number`.
        operation, // SPIR-V's opcode `number`, on `a` and `b`.
        smaller,   // Of `a` and `b`.
        larger,
        either,
        if_reached, // `a` if formula `number` may hold, and otherwise `b`.
        rising,     // The counter of loop `number`, which starts at `a`.
        falling,
    };
    Kind kind = unknown;
    int64_t number = 0;
    Formula a = 0;
    Formula b = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): it misreads the 0 that the compiler compares with.
    auto operator<=>(const Term&) const = default;
};

// A buffer, a texel buffer, an image or the push constants.
struct Resource {
    uint32_t set = 0;
    uint32_t binding = 0;
    std::string name;
    bool is_pushed = false;
    bool is_texels = false;
    bool is_image = false;   // Then it has texels too, and no formula says which are touched.
    bool is_fetched = false; // An image with a sampler, at coordinates that nothing bounds.
    bool is_written = false;
    bool escapes = false;      // A pointer into it goes where the formulas do not follow.
    uint32_t image_format = 0; // SPIR-V's number for its format qualifier. 0 is none.
};

// One load or store.
struct Site {
    uint32_t resource = 0;
    Formula element = 0; // In an array of descriptors.
    Formula offset = 0;  // In bytes, or in texels.
    uint64_t size = 0;
    Formula is_reached = 0;
    bool is_write = false;
    std::string member;
};

struct Formulas {
    std::vector<Term> terms{{}}; // Each comes after its operands.
    std::vector<Resource> resources;
    std::vector<Site> sites; // In the order of the text, with calls written out.
    // Where the shader compares a value with another: the first that would fail a `<`.
    std::multimap<Formula, Formula> bounds;
    std::array<Formula, 3> group_size{};
    bool is_understood = true;
    bool uses_addresses = false;
    bool uses_images = false; // Other than the plain ones among the resources.
};

// `specialization` has the value of each constant that the pipeline sets, by its constant_id.
Formulas read_formulas(const std::vector<uint32_t>& spirv, const std::string& entry_point,
                       const std::map<uint32_t, uint32_t>& specialization,
                       SpvExecutionModel model = SpvExecutionModelGLCompute);

} // namespace inspector::shader
