#!/bin/sh
# The arrows of docs/architecture.md point one way.
set -eu
failed=0

# forbid WHY PATTERN PATH...
forbid() {
    why=$1
    pattern=$2
    shift 2
    if grep -rnE --include='*.[ch]' "$pattern" "$@"; then
        echo "-- $why"
        failed=1
    fi
}

# may_include FOLDER OTHER...
may_include() {
    folder=$1
    allowed=$(echo "$*" | tr ' ' '|')
    if grep -rnE --include='*.[ch]' '#include "[a-z]+/' "src/$folder" |
        grep -vE "#include \"($allowed)/"; then
        echo "-- src/$folder may include only: $*"
        failed=1
    fi
}

may_include base
may_include math base
may_include tables base
may_include system base
may_include report base
may_include render base report
may_include judge base system
may_include commands base math system report render judge
may_include serve base system report render commands
may_include cli base system report render commands serve
may_include browser system
may_include mpi base system report commands cli

engines=$(cd src/engines && echo *)
for engine in $engines; do
    [ "$engine" = dice ] && basis=pigs || basis=cgt
    may_include "engines/$engine" base math tables "engines/$basis"
    others=$(echo "$engines" | tr ' ' '\n' | grep -vxE "$engine|$basis" | paste -sd '|')
    forbid "$engine uses no other engine but $basis" "#include <talus/($others)[./]" \
        "src/engines/$engine"
done

calls='f?printf|f?puts|perror|_?exit|abort|f?open|getenv|time|clock_gettime|rand'
if nm -Au "$(dirname "$TALUS")/libtalus_static.a" | grep -E " U (__)?($calls)(64|_chk)?$"; then
    echo "-- the library never prints, exits or reads files, the clock or the environment"
    failed=1
fi
if nm -Ag --defined-only "$(dirname "$TALUS")"/CMakeFiles/talus_objects.dir/src/engines/*/*.o |
    awk -F '[/ ]' '{ for (i = 1; $i != "engines"; i++); if ($NF ~ /^talus_/ && $NF !~ "^talus_(" $(i + 1) "|die)_") print }' |
    grep .; then
    echo "-- a name in an engine begins with talus_ and that engine's"
    failed=1
fi
forbid "only src/base knows OpenMP" 'pragma omp|[<"]omp[. ]|\bomp_' --exclude-dir=base src include
headers='unistd|signal|strings|fcntl|poll|spawn|semaphore|pthread|netdb|ifaddrs|dirent|locale'
headers="$headers|histedit|termios|windows|emscripten|(sys|arpa|netinet)/[a-z]+"
forbid "only src/system knows the platform" \
    "#include <($headers)\\.h>|_WIN32|__APPLE__|__linux__|__EMSCRIPTEN__" \
    --exclude-dir=system --exclude-dir=judge src
# The build for WebAssembly refuses the conversions that are not written out.
forbid "a long may have 32 bits: use base/big.h" \
    '\bmpz_(get_[su]i|fits_[su]long_p)\b|\bmp[zq]_.*\((unsigned )?long\)' src
forbid "only src/math uses FLINT" '#include <flint/' --exclude-dir=math src include
forbid "renderers know no games" "#include <talus/($(echo "$engines" | tr ' ' '|'))[./]" \
    src/report src/render
exit $failed
