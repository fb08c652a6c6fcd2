#!/bin/sh
# Usage: write_man_pages.sh TALUS FOLDER
set -eu
mkdir -p "$2"
for group in $("$1" --complete | cut -f 1); do
    "$1" --manual "$group" >"$2/talus-$group.1"
done
"$1" --manual >"$2/talus.1"
