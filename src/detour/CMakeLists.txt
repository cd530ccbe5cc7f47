# The library that is preloaded into test processes and their children. It uses nothing but libc and is never sanitized.
add_library(allele-detour SHARED calls.c children.c next.c rules.c shadow.c swap.c)
target_link_libraries(allele-detour PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(allele-detour PROPERTIES
  C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
target_include_directories(allele-detour PRIVATE ..)
# Lazy binding would run the dynamic linker between vfork and exec.
target_link_options(allele-detour PRIVATE LINKER:-z,now)
