#include "engines/juggle/necklaces.h"

#include "base/array.h"
#include "support/testing.h"

static int compare_letters(const void *a, const void *b)
{
    return *(const char *)a - *(const char *)b;
}

/* A crossing throw becomes one letter with its top bit set, so that throws can be sorted.
 */
static size_t simplify(char *out, const char *pattern)
{
    size_t length = 0;
    size_t bracket = 0;
    for (; *pattern; pattern++) {
        if (*pattern == 'x' && length > 0) {
            out[length - 1] = (char)(out[length - 1] | 0x80);
        } else if (!strchr(" *\r", *pattern)) {
            if (*pattern == ']') {
                qsort(out + bracket, length - bracket, 1, compare_letters);
            }
            out[length++] = *pattern;
            bracket = *pattern == '[' ? length : bracket;
        }
    }
    return length;
}

bool talus_test_add_necklace(const char *pattern, void *necklaces)
{
    talus_test_necklaces *set = necklaces;
    char twice[512];
    require(strlen(pattern) < sizeof twice / 2, "%s is too long", pattern);
    const size_t length = simplify(twice, pattern);
    memcpy(twice + length, twice, length);
    size_t least = 0;
    for (size_t i = 1; i < length; i++) {
        least = memcmp(twice + i, twice + least, length) < 0 ? i : least;
    }
    set->patterns = talus_array_reserve(set->patterns, &set->capacity, set->count + 1,
                                        sizeof *set->patterns);
    assert_non_null(set->patterns);
    set->patterns[set->count++] = strndup(twice + least, length);
    return true;
}

static int compare_patterns(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void talus_test_settle_necklaces(talus_test_necklaces *set)
{
    if (set->count == 0) {
        return;
    }
    qsort(set->patterns, set->count, sizeof *set->patterns, compare_patterns);
    size_t kept = 1;
    for (size_t i = 1; i < set->count; i++) {
        if (strcmp(set->patterns[i], set->patterns[kept - 1]) == 0) {
            free(set->patterns[i]);
        } else {
            set->patterns[kept++] = set->patterns[i];
        }
    }
    set->count = kept;
}

void talus_test_expect_necklaces(talus_test_necklaces *expected,
                                 const talus_juggle_query *query, const char *name)
{
    talus_ctx ctx = {.threads = 1};
    talus_test_necklaces listed = {0};
    talus_juggle_count *count = NULL;
    assert_ok(talus_juggle_list(query, talus_test_add_necklace, &listed, &ctx), &ctx);
    assert_ok(talus_juggle_count_new(&count, query, &ctx), &ctx);
    const size_t lines = listed.count;
    talus_test_settle_necklaces(&listed);
    talus_test_settle_necklaces(expected);
    require(lines == expected->count && listed.count == lines && count->complete &&
                mpz_cmp_ui(count->patterns, lines) == 0,
            "%s: expected %zu, listed %zu (%zu different), counted %lu", name,
            expected->count, lines, listed.count, mpz_get_ui(count->patterns));
    for (size_t i = 0; i < lines; i++) {
        require(strcmp(listed.patterns[i], expected->patterns[i]) == 0,
                "%s: listed %s, expected %s", name, listed.patterns[i],
                expected->patterns[i]);
        free(listed.patterns[i]);
        free(expected->patterns[i]);
    }
    free(listed.patterns);
    free(expected->patterns);
    *expected = (talus_test_necklaces){0};
    talus_juggle_count_free(count);
}
