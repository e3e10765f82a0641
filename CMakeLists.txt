cmake_minimum_required(VERSION 3.25)
project(VulkanComputeWorkbook VERSION 0.2.1 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Dependencies)
include(Warnings)
if(WIN32)
  include(Windows)
endif()
include(Manifest)
include(Programs)
include(Course)
include(Added)
include(Students)

add_subdirectory(tools)
enable_testing()
add_subdirectory(tests)

add_custom_target(book
  COMMAND python3 -B "${PROJECT_SOURCE_DIR}/tools/book" "${PROJECT_BINARY_DIR}/book" VERBATIM)

if(LINUX)
  include(Package)
endif()
