# shellcheck shell=sh disable=SC2154 # `root` comes from ./run
# The page's linters and browser tests, which alone need Node.js.

page_sources="web/js web/css tests/web tests/platforms bench/platforms src/browser"

install_node_tools() {
    command -v npm >/dev/null || install_packages node
    if [ ! -d "$root/node_modules" ]; then
        (cd "$root" && quietly npm ci --no-audit --no-fund)
    fi
}

lint_page() {
    install_node_tools
    # shellcheck disable=SC2086 # several folders
    npx prettier --log-level warn --check $page_sources
    npx eslint .
    npx tsc
}

test_page() {
    install_node_tools
    command -v chromium >/dev/null || install_packages browser
    build_command
    cd "$root" || exit
    TALUS=$root/build/talus node --test --test-concurrency=1 "$@" tests/web/*.test.js
}
