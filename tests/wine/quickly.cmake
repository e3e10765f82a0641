# Included into the build of SPIRV-Tools, where reading the same headers is most of the time.

function(read_headers_once)
  target_precompile_headers(SPIRV-Tools-opt PRIVATE source/opt/pch_source_opt.h)
  target_precompile_headers(SPIRV-Tools-static PRIVATE source/val/validation_state.h)
endfunction()
cmake_language(DEFER CALL read_headers_once)
