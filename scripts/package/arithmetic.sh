# shellcheck shell=sh disable=SC2154,SC2086 # names from tools.sh; lists of words
# GMP, and as much of FLINT and MPFR as talus calls: the whole of them is over 4,000 files.

build_gmp() {
    [ "$platform" = windows ] && limb='#define _LONG_LONG_LIMB 1' || limb=
    sed "s/@GMP_LIMB_BITS@/$limb_bits/; s/@DEFN_LONG_LONG_LIMB@/$limb/; s/@[A-Z][A-Za-z_]*@/0/" \
        gmp-h.in >"$prefix/include/gmp.h"
    defines HAVE_ALLOCA WANT_TMP_ALLOCA HAVE_ATTRIBUTE_CONST HAVE_ATTRIBUTE_MALLOC \
        HAVE_ATTRIBUTE_MODE HAVE_ATTRIBUTE_NORETURN HAVE_DOUBLE_IEEE_LITTLE_ENDIAN \
        HAVE_LIMB_LITTLE_ENDIAN HAVE_INTTYPES_H HAVE_STDINT_H HAVE_INTMAX_T HAVE_INTPTR_T \
        HAVE_UINT_LEAST32_T HAVE_PTRDIFF_T HAVE_LONG_LONG HAVE_LONG_DOUBLE HAVE_MEMSET HAVE_RAISE \
        HAVE_STRCHR HAVE_STRNLEN HAVE_VSNPRINTF HAVE_UNISTD_H HAVE_SYS_TYPES_H WANT_FFT \
        SIZEOF_UNSIGNED=4 SIZEOF_UNSIGNED_SHORT=2 "SIZEOF_UNSIGNED_LONG=$long_bytes" \
        "SIZEOF_MP_LIMB_T=$((limb_bits / 8))" "SIZEOF_VOID_P=$pointer_bytes" 'VERSION="6.2.1"' \
        >"$objects/config.h"
    cp mpn/generic/gmp-mparam.h "$objects"
    for table in fac fib bases trialdivtab jacobitab psqr; do
        gcc -w "gen-$table.c" -o "$objects/gen-$table" -lm
    done
    (
        cd "$objects" || exit
        ./gen-fac "$limb_bits" 0 >fac_table.h
        ./gen-fib header "$limb_bits" 0 >fib_table.h
        ./gen-fib table "$limb_bits" 0 >fib_table.c
        ./gen-bases header "$limb_bits" 0 >mp_bases.h
        ./gen-bases table "$limb_bits" 0 >mp_bases.c
        ./gen-trialdivtab "$limb_bits" 8000 >trialdivtab.h
        ./gen-jacobitab >jacobitab.h
        ./gen-psqr "$limb_bits" 0 >perfsqr.h
    )
    inside="-I$source -D__GMP_WITHIN_GMP"
    if [ "$platform" = linux ]; then
        # Debian's build has the assembly loops. Its files that print cannot be part of a shared
        # library, so those that are needed are compiled again.
        compile "$inside" assert.c memory.c mpz/realloc.c mpz/realloc2.c mpz/init2.c \
            mpz/n_pow_ui.c mpz/out_str.c mpf/out_str.c printf/printf.c
        cd "$prefix/lib" || exit
        cp "$(gcc -print-file-name=libgmp.a)" .
        nm -Au libgmp.a 2>/dev/null | grep ' U std' | cut -d : -f 2 | sort -u | xargs ar d libgmp.a
        ar qs libgmp.a "$objects"/*.o
        return
    fi
    # shellcheck disable=SC2046 # one word for each file
    compile "$inside" assert.c errno.c extract-dbl.c invalid.c memory.c mp_*.c nextprime.c \
        primesieve.c tal-reent.c version.c mpz/*.c mpq/*.c mpf/*.c rand/*.c printf/*.c \
        $(printf '%s\n' mpn/generic/*.c | grep -Ev '/(sec_|logops_n|popham|udiv_w_sdiv)')
    cd "$objects" || exit
    for operation in and_n andn_n ior_n xor_n popcount hamdist; do
        case $operation in *_n) file=logops_n ;; *) file=popham ;; esac
        printf '#define OPERATION_%s 1\n#include "mpn/generic/%s.c"\n' $operation $file \
            >$operation.c
    done
    compile "$inside" [a-z]*.c
    archive gmp
}

# Writes "NAME FILE" for each name that a file may define, which is any in a line that starts at
# the margin. FLINT's templates are read for each field that includes them.
index_definitions() {
    awk '
        function scan(line,    count, words, i) {
            sub(/^#define (FUNC[A-Z_]*|[a-z_]*generic) +/, "", line)
            if (line !~ /^[A-Za-z_]/ || line ~ /^(static|extern|typedef)/) return
            count = split(line, words, /[^A-Za-z0-9_]+/)
            for (i = 1; i <= count; i++) if (words[i] ~ /_/) print words[i], FILENAME
        }
        /^#define T / { field = $3 }
        /^#include ".*_templates\/.*\.c"/ {
            split($0, quoted, "\"")
            while ((getline text < quoted[2]) > 0) {
                gsub(/, *T\)/, "_" field ")", text)
                gsub(/, *TEMPLATE\(/, ", ", text)
                gsub(/TEMPLATE3?\(T, */, field "_", text)
                scan(text)
            }
            close(quoted[2])
        }
        { scan($0) }' "$@" | sort -u >"$objects/index"
}

