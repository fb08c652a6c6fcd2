cmake_minimum_required(VERSION 3.18)
file(STRINGS include/talus/base.h version REGEX "define TALUS_VERSION_STRING")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(talus VERSION ${version} DESCRIPTION "Solves small games exactly" LANGUAGES C)

option(TALUS_WERROR "Treat compiler warnings as errors" OFF)
option(TALUS_TESTS "Offer the tests and benchmarks, which need cmocka" OFF)
set(TALUS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_C_FLAGS MATCHES "-O")
  add_compile_options(-O2)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and an answer must not depend on the processor.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla
                    -Wstrict-prototypes)
add_compile_definitions(_XOPEN_SOURCE=700)
add_link_options(LINKER:--as-needed)
if(CMAKE_C_COMPILER_ID MATCHES "Clang")
  add_compile_options(-Wno-pass-failed) # `omp simd` is a wish, which a sanitizer may deny
endif()
if(TALUS_WERROR)
  add_compile_options(-Werror)
endif()
if(TALUS_SANITIZE)
  add_compile_options(-O1 -g1 -fno-omit-frame-pointer -fsanitize=${TALUS_SANITIZE}
                      -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${TALUS_SANITIZE})
  add_compile_definitions(TALUS_SANITIZED)
endif()

include(cmake/platform.cmake)
if(TALUS_PREFIX)
  include(cmake/standalone.cmake)
else()
  include(cmake/dependencies.cmake)
endif()
include(cmake/sources.cmake)

# The engines and everything below them, which touch no file and no clock.
talus_find_sources(library_sources src/base src/math src/tables src/engines)
add_library(talus_objects OBJECT ${library_sources})
talus_embed(talus_objects data)
set_target_properties(talus_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(talus_objects PRIVATE -fno-semantic-interposition)
target_include_directories(talus_objects PUBLIC include src)
target_link_libraries(talus_objects PUBLIC ${TALUS_LIBRARY_NEEDS})

add_library(talus_static STATIC)
target_link_libraries(talus_static PUBLIC talus_objects)

# The commands, behind talus_run. With the engines they are libtalus.
talus_list_groups()
talus_find_sources(command_sources src/report src/render src/judge src/commands)
if(NOT TALUS_HAS_JUDGE)
  list(FILTER command_sources EXCLUDE REGEX "/src/(commands/)?judge/")
endif()
add_library(talus_commands OBJECT ${command_sources} ${TALUS_SYSTEM_FOR_LIBRARY})
set_target_properties(talus_commands PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(talus_commands PRIVATE -fno-semantic-interposition)
target_include_directories(talus_commands PRIVATE "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(talus_commands PUBLIC talus_static ${TALUS_COMMAND_NEEDS})

# The front ends but for main(), so that tests and talus-mpi can link them.
talus_find_sources(program_sources src/cli)
list(FILTER program_sources EXCLUDE REGEX "/src/cli/main\\.c$")
add_library(talus_program STATIC ${program_sources} ${TALUS_SYSTEM_FOR_PROGRAM})
if(TALUS_WITHOUT_SERVER)
  target_sources(talus_program PRIVATE src/browser/main.c)
else()
  talus_find_sources(server_sources src/serve)
  target_sources(talus_program PRIVATE ${server_sources})
  talus_embed(talus_program web)
endif()
target_link_libraries(talus_program PUBLIC talus_commands ${TALUS_PROGRAM_NEEDS})

if(TALUS_PREFIX)
  target_sources(talus_program PRIVATE src/cli/main.c)
  add_library(talus_door STATIC $<TARGET_OBJECTS:talus_commands>)
  return()
endif()

add_library(talus_shared SHARED $<TARGET_OBJECTS:talus_objects> $<TARGET_OBJECTS:talus_commands>)
target_link_libraries(talus_shared PRIVATE ${TALUS_LIBRARY_NEEDS} ${TALUS_COMMAND_NEEDS})
target_link_options(talus_shared PRIVATE
                    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
set_target_properties(talus_shared PROPERTIES OUTPUT_NAME talus VERSION ${PROJECT_VERSION}
                                              SOVERSION ${PROJECT_VERSION_MAJOR})

add_executable(talus src/cli/main.c)
target_link_libraries(talus PRIVATE talus_program)

include(cmake/mpi.cmake OPTIONAL)
include(cmake/install.cmake)
if(TALUS_TESTS)
  enable_testing()
  include(cmake/tests.cmake)
  include(cmake/benchmarks.cmake)
  include(cmake/fuzzers.cmake)
endif()
