add_program(examine ${PREVIEW_CHAPTER} examine.cpp "${CMAKE_CURRENT_SOURCE_DIR}/double.comp")
target_link_libraries(examine PRIVATE toolchain $<TARGET_NAME_IF_EXISTS:extra_opengl>)
target_compile_definitions(examine PRIVATE VKW_HAS_OPENGL=$<TARGET_EXISTS:extra_opengl>)
