# talus-mpi, where Open MPI is installed. Nothing else links it.
pkg_check_modules(OPEN_MPI QUIET IMPORTED_TARGET ompi-c)
if(OPEN_MPI_FOUND)
  talus_find_sources(mpi_sources src/mpi)
  add_executable(talus-mpi ${mpi_sources})
  target_link_libraries(talus-mpi PRIVATE talus_program PkgConfig::OPEN_MPI)
endif()
