#include "tests/judge/opengl.hpp"

#include "tests/judge/opengl_barriers.hpp"
#include "tests/judge/text.hpp"
#include "tests/judge/verdict.hpp"

#include <fstream>
#include <regex>
#include <set>

namespace judge {
namespace {

// Without comments, macros and the branches that are not taken.
std::string preprocessed(const std::string& text) {
    const auto path = setup().scratch / "shader.comp";
    std::ofstream{path, std::ios::binary} << text;
    const auto outcome = process::capture({{toolchain::glslang, "-E", path.string()}});
    return outcome.succeeded() ? outcome.out : text;
}

// The last packing that a declaration names wins, and a declaration of no block sets the default.
std::optional<std::string> find_block_without_std430(const std::string& text) {
    static const std::regex block{R"(\bbuffer\b(.*?)(\w*)\s*$)"};
    static const std::regex packing{R"(\b(std430|std140|packed|shared)\b)"};
    std::string usual = "shared";
    std::string statement;
    for (const char letter : preprocessed(text)) {
        if (letter != ';' && letter != '{' && letter != '}') {
            statement += std::isspace(static_cast<unsigned char>(letter)) != 0 ? ' ' : letter;
            continue;
        }
        if (std::smatch match; std::regex_search(statement, match, block)) {
            std::string layout = usual;
            for (std::sregex_iterator next{statement.begin(), statement.end(), packing}, end;
                 next != end; ++next) {
                layout = next->str();
            }
            if (letter == ';') {
                usual = layout;
            } else if (layout != "std430") {
                return fmt::format(
                    "The block {} has the layout called {}. {} Write layout(std430, binding = …).",
                    excerpt(match.str(2)), layout,
                    layout == "std140"
                        ? "That pads every element of an array to 16 bytes, and the task asks for "
                          "std430."
                        : "That lets each driver put the members where it likes, so they match "
                          "your data only by luck. A block that names no layout gets shared.");
            }
        }
        statement.clear();
    }
    return std::nullopt;
}

// A block that the shader never uses needs no buffer, so this only explains wrong numbers.
void require_blocks_bound(const Run& run) {
    for (const Json& dispatch : run.calls("glDispatchCompute")) {
        for (const Json& block : dispatch["blocks"]) {
            require(block["buffer"] != 0, "a block has no buffer",
                    "The shader's block {} is at binding {}, and nothing is bound there. "
                    "glBindBuffer is not enough: the numbered bindings take glBindBufferBase.",
                    excerpt(block["name"].get<std::string>()), block["binding"].get<int>());
        }
    }
}

} // namespace

void prepare_opengl() {
    auto& environment = setup().environment;
    std::erase_if(environment, [](const auto& variable) {
        return variable.first.ends_with("DISPLAY") || variable.first == "MESA_NO_ERROR";
    });
    environment["LIBGL_ALWAYS_SOFTWARE"] = "1";
    environment["__EGL_VENDOR_LIBRARY_FILENAMES"] =
        setup().settings.inspector_dir + "/opengl/vendor.json";

    const Trace probe = trace({fmt::format("{}/bin/gl_probe", toolchain::build_dir)}, {});
    if (!setup().has_inspector) {
        conclude(partly_checked());
    }
    if (probe.outcome.code == toolchain::skipped) {
        conclude({toolchain::skipped, "not checked",
                  "The check needs OpenGL 4.3 from Mesa's software driver, and this machine does "
                  "not give it. On Debian, install libegl-mesa0 and libgl1-mesa-dri."});
    }
    if (!find_missing_opengl_barrier(probe.calls) ||
        std::ranges::none_of(probe.calls,
                             [](const Json& call) { return call["call"] == "glError"; })) {
        conclude({toolchain::broken, "cannot judge",
                  "The inspector did not notice OpenGL mistakes that were made to test it, so its "
                  "silence would mean nothing. Remove the build folder and check again."});
    }
}

void require_opengl_rules(const Run& run) {
    require_ordinary_ending(run);
    if (const auto errors = run.calls("glError"); !errors.empty()) {
        fail("OpenGL reported an error",
             "{}\nOpenGL skips a call that is in error, and the program goes on without it.",
             excerpt(errors[0]["message"].get<std::string>(), 400));
    }
    static std::set<std::string> judged;
    for (const Json& source : run.calls("glShaderSource")) {
        if (judged.insert(source["text"]).second) {
            const auto fault = find_block_without_std430(source["text"]);
            require(!fault, "a storage block is not std430", "{}", fault.value_or(""));
        }
    }
    const auto gap = find_missing_opengl_barrier(run.calls());
    require(!gap, "a glMemoryBarrier is missing, or has the wrong bit", "{}", gap.value_or(""));
}

void require_opengl_computation(
    const std::function<std::vector<Job>(std::size_t size)>& make_jobs) {
    prepare_opengl();
    for (const std::size_t size : awkward_sizes) {
        const std::vector<Job> jobs = make_jobs(size);
        const Run result = run_unjudged(jobs.front().input);
        require_opengl_rules(result);
        require_exit_status_0(result);
        require(!result.calls("glDispatchCompute").empty(), "OpenGL did not do the work",
                "glDispatchCompute was never called on a context that EGL made.");
        for (const Job& job : jobs) {
            if (count_matches(parse_numbers(result.line(job.label), job.label), job.expected) !=
                job.expected.size()) {
                require_blocks_bound(result);
            }
            require_numbers(result, job.label, job.expected, job.before);
        }
        if (size == 37) {
            std::ranges::for_each(jobs, require_gpu_did_the_work);
        }
    }
}

} // namespace judge
