# shellcheck shell=sh disable=SC2154 # `root` comes from ./run
# The checks that need clang: fuzzing, and the search for data races.

# run_fuzzers [SECONDS [NAME]]. Without a time, each makes a short run that repeats exactly.
run_fuzzers() {
    install_packages clang
    tree=$root/build/fuzz
    configure_tests "$tree" -DCMAKE_C_COMPILER=clang -DTALUS_SANITIZE=address,undefined,fuzzer-no-link
    quietly ninja -C "$tree" fuzzers
    # Two at a time, since each uses one core.
    other=
    for seeds in "$root"/tests/fuzz/seeds/${2:-*}; do
        run_fuzzer "$seeds" "${1-}" &
        [ -z "$other" ] || wait "$other"
        other=$!
    done
    wait "$other"
}

# run_fuzzer SEED-FOLDER SECONDS
run_fuzzer() {
    name=$(basename "$1")
    corpus=$tree/corpus/$name
    length="-max_total_time=$2"
    launcher=
    if [ -z "$2" ]; then
        corpus=$corpus-short
        rm -rf "$corpus"
        length="-seed=1 -runs=3000 -use_cmp=0"
        # Mutations follow addresses, so those must not vary.
        ! setarch -R true 2>/dev/null || launcher="setarch -R"
    fi
    mkdir -p "$corpus"
    # shellcheck disable=SC2086 # `length` and `launcher` are several words
    OMP_NUM_THREADS=1 quietly $launcher "$tree/fuzzers/fuzz-$name" $length -timeout=60 \
        -artifact_prefix="$tree/failed-$name-" "$corpus" "$1"
    echo "fuzz $name: $(echo "$log" | tail -n 1)"
}

# LLVM's OpenMP tells ThreadSanitizer how it synchronises; GCC's does not.
find_races() {
    install_packages clang
    tree=$root/build/races
    configure_tests "$tree" -DCMAKE_C_COMPILER=clang -DTALUS_SANITIZE=thread
    quietly ninja -C "$tree" talus
    if ! "$tree/talus" --version >/dev/null 2>&1; then
        echo "races: skipped, since ThreadSanitizer cannot start on this kernel"
        return
    fi
    export TSAN_OPTIONS="ignore_noninstrumented_modules=1 halt_on_error=1"
    run_tests "$tree" '^(threads/|serve/(classroom|crowd))'
}
