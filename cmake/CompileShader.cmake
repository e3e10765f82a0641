# cmake -DGLSLANG=... -DTARGET_ENV=... -DSOURCE=... -DOUTPUT=... -P CompileShader.cmake

# With -g, the module holds its text and this path, so that a finding can quote the line.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH folder)
cmake_path(IS_PREFIX folder "${SOURCE}" is_in_the_checkout)
if(NOT is_in_the_checkout)
  cmake_path(GET SOURCE PARENT_PATH folder)
endif()
cmake_path(RELATIVE_PATH SOURCE BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE input)

# The compilers get plain ASCII. Mesa and glslang 12 reject a byte-order mark, and glslang 12 writes
# a damaged module when the text or the path that it embeds has any other letter, even in a comment.
file(READ "${SOURCE}" text)
string(ASCII 239 187 191 byte_order_mark)
string(REGEX REPLACE "^${byte_order_mark}" "" text "${text}")
string(REGEX REPLACE "[^\t-~]+" "@" text "${text}") # Outside a comment, GLSL refuses that.
string(REGEX REPLACE "[^ -~]+" "_" input "${input}")
cmake_path(REPLACE_EXTENSION OUTPUT LAST_ONLY .ascii OUTPUT_VARIABLE folder)
file(WRITE "${folder}/${input}" "${text}")

# OpenGL compiles text, so the program gets a copy of that too.
cmake_path(GET SOURCE FILENAME name)
cmake_path(REPLACE_FILENAME OUTPUT "${name}" OUTPUT_VARIABLE copy)
file(WRITE "${copy}" "${text}")

execute_process(
  COMMAND "${GLSLANG}" --quiet -g --target-env ${TARGET_ENV} -o "${OUTPUT}" "${input}"
  WORKING_DIRECTORY "${folder}" TIMEOUT 60
  RESULT_VARIABLE status OUTPUT_VARIABLE messages ERROR_VARIABLE messages)
file(REMOVE_RECURSE "${folder}")
string(REPLACE "${input}" "${SOURCE}" messages "${messages}")
string(REPLACE "'@' : unexpected token" "this line has an @, or a character that is not ASCII. Type it again"
       messages "${messages}")
# As a compiler writes it, so that an editor can open the place.
string(REGEX REPLACE "ERROR: ([^\n]+:[0-9]+): " "\\1: error: " messages "${messages}")
if(NOT messages STREQUAL "")
  message("${messages}")
endif()
if(NOT status EQUAL 0)
  message(FATAL_ERROR "The shader does not compile.")
endif()
