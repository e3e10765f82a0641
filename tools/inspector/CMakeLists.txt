# The layer. CONTRIBUTING.md has a guide to its parts.

add_library(shader_reach OBJECT
  shader/arithmetic.cpp shader/formulas.cpp shader/interval.cpp shader/module.cpp
  shader/pointers.cpp shader/reach.cpp "${PROJECT_SOURCE_DIR}/common/spirv.cpp")
target_link_libraries(shader_reach PUBLIC SPIRV-Headers::SPIRV-Headers)

set(calls barrier_hooks binding_hooks cache_hooks command_hooks instance_hooks memory_hooks queue_hooks slow_gpu
          transfer_hooks)
set(host addresses aftermath barrier_hooks command_hooks descriptor_hooks device_hooks dispatch downstream
         draw_hooks swapchain_hooks
         execution formats hazards image_hooks images memory_hooks objects ownership past
         pipeline_hooks query_hooks submit_hooks transfer_hooks upstream wait_hooks)
set(rewrite code flatten logger lookup loops matrices meanings needs places places_by_address
            rewrite shape sources survey writer)
set(trace counts examine picture recorder words)
set(analysis freshness meetings order problem scene traffic)
list(TRANSFORM analysis REPLACE ".+" "trace/\\0.cpp")
set(strict limits memory pools queues sharing swapchain timestamps)
set(guard host/guard.cpp platform/elsewhere.cpp)
if(LINUX AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(guard host/guard.cpp platform/linux.cpp)
endif()
add_library(inspector MODULE chain.cpp gate.cpp log.cpp report.cpp host/shadow.cpp ${guard} ${analysis})
foreach(stage calls host rewrite strict trace)
  list(TRANSFORM ${stage} REPLACE ".+" "${stage}/\\0.cpp")
  target_sources(inspector PRIVATE ${${stage}})
  set_source_files_properties(${${stage}} PROPERTIES UNITY_GROUP ${stage})
endforeach()
get_target_property(shader shader_reach SOURCES)
set_source_files_properties(${shader} PROPERTIES UNITY_GROUP shader)
# These loops go over every mapped word and every record.
set_source_files_properties(${analysis} PROPERTIES UNITY_GROUP analysis)
set_source_files_properties(host/shadow.cpp ${guard} ${analysis} PROPERTIES COMPILE_OPTIONS -O2)
target_link_libraries(inspector PRIVATE shader_reach Vulkan::Headers fmt::fmt
                      nlohmann_json::nlohmann_json SPIRV-Tools-opt ${CMAKE_DL_LIBS})
# The validation layer has a SPIRV-Tools of its own, which must not meet this one.
target_link_options(inspector PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>")
# A student's first check waits for this build, and most of it is reading the same headers.
set_target_properties(inspector shader_reach PROPERTIES
  UNITY_BUILD ${VKW_UNITY}
  UNITY_BUILD_MODE GROUP
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/inspector")
# The loader unloads a layer with the last instance, and the layer's state must go on after that.
target_link_options(inspector PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:-z,nodelete>")
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/inspector/inspector.json"
     INPUT "${CMAKE_CURRENT_SOURCE_DIR}/manifest.json.in")
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/inspector/gate/gate.json"
     INPUT "${CMAKE_CURRENT_SOURCE_DIR}/gate.json.in")

if(LINUX)
  add_library(inspector_io MODULE platform/preload.c)
  target_link_libraries(inspector_io PRIVATE ${CMAKE_DL_LIBS})
  # It is loaded into programs that have no sanitizer.
  target_compile_options(inspector_io PRIVATE -fno-sanitize=all)
  target_link_options(inspector_io PRIVATE -fno-sanitize=all)
  set_target_properties(inspector_io PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/inspector/preload")
  add_dependencies(inspector inspector_io)
endif()

if(TARGET extra_opengl)
  add_library(gl_inspector MODULE
    log.cpp opengl/buffer_hooks.cpp opengl/debug_hooks.cpp opengl/dispatch_hooks.cpp
    opengl/shader_hooks.cpp opengl/texture_hooks.cpp opengl/vendor.cpp)
  target_link_libraries(gl_inspector PRIVATE Vulkan::Headers nlohmann_json::nlohmann_json PkgConfig::libuv)
  target_include_directories(gl_inspector SYSTEM PRIVATE "${VKW_GLVND_INCLUDE_DIR}")
  target_compile_definitions(gl_inspector PRIVATE GL_GLEXT_PROTOTYPES)
  set_target_properties(gl_inspector PROPERTIES
    UNITY_BUILD ${VKW_UNITY}
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/inspector/opengl")
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/inspector/opengl/vendor.json"
       INPUT "${CMAKE_CURRENT_SOURCE_DIR}/opengl/manifest.json.in")
endif()
