// Dispatches: which buffers each one uses, and which of them it changes.

#include "tools/inspector/opengl/program.hpp"
#include "tools/inspector/switches.hpp"

#include <array>
#include <cstdlib>

namespace inspector::opengl {
namespace {

// Storage blocks and uniform blocks are asked about in the same way, by different names.
struct Kind {
    GLenum block, buffer, start, size;
};

constexpr std::array kinds{Kind{GL_SHADER_STORAGE_BLOCK, GL_SHADER_STORAGE_BUFFER_BINDING,
                                GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE},
                           Kind{GL_UNIFORM_BLOCK, GL_UNIFORM_BUFFER_BINDING,
                                GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE}};

Json describe_block(GLuint program, const Kind& kind, GLuint index) {
    std::array<char, 128> name{};
    DRIVER(glGetProgramResourceName)(program, kind.block, index, name.size(), nullptr, name.data());
    const GLenum asked = GL_BUFFER_BINDING;
    GLint binding = 0;
    DRIVER(glGetProgramResourceiv)(program, kind.block, index, 1, &asked, 1, nullptr, &binding);
    const auto at_binding = [&](GLenum what) {
        GLint64 value = 0;
        DRIVER(glGetInteger64i_v)(what, static_cast<GLuint>(binding), &value);
        return value;
    };
    const auto buffer = static_cast<GLuint>(at_binding(kind.buffer));
    GLint64 size = at_binding(kind.size);
    if (buffer != 0) {
        GLint64 whole = 0;
        DRIVER(glGetNamedBufferParameteri64v)(buffer, GL_BUFFER_SIZE, &whole);
        const GLint64 rest = std::max<GLint64>(0, whole - at_binding(kind.start));
        size = size == 0 ? rest : std::min(size, rest);
    }
    return {{"name", name.data()},
            {"is_storage", kind.block == GL_SHADER_STORAGE_BLOCK},
            {"binding", binding},
            {"buffer", buffer},
            {"offset", at_binding(kind.start)},
            {"size", size}};
}

std::string contents_of(const Json& block) {
    std::string bytes(block["size"].get<std::size_t>(), '\0');
    if (block["buffer"] == 0) {
        return bytes;
    }
    GLint is_mapped = GL_FALSE;
    GLint access = 0;
    DRIVER(glGetNamedBufferParameteriv)(block["buffer"], GL_BUFFER_MAPPED, &is_mapped);
    DRIVER(glGetNamedBufferParameteriv)(block["buffer"], GL_BUFFER_ACCESS_FLAGS, &access);
    if (is_mapped == GL_TRUE && (access & GL_MAP_PERSISTENT_BIT) == 0) {
        log("glError", {{"message", "A dispatch uses block " + block["name"].get<std::string>() +
                                        ", whose buffer is still mapped. Unmap it first."}});
    } else {
        DRIVER(glGetNamedBufferSubData)
        (block["buffer"], block["offset"], block["size"], bytes.data());
    }
    return bytes;
}

// OpenGL does not say which blocks a shader writes, so their contents are compared.
template <typename Dispatch>
void watch(Dispatch dispatch) {
    const GLuint program = current_program(GL_COMPUTE_SHADER);
    Json blocks = blocks_of(program);
    std::vector<std::string> before;
    for (const Json& block : blocks) {
        before.push_back(contents_of(block));
    }
    if (std::getenv(drop_opengl_variable) == nullptr) {
        dispatch();
    }
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        blocks[i]["is_changed"] = contents_of(blocks[i]) != before[i];
    }
    log("glDispatchCompute", {{"blocks", std::move(blocks)},
                              {"textures", textures_of(program)},
                              {"source", source_of(program)}});
}

void dispatch(GLuint x, GLuint y, GLuint z) {
    watch([&] { DRIVER(glDispatchCompute)(x, y, z); });
}

void dispatch_indirect(GLintptr offset) {
    watch([&] { DRIVER(glDispatchComputeIndirect)(offset); });
}

} // namespace

GLuint current_program(GLenum stage) {
    GLint program = 0;
    GLint pipeline = 0;
    DRIVER(glGetIntegerv)(GL_CURRENT_PROGRAM, &program);
    DRIVER(glGetIntegerv)(GL_PROGRAM_PIPELINE_BINDING, &pipeline);
    if (program == 0 && pipeline != 0) {
        DRIVER(glGetProgramPipelineiv)(static_cast<GLuint>(pipeline), stage, &program);
    }
    return static_cast<GLuint>(program);
}

// All that it declares. Mesa 22.3 gives wrong answers about which of them it uses.
Json blocks_of(GLuint program) {
    Json blocks = Json::array();
    for (const Kind& kind : kinds) {
        GLint count = 0;
        if (program != 0) {
            DRIVER(glGetProgramInterfaceiv)(program, kind.block, GL_ACTIVE_RESOURCES, &count);
        }
        for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
            blocks.push_back(describe_block(program, kind, index));
        }
    }
    return blocks;
}

std::span<const Hook> dispatch_hooks() {
    static const std::array hooks{
        GL_HOOK(glDispatchCompute, dispatch),
        GL_HOOK(glDispatchComputeIndirect, dispatch_indirect),
    };
    return hooks;
}

} // namespace inspector::opengl
