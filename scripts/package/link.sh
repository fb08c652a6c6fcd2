# shellcheck shell=sh disable=SC2154,SC2086 # names from tools.sh; lists of words
# Compiles talus for each platform, and links the files that users take away.

dist=$root/build/dist
libraries="-lflint -lmpfr -lgmp -lzip -lz -lexpat -ljansson -lcsv -lgif -lqrencode -lm"

# Leaves the platform's archives in $tree, and its notices in $tree/notices.
compile_talus() {
    tree=$root/build/package/$platform
    case $platform in
    linux) system=Linux processor=x86_64 ;;
    windows) system=Windows processor=x86_64 ;;
    wasm) system=Generic processor=wasm32 ;;
    macos) system=Darwin processor=arm64 ;;
    esac
    echo "Compiling talus for $platform" >&2
    export CCACHE_DIR="$cache/ccache" CCACHE_BASEDIR="$root" CCACHE_MAXSIZE=1G
    configure "$tree/objects" "-DTALUS_PREFIX=$prefix" "-DCMAKE_SYSTEM_NAME=$system" \
        "-DCMAKE_SYSTEM_PROCESSOR=$processor" "-DCMAKE_C_COMPILER=$cc" \
        "-DCMAKE_AR=$(command -v "$ar")" "-DCMAKE_C_FLAGS=$target_flags" \
        -DTALUS_WERROR=OFF \
        -DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
    quietly ninja -k 0 -C "$tree/objects"
    library_parts="$tree/objects/libtalus_door.a $tree/objects/libtalus_static.a"
    program_parts="$tree/objects/libtalus_program.a $library_parts $tree/notices.o"
}

compile_notices() {
    mkdir -p "$tree/notices"
    write_notices "$platform" >"$tree/notices/NOTICES.txt"
    cmake "-DFOLDER=$tree/notices" -DSYMBOL=talus_notices_files "-DOUTPUT=$tree/notices.c" \
        -P "$root/cmake/write_embedded.cmake"
    "$cc" $target_flags "-I$root/src" -c "$tree/notices.c" -o "$tree/notices.o"
}

link_for_linux() {
    # glibc warns that looking up users and hosts may load libraries; talus sees that it does not.
    quietly gcc -static -s -fopenmp -Wl,--gc-sections -o "$dist/talus" $program_parts \
        "-L$prefix/lib" $libraries -lyaml -lmicrohttpd -lsqlite3 -ledit -ltinfo -lbsd -lmd -lm
    # zig links against an old glibc, so that the library loads on any Linux since 2018.
    use_zig
    gcc -O2 -fPIC -c "$root/scripts/package/small_openmp.c" -o "$tree/small_openmp.o"
    quietly "$zig" cc -target x86_64-linux-gnu.2.28 -shared -s -o "$tree/libtalus.so" \
        -Wl,-z,defs,--gc-sections,-soname,libtalus.so \
        "-Wl,--version-script=$root/cmake/exports.map" \
        -Wl,--whole-archive $library_parts -Wl,--no-whole-archive "$tree/small_openmp.o" \
        "-L$prefix/lib" $libraries -lyaml "$(gcc -print-libgcc-file-name)"
}

link_for_windows() {
    system_libraries="-lws2_32 -liphlpapi -lbcrypt -lshell32 -lpsapi"
    quietly "$cc" -static -s -fopenmp -Wl,--stack,8388608 -o "$dist/talus.exe" $program_parts \
        "-L$prefix/lib" $libraries -lmicrohttpd -lsqlite3 $system_libraries
    quietly "$cc" -shared -static -s -fopenmp -o "$tree/talus.dll" \
        -Wl,--whole-archive $library_parts -Wl,--no-whole-archive \
        "-L$prefix/lib" $libraries -lbcrypt
}

# emcc_link OUTPUT OPTION...
emcc_link() {
    output=$1
    shift
    # With the stack first in memory, running out of it is a trap and corrupts nothing.
    quietly "$emcc" -O2 -g0 -msimd128 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB \
        -sSTACK_SIZE=8MB -Wl,--stack-first -Wl,--strip-all -o "$output" "$@" \
        $program_parts "-L$prefix/lib" $libraries
}

link_for_wasm() {
    emcc_link "$tree/engine.js" --no-entry -sMODULARIZE -sEXPORT_NAME=createTalus \
        -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=_talus_browser_run,_free \
        -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,stringToNewUTF8 -sFORCE_FILESYSTEM \
        --js-library "$root/src/browser/imports.js"
    # The command line, for node, lets the tests compare the answers of this very code.
    emcc_link "$tree/talus.cjs" -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME \
        --pre-js "$root/tests/platforms/environment.js"
    install_packages bundler
    sh "$root/scripts/package/write_page.sh" "$root/web" "$tree" >"$dist/talus.html.part"
    mv "$dist/talus.html.part" "$dist/talus.html"
}

# make_packages [PLATFORM...]
make_packages() {
    [ $# -gt 0 ] || set -- wasm windows linux
    mkdir -p "$dist"
    for wanted in "$@"; do
        case $wanted in
        wasm | windows | linux) ;;
        *) echo "./run package makes files for wasm, windows and linux, not $wanted" >&2 && exit 2 ;;
        esac
        use_platform "$wanted"
        build_libraries
        compile_talus
        compile_notices
        "link_for_$platform"
    done
    write_notices "$@" >"$dist/NOTICES.txt"
    case $* in *linux*windows* | *windows*linux*)
        if [ -f "$root/python/build_wheels.py" ]; then
            quietly python3 "$root/python/build_wheels.py" --notices "$dist/NOTICES.txt" \
                --linux "$root/build/package/linux/libtalus.so" \
                --windows "$root/build/package/windows/talus.dll" --into "$dist"
        fi
        ;;
    esac
    (cd "$root" && wc -c build/dist/* | sed '$d') >&2
}
