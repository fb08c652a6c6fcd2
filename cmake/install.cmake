# What `cmake --install` puts in place, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS talus)
if(TARGET talus-mpi)
  # Left out unless asked for, so that the package does not depend on MPI.
  install(TARGETS talus-mpi COMPONENT mpi EXCLUDE_FROM_ALL)
endif()

# The headers mention GMP's types, so a program that includes them links GMP too.
target_include_directories(talus_shared INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(talus_shared INTERFACE gmp)
set_target_properties(talus_shared PROPERTIES EXPORT_NAME talus)
install(TARGETS talus_shared EXPORT talus)
install(DIRECTORY include/talus TYPE INCLUDE)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/talus")
install(EXPORT talus FILE talus-config.cmake NAMESPACE talus:: DESTINATION "${package_folder}")
write_basic_package_version_file(talus-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/talus-config-version.cmake" DESTINATION "${package_folder}")

file(RELATIVE_PATH prefix_from_pkgconfig "/${CMAKE_INSTALL_LIBDIR}/pkgconfig" "/")
configure_file(cmake/talus.pc.in talus.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/talus.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

add_custom_command(
  OUTPUT man1/talus.1
  COMMAND sh "${PROJECT_SOURCE_DIR}/scripts/write_man_pages.sh" $<TARGET_FILE:talus> man1
  DEPENDS talus
  VERBATIM)
add_custom_target(man_pages ALL DEPENDS man1/talus.1)
install(DIRECTORY "${PROJECT_BINARY_DIR}/man1" TYPE MAN)

install(FILES completions/talus.bash RENAME talus
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES completions/_talus DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions")
install(FILES completions/talus.fish
        DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The talus authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libgmp-dev)
include(CPack)
