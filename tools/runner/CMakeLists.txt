add_library(running
  added.cpp build.cpp course.cpp diagnostics.cpp exercise.cpp extras.cpp files.cpp freshness.cpp
  judging.cpp program.cpp progress.cpp reports.cpp terminal.cpp text.cpp
  bench_command.cpp check_command.cpp hint_command.cpp inspect_command.cpp list_command.cpp new_command.cpp
  reset_command.cpp run_command.cpp shader_build.cpp solution_command.cpp test_command.cpp
  teach/added_commands.cpp teach/grade_command.cpp teach/stage.cpp teach/submissions.cpp
  watch/checker.cpp watch/saves.cpp watch/screen.cpp watch/session.cpp watch/view.cpp
  watch/watch_command.cpp)
# A student's first command waits for this build, and most of it is reading the same headers.
set_target_properties(running PROPERTIES UNITY_BUILD ${VKW_UNITY} UNITY_BUILD_BATCH_SIZE 18)
target_link_libraries(running PUBLIC toolchain fmt::fmt nlohmann_json::nlohmann_json
                                     PkgConfig::libuv PRIVATE deriving inspection_text)

add_executable(runner main.cpp)
target_link_libraries(runner PRIVATE running CLI11::CLI11)
