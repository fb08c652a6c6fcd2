/* Reading a die's weights. */
#include "engines/dice/die.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

#define SPACES " \t\r\n"
#define BRACKETS "[](){}"

static bool is_digits(const char *text)
{
    return *text && text[talus_leading_digits(text)] == '\0';
}

/* `word` is digits, then ^ and digits. */
static talus_status read_power(mpz_t weight, char *word, size_t number, talus_ctx *ctx)
{
    const size_t digits = talus_leading_digits(word);
    const unsigned long exponent = strtoul(word + digits + 1, NULL, 10);
    if (exponent > TALUS_DICE_MAX_EXPONENT || digits > 3) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "weight %zu: a power may be at most 999^%d", number,
                          TALUS_DICE_MAX_EXPONENT);
    }
    word[digits] = '\0';
    mpz_set_str(weight, word, 10);
    mpz_pow_ui(weight, weight, exponent);
    return TALUS_OK;
}

/* Reads 25, 0.25, .25 or 25% exactly. False for anything else, and `word` is kept. */
static bool read_decimal(mpq_t weight, char *word)
{
    const size_t whole = talus_leading_digits(word);
    const bool has_point = word[whole] == '.';
    const size_t places = talus_leading_digits(word + whole + has_point);
    const char *rest = word + whole + has_point + places;
    const bool is_percent = *rest == '%';
    if (whole + places == 0 || rest[is_percent]) {
        return false;
    }
    memmove(word + whole, word + whole + has_point, places);
    word[whole + places] = '\0';
    mpz_set_str(mpq_numref(weight), word, 10);
    mpz_ui_pow_ui(mpq_denref(weight), 10, places + (is_percent ? 2 : 0));
    return true;
}

static talus_status read_weight(mpq_t weight, char *word, size_t number, talus_ctx *ctx)
{
    const char *mark = word + talus_leading_digits(word);
    const bool has_two_parts = mark > word && *mark && is_digits(mark + 1);
    if (has_two_parts && *mark == '^') {
        return read_power(mpq_numref(weight), word, number, ctx);
    }
    if (has_two_parts && *mark == '/' && strpbrk(mark, "123456789")) {
        mpq_set_str(weight, word, 10);
    } else if (!read_decimal(weight, word)) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "weight %zu must be a number from 0 up, such as 3, 0.25 or 1/6, "
            "not \"%.40s\"",
            number, word);
    }
    mpq_canonicalize(weight);
    return TALUS_OK;
}

/* Counts them in `face_count`. Two commas in a row leave a weight out, which is refused.
 */
static talus_status read_weights(talus_die *die, mpq_t *weights, char *text,
                                 talus_ctx *ctx)
{
    talus_status status = TALUS_OK;
    text += strspn(text, SPACES BRACKETS);
    while (status == TALUS_OK && text[strspn(text, SPACES BRACKETS)]) {
        if (die->face_count == TALUS_DICE_MAX_FACES) {
            return talus_fail(ctx, TALUS_ERR_LIMIT, "a die may have at most %s faces",
                              talus_count_format(TALUS_DICE_MAX_FACES).text);
        }
        char *word = text;
        char *end = word + strcspn(word, SPACES BRACKETS ",;:");
        text = end + strspn(end, SPACES);
        text += *text == ',' || *text == ';' || *text == ':';
        text += strspn(text, SPACES BRACKETS);
        *end = '\0';
        const size_t face = die->face_count++;
        mpz_init(die->ends[face]);
        mpq_init(weights[face]);
        status = read_weight(weights[face], word, face + 1, ctx);
    }
    return status;
}

/* Leaves each weight in `ends`, as a whole number. */
static talus_status clear_fractions(talus_die *die, mpq_t *weights, talus_ctx *ctx)
{
    mpz_t common;
    mpz_init_set_ui(common, 1);
    bool fits = true;
    for (size_t face = 0; fits && face < die->face_count; face++) {
        mpz_lcm(common, common, mpq_denref(weights[face]));
        fits = mpz_sizeinbase(common, 2) <= TALUS_DICE_MAX_DENOMINATOR_BITS;
    }
    for (size_t face = 0; fits && face < die->face_count; face++) {
        mpz_divexact(die->ends[face], common, mpq_denref(weights[face]));
        mpz_mul(die->ends[face], die->ends[face], mpq_numref(weights[face]));
    }
    mpz_clear(common);
    return fits ? TALUS_OK
                : talus_fail(ctx, TALUS_ERR_LIMIT,
                             "the weights' common denominator may have at most %s bits",
                             talus_count_format(TALUS_DICE_MAX_DENOMINATOR_BITS).text);
}

static talus_status accumulate(talus_die *die, talus_ctx *ctx)
{
    mpz_t divisor;
    mpz_init(divisor);
    for (size_t face = 0; face < die->face_count; face++) {
        mpz_gcd(divisor, divisor, die->ends[face]);
    }
    const bool has_weight = mpz_sgn(divisor) > 0;
    for (size_t face = 0; has_weight && face < die->face_count; face++) {
        mpz_divexact(die->ends[face], die->ends[face], divisor);
        if (face > 0) {
            mpz_add(die->ends[face], die->ends[face], die->ends[face - 1]);
        }
        die->is_small = mpz_sizeinbase(die->ends[face], 2) <= 64;
        if (die->is_small) {
            mpz_export(&die->small_ends[face], NULL, 1, sizeof(uint64_t), 0, 0,
                       die->ends[face]);
        }
    }
    mpz_clear(divisor);
    return has_weight
               ? TALUS_OK
               : talus_fail(ctx, TALUS_ERR_INPUT,
                            "give at least one face a weight above 0, as in 1,2,3");
}

talus_status talus_die_parse(talus_die **die, const char *text, talus_ctx *ctx)
{
    talus_die *made = calloc(1, sizeof *made);
    char *copy = strdup(text);
    mpq_t *weights = calloc(TALUS_DICE_MAX_FACES, sizeof *weights);
    if (!made || !copy || !weights) {
        free(made);
        free(copy);
        free(weights);
        return talus_fail_memory(ctx, "the die");
    }
    talus_status status = read_weights(made, weights, copy, ctx);
    TALUS_THEN(status, clear_fractions(made, weights, ctx));
    for (size_t face = 0; face < made->face_count; face++) {
        mpq_clear(weights[face]);
    }
    free(weights);
    free(copy);
    TALUS_THEN(status, accumulate(made, ctx));
    if (status != TALUS_OK) {
        talus_die_free(made);
        return status;
    }
    *die = made;
    return TALUS_OK;
}

void talus_die_free(talus_die *die)
{
    for (size_t face = 0; die && face < die->face_count; face++) {
        mpz_clear(die->ends[face]);
    }
    free(die);
}

size_t talus_die_face_count(const talus_die *die)
{
    return die->face_count;
}

void talus_die_chance(mpq_t chance, const talus_die *die, size_t face)
{
    mpq_set_num(chance, die->ends[face]);
    if (face > 0) {
        mpz_sub(mpq_numref(chance), die->ends[face], die->ends[face - 1]);
    }
    mpq_set_den(chance, die->ends[die->face_count - 1]);
    mpq_canonicalize(chance);
}
