# For ./run package, which has put the libraries in TALUS_PREFIX and does the linking itself.
include_directories(SYSTEM "${TALUS_PREFIX}/include")
add_compile_options(-ffunction-sections -fdata-sections)
add_compile_definitions(TALUS_STANDALONE XML_STATIC YAML_DECLARE_STATIC TALUS_BUILDING_DLL)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-fopenmp)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_compile_definitions(TALUS_STATIC_GLIBC)
endif()
# WebAssembly's `long` and size_t have 32 bits, so its build fails on any number cut short by one.
# Windows adds only the sizes that go through a `long`, and those fit if they fit there.
if(WIN32)
  add_compile_options(-Wno-conversion -Werror=format -Werror=overflow
                      -Werror=implicit-function-declaration)
else()
  add_compile_options(-Werror=conversion -Werror=format -Werror=shift-count-overflow)
endif()
if(CMAKE_C_COMPILER_ID MATCHES "Clang")
  add_compile_options(-Wno-enum-float-conversion -Wno-enum-enum-conversion -Wno-sign-conversion
                      -Werror=tautological-constant-out-of-range-compare)
  # GMP's functions are macros, and clang says nothing of what goes into a system header's macro.
  add_compile_options(--no-system-header-prefix=gmp.h)
endif()
