// The results that the book names, from the chapters with no arguments, and what they do when the
// machine lacks a feature.

#include "tests/unit/support.hpp"
#include "tools/inspector/switches.hpp"

using namespace support;

TEST_CASE("chapter 14 leaves a group's first number alone, until it has a halo", "[results]") {
    const auto outcome = run({chapter_program("14_shared_memory")});
    CHECK(has(outcome.out, "within: 0 1 3 5 "));
    CHECK(has(outcome.out, " 123 125 128 129 131 133\nout: 0 1 3 5 "));
    CHECK(has(outcome.out, " 123 125 127 129 131 133\n"));
}

TEST_CASE("chapters 11 and 12 are skipped on a device without their format", "[results]") {
    const std::string layers =
        std::string{toolchain::validation_dir} + ':' + toolchain::build_dir + "/inspector";
    for (const char* chapter : {"11_texel_buffers", "12_push_constants"}) {
        const auto outcome =
            run({chapter_program(chapter)},
                {{"VK_LAYER_PATH", layers},
                 {"VK_INSTANCE_LAYERS",
                  std::string{"VK_LAYER_KHRONOS_validation:"} + inspector::layer_name},
                 {inspector::findings_variable, "/dev/null"},
                 {inspector::no_texel_formats_variable, "1"}});
        CAPTURE(chapter, outcome.err);
        CHECK(outcome.code == toolchain::skipped);
        CHECK(outcome.err.starts_with("skipped: "));
        CHECK(has(outcome.err, "storage texel buffer"));
    }
}

TEST_CASE("chapter 15 gives the same results on both APIs", "[opengl]") {
    const auto outcome = run({chapter_program("15_opengl")});
    for (const std::string api : {"opengl", "vulkan"}) {
        CHECK(has(outcome.out, api + " add: 15 15 15 15 15 15 15 15 15 15 15 15 15 15 15 15\n"));
        CHECK(has(outcome.out, api + " particles: 0.01 0 0 1 1.01 0 0 1 "));
        CHECK(has(outcome.out, api + " average: 0 0.5 1.5 "));
    }
    CHECK(outcome.out.ends_with("The two APIs agree.\n"));
}

TEST_CASE("chapter 15 notices when the two APIs disagree", "[opengl]") {
    const Folder copy;
    const fs::path program = chapter_program("15_opengl");
    fs::copy(program.parent_path(), copy.path);
    std::string shader = read(copy.path / "particles.comp");
    copy.write("particles.comp", shader.replace(shader.find("0.01"), 4, "0.02"));
    const auto outcome = run({copy.path / program.filename()});
    CHECK(outcome.code == toolchain::failed);
    CHECK(has(outcome.err, "differ on: particles\n"));
}

TEST_CASE("chapter 15 times both APIs in one run", "[opengl]") {
    const auto outcome = run({chapter_program("15_opengl"), "--cost"});
    CHECK(outcome.succeeded());
    for (const char* part : {"called one by one", "recorded, then submitted", "submitted again"}) {
        CHECK(has(outcome.out, part));
    }
}

TEST_CASE("without OpenGL 4.3, chapter 15 and its checks are skipped", "[opengl]") {
    const process::Environment old_driver{{"MESA_GL_VERSION_OVERRIDE", "4.1"},
                                          {"__EGL_VENDOR_LIBRARY_FILENAMES", "/none.json"},
                                          {"DISPLAY", ""},
                                          {"WAYLAND_DISPLAY", "/none"}};
    const std::string program = chapter_program("15_opengl");
    const std::string check = std::string{toolchain::build_dir} + "/bin/check15";
    for (const auto& outcome : {run({program}, old_driver),
                                run({check, "15_opengl", "--program", program}, old_driver)}) {
        CAPTURE(outcome.out, outcome.err);
        CHECK(outcome.code == toolchain::skipped);
        CHECK(has(outcome.out + outcome.err, "OpenGL 4.3"));
    }
}

TEST_CASE("chapter 17 draws the offsets of the shader that is beside it", "[glm]") {
    const Folder copy;
    const fs::path program = chapter_program("17_buffer_layout");
    CHECK(has(run({program}).out,
              "std430      48  mmmm............ ppppppppppppcccc hhhhhhhh........\n"));

    fs::copy(program.parent_path(), copy.path);
    std::string shader = read(copy.path / "advance.comp");
    const std::string members = "    vec3 position;\n    float charge;\n";
    shader.replace(shader.find(members), members.size(), "float charge; vec3 position;\n");
    REQUIRE(run({toolchain::glslang, "-V", "-o", copy.path / "advance.spv",
                 copy.write("advance.comp", shader)})
                .succeeded());
    const auto outcome = run({copy.path / program.filename()});
    CHECK(has(outcome.out, "std430      48  mmmmcccc........ pppppppppppphhhh hhhh............\n"));
    CHECK(has(outcome.err, "does not match the compiled shader"));
}
