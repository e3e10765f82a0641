# Students step through chapters and helpers, not through these, and debug data is most of a build.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-g0)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
include_directories("${PROJECT_SOURCE_DIR}")

add_library(process process/process.cpp)
target_link_libraries(process PRIVATE PkgConfig::libuv)

configure_file(toolchain/paths.hpp.in toolchain/paths.hpp @ONLY)
add_library(toolchain toolchain/toolchain.cpp)
target_include_directories(toolchain PUBLIC "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
target_link_libraries(toolchain PUBLIC process)

add_library(deriving derive/derive.cpp)
add_executable(derive derive/main.cpp)
target_link_libraries(derive PRIVATE deriving)

add_library(inspector MODULE
  inspector/barrier_hooks.cpp inspector/binding_hooks.cpp inspector/chain.cpp
  inspector/command_hooks.cpp inspector/instance_hooks.cpp inspector/log.cpp
  inspector/memory_hooks.cpp inspector/queue_hooks.cpp inspector/slow_gpu.cpp
  inspector/transfer_hooks.cpp)
target_link_libraries(inspector PRIVATE Vulkan::Headers nlohmann_json::nlohmann_json)
set_target_properties(inspector PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/inspector")
# The loader unloads a layer with the last instance, and the log's numbering must go on after that.
target_link_options(inspector PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:-z,nodelete>")
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/inspector/inspector.json"
     INPUT "${CMAKE_CURRENT_SOURCE_DIR}/inspector/manifest.json.in")

if(TARGET extra_opengl)
  add_library(gl_inspector MODULE
    inspector/log.cpp inspector/opengl/buffer_hooks.cpp inspector/opengl/debug_hooks.cpp
    inspector/opengl/dispatch_hooks.cpp inspector/opengl/shader_hooks.cpp inspector/opengl/vendor.cpp)
  target_link_libraries(gl_inspector PRIVATE Vulkan::Headers nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
  target_include_directories(gl_inspector SYSTEM PRIVATE "${VKW_GLVND_INCLUDE_DIR}")
  target_compile_definitions(gl_inspector PRIVATE GL_GLEXT_PROTOTYPES)
  set_target_properties(gl_inspector PROPERTIES
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/inspector/opengl")
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/inspector/opengl/vendor.json"
       INPUT "${CMAKE_CURRENT_SOURCE_DIR}/inspector/opengl/manifest.json.in")
endif()

add_library(running
  runner/build.cpp runner/check_command.cpp runner/course.cpp runner/extras.cpp
  runner/hint_command.cpp runner/junit.cpp runner/list_command.cpp runner/progress.cpp runner/run_command.cpp
  runner/terminal.cpp runner/test_command.cpp)
target_link_libraries(running PUBLIC toolchain fmt::fmt nlohmann_json::nlohmann_json
                      PRIVATE PkgConfig::libuv)
add_executable(runner runner/main.cpp)
target_link_libraries(runner PRIVATE running CLI11::CLI11)
