# shellcheck shell=sh disable=SC2154 # `root` comes from ./run, and `cache` from package/tools.sh
# The Python package's linters, tests and benchmark.

python_sources="python tests/python bench/python examples/notebooks"

use_python_tools() {
    conda_environment python-tools python=3.12 pip pandas numpy pytest mypy ruff nbclient ipykernel
    python=$environment/bin/python
    export PYTHONDONTWRITEBYTECODE=1 RUFF_NO_CACHE=true MYPY_CACHE_DIR="$root/build/mypy"
    cd "$root" || exit
}

# shellcheck disable=SC2086 # one word for each folder
format_python() {
    use_python_tools
    "$python" -m ruff check -q --select I --fix $python_sources
    "$python" -m ruff format -q $python_sources
}

# shellcheck disable=SC2086 # one word for each folder
lint_python() {
    use_python_tools
    "$python" -m ruff format -q --check $python_sources
    "$python" -m ruff check -q $python_sources
    "$python" -m mypy
}

# Leaves the Linux wheel installed in $installed.
install_wheel() {
    make_packages linux windows
    build_command
    use_python_tools
    installed=$root/build/python
    rm -rf "$installed"
    quietly "$python" -m pip install --no-index --target "$installed" "$root"/build/dist/*linux*.whl
}

# check_installation WHAT: installs it where there is nothing else, and runs the main job there.
check_installation() {
    empty=$(mktemp -d)
    "$python" -m venv "$empty"
    quietly "$empty/bin/pip" install --no-index "$1"
    cp "$root/tests/python/main_job.py" "$root/examples/class-tally.csv" "$empty"
    (cd "$empty" && bin/python main_job.py)
    rm -rf "$empty"
}

check_windows_wheel() {
    conda_environment python-windows --platform win-64 python=3.10
    rm -rf "${environment:?}/lib" # pip, laid out for Linux; wine would take it for Lib
    start_wine
    empty=$(mktemp -d)
    "$python" -m zipfile -e "$root"/build/dist/*win_amd64.whl "$empty"
    cp "$root/tests/python/main_job.py" "$root/examples/class-tally.csv" "$empty"
    # Under wine, Python needs pipes for its standard streams.
    (cd "$empty" && : | wine "$environment/python.exe" main_job.py 2>&1 | tee said && grep -q passed said)
    rm -rf "$empty"
}

# test_python [PYTEST-ARGUMENT...]. With arguments, only pytest is run.
test_python() {
    install_wheel
    if [ $# -eq 0 ]; then
        lint_python
        check_installation "$root"/build/dist/*linux*.whl
        CMAKE_C_COMPILER_LAUNCHER=$(command -v ccache) CFLAGS=-O0 check_installation "git+file://$root"
        check_windows_wheel
    fi
    PATH="$root/build:${python%/*}:$PATH" PYTHONPATH=$installed \
        "$python" -m pytest -q -p no:cacheprovider --rootdir tests/python tests/python "$@"
}

bench_python() {
    install_wheel
    PATH="$root/build:$PATH" PYTHONPATH=$installed "$python" bench/python/main.py
}
