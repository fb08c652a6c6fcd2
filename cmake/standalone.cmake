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
# Where `long` or size_t has 32 bits, this finds a number that would be cut short.
add_compile_options(-Werror=conversion -Werror=format -Werror=shift-count-overflow)
