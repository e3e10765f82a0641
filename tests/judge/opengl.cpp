#include "tests/judge/opengl.hpp"

#include "tests/judge/opengl_barriers.hpp"
#include "tests/judge/opengl_images.hpp"
#include "tests/judge/opengl_source.hpp"
#include "tests/judge/text.hpp"
#include "tests/judge/verdict.hpp"
#include "tools/inspector/switches.hpp"

namespace judge {
namespace {

// A block that the shader never uses needs no buffer, so this only explains wrong numbers.
void require_blocks_bound(const Run& run) {
    for (const Json& dispatch : run.calls("glDispatchCompute")) {
        for (const Json& block : dispatch["blocks"]) {
            require(block["buffer"] != 0, "a block has no buffer",
                    "The shader's block {} is at binding {}, and nothing is bound there. "
                    "Give glBindBufferBase that number, with the target for that kind of block.",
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

    const Trace probe = trace_of(
        setup(), process::capture(traced(setup(), {toolchain::tool("gl_probe").string()})));
    if (!setup().has_inspector) {
        conclude(partly_checked());
    }
    if (probe.outcome.code == toolchain::skipped) {
        conclude({toolchain::skipped, "not checked",
                  "The check needs OpenGL 4.3 from Mesa's software driver, and this machine does "
                  "not give it. ./workbook doctor says how to install it."});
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
             "{}\nOpenGL does not stop a program at an error. It skips the call, and goes on.",
             excerpt(errors[0]["message"].get<std::string>(), 400));
    }
    require_portable_declarations(run);
    require_images_bound_to_suit(run);
    const auto gap = find_missing_opengl_barrier(run.calls());
    require(!gap, "a glMemoryBarrier is missing, or has the wrong bit", "{}", gap.value_or(""));
}

void require_opengl_computation(
    const std::function<std::vector<Job>(std::size_t size)>& make_jobs) {
    prepare_opengl();
    std::vector<std::vector<Job>> all;
    for (const std::size_t size : awkward_sizes) {
        start_early(all.emplace_back(make_jobs(size)).front().input);
    }
    for (std::size_t i = 0; const std::size_t size : awkward_sizes) {
        const std::vector<Job>& jobs = all[i++];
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
        if (size == 37 && tries_the_frame()) {
            for (const Job& job : jobs) {
                require_wrong_when_idle(job, inspector::drop_opengl_variable);
            }
        }
    }
}

} // namespace judge
