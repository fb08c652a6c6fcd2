# shellcheck shell=sh disable=SC2154,SC2086 # names from tools.sh; lists of words
# Builds the libraries that talus links, as static ones in $prefix. Their own configure scripts
# would take longer than compiling them, so each recipe states the few facts that they find.

library_flags="-w -O2 -ffunction-sections -fdata-sections -DNDEBUG"

# compile FLAGS FILE...: compiles files under $source into $objects, as many at once as cores.
compile() {
    flags="$target_flags $library_flags $1"
    shift
    # shellcheck disable=SC2016 # the inner shell expands these
    printf '%s\n' "$@" | CC=$cc FLAGS="-I$objects -I$prefix/include $flags" OBJECTS=$objects \
        xargs -r -n 1 -P "$(nproc)" sh -c 'object=$OBJECTS/$(printf %s "${1%.c}" | tr / -).o
            [ -s "$object" ] || $CC $FLAGS -c "$1" -o "$object"' sh
}

archive() {
    rm -f "$prefix/lib/lib$1.a"
    (cd "$objects" && "$ar" qcs "$prefix/lib/lib$1.a" ./*.o)
}

# defines NAME[=VALUE]...: as the lines of a header.
defines() {
    printf '%s\n' "$@" | sed '/=/!s/$/=1/; s/^\([^=]*\)=/#define \1 /'
}

# library NAME SOURCE-PACKAGE: runs build_NAME, unless this very recipe has run before.
library() {
    objects=$prefix/objects/$1
    recipe=$(sed -n "/^build_$1() {/,/^}/p" "$root"/scripts/package/*.sh | cksum)
    fetch_source "$2"
    [ "$(cat "$objects/recipe" 2>/dev/null)" != "$recipe" ] || return 0
    echo "Building $1 for $platform" >&2
    rm -rf "$objects"
    mkdir -p "$objects"
    (cd "$source" && "build_$1")
    echo "$recipe" >"$objects/recipe"
}

build_z() {
    cp zlib.h zconf.h "$prefix/include"
    compile "" adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c
    archive z
}

build_zip() {
    cp lib/zip.h "$prefix/include"
    {
        echo '#include <inttypes.h>'
        defines ZIP_STATIC _Nullable= _Nonnull=
        sed -n '/^#define ZIP_U*INT/p' cmake-zipconf.h.in
        for type in int8 int16 int32 int64 uint8 uint16 uint32 uint64; do
            echo "typedef ${type}_t zip_${type}_t;"
        done
    } >"$prefix/include/zipconf.h"
    {
        echo '#include "zipconf.h"'
        defines HAVE_FILENO HAVE_FSEEKO HAVE_FTELLO HAVE_SNPRINTF HAVE_STRCASECMP HAVE_STRDUP \
            HAVE_STRTOLL HAVE_STRTOULL HAVE_STDBOOL_H HAVE_STRINGS_H HAVE_UNISTD_H \
            SIZEOF_OFF_T=8 "SIZEOF_SIZE_T=$pointer_bytes" _FILE_OFFSET_BITS=64
    } >"$objects/config.h"
    [ "$platform" = windows ] && others='unix|mkstempm|stdio_named' || others=win32
    others="$others|uwp|crypto|aes|bzip2|_xz|version"
    # shellcheck disable=SC2046 # one word for each file
    compile "-Os -Ilib" $(printf '%s\n' lib/zip_*.c | grep -Ev "$others")
    # talus words its own errors, so the table of libzip's is left empty.
    cd "$objects" || exit
    echo 'const char *const _zip_err_str[1]; const int _zip_err_type[1], _zip_nerr_str = 0;' >words.c
    compile "" words.c
    archive zip
}

build_expat() {
    [ ! -d expat ] || cd expat || exit
    cp lib/expat.h lib/expat_external.h "$prefix/include"
    [ "$platform" = windows ] && entropy=XML_STATIC || entropy=XML_DEV_URANDOM
    defines BYTEORDER=1234 XML_NS XML_DTD XML_GE XML_CONTEXT_BYTES=1024 XML_STATIC $entropy \
        >"$objects/expat_config.h"
    compile -Os lib/xmlparse.c lib/xmlrole.c lib/xmltok.c
    archive expat
}

build_jansson() {
    sed 's/"I64d"/"lld"/' src/jansson.h >"$prefix/include/jansson.h" # talus has C's own printf
    sed 's/@json_inline@/inline/; s/@json_have_[a-z_]*@/1/' src/jansson_config.h.in \
        >"$prefix/include/jansson_config.h"
    defines HAVE_STDINT_H HAVE_UNISTD_H HAVE_ATOMIC_BUILTINS HAVE_SYS_TYPES_H HAVE_SYS_STAT_H \
        HAVE_FCNTL_H USE_URANDOM USE_WINDOWS_CRYPTOAPI >"$objects/jansson_private_config.h"
    compile -DHAVE_CONFIG_H src/*.c
    archive jansson
}

build_csv() {
    cp csv.h "$prefix/include"
    compile "" libcsv.c
    archive csv
}

build_gif() {
    cp gif_lib.h "$prefix/include"
    compile "" egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c
    archive gif
}

build_yaml() {
    cp include/yaml.h "$prefix/include"
    defines YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 \
        'YAML_VERSION_STRING="0.2.5"' >"$objects/config.h"
    compile "-Os -DHAVE_CONFIG_H -DYAML_DECLARE_STATIC" src/*.c
    archive yaml
}

build_qrencode() {
    cp qrencode.h "$prefix/include"
    defines MAJOR_VERSION=4 MINOR_VERSION=1 MICRO_VERSION=1 'VERSION="4.1.1"' HAVE_STRDUP \
        HAVE_LIBPTHREAD STATIC_IN_RELEASE=static >"$objects/config.h"
    [ "$platform" != wasm ] || sed -i /PTHREAD/d "$objects/config.h"
    compile "-Os -DHAVE_CONFIG_H" bitstream.c mask.c mmask.c mqrspec.c qrencode.c qrinput.c \
        qrspec.c rsecc.c split.c
    archive qrencode
}

build_microhttpd() {
    cd "$objects" || exit
    [ "$platform" = windows ] && host=--host=x86_64-w64-mingw32 || host=
    quietly sh "$source/configure" $host "CC=$cc" "CFLAGS=-O1 $target_flags" --disable-shared \
        --disable-https --disable-curl --disable-doc --disable-examples --disable-postprocessor \
        --disable-bauth --disable-dauth --disable-httpupgrade --disable-nls --disable-epoll \
        --disable-dependency-tracking
    quietly make -C src/microhttpd -j "$(nproc)" -o Makefile -o ../../config.status libmicrohttpd.la
    cp src/microhttpd/.libs/libmicrohttpd.a "$prefix/lib"
    cp "$source/src/include/microhttpd.h" "$prefix/include"
}

build_sqlite3() {
    cd "$objects" || exit
    quietly make -f "$source/Makefile.linux-gcc" "TOP=$source" "BCC=gcc -w" sqlite3.c
    cp sqlite3.h "$prefix/include"
    compile "-O1 -DSQLITE_OMIT_LOAD_EXTENSION" sqlite3.c
    archive sqlite3
}

# Its headers refuse a processor that they have not met; Philox needs only a 128-bit product.
copy_random123() {
    [ ! -d "$prefix/include/Random123" ] || return 0
    cp -R /usr/include/Random123 "$prefix/include"
    [ "$platform" = wasm ] || return 0
    sed -i 's/^#if !defined(__x86_64__) && /#if !defined(__wasm__) \&\& !defined(__x86_64__) \&\& /
        1i #define R123_USE_GNU_UINT128 1' "$prefix/include/Random123/features/gccfeatures.h"
}

build_libraries() {
    install_packages build sources
    library z zlib
    library zip libzip
    library expat expat
    library jansson jansson
    library csv libcsv
    library gif giflib
    library yaml libyaml
    library qrencode qrencode
    copy_random123
    build_arithmetic
    [ "$platform" = wasm ] || library microhttpd libmicrohttpd
    [ "$platform" != windows ] || library sqlite3 sqlite3
}
