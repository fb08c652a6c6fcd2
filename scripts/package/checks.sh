# shellcheck shell=sh disable=SC2154 # the platform's names come from tools.sh
# The tests and the benchmark of what ./run package makes, and of the library's interface.

release=67bc0ad

# build_release FORM TARGET [CMAKE-OPTION...]: leaves it in $cache/release/FORM.
build_release() {
    form=$cache/release/$1
    target=$2
    shift 2
    install_packages release
    if [ ! -d "$cache/release/source" ]; then
        mkdir -p "$cache/release/source.new"
        git -C "$root" archive -o "$cache/release/source.tar" $release
        tar -xf "$cache/release/source.tar" -C "$cache/release/source.new"
        mv "$cache/release/source.new" "$cache/release/source"
    fi
    quietly cmake -S "$cache/release/source" -B "$form" -G Ninja "$@"
    quietly ninja -C "$form" "$target"
}

test_installation() {
    install_packages build test clang install
    if ! git -C "$root" cat-file -e "$release^{commit}" 2>/dev/null; then
        echo "abidiff: skipped, since this checkout's history stops short of the release"
        sh "$root/tests/package/check.sh"
        return
    fi
    build_release library talus_shared -DCMAKE_C_COMPILER=clang "-DCMAKE_C_FLAGS=-O0 -gdwarf-4"
    sh "$root/tests/package/check.sh" "$form/libtalus.so" "$cache/release/source/include"
}

# Starts a Windows of its own, which is stopped when ./run ends.
start_wine() {
    install_packages wine
    export WINEPREFIX="$cache/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
    mkdir -p "$WINEPREFIX"
    trap 'wineserver -k || true' EXIT
    wineserver -k 2>/dev/null || true
    wineserver -w
    # Its services outlive the program that starts them, and would hold that one's output open.
    wineserver -p </dev/null >/dev/null 2>&1
    wine wineboot </dev/null >/dev/null 2>&1
    rm -rf "$WINEPREFIX"/drive_c/users/*/AppData/Local/talus # what the last run left
}

install_browsers() {
    install_node_tools
    command -v chromium >/dev/null || install_packages browser
    command -v firefox-esr >/dev/null || install_packages firefox
}

# There is no Mac to link or run it on. The libraries' headers are those built for Linux.
compile_for_macos() {
    use_platform linux
    build_libraries
    use_platform macos
    cp -p /usr/include/sqlite3.h /usr/include/histedit.h "$prefix/include"
    compile_talus
    echo "macos: every file compiles"
}

# test_platforms [PLATFORM...]
test_platforms() {
    [ $# -gt 0 ] || set -- wasm windows linux macos
    builds=$(printf '%s\n' "$@" | grep -vx macos | paste -sd ' ')
    # shellcheck disable=SC2086 # one word for each
    [ -z "$builds" ] || make_packages $builds
    case $* in *macos*) compile_for_macos ;; esac
    [ -n "$builds" ] || return 0
    install_browsers
    configure_tests "$root/build"
    quietly ninja -C "$root/build" talus test-serve-storage
    case $builds in *windows*) start_wine ;; esac
    cd "$root" || exit
    # shellcheck disable=SC2046,SC2086 # one word for each
    TALUS_BUILDS=$builds node --test --test-concurrency=2 \
        $(printf 'tests/platforms/%s.test.js ' answers $builds)
}

bench_platforms() {
    make_packages wasm linux
    install_browsers
    build_command
    build_release command talus
    node "$root/bench/platforms/main.js" "$form/talus"
}
