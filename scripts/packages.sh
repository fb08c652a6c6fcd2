# shellcheck shell=sh
# Installs the Debian or Ubuntu packages that a job needs and the machine lacks.

packages_for() {
    case $1 in
    build)
        echo gcc libc6-dev cmake ninja-build pkg-config libgmp-dev libflint-dev \
            librandom123-dev libjansson-dev libcsv-dev libzip-dev libexpat1-dev \
            libedit-dev libmicrohttpd-dev libsqlite3-dev zlib1g-dev \
            libgif-dev libqrencode-dev libyaml-dev
        ;;
    # The judge's tests mark real C++ and Python programs.
    test) echo libcmocka-dev g++ python3 ;;
    mpi) echo libopenmpi-dev openmpi-bin ;;
    lint) echo git clang-format clang-tidy libomp-dev shellcheck ;;
    clang) echo clang libomp-dev libclang-rt-dev llvm ;;
    node) echo nodejs npm ;;
    browser) echo chromium fonts-dejavu-core ;;
    install) echo git dpkg-dev file groff-base zsh fish qemu-user abigail-tools ;;
    # Only ./run package needs these, and then only for the platforms that it is asked for.
    sources) echo dpkg-dev make bzip2 xz-utils tcl python3 ccache ;;
    release) echo git libinih-dev ;;
    bundler) echo esbuild ;;
    windows) echo gcc-mingw-w64-x86-64-posix ;;
    wine) echo wine wine64 ;;
    firefox) echo firefox-esr ;;
    esac
}

is_installed() {
    dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# install_packages JOB...
install_packages() {
    # Elsewhere, CMake names whatever is missing.
    command -v dpkg-query >/dev/null || return 0
    missing=
    for purpose in "$@"; do
        for package in $(packages_for "$purpose"); do
            is_installed "$package" || missing="$missing $package"
        done
    done
    [ -n "$missing" ] || return 0

    install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive"
    install="$install apt-get install -y -qq --no-install-recommends$missing"
    echo "Installing$missing" >&2
    if [ "$(id -u)" -eq 0 ]; then
        sh -c "$install" >&2
    elif command -v sudo >/dev/null && sudo true; then
        sudo sh -c "$install" >&2
    else
        echo "Run this as root, then try again: apt-get update && apt-get install$missing" >&2
        exit 1
    fi
}

install_all_packages() {
    install_packages build test mpi lint clang install sources release bundler windows wine
    install_browsers
}
