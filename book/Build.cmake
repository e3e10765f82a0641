# cmake -DOUTPUT=FOLDER -P book/Build.cmake
#
# Builds the book in FOLDER/html. It compiles and runs nothing: output comes from book/recorded.
# The contents, the tables of exercises and the links between chapters come from manifest.json.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/Manifest.cmake")

find_program(DOXYGEN doxygen REQUIRED)
file(REMOVE_RECURSE "${OUTPUT}/html" "${OUTPUT}/pages")
set(inputs "")

# Copies book/<name>.md, with `generated` in place of its marker and `footer` at its end.
function(add_page name marker generated footer)
  file(READ "${ROOT}/book/${name}.md" text)
  string(REPLACE "<!-- ${marker} -->" "${generated}" text "${text}")
  if(DEFINED ${name}_id)
    string(REPLACE "\n## Questions\n" "
To start one in C++, type `./workbook new ${${name}_id}`. `./workbook check ${${name}_id} --mine` judges it.

## Questions\n" text "${text}")
  endif()
  file(WRITE "${OUTPUT}/pages/${name}.md" "${text}${footer}")
  set(inputs "${inputs} \"${OUTPUT}/pages/${name}.md\"" PARENT_SCOPE)
endfunction()

set(contents "| Chapter | Exercises |\n|---|---|\n")
set(reading_order setup loop checks)
foreach(chapter IN LISTS CHAPTERS)
  if(chapter STREQUAL "19_compute_to_graphics")
    string(APPEND contents "| \\ref primer | |\n")
    list(APPEND reading_order primer)
  endif()
  list(LENGTH ${chapter}_exercises count)
  string(APPEND contents "| \\ref ch${${chapter}_id} | ${count} |\n")
  list(APPEND reading_order ch${${chapter}_id})
endforeach()
list(APPEND reading_order bench inspect findings teachers)

function(links_around output page)
  list(FIND reading_order ${page} index)
  list(LENGTH reading_order count)
  math(EXPR before "${index} - 1")
  math(EXPR after "${index} + 1")
  set(links "")
  if(before GREATER_EQUAL 0)
    list(GET reading_order ${before} previous)
    string(APPEND links "<span>Previous: \\ref ${previous} </span>")
  endif()
  if(after LESS count)
    list(GET reading_order ${after} next)
    string(APPEND links "<span>Next: \\ref ${next} </span>")
  endif()
  set(${output} "\n<div class=\"neighbours\">${links}</div>\n" PARENT_SCOPE)
endfunction()

add_page(index contents "${contents}" "")
foreach(page setup loop checks)
  links_around(links ${page})
  add_page(${page} nothing "" "${links}")
endforeach()
foreach(chapter IN LISTS CHAPTERS)
  if(chapter STREQUAL "19_compute_to_graphics")
    links_around(links primer)
    add_page(primer nothing "" "${links}")
  endif()
  set(table "The files are in `exercises/${chapter}/`, and each opens with its full task.\n\n")
  string(APPEND table "| Kind | Edit | Task | Check |\n|---|---|---|---|\n")
  foreach(exercise IN LISTS ${chapter}_exercises)
    string(APPEND table "| ${${exercise}_kind} | `${${exercise}_file}` | ${${exercise}_task} "
                        "| `./workbook check ${exercise}` |\n")
  endforeach()
  links_around(links ch${${chapter}_id})
  add_page(${chapter} exercises "${table}" "${links}")
endforeach()

file(READ "${ROOT}/book/recorded/bench/table.md" results)
links_around(links bench)
add_page(bench results "${results}" "${links}")
links_around(links inspect)
add_page(inspect nothing "" "${links}")
include("${CMAKE_CURRENT_LIST_DIR}/Findings.cmake")
links_around(links findings)
add_page(findings findings "${FINDINGS}" "${links}")
links_around(links teachers)
add_page(teachers nothing "" "${links}")

# The theme must suit this Doxygen, so it is taken only from where Doxygen was installed.
file(REAL_PATH "${DOXYGEN}" doxygen_file)
cmake_path(GET doxygen_file PARENT_PATH doxygen_folder)
set(THEME "${doxygen_folder}/../share/doxygen-awesome-css" CACHE PATH "doxygen-awesome-css")
set(styles "")
if(EXISTS "${THEME}/doxygen-awesome.css")
  set(styles "\"${THEME}/doxygen-awesome.css\" \"${THEME}/doxygen-awesome-sidebar-only.css\"")
else()
  message("doxygen-awesome-css is not installed beside ${DOXYGEN}, so the book has Doxygen's own look.")
endif()

file(READ "${ROOT}/book/Doxyfile" settings)
file(WRITE "${OUTPUT}/Doxyfile" "${settings}
INPUT                 = ${inputs} common
OUTPUT_DIRECTORY      = \"${OUTPUT}\"
HTML_EXTRA_STYLESHEET = ${styles} book/style.css
")
execute_process(COMMAND "${DOXYGEN}" "${OUTPUT}/Doxyfile" WORKING_DIRECTORY "${ROOT}"
                COMMAND_ERROR_IS_FATAL ANY)

# Doxygen leaves a picture that it cannot find as a broken link, and says nothing.
file(GLOB pages "${OUTPUT}/html/*.html")
foreach(page IN LISTS pages)
  file(STRINGS "${page}" broken REGEX "<img src=\"(figures|recorded)/")
  if(broken)
    message(FATAL_ERROR "${page} has a picture that is not in IMAGE_PATH of book/Doxyfile.")
  endif()
endforeach()
