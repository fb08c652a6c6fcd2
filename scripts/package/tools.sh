# shellcheck shell=sh disable=SC2154,SC2034 # `root` comes from ./run, and the others use these names
# The compilers for other platforms and the libraries' sources, kept outside the checkout.

cache=${TALUS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/talus-build}
sources=$cache/sources

# conda_environment FOLDER MICROMAMBA-ARGUMENT...: installs it from conda-forge in $environment.
conda_environment() {
    environment=$cache/$1
    shift
    [ ! -e "$environment/.installed" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This needs $* from conda-forge. Install micromamba, then try again." >&2
        exit 1
    fi
    echo "Installing $* in $environment" >&2
    rm -rf "$environment"
    quietly micromamba create -q -y -p "$environment" --override-channels -c conda-forge "$@"
    touch "$environment/.installed"
}

# conda_tool NAME VERSION
conda_tool() {
    conda_environment "$1-$2" "$1=$2"
}

use_emscripten() {
    conda_tool emscripten 4.0.9
    conda_tool binaryen 121 # the one that comes with emscripten cannot link at -O2
    emscripten=$cache/emscripten-4.0.9
    export EM_CONFIG="$cache/emscripten.py" EM_CACHE="$cache/emscripten-cache"
    printf "LLVM_ROOT = '%s'\nBINARYEN_ROOT = '%s'\nNODE_JS = '%s'\n" "$emscripten/bin" \
        "$cache/binaryen-121" "$emscripten/bin/node" >"$EM_CONFIG"
    export EMSDK_PYTHON="$emscripten/bin/python3"
    emcc=$emscripten/lib/emscripten-4.0.9/emcc
    built=$EM_CACHE/sysroot/lib/wasm32-emscripten
    [ ! -f "$built/libc.a" ] || return 0
    # The package's libc is optimised and only keeps its assertions; another takes minutes to build.
    quietly "${emcc%/*}/embuilder" build sysroot
    mkdir -p "$built"
    cp "${emcc%/*}"/cache/sysroot/lib/wasm32-emscripten/*.a "$built"
    cp "$built/libc-debug.a" "$built/libc.a"
}

use_zig() {
    conda_tool zig 0.13.0
    zig=$cache/zig-0.13.0/bin/zig
    export ZIG_GLOBAL_CACHE_DIR="$cache/zig-cache" ZIG_LOCAL_CACHE_DIR="$cache/zig-cache"
}

# use_platform linux|windows|wasm|macos: names its compiler and tools, and where its libraries go.
use_platform() {
    platform=$1
    prefix=$cache/$platform
    limb_bits=64 long_bytes=8 pointer_bytes=8
    case $platform in
    linux) cc=gcc ar=ar nm=nm target_flags=-fPIC ;;
    windows)
        install_packages windows
        cc=x86_64-w64-mingw32-gcc-posix ar=x86_64-w64-mingw32-ar nm=x86_64-w64-mingw32-nm
        target_flags=-D__USE_MINGW_ANSI_STDIO=1 long_bytes=4
        ;;
    wasm)
        use_emscripten
        # Clang is called directly, since emcc takes longer to start than most files to compile.
        cc=$emscripten/bin/clang ar=$emscripten/bin/llvm-ar nm=$emscripten/bin/llvm-nm
        target_flags="--target=wasm32-unknown-emscripten --sysroot=$EM_CACHE/sysroot -DEMSCRIPTEN"
        target_flags="$target_flags -isystem $EM_CACHE/sysroot/include/compat"
        limb_bits=32 long_bytes=4 pointer_bytes=4
        ;;
    macos)
        use_zig
        cc=$cache/zig-for-macos ar=ar target_flags=-O0 prefix=$cache/linux # for its headers
        # zig has the headers. Its clang alone is twice as quick as `zig cc`.
        headers=${zig%/bin/zig}/lib/zig
        printf '#!/bin/sh\nexec "%s" clang -target arm64-apple-macos11 -nostdinc %s "$@"\n' "$zig" \
            "-isystem '$headers/include' -isystem '$headers/libc/include/any-macos-any'" >"$cc"
        chmod +x "$cc"
        ;;
    esac
    mkdir -p "$prefix/include" "$prefix/lib"
}

# apt, with lists of its own, so that the machine's need no deb-src lines.
apt_for_sources() {
    list=$1
    shift
    apt-get -qq -o "Dir::Etc::SourceList=$sources/$list.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$sources/$list" -o "Dir::Cache=$sources/$list" \
        -o "APT::Sandbox::User=$(id -un)" "$@"
}

# Lists the sources twice: `updated` has the security updates, and `released` does not.
list_sources() {
    [ -z "${has_source_lists-}" ] || return 0
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Identifier: Packages' 'Component: main' | grep " $(release_name)[ -]" |
        sort -u >"$sources/updated.list"
    grep " $(release_name) " "$sources/updated.list" >"$sources/released.list"
    for list in updated released; do
        mkdir -p "$sources/$list/partial"
        quietly apt_for_sources $list update
    done
    has_source_lists=yes
}

release_name() {
    sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

# fetch_source NAME: unpacks Debian's source package in $sources/NAME, and names that `source`.
fetch_source() {
    source=$sources/$1
    [ ! -d "$source" ] || return 0
    downloads=$sources/downloads/$1
    mkdir -p "$downloads"
    list_sources
    for list in updated released; do
        rm -f "$downloads"/*
        if (cd "$downloads" && apt_for_sources $list source --only-source -d "$1") >/dev/null 2>&1
        then
            rm -rf "$source.new"
            quietly dpkg-source --no-copy -x "$downloads"/*.dsc "$source.new"
            mv "$source.new" "$source"
            return 0
        fi
    done
    # A mirror may have the authors' archive without Debian's additions to it.
    set -- "$1" "$downloads"/*.orig.tar.[bgx]z*
    if [ ! -f "$2" ]; then
        echo "apt could not fetch the source of $1" >&2
        exit 1
    fi
    echo "Using $(basename "$2") without Debian's patches, which apt could not fetch" >&2
    mkdir -p "$source.new"
    tar -xf "$2" -C "$source.new" --strip-components 1
    mv "$source.new" "$source"
}
