# shellcheck shell=sh disable=SC2154 # the platform's names come from tools.sh
# The licences of everything that is linked into a platform's files.

# notice TITLE FILE...
notice() {
    printf '\n\n======== %s\n\n' "$1"
    shift
    cat "$@"
}

source_notices() {
    for name in "$@"; do
        file=$sources/$name/debian/copyright
        [ -f "$file" ] || file=$sources/$name/COPYING
        notice "$name $(source_version "$name")" "$file"
    done
}

source_version() {
    for file in "$sources/downloads/$1"/*.dsc; do
        sed -n 's/^Version: //p' "$file" | head -n 1
    done
}

installed_notices() {
    for name in "$@"; do
        notice "$name $(dpkg-query -W -f '${Version}' "$name")" "/usr/share/doc/$name/copyright"
    done
}

# write_notices PLATFORM...
write_notices() {
    cat <<END
talus $(talus_version), and the libraries inside it

GMP, MPFR, FLINT, libcsv, libqrencode, libmicrohttpd and the GNU C library are under the GNU
Lesser General Public License, and you may replace them with versions of your own. Their
source is that of the Debian packages named below. The page docs/getting-talus.md in the
source of talus says how to build this file again with them changed.
END
    notice talus "$root/LICENSE"
    source_notices gmp mpfr4 flint zlib libzip expat jansson libcsv giflib qrencode
    installed_notices librandom123-dev
    case $* in *linux* | *windows*) source_notices libmicrohttpd && installed_notices libgomp1 ;; esac
    case $* in *linux*)
        source_notices libyaml
        installed_notices libsqlite3-dev libedit-dev libncurses-dev libbsd-dev libmd-dev libc6
        ;;
    esac
    case $* in *windows*) source_notices sqlite3 && installed_notices mingw-w64-common ;; esac
    case $* in *wasm*)
        use_emscripten
        notice "emscripten and musl" "${emcc%/*}/LICENSE" "${emcc%/*}/system/lib/libc/musl/COPYRIGHT"
        ;;
    esac
    for licence in LGPL-2.1 LGPL-3 GPL-3; do
        notice "$licence" "/usr/share/common-licenses/$licence"
    done
}

talus_version() {
    sed -n 's/^#define TALUS_VERSION_STRING "\(.*\)"/\1/p' "$root/include/talus/base.h"
}
