# shellcheck shell=sh disable=SC2154 # `root` comes from ./run
# The checks that need clang: fuzzing, and the search for data races.

# run_fuzzers [SECONDS [NAME]]. Without a time, each makes a short run that repeats exactly.
run_fuzzers() {
    install_packages clang
    tree=$root/build/fuzz
    configure_tests "$tree" -DCMAKE_C_COMPILER=clang -DTALUS_SANITIZE=address,undefined,fuzzer-no-link
    quietly ninja -C "$tree" fuzzers
    for seeds in "$root"/tests/fuzz/seeds/${2:-*}; do
        name=$(basename "$seeds")
        corpus=$tree/corpus/$name
        if [ $# -eq 0 ]; then
            corpus=$corpus-short
            rm -rf "$corpus"
            length="-seed=1 -runs=3000 -use_cmp=0" # compared values include addresses, which vary
        else
            length="-max_total_time=$1"
        fi
        mkdir -p "$corpus"
        # shellcheck disable=SC2086 # `length` is several options
        OMP_NUM_THREADS=1 quietly "$tree/fuzzers/fuzz-$name" $length -timeout=60 \
            -artifact_prefix="$tree/failed-$name-" "$corpus" "$seeds"
        echo "fuzz $name: $(echo "$log" | tail -n 1)"
    done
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
