#include "common/files.hpp"
#include "tests/judge/judge.hpp"
#include "tools/inspector/switches.hpp"

using namespace judge;

namespace {

// Word 2 of the header names the tool that made the file. Changing it makes each run's file new.
std::string fixture(const char* name) {
    std::string code =
        vkw::read_file(fmt::format("{}/fixtures/{}.spv", toolchain::build_dir, name));
    code[8] = static_cast<char>(random_between(1, 127));
    code[9] = static_cast<char>(random_between(1, 127));
    return code;
}

Input shader_files(const std::vector<std::string>& codes, std::string description) {
    Input input{.description = std::move(description)};
    for (const std::string& code : codes) {
        input.arguments.push_back(fmt::format("shader{}.spv", input.arguments.size()));
        input.files[input.arguments.back()] = code;
    }
    return input;
}

Input shader_file(const std::string& code) {
    return shader_files({code}, fmt::format("a shader of {} bytes", code.size()));
}

// The call that made a pipeline from exactly this code.
Json require_pipeline_from(const Run& run, const std::string& code) {
    const auto pipelines = run.calls("vkCreateComputePipelines");
    require(!pipelines.empty(), "no pipeline was made",
            "vkCreateComputePipelines never succeeded.");
    for (const Json& shader : run.calls("vkCreateShaderModule")) {
        for (const Json& pipeline : pipelines) {
            if (pipeline["module"] == shader["id"] &&
                shader["hash"] == std::hash<std::string_view>{}(code)) {
                return pipeline;
            }
        }
    }
    fail("no pipeline was made from the given shader",
         "No pipeline's module holds exactly the {} bytes of the file.", code.size());
}

void require_modules_destroyed_early(const Run& run) {
    bool pipeline_destroyed = false;
    for (const Json& call : run.calls()) {
        if (call.value("id", Id{}) == 0) {
            continue; // Destroying a null handle does nothing.
        }
        pipeline_destroyed |= call["call"] == "vkDestroyPipeline";
        require(!pipeline_destroyed || call["call"] != "vkDestroyShaderModule",
                "a shader module was kept too long",
                "It outlived a pipeline. A pipeline has its own copy of the code, so destroy the "
                "module as soon as the pipeline exists.");
    }
}

void require_pipeline_from_file(const char* name) {
    const std::string code = fixture(name);
    require_pipeline_from(run(shader_file(code)), code);
}

void require_refusal(const Input& input) {
    require(run_refused(input).calls("vkCreateShaderModule").empty(), "bad code reached Vulkan",
            "A driver trusts the code that it is given, so the program must test the file first.");
}

} // namespace

TEST_CASE("05_pipelines") {
    for (const char* name : {"short", "long"}) {
        const std::string code = fixture(name);
        const Run result = run(shader_file(code));
        require_numbers(result, "words:", {static_cast<double>(code.size()) / 4});
        require_pipeline_from(result, code);
        require_modules_destroyed_early(result);
    }
    require_refusal(shader_files({fixture("short") + "\n"}, "a shader with one byte added"));
    require_refusal(
        shader_files({"#version 450\nvoid main() {}\n"}, "GLSL text instead of SPIR-V"));
    require_refusal(shader_files({""}, "an empty file"));
    require_refusal(arguments({"no_such_file.spv"}));
}

TEST_CASE("05_create_pipeline") {
    for (const std::string& entry :
         {std::string{"main"}, fmt::format("k{}", random_between(100, 999))}) {
        std::string code = fixture("long");
        code.replace(code.find("main"), entry.size(), entry); // The first is OpEntryPoint's.
        Input input = shader_file(code);
        input.arguments.push_back(entry);
        input.description += " whose entry point is " + entry;
        const Run result = run(input);
        require_pipeline_from(result, code);
        require(contains(result.line("pipeline:"), "ready"), "the pipeline was not returned",
                "It was made, but main did not get it. Create it in pipeline.handle.");
        require_modules_destroyed_early(result);
    }
}

TEST_CASE("05_size_in_words") {
    require_pipeline_from_file("short");
    require_pipeline_from_file("long");
}

TEST_CASE("05_layout_mismatch") {
    require_pipeline_from_file("with_gap");
}

TEST_CASE("05_many_pipelines") {
    for (const int count : {1, 2, random_between(5, 9)}) {
        std::vector<std::string> codes(static_cast<std::size_t>(count));
        for (std::size_t i = 0; i < codes.size(); ++i) {
            codes[i] = fixture(i % 2 == 0 ? "short" : "long");
        }
        const Run result = run(shader_files(codes, counted(codes.size(), "shader")));
        for (const std::string& code : codes) {
            require_pipeline_from(result, code);
        }
        require(parse_numbers(result.line("pipelines:"), "pipelines:") == Numbers{1.0 * count},
                "the pipelines were not returned",
                "pipelines.handles should hold {}, one for each shader.",
                counted(codes.size(), "pipeline"));
        require(result.calls("vkCreatePipelineLayout").size() == 1,
                "the pipelines do not share a layout",
                "The shaders have the same bindings, so one VkPipelineLayout serves them all.");
        require(result.calls("vkCreateComputePipelines").at(0)["in_the_call"] == count,
                "the pipelines are not made in one call",
                "Give vkCreateComputePipelines an array of all {} create-infos.", count);
        require_modules_destroyed_early(result);
    }
    Input unlucky = shader_files({fixture("short"), fixture("long"), fixture("short")},
                                 "3 shaders, on a device that has no room for the second");
    unlucky.environment[inspector::failing_pipeline_variable] = "1";
    unlucky.needs_the_inspector = true;
    require(!run_unjudged(unlucky).outcome.succeeded(), "a failed pipeline was returned",
            "vkCreateComputePipelines gave an error, and the program went on. Check its result.");
    run_refused(unlucky);
}
