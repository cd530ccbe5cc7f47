# Programs that the unit tests launch. This folder is added after the tests, whose targets it names.

# Not sanitized: a sanitizer keeps its own record of threads, which a clone would break.
find_package(Threads REQUIRED)
add_executable(snapshot_host snapshot_host.c)
target_include_directories(snapshot_host PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(snapshot_host PRIVATE -U_FORTIFY_SOURCE)
target_link_libraries(snapshot_host PRIVATE allele-snapshot Threads::Threads)

target_compile_definitions(test_snapshot PRIVATE SNAPSHOT_HOST="$<TARGET_FILE:snapshot_host>")
add_dependencies(test_snapshot snapshot_host)
