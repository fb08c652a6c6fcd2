#!/bin/sh
# Installs the last commit as a user would, from a clone and from the Debian package, and
# uses both installations once the clone and its build are gone. It builds with clang, since
# every other job uses gcc. Any arguments are the release's library and headers.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
is_installed=
trap '[ -z "$is_installed" ] || dpkg --purge talus >/dev/null; rm -rf "$work"' EXIT
cd "$work"
passed=0

# expect TEXT COMMAND...: the command succeeds and prints the text.
expect() {
    text=$1
    shift
    if ! output=$("$@" 2>&1) || ! printf '%s\n' "$output" | grep -qF -- "$text"; then
        printf 'wanted "%s" from: %s\n%s\n' "$text" "$*" "$output"
        exit 1
    fi
    passed=$((passed + 1))
}

git clone -q "file://$root" clone
expect "Build files" cmake -S clone -B build -G Ninja -DCMAKE_C_COMPILER=clang -DTALUS_WERROR=ON \
    "-DCMAKE_C_FLAGS=-O1 -gdwarf-4"
expect Linking cmake --build build
expect "bin/talus" cmake --install build --prefix "$work/prefix"
expect ".deb generated" cpack --config build/CPackConfig.cmake -B "$work/package"
rm -rf clone build

# The system itself takes the package only where that can be undone and replaces nothing.
if [ "$(id -u)" -eq 0 ] && ! dpkg -s talus >/dev/null 2>&1; then
    is_installed=yes
    expect "Setting up talus" dpkg -i package/talus_*.deb
    packaged=/usr
else
    dpkg -x package/talus_*.deb unpacked
    packaged=$work/unpacked/usr
fi

for prefix in "$work/prefix" "$packaged"; do
    examples=$prefix/share/doc/talus/examples
    library=$(dirname "$(find "$prefix/lib" -maxdepth 2 -name libtalus.so)")
    export PATH="$prefix/bin:$PATH" PKG_CONFIG_PATH="$library/pkgconfig" LD_LIBRARY_PATH="$library"

    # Ballard's sixth-graders hold at 21 (Neller and Presser, 2004).
    expect '"hold_at": 21' talus pigs solve "$examples/class-tally.csv" --prior 0 --json
    # shellcheck disable=SC2046 # pkg-config prints several options
    cc -std=c11 -Wall -Wextra -Werror "$examples/embed/custom_dice.c" -o custom_dice \
        $(pkg-config --cflags --libs talus)
    expect "hold at 35" ./custom_dice
    rm -rf embed
    expect "Build files" cmake -S "$examples/embed" -B embed -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
    expect Linking cmake --build embed
    expect "=" embed/new_ruleset
done

if nm -D --defined-only "$library/libtalus.so" | grep -v ' talus_'; then
    echo "the library exports those, which do not start with talus_"
    exit 1
fi
[ $# -eq 0 ] || expect whole sh "$root/tests/package/abi.sh" "$1" "$2" \
    "$(find "$work/prefix/lib" -name libtalus.so)" "$work/prefix/include"
for header in $(cd "$work/prefix/include" && find talus -name '*.h'); do
    for compiler in "cc -x c -std=c11" "c++ -x c++"; do
        echo "#include <$header>" | $compiler -Wall -Wextra -Wpedantic -Werror \
            -I "$work/prefix/include" -fsyntax-only -
    done
done

share=$work/prefix/share
expect "pigs solve" groff -man -Tutf8 -P -cbou "$share/man/man1/talus-pigs.1"
if groff -man -ww -z "$share"/man/man1/*.1 2>&1 | grep .; then
    exit 1
fi
# shellcheck disable=SC2016 # for the inner shells to expand
{
    expect solve bash -c '. "$0"; COMP_WORDS=(talus pigs so); COMP_CWORD=2; _talus talus
        echo "${COMPREPLY[@]}"' "$share/bash-completion/completions/talus"
    expect --goal: zsh -c '_describe() { print -l -- ${(P)2} }; words=(talus pigs solve --go)
        CURRENT=4; fpath=($0); autoload _talus; _talus' "$share/zsh/vendor-completions"
    expect piglet fish -c 'source $argv[1]; complete -C "talus pigs solve --rules pigl"' \
        "$share/fish/vendor_completions.d/talus.fish"
}

# On an emulated processor from before AVX, the portable paths give the same answers.
if [ "$(uname -m)" = x86_64 ]; then
    while read -r words; do
        # shellcheck disable=SC2086 # several words
        {
            talus $words --json >native
            qemu-x86_64 -cpu Nehalem "$work/prefix/bin/talus" $words --json >emulated
        }
        expect identical diff -s native emulated
    done <<'END'
pigs solve --rules pig
toads census 11
toads solve TT..FF
juggle generate --balls 3 --max-throw 6 --period all --prime --count
hearts match --players talus,cascade,cascade,cascade --level 1 --hands 4 --seed 1
END
fi
echo "package: $passed passed, 0 failed"
