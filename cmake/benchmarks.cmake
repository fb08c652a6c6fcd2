# The C files in bench/NAME/ become the program bench-NAME.
talus_find_sources(support_sources bench/support)
add_library(talus_bench_support STATIC EXCLUDE_FROM_ALL ${support_sources}
            tests/support/server.c)
target_include_directories(talus_bench_support PUBLIC bench tests)
target_compile_definitions(talus_bench_support PUBLIC TALUS_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(talus_bench_support PUBLIC talus_program)

file(GLOB mains CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/bench" bench/*/main.c)
foreach(main IN LISTS mains)
  get_filename_component(name "${main}" DIRECTORY)
  talus_find_sources(sources "bench/${name}")
  add_executable(bench-${name} EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(bench-${name} PRIVATE talus_bench_support)
  set_target_properties(bench-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY bench)
  add_dependencies(bench-${name} talus)
endforeach()
