# cmake --build FOLDER --target packages: an archive and a .deb, in FOLDER/packages.

set(home lib/vulkan-compute-workbook)

# They keep the build folder's layout, and find each other by relative paths. install(TARGETS) would
# leave room in each built file's RUNPATH, which a loader reads as the working directory.
foreach(target runner inspect probe running inspection inspection_text toolchain process deriving
               vkw_context vkw_instance vkw_plumbing inspector inspector_io)
  set_target_properties(${target} PROPERTIES BUILD_RPATH_USE_ORIGIN ON)
  install(PROGRAMS $<TARGET_FILE:${target}> DESTINATION
          "${home}/programs/$<PATH:RELATIVE_PATH,$<TARGET_FILE_DIR:${target}>,${PROJECT_BINARY_DIR}>")
endforeach()
install(FILES "${PROJECT_BINARY_DIR}/inspector/inspector.json" DESTINATION ${home}/programs/inspector)
install(FILES "${PROJECT_BINARY_DIR}/inspector/gate/gate.json" DESTINATION ${home}/programs/inspector/gate)
install(DIRECTORY "${PROJECT_BINARY_DIR}/book/html/" DESTINATION ${home}/book)
install(PROGRAMS tools/package/workbook DESTINATION bin)

install(DIRECTORY book chapters cmake common shaders solutions tests tools
        DESTINATION ${home}/course USE_SOURCE_PERMISSIONS PATTERN ".*" EXCLUDE)
install(FILES .clang-format .gitattributes .gitignore CHANGELOG.md CMakeLists.txt CMakePresets.json
              CONTRIBUTING.md LICENSE README.md environment.yml manifest.json
        DESTINATION ${home}/course)
install(PROGRAMS workbook DESTINATION ${home}/course)
install(FILES LICENSE DESTINATION share/doc/vulkan-compute-workbook RENAME copyright)

# Not from exercises/, which holds the packager's own answers.
install(CODE "
  file(GLOB files RELATIVE [==[${PROJECT_SOURCE_DIR}/solutions]==]
       [==[${CHECKOUT_PATTERN}/solutions/*/*.cpp]==] [==[${CHECKOUT_PATTERN}/solutions/*/*.comp]==])
  foreach(file IN LISTS files)
    execute_process(COMMAND [==[$<TARGET_FILE:derive>]==] \${file}
                            \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${home}/course/exercises/\${file}\"
                    WORKING_DIRECTORY [==[${PROJECT_SOURCE_DIR}/solutions]==] COMMAND_ERROR_IS_FATAL ANY)
  endforeach()")

file(STRINGS tools/setup/packages.txt needed REGEX "^programs ")
list(TRANSFORM needed REPLACE "^programs +([^ ]+) +([^ ]+) .*" "\\1 (>= \\2)")
list(JOIN needed ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME vulkan-compute-workbook)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "A course in GPU computing with Vulkan")
set(CPACK_PACKAGE_DESCRIPTION "A book, its exercises, and checks that fail a program that works only by luck.")
set(CPACK_PACKAGE_CONTACT "The Vulkan Compute Workbook's maintainers")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
include(CPack)

# CMake's own `package` would build the whole suite first.
add_custom_target(packages COMMAND "${CMAKE_CPACK_COMMAND}" WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
                  USES_TERMINAL VERBATIM)
add_dependencies(packages book derive inspect runner)
