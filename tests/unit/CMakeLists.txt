# Each test_*.c is one cmocka program. Any other C file here is support code that all of them may use.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB TEST_SOURCES CONFIGURE_DEPENDS test_*.c)
file(GLOB SUPPORT_SOURCES CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM SUPPORT_SOURCES ${TEST_SOURCES})

# A library, so that a test links only what it uses.
add_library(test-support STATIC ${SUPPORT_SOURCES})
target_link_libraries(test-support PUBLIC core PkgConfig::CMOCKA)
target_compile_definitions(test-support PUBLIC ALLELE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               MONITOR_PATH="$<TARGET_FILE:allele-monitor>")

foreach(source IN LISTS TEST_SOURCES)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test-support)
  add_dependencies(${name} allele-detour allele-monitor allele-snapshot)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  # GLib's slice allocator would hide leaks and overruns from the sanitizers.
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "G_SLICE=always-malloc;G_DEBUG=fatal-criticals")
endforeach()

add_subdirectory(helpers)
