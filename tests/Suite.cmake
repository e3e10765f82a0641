# The tests that prove a chapter: right programs pass its checks, and wrong ones fail them.

set(VKW_WRONG_ANSWERS_OF "." CACHE STRING "A pattern for the chapters whose wrong answers are tested")

# Judges `target` by the check `name`. ARGN says what verdict to expect.
function(add_verdict_test target chapter name)
  # CTest fills the cores. Two jobs still show that runs side by side give the same verdicts.
  add_test(NAME ${target} COMMAND check${${chapter}_id} ${name} --program $<TARGET_FILE:${target}>
                                  --seed 1 --jobs 2 ${ARGN})
  set_tests_properties(${target} PROPERTIES LABELS ch${${chapter}_id} SKIP_RETURN_CODE 77
                       FAIL_REGULAR_EXPRESSION "is missing\\. Build the program again")
endfunction()

# This nearly halves the time that the answers take to compile. It takes 100 MB, so only CI has it.
if(VKW_STRICT)
  file(CONFIGURE OUTPUT usual_headers.cpp CONTENT "")
  add_library(usual_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/usual_headers.cpp")
  target_link_libraries(usual_headers PRIVATE vkw_plumbing)
  target_compile_options(usual_headers PRIVATE -w)
  set_target_properties(usual_headers PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_precompile_headers(usual_headers PRIVATE <filesystem> <functional> <map> <span> <string>
                            <vector> <fmt/format.h> <vulkan/vulkan.h>)
endif()

# Builds `target` from what `derive` makes of each source: a starter, or the listed answer.
function(add_derived_program target chapter)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;ANSWER")
  set(files "")
  set(answers "")
  if(arg_ANSWER)
    list(GET arg_ANSWER 0 answers)
  endif()
  foreach(source IN LISTS arg_SOURCES)
    if(source MATCHES "^\\$<") # Already compiled.
      list(APPEND files "${source}")
      continue()
    endif()
    cmake_path(GET source FILENAME name)
    set(file "${PROJECT_BINARY_DIR}/derived/${target}/${name}")
    add_custom_command(OUTPUT "${file}" COMMAND derive "${source}" "${file}" ${arg_ANSWER}
                       DEPENDS derive "${source}" ${answers} COMMENT "Deriving ${target}" VERBATIM)
    list(APPEND files "${file}")
  endforeach()
  add_program(${target} ${chapter} ${files})
  target_include_directories(${target} PRIVATE plain)
  if(files MATCHES "TARGET_OBJECTS")
    # With nothing to compile, only the link step can ask for the shader.
    cmake_path(GET name STEM stem)
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX
                          LINK_DEPENDS "${PROJECT_BINARY_DIR}/bin/${target}/${stem}.spv")
  endif()
  if(VKW_STRICT AND arg_ANSWER AND files MATCHES "\\.cpp(;|$)")
    target_precompile_headers(${target} REUSE_FROM usual_headers)
  endif()
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -w) # Many are wrong on purpose.
  endif()
endfunction()

# One program and one test for each answer that answers/<chapter>/<stem>.txt lists.
function(add_listed_answers chapter name stem)
  set(answers "${CMAKE_CURRENT_SOURCE_DIR}/answers/${chapter}/${stem}.txt")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${answers}")
  file(STRINGS "${answers}" headings REGEX "^(right|wrong|refused) " ENCODING UTF-8)
  foreach(heading IN LISTS headings)
    string(REGEX MATCH "^([a-z]+) ([a-z0-9_]+): (.+)$" matched "${heading}")
    set(kind ${CMAKE_MATCH_1})
    set(answer ${CMAKE_MATCH_2})
    set(reason "${CMAKE_MATCH_3}")
    set(target ${kind}${name}.${answer})
    if(kind STREQUAL "wrong" AND NOT chapter MATCHES "${VKW_WRONG_ANSWERS_OF}")
      continue()
    endif()
    add_derived_program(${target} ${chapter} SOURCES ${ARGN} ANSWER "${answers}" ${answer})
    if(kind STREQUAL "right")
      add_verdict_test(${target} ${chapter} ${name})
    elseif(kind STREQUAL "wrong")
      add_verdict_test(${target} ${chapter} ${name} --expect-failure "${reason}")
    else()
      set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
      add_test(NAME ${target}
               COMMAND flock "${PROJECT_SOURCE_DIR}/.workbook/build.lock"
                       "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --target ${target})
      set_tests_properties(${target} PROPERTIES LABELS ch${${chapter}_id} RESOURCE_LOCK build
                           PASS_REGULAR_EXPRESSION "${reason}")
    endif()
  endforeach()
endfunction()

function(add_chapter_tests chapter)
  add_verdict_test(ch${chapter} ${chapter} ${chapter})
  add_listed_answers(${chapter} ${chapter} chapter ${${chapter}_sources})

  file(GLOB plain "${CHECKOUT_PATTERN}/tests/plain/${chapter}.*")
  if(chapter STRLESS "19") # From there on, plain C would be mostly set-up.
    add_program(plain${chapter} ${chapter} ${plain})
    add_verdict_test(plain${chapter} ${chapter} ${chapter})
  endif()
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/answers/${chapter}/plain.txt")
    add_listed_answers(${chapter} ${chapter} plain ${plain})
  endif()

  foreach(exercise IN LISTS ${chapter}_exercises)
    add_verdict_test(solution${exercise} ${chapter} ${exercise})
    set(sources ${${exercise}_sources})
    string(SUBSTRING ${exercise} 3 -1 stem)
    file(READ "answers/${chapter}/${stem}.txt" answers)
    # Where only the shader differs, the frame is compiled once.
    if(${exercise}_file MATCHES "\\.comp$" AND NOT answers MATCHES ": [^\n]*\n-")
      list(FILTER sources INCLUDE REGEX "\\.comp$")
      list(APPEND sources $<TARGET_OBJECTS:solution${exercise}>)
    endif()
    add_derived_program(starter${exercise} ${chapter} SOURCES ${sources})
    add_verdict_test(starter${exercise} ${chapter} ${exercise} --expect-failure "${exercise}: ")
    add_listed_answers(${chapter} ${exercise} ${stem} ${sources})
  endforeach()
endfunction()
