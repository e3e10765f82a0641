# The programs that students write. Each is built only on request, so that one that is half written,
# or deleted, holds up nothing else.

function(add_students_program target chapter)
  add_program(${target} ${chapter} ${ARGN})
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # A starter's unused parameters are waiting for the student.
    target_compile_options(${target} PRIVATE -Wno-unused -Wno-unused-parameter)
  endif()
endfunction()

# `./workbook grade` copies each student's files here in turn.
set(graded "${PROJECT_BINARY_DIR}/graded/exercises")
find_sources(present "${PROJECT_SOURCE_DIR}/exercises" "${graded}")

foreach(chapter IN LISTS BUILDABLE_CHAPTERS)
  foreach(exercise IN LISTS ${chapter}_exercises ${chapter}_added)
    set(files ${${exercise}_files})
    list(TRANSFORM files PREPEND "${PROJECT_SOURCE_DIR}/exercises/${chapter}/")
    set(missing ${files})
    list(REMOVE_ITEM missing ${present} "")
    if(missing)
      stand_in(files ex${exercise} "A file is missing. To start again: ./workbook reset ${exercise}")
    endif()
    add_students_program(ex${exercise} ${chapter} ${files})

    list(TRANSFORM ${exercise}_files PREPEND "${graded}/${chapter}/" OUTPUT_VARIABLE files)
    set(missing ${files})
    list(REMOVE_ITEM missing ${present} "")
    if(NOT missing)
      add_students_program(graded${exercise} ${chapter} ${files})
      # One student's code must not keep the compiler for ever, or take all the memory.
      set_target_properties(graded${exercise} PROPERTIES CXX_COMPILER_LAUNCHER
        "timeout;--verbose;--foreground;60;prlimit;--data=2147483648;--cpu=60;--fsize=268435456")
    endif()
  endforeach()
endforeach()

find_sources(mine "${PROJECT_SOURCE_DIR}/mine")
foreach(chapter IN LISTS BUILDABLE_CHAPTERS)
  set(files ${mine})
  list(FILTER files INCLUDE REGEX "/mine/${chapter}/")
  if(files MATCHES "\\.c(pp)?(;|$)")
    add_students_program(mine${chapter} ${chapter} ${files})
  endif()
endforeach()

# The same rules under a name that Ninja does not try to bring up to date first, for a dry run.
file(CONFIGURE OUTPUT dry.ninja CONTENT "include build.ninja\n")
