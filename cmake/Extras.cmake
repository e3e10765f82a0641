# Packages that only some chapters need. A chapter names its extra in manifest.json, under "needs".
# Without it, the chapter is left out of the build, and ./workbook offers to install it.

find_package(glfw3 3.3 QUIET)
pkg_check_modules(epoxy QUIET IMPORTED_TARGET GLOBAL epoxy>=1.5)
find_path(VKW_GLVND_INCLUDE_DIR glvnd/libeglabi.h DOC "For the inspector's OpenGL half")
if(glfw3_FOUND AND epoxy_FOUND AND VKW_GLVND_INCLUDE_DIR)
  add_library(extra_opengl common/gl_context.cpp)
  target_link_libraries(extra_opengl PUBLIC vkw_plumbing PkgConfig::epoxy PRIVATE glfw)
endif()

find_package(glm QUIET)
if(glm_FOUND)
  add_library(extra_glm INTERFACE)
  target_link_libraries(extra_glm INTERFACE glm::glm)
endif()

pkg_check_modules(codecs QUIET IMPORTED_TARGET GLOBAL libpng>=1.6 libturbojpeg>=2.1)
if(codecs_FOUND)
  add_library(extra_pictures common/pictures.cpp common/sample_picture.cpp)
  target_link_libraries(extra_pictures PUBLIC vkw_plumbing PRIVATE PkgConfig::codecs)
endif()

if(TARGET extra_opengl AND TARGET extra_glm AND TARGET extra_pictures)
  list(TRANSFORM DRAWING_PLUMBING REPLACE ".+" "common/\\0.cpp" OUTPUT_VARIABLE sources)
  add_library(extra_drawing ${sources})
  target_link_libraries(extra_drawing PUBLIC vkw_images extra_opengl extra_glm extra_pictures PRIVATE glfw)
  find_sources(shaders "${PROJECT_SOURCE_DIR}/shaders/common")
  add_shaders(extra_drawing "${PROJECT_BINARY_DIR}/bin/common" vulkan1.2 ${shaders})
endif()

# No package of Debian 12's has these.
execute_process(COMMAND "${Vulkan_GLSLANG_VALIDATOR_EXECUTABLE}" --version OUTPUT_VARIABLE glslang)
string(REGEX MATCH "[0-9]+\\.[0-9]+" glslang "${glslang}")
if(glslang VERSION_GREATER_EQUAL 13 AND Vulkan_VERSION VERSION_GREATER_EQUAL 1.3.261)
  add_library(extra_matrices INTERFACE)
endif()

# The runner looks for these files.
file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/extras")
set(BUILDABLE_CHAPTERS "")
foreach(chapter IN LISTS CHAPTERS)
  if(NOT ${chapter}_needs)
    list(APPEND BUILDABLE_CHAPTERS ${chapter})
  elseif(TARGET extra_${${chapter}_needs})
    list(APPEND BUILDABLE_CHAPTERS ${chapter})
    file(WRITE "${PROJECT_BINARY_DIR}/extras/${${chapter}_needs}" "")
  else()
    message(STATUS "Chapter ${chapter} is left out: book/setup.md lists the packages that it needs.")
  endif()
endforeach()
