#!/bin/sh
# abi.sh OLD-LIBRARY OLD-HEADERS NEW-LIBRARY NEW-HEADERS: a program built against the release still
# runs. Both libraries need their debugging information. Anything may be added.
set -eu
abidiff --fail-no-debug-info --no-added-syms --suppressions "$(dirname "$0")/private.abignore" \
    --headers-dir1 "$2" --headers-dir2 "$4" "$1" "$3"

# abidiff cannot see macros.
constants() {
    (cd "$1" && find talus -name '*.h' | sed 's/.*/#include <&>/') | cc -I "$1" -dM -E - |
        grep -E '^#define TALUS_\w+ [^_]' | sort
}
if constants "$2" | grep -vxF "$(constants "$4")"; then
    echo "the release defines those constants, which are gone or changed"
    exit 1
fi
echo "the interface of the release is whole"
