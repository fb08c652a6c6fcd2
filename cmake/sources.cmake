# Sources are found by folder, so a new file needs no line in the build.

function(talus_find_sources result)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE patterns)
  list(TRANSFORM patterns APPEND "/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Compiles the files under `folder` into `target`, as the array talus_<folder>_files.
function(talus_embed target folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*")
  set(output "${PROJECT_BINARY_DIR}/generated/${folder}_files.c")
  set(script "${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake")
  # The list is a dependency too, so that removing a file is noticed.
  file(CONFIGURE OUTPUT "${output}.list" CONTENT "${files}")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${PROJECT_SOURCE_DIR}/${folder}"
            "-DSYMBOL=talus_${folder}_files" "-DOUTPUT=${output}" -P "${script}"
    DEPENDS ${files} "${script}" "${output}.list"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()

# Each src/commands/NAME/group.c defines talus_group_NAME; the command table lists them.
function(talus_list_groups)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/src/commands"
       "${PROJECT_SOURCE_DIR}/src/commands/*/group.c")
  if(NOT TALUS_HAS_JUDGE)
    list(REMOVE_ITEM files judge/group.c)
  endif()
  list(TRANSFORM files REPLACE "(.*)/group.c" "GROUP(\\1)\n")
  string(JOIN "" lines ${files})
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/groups.inc" CONTENT "${lines}")
endfunction()
