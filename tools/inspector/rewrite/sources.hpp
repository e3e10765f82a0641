// The GLSL that a module was compiled from, as far as it was kept.
#pragma once

#include "tools/inspector/rewrite/code.hpp"
#include "tools/inspector/rewrite/plan.hpp"

#include <map>

namespace inspector::trace {

class Sources {
public:
    // Takes the text out of the module, and leaves an OpLine at the start of each block and of each
    // new line, whichever way the compiler marked them.
    explicit Sources(Code& code);

    [[nodiscard]] Line line_of(const Op& op_line) const;

private:
    std::map<Id, std::string> strings_;
    std::map<Id, std::vector<std::string>> lines_; // By the string that names the file.
};

} // namespace inspector::trace
