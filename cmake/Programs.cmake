# How one program and its shaders are built.

# A path as a pattern that matches only itself: a folder may well be called "[2027] GPU".
function(literally output path)
  string(REGEX REPLACE "([[*?])" "[\\1]" pattern "${path}")
  set(${output} "${pattern}" PARENT_SCOPE)
endfunction()
literally(CHECKOUT_PATTERN "${PROJECT_SOURCE_DIR}")

# The source files in these folders, looked for again at each build. Editors' hidden files are not.
function(find_sources output)
  set(patterns "")
  foreach(folder IN LISTS ARGN)
    literally(folder "${folder}")
    list(APPEND patterns "${folder}/[!.]*.c" "${folder}/[!.]*.cpp" "${folder}/[!.]*.comp"
                         "${folder}/[!.]*.vert" "${folder}/[!.]*.frag")
  endforeach()
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  set(${output} "${files}" PARENT_SCOPE)
endfunction()

# A source that fails with a message. A deleted file then costs one target, and not the whole build.
function(stand_in output target message)
  set(${output} "${PROJECT_BINARY_DIR}/missing/${target}.cpp" PARENT_SCOPE)
  file(CONFIGURE OUTPUT "missing/${target}.cpp" CONTENT "#error \"${message}\"\n")
endfunction()

# Compiles each shader into the folder, as part of `target`: a.comp to a.spv, and a.vert to a.vert.spv.
# Its text goes beside that.
function(add_shaders target folder target_env)
  set(script "${PROJECT_SOURCE_DIR}/cmake/CompileShader.cmake")
  foreach(shader IN LISTS ARGN)
    cmake_path(GET shader FILENAME text)
    string(REGEX REPLACE "\\.comp$" "" name "${text}")
    add_custom_command(
      OUTPUT "${folder}/${name}.spv" "${folder}/${text}"
      COMMAND "${CMAKE_COMMAND}" "-DGLSLANG=${Vulkan_GLSLANG_VALIDATOR_EXECUTABLE}"
              -DTARGET_ENV=${target_env} "-DSOURCE=${shader}" "-DOUTPUT=${folder}/${name}.spv"
              -P "${script}"
      DEPENDS "${shader}" "${script}"
      COMMENT "Compiling ${text}"
      VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${name}.spv")
  endforeach()
endfunction()

# Builds bin/<target>/<target> from C, C++ and .comp files, with its shaders beside it.
# It may use the helpers that `chapter` may, and in some exercises the chapter's own too.
function(add_program target chapter)
  set(sources ${ARGN})
  set(shaders ${ARGN})
  list(FILTER sources EXCLUDE REGEX "\\.(comp|vert|frag)$")
  list(FILTER shaders INCLUDE REGEX "\\.(comp|vert|frag)$")
  set(folder "${PROJECT_BINARY_DIR}/bin/${target}")
  add_executable(${target} ${sources})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${folder}")
  if(sources MATCHES "\\.c$" AND NOT sources MATCHES "\\.cpp(;|$)")
    # The plain C programs show that a contract needs nothing newer than Vulkan 1.0.
    target_link_libraries(${target} PRIVATE Vulkan::Vulkan)
    if("${${chapter}_needs}" STREQUAL "opengl")
      target_link_libraries(${target} PRIVATE PkgConfig::epoxy)
    endif()
    if("${${chapter}_needs}" STREQUAL "pictures")
      target_link_libraries(${target} PRIVATE PkgConfig::codecs)
    endif()
    add_shaders(${target} "${folder}" vulkan1.0 ${shaders})
    return()
  endif()
  string(REGEX MATCH "[0-9][0-9]_[a-z0-9_]+" exercise ${target})
  if(${exercise}_with_own_helpers)
    target_link_libraries(${target} PRIVATE helpers_after_${chapter})
  elseif(chapter IN_LIST FLAT_CHAPTERS AND sources MATCHES "/main\\.cpp$" AND NOT target MATCHES "^mine")
    target_link_libraries(${target} PRIVATE Vulkan::Vulkan)
    # It parses millions of numbers. -Og does that several times faster, and can still be stepped.
    target_compile_options(${target} PRIVATE "$<$<AND:$<CONFIG:Debug>,$<CXX_COMPILER_ID:GNU,Clang>>:-Og>")
  else()
    target_link_libraries(${target} PRIVATE helpers_for_${chapter})
  endif()
  # For 1.3, glslang writes the group size in a form that needs the maintenance4 feature.
  add_shaders(${target} "${folder}" vulkan1.2 ${shaders})
endfunction()

# The names of an exercise's files: <stem>.cpp, and <stem>.comp if its solution has one.
function(exercise_files output chapter exercise)
  string(SUBSTRING ${exercise} 3 -1 stem)
  set(files ${stem}.cpp)
  if(EXISTS "${PROJECT_SOURCE_DIR}/solutions/${chapter}/${stem}.comp")
    list(APPEND files ${stem}.comp)
  endif()
  set(${output} ${files} PARENT_SCOPE)
endfunction()