build_mpfr() {
    cp src/mpfr.h "$prefix/include"
    cp src/mparam_h.in "$objects/mparam.h"
    echo "-Os -Isrc -DNO_ASM -DHAVE_INTTYPES_H -DHAVE_STDINT_H -DHAVE_STDARG -DHAVE_VA_COPY
        -DHAVE_INTMAX_T -DHAVE_LITTLE_ENDIAN -DHAVE_DOUBLE_IEEE_LITTLE_ENDIAN -DHAVE_ALLOCA
        -DMPFR_USE_THREAD_SAFE -DMPFR_USE_C11_THREAD_SAFE" >"$objects/flags"
    index_definitions src/*.c
    # A name that only a macro spells is that of its file, and mpfr.h gives some a longer one.
    printf '%s\n' src/*.c | sed -E 's|src/(mp_)?(.*)\.c|mpfr_\2 &|' >>"$objects/index"
    sed -i 's/^mpfr_.*/&\n__g&/' "$objects/index"
}

# shellcheck disable=SC2046 # `flags` holds several options
build_flint() {
    headers=$prefix/include/flint
    mkdir -p "$headers"
    cp ./*.h "$headers"
    cp "fft_tuning$limb_bits.in" "$headers/fft_tuning.h"
    cp fmpz-conversions-single.in "$headers/fmpz-conversions.h"
    # Each thread keeps its own integers, as in Debian's build. FLINT starts no threads for talus.
    [ "$platform" = wasm ] && threads=0 || threads=1
    defines FLINT_DLL= FLINT_USES_TLS=$threads FLINT_USES_PTHREAD=$threads FLINT_USES_FENV=0 \
        >"$headers/flint-config.h"
    cp fmpz/link/fmpz_single.c fmpz/fmpz.c
    # Without its table of Conway polynomials, FLINT searches for an irreducible one.
    : >"$objects/CPimport.h"
    echo "-O1 -std=gnu11 -I$headers -I. -Wno-implicit-function-declaration -Wno-int-conversion
        -Wno-incompatible-pointer-types" >"$objects/flags"
    # Most of a file's time goes on the same few headers, so they are compiled once.
    printf '#include "%s.h"\n' fmpz_mpoly_factor fmpz_mod_mpoly_factor fq_zech_mpoly_factor \
        fmpq_poly fmpz_poly_factor fft aprcl >"$objects/common.h"
    $cc $target_flags $library_flags "-I$objects" "-I$prefix/include" $(cat "$objects/flags") \
        -x c-header "$objects/common.h" -o "$objects/common.h.gch"
    index_definitions [a-z]*.c [a-z]*/*.c
    sed -Ei '/ (examples|profile|test|[a-z_]*templates)\//d' "$objects/index"
}

# compile_needed NAME SOURCE-PACKAGE OBJECT...: the files that those objects need, then the
# files that these need, and so on.
compile_needed() {
    name=$1
    objects=$prefix/objects/$1
    cd "$sources/$2" || exit
    shift 2
    touch "$objects/compiled"
    while :; do
        files=$(find "$@" "$objects" -name '*.o' -exec "$nm" -gP {} + | awk -v folder="$objects" '
            $2 == "U" { wanted[$1] } $2 != "U" { known[$1] }
            END {
                while ((getline < (folder "/compiled")) > 0) compiled[$1]
                while ((getline < (folder "/index")) > 0) {
                    tls = "__emutls_v." $1
                    if (($1 in wanted && !($1 in known) || tls in wanted && !(tls in known)) &&
                        !($2 in compiled)) print $2
                }
            }' | sort -u)
        [ -n "$files" ] || break
        rm -f "$prefix/lib/lib$name.a"
        if [ -f "$objects/common.h" ]; then
            # A file's own macros may change what its headers mean. Those of a template do not.
            plain=$(grep -LP '^\s*#\s*(define|undef)\s+(?!(CAP_)?[TB]\b)' $files || true)
            compile "$(cat "$objects/flags") -include $objects/common.h" $plain 2>/dev/null || true
        fi
        compile "$(cat "$objects/flags")" $files
        echo "$files" >>"$objects/compiled"
    done
    [ -f "$prefix/lib/lib$name.a" ] || archive "$name"
}

build_arithmetic() {
    library gmp gmp
    library mpfr mpfr4
    library flint flint
    callers=$(cd "$root" && grep -rlE 'include.*flint' src --include '*.c' | sort)
    needs=$(cd "$root" && cat $callers scripts/package/arithmetic.sh | cksum)
    [ "$(cat "$prefix/objects/flint/needs" 2>/dev/null)" != "$needs" ] || return 0
    (
        objects=$prefix/objects/callers
        rm -rf "$objects"
        mkdir -p "$objects"
        cd "$root" || exit
        compile "-O0 -Iinclude -Isrc" $callers
        compile_needed flint flint "$objects"
        compile_needed mpfr mpfr4 "$prefix/objects/flint"
    )
    echo "$needs" >"$prefix/objects/flint/needs"
}
