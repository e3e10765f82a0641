# cmake -DGLSLANG=... -DTARGET_ENV=... -DSOURCE=... -DOUTPUT=... -P CompileShader.cmake

# With -g, the module holds its text and this path, so that a finding can quote the line.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH folder)
cmake_path(IS_PREFIX folder "${SOURCE}" is_in_the_checkout)
if(NOT is_in_the_checkout)
  cmake_path(GET SOURCE PARENT_PATH folder)
endif()
cmake_path(RELATIVE_PATH SOURCE BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE input)

# OpenGL compiles text, so the program gets a copy of that too. Both Mesa and glslang 12 reject the
# byte-order mark that some editors add.
cmake_path(REPLACE_EXTENSION OUTPUT LAST_ONLY .comp OUTPUT_VARIABLE copy)
file(READ "${SOURCE}" first_bytes LIMIT 3 HEX)
if(first_bytes STREQUAL "efbbbf")
  file(READ "${SOURCE}" text OFFSET 3)
  cmake_path(REPLACE_EXTENSION OUTPUT LAST_ONLY .clean OUTPUT_VARIABLE folder)
  file(WRITE "${copy}" "${text}")
  file(WRITE "${folder}/${input}" "${text}")
else()
  file(COPY_FILE "${SOURCE}" "${copy}")
endif()

execute_process(
  COMMAND "${GLSLANG}" --quiet -g --target-env ${TARGET_ENV} -o "${OUTPUT}" "${input}"
  WORKING_DIRECTORY "${folder}"
  RESULT_VARIABLE status OUTPUT_VARIABLE messages ERROR_VARIABLE messages)
string(REPLACE "${input}" "${SOURCE}" messages "${messages}")
# As a compiler writes it, so that an editor can open the place.
string(REGEX REPLACE "ERROR: ([^\n]+:[0-9]+): " "\\1: error: " messages "${messages}")
if(NOT messages STREQUAL "")
  message("${messages}")
endif()
if(NOT status EQUAL 0)
  message(FATAL_ERROR "The shader does not compile.")
endif()
