# The library that is preloaded into test processes to see where they write. It uses nothing but libc.
add_library(allele-monitor SHARED calls.c writes.c)
target_link_libraries(allele-monitor PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(allele-monitor PROPERTIES
  C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
target_include_directories(allele-monitor PRIVATE ..)
# The fortified headers define some of the functions that this library replaces.
target_compile_options(allele-monitor PRIVATE -U_FORTIFY_SOURCE)
