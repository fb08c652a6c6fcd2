#include "engines/cgt/dyadic.h"

talus_cgt_dyadic talus_cgt_dyadic_simplest(talus_cgt_dyadic low, talus_cgt_dyadic high)
{
    if (low <= 0 && high >= 0) {
        return 0;
    }
    if (high < 0) {
        return -talus_cgt_dyadic_simplest(-high, -low);
    }
    for (talus_cgt_dyadic unit = TALUS_CGT_DYADIC_ONE; unit > 1; unit /= 2) {
        const talus_cgt_dyadic first = talus_cgt_dyadic_floor(low + unit - 1, unit);
        if (first <= high) {
            return first;
        }
    }
    return low;
}

talus_status talus_cgt_dyadic_refuse(talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_LIMIT,
                      "a number is past the limit: it must be smaller than 2^%d, with a "
                      "denominator of at most 2^%d",
                      TALUS_CGT_MAX_NUMBER_BITS, TALUS_CGT_MAX_DENOMINATOR_BITS);
}

talus_status talus_cgt_dyadic_from_fraction(talus_cgt_dyadic *x, const mpq_t fraction,
                                            talus_ctx *ctx)
{
    if (mpz_popcount(mpq_denref(fraction)) != 1) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a short game's number has a power of two as its denominator, "
                          "like 3/8");
    }
    const size_t exponent = mpz_sizeinbase(mpq_denref(fraction), 2) - 1;
    if (exponent > TALUS_CGT_MAX_DENOMINATOR_BITS ||
        mpz_sizeinbase(mpq_numref(fraction), 2) > TALUS_CGT_MAX_NUMBER_BITS + exponent) {
        return talus_cgt_dyadic_refuse(ctx);
    }
    uint64_t halves[2] = {0};
    mpz_export(halves, NULL, -1, sizeof *halves, 0, 0, mpq_numref(fraction));
    const talus_cgt_dyadic size = ((talus_cgt_dyadic)halves[1] << 64 | halves[0])
                                  << (64 - exponent);
    *x = mpq_sgn(fraction) < 0 ? -size : size;
    return TALUS_OK;
}

void talus_cgt_dyadic_to_fraction(mpq_t fraction, talus_cgt_dyadic x)
{
    const talus_cgt_dyadic size = x < 0 ? -x : x;
    const uint64_t halves[2] = {(uint64_t)size, (uint64_t)(size >> 64)};
    mpz_import(mpq_numref(fraction), 2, -1, sizeof *halves, 0, 0, halves);
    mpz_set_ui(mpq_denref(fraction), 1);
    mpq_div_2exp(fraction, fraction, 64);
    if (x < 0) {
        mpq_neg(fraction, fraction);
    }
}

static void write_digits(talus_buffer *text, talus_cgt_dyadic whole)
{
    char digits[40];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + (int)(whole % 10));
        whole /= 10;
    } while (whole > 0);
    talus_buffer_add(text, digits + start, sizeof digits - start);
}

void talus_cgt_dyadic_write(talus_buffer *text, talus_cgt_dyadic x)
{
    const unsigned exponent = talus_cgt_dyadic_exponent(x);
    talus_buffer_add_text(text, x < 0 ? "-" : "");
    write_digits(text, (x < 0 ? -x : x) >> (64 - exponent));
    if (exponent > 0) {
        talus_buffer_add_char(text, '/');
        write_digits(text, (talus_cgt_dyadic)1 << exponent);
    }
}
