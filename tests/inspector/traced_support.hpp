// Compiling a test's own GLSL, and running it.
#pragma once

#include "tests/inspector/support.hpp"

namespace support {

inline std::string traced_file(const std::string& name) {
    return read(fs::path{toolchain::source_dir} / "tests/inspector/traced" / name);
}

inline std::string shader_runner() {
    return toolchain::program_of("cases").replace_filename("run_shader");
}

enum class Form { with_lines, bare, optimised, for_a_debugger };

// Returns the path of the module. The text follows traced/prelude.glsl.
inline std::string compile(const Folder& folder, const std::string& text,
                           Form form = Form::with_lines) {
    const std::string source =
        folder.write("case.comp", "#version 450\n" + traced_file("prelude.glsl") + text);
    std::string module = folder.path / "case.spv";
    std::vector<std::string> words{
        toolchain::glslang, "--target-env", "vulkan1.1", "-o", module, source};
    if (form == Form::with_lines || form == Form::for_a_debugger) {
        words.emplace_back(form == Form::with_lines ? "-g" : "-gVS");
    }
    const auto compiled = run(words);
    CAPTURE(text, compiled.out);
    REQUIRE(compiled.succeeded());
    if (form == Form::optimised) {
        REQUIRE(run({SPIRV_OPT, "-O", "--strip-debug", module, "-o", module}).succeeded());
    }
    return module;
}

// It is clean, its rewritten form is valid, and the trace does not change what it computes.
inline void check_right(const Folder& folder, const std::string& module) {
    const Inspected traced = inspect(
        {"--", "env", "VKW_INSPECTOR_REWRITTEN=" + folder.path.string(), shader_runner(), module});
    CAPTURE(traced.outcome.err);
    CHECK(traced.outcome.succeeded());
    CHECK(traced.outcome.out == run({shader_runner(), module}).out);
    const auto judged = run({SPIRV_VAL, "--target-env", "vulkan1.2", folder.path / "1.spv"});
    CAPTURE(judged.err);
    CHECK(judged.succeeded());
}

// All the findings' messages, on one line.
inline std::string messages_of(const Inspected& result) {
    std::string text;
    for (const auto& finding : result.findings) {
        for (const std::string& word :
             inspection::words_of(finding["message"].get<std::string>())) {
            text += word + ' ';
        }
    }
    return text;
}

} // namespace support
