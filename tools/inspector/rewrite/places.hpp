// Follows each pointer and image back to its variable, and adds the instructions that work out its
// offset and test its indices. An index that is out of range is replaced by 0, so that no pointer
// is ever wild. Through an address the index stays, since the pointer may be kept and never used.
#pragma once

#include "tools/inspector/rewrite/lookup.hpp"
#include "tools/inspector/rewrite/plan.hpp"
#include "tools/inspector/rewrite/writer.hpp"

namespace inspector::trace {

struct IndexTest {
    Id passes = 0;
    Id index = 0;
    Id length = 0;
    std::string array;
};

struct Place {
    uint32_t variable = 0;
    SharedShape shape; // Null for a whole array of descriptors.
    std::string path;  // As GLSL would write it, with … for an index.
    Id offset = 0;
    Id element = 0;
    Id block = 0;      // A pointer to the buffer's struct, which knows its last array's length.
    Id descriptor = 0; // The type of the struct or the image.
    SharedShape array; // If it is an element of one, with its index and its name.
    Id index = 0;
    std::string array_path;
    std::vector<IndexTest> tests;
    bool is_coherent = false;
    Located root;              // If it is reached through an address. The offset is then from that.
    bool is_component = false; // Of a vector or a matrix.
};

class Places {
public:
    Places(const Code& code, const shader::Module& module, Writer& writer, Plan& plan);

    // Null for what is not traced, such as a built-in variable.
    [[nodiscard]] const Place* find(Id pointer_or_image) const;

    // If the instruction only makes one pointer or image from another, writes it and says so.
    bool derive(const Op& op);

    // The table of buffers, for a shader that has addresses.
    void use_table(Id table) { table_ = table; }
    void set_search(Search search) { search_ = search; }
    [[nodiscard]] bool is_address(Id pointer) const;

    // Where a load, a store or an atomic lands in its buffer, if its pointer is an address.
    Place through_address(const Op& op, Id pointer);

    // The address if `passes` holds, and otherwise one that can be read.
    Id tamed(Id address, Id passes);

    // One texel of an image that find() knows.
    Place texel(Place image, Id loaded_image, Id coordinates);

    // The same element, with a test that its array goes on for `span` more.
    Place reaching(Place first, Id span);

    // One component of a vector that is a value, and not in any variable.
    Place component(Id vector, Id index);

private:
    void add_variable(const Op& op);
    Place at_address(Id pointer);
    void follow_chain(Op chain, Place place);
    Id pick_descriptor(Place& place, const Op& chain, Id index);
    Id pick_element(Place& place, Id index, uint32_t member);
    Id length_in_room(const Place& array);
    Id test(Place& place, Id index, Id length, const std::string& array);
    Id as_uint(Id index);

    const shader::Module& module_;
    Writer& writer_;
    Plan& plan_;
    Id table_ = 0;
    Search search_ = Search::written_out;
    std::map<Id, Place> places_;
    std::map<Id, std::string> pointer_names_;        // Where each was loaded from.
    std::map<uint32_t, uint32_t> descriptor_counts_; // By variable. 0 if the layout decides.
};

} // namespace inspector::trace
