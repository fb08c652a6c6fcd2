# Finds the libraries, and lists those of libtalus and those of the program apart.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenMP COMPONENTS C) # without it, talus uses one core
pkg_check_modules(LIBRARY_PACKAGES REQUIRED IMPORTED_TARGET gmp libzip expat zlib jansson)
pkg_check_modules(COMMAND_PACKAGES REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(PROGRAM_PACKAGES REQUIRED IMPORTED_TARGET libedit libmicrohttpd sqlite3 libqrencode)

# These ship no .pc file in Debian 12.
find_library(FLINT_LIBRARY flint REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(GIF_LIBRARY gif REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

set(TALUS_LIBRARY_NEEDS PkgConfig::LIBRARY_PACKAGES ${FLINT_LIBRARY} ${CSV_LIBRARY}
                        $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_C> m)
set(TALUS_COMMAND_NEEDS PkgConfig::COMMAND_PACKAGES ${GIF_LIBRARY})
set(TALUS_PROGRAM_NEEDS PkgConfig::PROGRAM_PACKAGES Threads::Threads)
