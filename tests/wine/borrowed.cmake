# Included into the build of each of Khronos's libraries. It stands in for the packages that they
# look for, and has their largest headers read once, which is most of the time.

function(lend target)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE "${CMAKE_PREFIX_PATH}/include")
  target_link_directories(${target} INTERFACE "${CMAKE_PREFIX_PATH}/lib")
  target_link_libraries(${target} INTERFACE ${ARGN})
endfunction()

macro(find_package package)
  if("${package}" MATCHES "^Python")
    _find_package(${ARGV})
  endif()
endmacro()

function(read_headers_once)
  if(TARGET VkLayer_khronos_validation)
    target_precompile_headers(VkLayer_khronos_validation PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${CMAKE_SOURCE_DIR}/layers/core_validation.h>")
    set_source_files_properties(layers/render_pass_state.cpp DIRECTORY layers
                                PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  elseif(PROJECT_NAME STREQUAL "spirv-tools")
    target_precompile_headers(SPIRV-Tools-opt PRIVATE source/opt/pch_source_opt.h)
    target_precompile_headers(SPIRV-Tools-static PRIVATE source/val/validation_state.h)
  endif()
endfunction()
cmake_language(DEFER CALL read_headers_once)

set(VulkanHeaders_VERSION 1.3.239)
if(NOT PROJECT_NAME STREQUAL "spirv-tools")
  lend(Vulkan::Headers)
  lend(SPIRV-Headers::SPIRV-Headers)
  lend(SPIRV-Tools-opt -lSPIRV-Tools-opt -lSPIRV-Tools)
  lend(SPIRV-Tools-static -lSPIRV-Tools)
endif()
