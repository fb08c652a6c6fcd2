# shellcheck shell=sh disable=SC2154 # `root` comes from ./run
# Configures, builds and runs the command, the tests and the benchmarks.

# Keeps standard output for results, and shows a step's log only if it fails.
quietly() {
    log=$("$@" 2>&1) || {
        printf '%s\n' "$log" >&2
        exit 1
    }
}

# configure FOLDER [CMAKE-OPTION...]
configure() {
    folder=$1
    shift
    [ -z "${CI-}" ] || set -- -DTALUS_WERROR=ON "$@"
    quietly cmake -S "$root" -B "$folder" -G Ninja "$@"
}

build_command() {
    if [ ! -x "$root/build/talus" ]; then
        install_packages build
        echo "Building talus, which takes a minute or two the first time" >&2
        configure "$root/build"
    fi
    quietly ninja -C "$root/build" talus
}

# configure_tests FOLDER [CMAKE-OPTION...]
configure_tests() {
    install_packages build test
    configure "$@" -DTALUS_TESTS=ON
}

# run_tests FOLDER PATTERN [CMAKE-OPTION...]
run_tests() {
    tree=$1
    pattern=$2
    shift 2
    configure_tests "$tree" "$@"
    if [ -z "${TALUS_REFERENCE+set}" ] && [ -d "$root/../shared/reference" ]; then
        export TALUS_REFERENCE="$root/../shared/reference"
    fi
    cd "$tree" || exit
    targets=$(ctest -N -R "$pattern" | sed -n 's/^ *Test *#[0-9]*: /test-/p' | tr / -)
    # shellcheck disable=SC2086 # one word for each target
    quietly ninja talus $targets
    ctest -R "$pattern" -j "$(nproc)" --output-on-failure --no-tests=error
}

# run_benchmarks [NAME [ARGUMENT...]]
run_benchmarks() {
    configure_tests "$root/build"
    if [ $# -gt 0 ]; then
        names=$1
        shift
    else
        names=$(cd "$root/bench" && for main in */main.*; do dirname "$main"; done)
    fi
    for name in $names; do
        if [ ! -f "$root/bench/$name/main.c" ] && [ -d "$root/bench/$name" ]; then
            ("bench_$name") # it measures packaged files, so it has a script of its own
            continue
        fi
        quietly ninja -C "$root/build" "bench-$name"
        "$root/build/bench/bench-$name" "$@"
    done
}
