# The library that a test host loads to freeze and clone itself. It lives inside the .NET runtime's process, so it uses
# nothing but libc and is never sanitized.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_library(allele-snapshot SHARED channel.c freeze.c identity.c overflow.c park.c resources.c tasks.c text.c)
  target_link_libraries(allele-snapshot PRIVATE ${CMAKE_DL_LIBS})
  # Lazy binding would run the dynamic linker while its locks may be held, and on a restarted thread's tiny stack.
  target_link_options(allele-snapshot PRIVATE LINKER:-z,now)
else()
  add_library(allele-snapshot SHARED unsupported.c)
endif()

set_target_properties(allele-snapshot PROPERTIES
  C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
target_include_directories(allele-snapshot PRIVATE ..)
target_compile_definitions(allele-snapshot PRIVATE _GNU_SOURCE)
# The fortified longjmp rejects the jump by which a restarted thread returns to its frame.
target_compile_options(allele-snapshot PRIVATE -U_FORTIFY_SOURCE -fno-sanitize=all)
