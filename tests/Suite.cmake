# The tests that prove a chapter: right programs pass its checks, and wrong ones fail them.

option(VKW_ALL_TESTS "Add the tests that only a maintainer needs. They more than double the time." OFF)
# The judge's own tests use these two of 08's answers, and only the second toolchain can test 29's.
set(ALWAYS_TESTED "^wrong08_vector_add.(pipeline_leaked|constants_beside_a_dispatch)$|^[a-z]+29_")

# Judges `target` by the check `name`. ARGN says what verdict to expect.
function(add_verdict_test target chapter name)
  # CTest fills the cores. Two jobs still show that runs side by side give the same verdicts.
  add_test(NAME ${target} COMMAND check${${chapter}_id} ${name} --program $<TARGET_FILE:${target}>
                                  --seed 1 --jobs 2 ${OF_A_SHADER_ALONE} ${ARGN})
  set_tests_properties(${target} PROPERTIES LABELS ch${${chapter}_id} SKIP_RETURN_CODE 77
                       FAIL_REGULAR_EXPRESSION "is missing\\. Build the program again")
endfunction()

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
  # A strict build proves that a starter includes all that it needs.
  if((arg_ANSWER OR NOT VKW_STRICT) AND files MATCHES "\\.cpp(;|$)")
    use_usual_headers(${target})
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
    if(NOT VKW_ALL_TESTS AND NOT target MATCHES "${ALWAYS_TESTED}")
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
  # From 19 on, plain C would be mostly set-up. Other tests borrow 00's and 08's.
  if((VKW_ALL_TESTS AND chapter STRLESS "19") OR chapter MATCHES "^0[08]")
    add_program(plain${chapter} ${chapter} ${plain})
    add_verdict_test(plain${chapter} ${chapter} ${chapter})
  endif()
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/answers/${chapter}/plain.txt")
    add_listed_answers(${chapter} ${chapter} plain ${plain})
  endif()

  foreach(exercise IN LISTS ${chapter}_exercises)
    set(OF_A_SHADER_ALONE "")
    add_verdict_test(solution${exercise} ${chapter} ${exercise})
    set(sources ${${exercise}_sources})
    string(SUBSTRING ${exercise} 3 -1 stem)
    file(READ "answers/${chapter}/${stem}.txt" answers)
    # Where only the shader differs, the frame is compiled once. They are judged as a student's
    # would be, and the solution's own test makes the runs that only its frame could fail.
    if(${exercise}_file MATCHES "\\.comp$" AND NOT answers MATCHES ": [^\n]*\n-")
      list(FILTER sources INCLUDE REGEX "\\.comp$")
      list(APPEND sources $<TARGET_OBJECTS:solution${exercise}>)
      set(OF_A_SHADER_ALONE --our-frame)
    endif()
    add_derived_program(starter${exercise} ${chapter} SOURCES ${sources})
    add_verdict_test(starter${exercise} ${chapter} ${exercise} --expect-failure "${exercise}: ")
    add_listed_answers(${chapter} ${exercise} ${stem} ${sources})
  endforeach()
endfunction()
