#!/bin/sh
# Runs talus-mpi on real ranks of this machine, and compares it with plain talus.
set -eu

built=$(dirname "$TALUS")/talus-mpi
if [ ! -x "$built" ] || ! command -v mpirun >/dev/null; then
    echo "Open MPI is not installed"
    # Continuous integration installs it, so there its absence is a fault.
    [ -z "${CI-}" ] || exit 1
    exit 77
fi

# mpirun refuses root, and an ordinary user may be unable to read the build folder.
folder=$(mktemp -d /tmp/talus-mpi.XXXXXX)
trap 'rm -rf "$folder"' EXIT
cp "$built" "$folder/talus-mpi"
cd "$folder"
as_user=
if [ "$(id -u)" -eq 0 ]; then
    chown -R nobody .
    as_user="setpriv --reuid=nobody --regid=$(id -g nobody) --clear-groups"
fi

# Open MPI leaves memory behind at exit; the engine's own tests look for leaks.
export ASAN_OPTIONS=detect_leaks=0 HOME="$folder" TMPDIR="$folder"
mpirun="$as_user mpirun --oversubscribe --bind-to none --host localhost:4 --mca pml ob1
    --mca btl self,vader --mca oob_tcp_if_include lo"

fail() {
    echo "FAILED: $1"
    cat out err
    exit 1
}

# on_ranks COUNT WORD...
on_ranks() {
    count=$1
    shift
    $mpirun -n "$count" ./talus-mpi "$@" >out 2>err </dev/null
}

"$TALUS" toads census 18 --csv >expected
for ranks in 1 4; do
    on_ranks $ranks toads census 18 --csv || fail "$ranks ranks"
    cmp out expected || fail "the counts on $ranks ranks"
done

on_ranks 2 toads census 19 --threads 2 --json --checkpoint whole || fail "two threads a rank"
grep -Eq '"classes_from_other_ranks": *[1-9]' out || fail "the second rank did no work"
"$TALUS" toads census 19 --checkpoint alone >/dev/null
cmp whole alone || fail "the checkpoint of two ranks"

# A census that plain talus began is finished on three ranks.
cp "$OLDPWD/tests/promises/files/census-v1.json" begun
[ -z "$as_user" ] || chown nobody begun
on_ranks 3 toads census 12 --csv --checkpoint begun || fail "resuming"
head -n 13 expected | cmp out - || fail "the counts after resuming"

if on_ranks 2 toads census 99; then fail "length 99 was accepted"; fi
[ "$(grep -c '^talus: ' err)" -eq 1 ] || fail "a refusal is not printed exactly once"
if on_ranks 2 pigs solve; then fail "another command was accepted"; fi
grep -q 'runs one command' err || fail "the refusal of another command"
