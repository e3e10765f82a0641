// The build after a save that touched only a shader. Ninja would take half as long to find that out
// as the compiler takes, so here the two go side by side.
#pragma once

#include "tools/runner/build.hpp"

namespace runner {

class ShaderBuild {
public:
    // Before the save. It asks Ninja how the program's shader is compiled.
    explicit ShaderBuild(const Program& program);

    // Nothing if the shader has an error, if more is out of date, or if another command has built
    // anything meanwhile. Then build() is still to do.
    [[nodiscard]] std::optional<Built> run() const;

private:
    [[nodiscard]] bool is_the_rest_up_to_date() const;

    const Program& program_;
    fs::path shader_;
    fs::file_time_type last_built_;
    std::string command_;
};

} // namespace runner
