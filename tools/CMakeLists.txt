# Students step through chapters and helpers, not through these, and debug data is most of a build.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-g0)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
include_directories("${PROJECT_SOURCE_DIR}")

add_library(process process/process.cpp platform/$<IF:$<PLATFORM_ID:Windows>,windows,posix>.cpp)
target_link_libraries(process PUBLIC Threads::Threads PRIVATE PkgConfig::libuv)

configure_file(toolchain/paths.hpp.in toolchain/paths.hpp @ONLY)
add_library(toolchain toolchain/toolchain.cpp)
target_include_directories(toolchain PUBLIC "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
target_link_libraries(toolchain PUBLIC process PRIVATE PkgConfig::libuv)

add_library(deriving derive/derive.cpp)
add_executable(derive derive/main.cpp)
target_link_libraries(derive PRIVATE deriving)

add_subdirectory(inspector)

add_executable(probe inspection/probe.cpp)
target_link_libraries(probe PRIVATE vkw_context nlohmann_json::nlohmann_json)
add_library(inspection_text inspection/text.cpp)
target_link_libraries(inspection_text PRIVATE fmt::fmt)
add_library(inspection
  inspection/catalogue.cpp inspection/counts.cpp inspection/findings.cpp inspection/layers.cpp)
set_target_properties(inspection PROPERTIES UNITY_BUILD ${VKW_UNITY})
target_link_libraries(inspection PUBLIC inspection_text toolchain vkw_plumbing nlohmann_json::nlohmann_json)
add_executable(inspect inspection/inspect.cpp)
target_link_libraries(inspect PRIVATE inspection CLI11::CLI11)
add_dependencies(inspect probe inspector)

add_subdirectory(runner)
add_subdirectory(doctor)
add_subdirectory(bench)
