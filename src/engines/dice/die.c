/* Reading a die's weights. */
#include "engines/dice/die.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/text.h"

#define DIGITS "0123456789"
#define SPACES " \t\r\n"
#define BRACKETS "[](){}"

static bool is_digits(const char *text)
{
    return *text && text[strspn(text, DIGITS)] == '\0';
}

/* `word` is digits, or a power such as 10^30 or 2^64, whose base is under 1000. */
static talus_status read_weight(mpz_t weight, char *word, size_t number, talus_ctx *ctx)
{
    const size_t digits = strspn(word, DIGITS);
    const bool is_power =
        digits > 0 && word[digits] == '^' && is_digits(word + digits + 1);
    if (!is_power && !is_digits(word)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "weight %zu must be a whole number from 0 up, not \"%.40s\"",
                          number, word);
    }
    const unsigned long exponent = is_power ? strtoul(word + digits + 1, NULL, 10) : 1;
    if (is_power && (exponent > TALUS_DICE_MAX_EXPONENT || digits > 3)) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "weight %zu: a power may be at most 999^%d", number,
                          TALUS_DICE_MAX_EXPONENT);
    }
    word[digits] = '\0';
    mpz_set_str(weight, word, 10);
    mpz_pow_ui(weight, weight, exponent);
    return TALUS_OK;
}

/* Leaves each weight in `ends`. Two commas in a row leave a weight out, which is refused.
 */
static talus_status read_weights(talus_die *die, char *text, talus_ctx *ctx)
{
    talus_status status = TALUS_OK;
    text += strspn(text, SPACES BRACKETS);
    while (status == TALUS_OK && text[strspn(text, SPACES BRACKETS)]) {
        if (die->face_count == TALUS_DICE_MAX_FACES) {
            return talus_fail(ctx, TALUS_ERR_LIMIT, "a die may have at most %s faces",
                              talus_count_format(TALUS_DICE_MAX_FACES).text);
        }
        char *word = text;
        char *end = word + strcspn(word, SPACES BRACKETS ",;");
        text = end + strspn(end, SPACES);
        text += *text == ',' || *text == ';';
        text += strspn(text, SPACES BRACKETS);
        *end = '\0';
        mpz_init(die->ends[die->face_count++]);
        status = read_weight(die->ends[die->face_count - 1], word, die->face_count, ctx);
    }
    return status;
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
    talus_status status =
        made && copy ? read_weights(made, copy, ctx) : talus_fail_memory(ctx, "the die");
    free(copy);
    if (status == TALUS_OK) {
        status = accumulate(made, ctx);
    }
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
