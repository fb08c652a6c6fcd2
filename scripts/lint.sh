# shellcheck shell=sh disable=SC2154 # `root` comes from ./run
# The formatter and the linters.

# files_matching PATTERN [PATH...] lists the project's files, whether committed or not.
files_matching() {
    wanted=$1
    shift
    git ls-files --cached --others --exclude-standard -- "$@" | grep -E "$wanted" |
        while read -r file; do [ ! -f "$file" ] || echo "$file"; done
}

format() {
    install_packages lint
    cd "$root" || exit
    files_matching '\.[ch]$' "$@" | xargs -r clang-format -i
    if [ $# -eq 0 ]; then
        install_node_tools
        # shellcheck disable=SC2086 # several folders
        npx prettier --log-level warn --write $page_sources
        format_python
    fi
}

lint() {
    install_packages lint mpi
    configure_tests "$root/build"
    cd "$root" || exit
    files_matching '\.[ch]$' "$@" | xargs -r clang-format --dry-run --Werror
    files_matching '(\.sh|\.bash|(^|/)run)$' "$@" | xargs -r shellcheck -x
    [ $# -gt 0 ] || lint_page
    # One file for each run: clang-tidy 14 misreads va_list in every file after its first.
    # It cannot read the other platforms' headers.
    files_matching '\.c$' "$@" | grep -vE '/(windows|macos|wasm)/|^scripts/|/no_line_process' |
        xargs -r -n 1 -P "$(nproc)" clang-tidy -p build --quiet \
            --extra-arg=-fno-caret-diagnostics
    echo "lint: clean"
}
