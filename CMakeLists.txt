cmake_minimum_required(VERSION 3.22)
project(allele VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(ALLELE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ALLELE_STATIC "Link every library but the C library statically" ON)
option(ALLELE_TESTS "Build the unit tests, which need cmocka" ${ALLELE_SANITIZE})

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED glib-2.0>=2.68 json-c sqlite3 yaml-0.1)
find_package(Threads REQUIRED)

# The program that ships needs no shared library beyond the C library.
if(ALLELE_STATIC AND NOT ALLELE_SANITIZE)
  set(LINKED_LIBRARIES ${LIBRARIES_STATIC_LIBRARIES})
  list(REMOVE_ITEM LINKED_LIBRARIES m dl pthread rt)
  list(TRANSFORM LINKED_LIBRARIES REPLACE "^(.+)$" "-l:lib\\1.a")
  link_directories(${LIBRARIES_STATIC_LIBRARY_DIRS})
else()
  set(LINKED_LIBRARIES ${LIBRARIES_LINK_LIBRARIES})
endif()

add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wformat=2)
# A newer compiler's warning must not stop a user's install.
if(ALLELE_TESTS)
  add_compile_options(-Werror)
endif()
add_compile_definitions(_GNU_SOURCE)

file(GLOB_RECURSE CORE_SOURCES CONFIGURE_DEPENDS src/*.c)
list(FILTER CORE_SOURCES EXCLUDE REGEX "/src/((detour|monitor|snapshot)/[^/]*|main\\.c)$")
add_library(core STATIC ${CORE_SOURCES})
target_include_directories(core PUBLIC src)
target_include_directories(core SYSTEM PUBLIC ${LIBRARIES_INCLUDE_DIRS})
target_compile_definitions(core PUBLIC ALLELE_VERSION="${PROJECT_VERSION}")
target_link_libraries(core PUBLIC ${LINKED_LIBRARIES} Threads::Threads ${CMAKE_DL_LIBS} m)
if(ALLELE_SANITIZE)
  target_compile_options(core PUBLIC -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(core PUBLIC -fsanitize=address,undefined)
endif()

add_executable(allele src/main.c)
target_link_libraries(allele PRIVATE core)

add_subdirectory(src/detour)
add_subdirectory(src/monitor)
add_subdirectory(src/snapshot)

if(ALLELE_TESTS)
  enable_testing()
  add_subdirectory(tests/unit)
endif()
