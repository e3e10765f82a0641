# cmake -DGLSLANG=... -DTARGET_ENV=... -DSOURCE=... -DOUTPUT=... -P CompileShader.cmake

# OpenGL compiles text, so the program gets a copy of that too. Both Mesa and glslang 12 reject the
# byte-order mark that some editors add.
cmake_path(REPLACE_EXTENSION OUTPUT LAST_ONLY .comp OUTPUT_VARIABLE input)
file(READ "${SOURCE}" first_bytes LIMIT 3 HEX)
if(first_bytes STREQUAL "efbbbf")
  file(READ "${SOURCE}" text OFFSET 3)
  file(WRITE "${input}" "${text}")
else()
  file(COPY_FILE "${SOURCE}" "${input}")
endif()

execute_process(COMMAND "${GLSLANG}" --quiet --target-env ${TARGET_ENV} -o "${OUTPUT}" "${input}"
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
