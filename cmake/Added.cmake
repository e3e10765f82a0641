# A teacher's own exercises, which `./workbook add` has linked or copied into .workbook/added.
# Only the names of their files are read here, so that a mistake in one cannot stop the build.
#
#   <chapter>_added               their names
#   <exercise>_files, _folder

set(added "${PROJECT_SOURCE_DIR}/.workbook/added")
literally(pattern "${added}")
file(GLOB added_files CONFIGURE_DEPENDS RELATIVE "${added}"
     "${pattern}/*/[!.]*.cpp" "${pattern}/*/[!.]*.comp")

foreach(chapter IN LISTS BUILDABLE_CHAPTERS)
  set(checks ${added_files})
  list(FILTER checks INCLUDE REGEX "^${${chapter}_id}_[a-z0-9_]+/check\\.cpp$")
  foreach(check IN LISTS checks)
    cmake_path(GET check PARENT_PATH exercise)
    string(SUBSTRING ${exercise} 3 -1 stem)
    if(TARGET solution${exercise} OR NOT "${exercise}/${stem}.cpp" IN_LIST added_files)
      continue()
    endif()
    list(APPEND ${chapter}_added ${exercise})
    set(${exercise}_folder "${added}/${exercise}")
    set(${exercise}_files ${stem}.cpp)
    if("${exercise}/${stem}.comp" IN_LIST added_files)
      list(APPEND ${exercise}_files ${stem}.comp)
    endif()
    list(TRANSFORM ${exercise}_files PREPEND "${added}/${exercise}/" OUTPUT_VARIABLE files)
    add_program(solution${exercise} ${chapter} ${files})
    set_target_properties(solution${exercise} PROPERTIES EXCLUDE_FROM_ALL ON)
  endforeach()
endforeach()
