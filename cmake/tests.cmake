# tests/A/B/test_C.c becomes the test A/B/C. Other C files in its folder are its helpers.
# tests/A/test_C.sh becomes the test A/C, with the built command in $TALUS.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

talus_find_sources(support_sources tests/support)
add_library(talus_test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_include_directories(talus_test_support PUBLIC tests)
target_compile_definitions(talus_test_support PUBLIC TALUS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                     TALUS_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(talus_test_support PUBLIC talus_program PkgConfig::CMOCKA)

file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/tests"
     tests/test_*.c tests/test_*.sh)
foreach(file IN LISTS test_files)
  string(REGEX REPLACE "test_([^/]*)\\.(c|sh)$" "\\1" name "${file}")
  string(REPLACE "/" "-" target "test-${name}")
  if(file MATCHES "\\.sh$")
    add_custom_target(${target})
    add_test(NAME ${name} COMMAND sh "${PROJECT_SOURCE_DIR}/tests/${file}")
  else()
    get_filename_component(folder "tests/${file}" DIRECTORY)
    string(REPLACE "/" "-" helpers "helpers-${folder}")
    file(GLOB helper_sources CONFIGURE_DEPENDS "${folder}/*.c")
    list(FILTER helper_sources EXCLUDE REGEX "/test_[^/]*$")
    if(helper_sources AND NOT TARGET ${helpers})
      add_library(${helpers} STATIC EXCLUDE_FROM_ALL ${helper_sources})
      target_link_libraries(${helpers} PUBLIC talus_test_support)
    endif()
    add_executable(${target} EXCLUDE_FROM_ALL "tests/${file}")
    target_link_libraries(${target} PRIVATE $<TARGET_NAME_IF_EXISTS:${helpers}>
                                            talus_test_support)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
    add_test(NAME ${name} COMMAND ${target})
  endif()
  add_dependencies(${target} talus)
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE 77
    TIMEOUT 900
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    ENVIRONMENT "TALUS=${PROJECT_BINARY_DIR}/talus;OMP_WAIT_POLICY=passive")
  # The server's workers yield to other work, and would then pass their limit of time.
  if(name MATCHES "^serve/")
    set_tests_properties(${name} PROPERTIES RUN_SERIAL ON)
  endif()
endforeach()

if(TARGET talus-mpi)
  add_dependencies(test-mpi-census talus-mpi)
endif()
