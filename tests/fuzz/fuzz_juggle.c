/* Siteswap, settings, links, JML and routines. What talus writes, it must read as valid.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <talus/juggle.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void insist(bool truth)
{
    if (!truth) {
        abort();
    }
}

static void expect_valid(const char *pattern, unsigned objects)
{
    talus_ctx ctx = {.memory_limit = 1 << 20};
    talus_juggle_check *check = NULL;
    const talus_status status = talus_juggle_check_new(&check, pattern, &ctx);
    insist(status == TALUS_OK ? check->valid && check->objects == objects
                              : status == TALUS_ERR_LIMIT);
    talus_juggle_check_free(check);
}

static void try_check(const char *text)
{
    talus_ctx ctx = {.memory_limit = 1 << 20};
    talus_juggle_check *check = NULL;
    if (talus_juggle_check_new(&check, text, &ctx) != TALUS_OK) {
        return;
    }
    insist(check->valid == (check->collision_count == 0));
    for (size_t i = 0; i < check->suggestion_count; i++) {
        expect_valid(check->suggestions[i].pattern, check->suggestions[i].objects);
    }
    talus_juggle_transition *transition = NULL;
    const char *other = check->ladder.jugglers == 1 ? "(4,2x)*" : "<4p 2|2 4p>";
    if (talus_juggle_transition_new(&transition, text, other, 3, &ctx) == TALUS_OK) {
        expect_valid(transition->joined, check->objects);
    }
    talus_juggle_transition_free(transition);
    talus_juggle_check_free(check);
}

static void try_show(const char *text)
{
    talus_ctx ctx = {0};
    talus_juggle_show *show = NULL;
    if (talus_juggle_show_new(&show, text, (talus_juggle_pace){0}, &ctx) != TALUS_OK) {
        return;
    }
    for (unsigned i = 0; i <= 7; i++) {
        talus_juggle_ball balls[TALUS_JUGGLE_MAX_BALLS];
        talus_juggle_figure figures[TALUS_JUGGLE_MAX_JUGGLERS];
        (void)talus_juggle_show_pose(balls, figures, show, show->seconds * i / 7);
        insist(isfinite(figures[0].hands[0].x + figures[0].hands[1].z));
        talus_juggle_attitude attitudes[TALUS_JUGGLE_MAX_BALLS];
        talus_juggle_show_attitudes(attitudes, show, show->seconds * i / 7);
        for (unsigned ball = 0; ball < show->balls; ball++) {
            insist(isfinite(balls[ball].place.x + balls[ball].place.z +
                            attitudes[ball].grip.x));
        }
    }
    talus_juggle_show_free(show);
}

static void try_library(const char *text, size_t size)
{
    talus_ctx ctx = {0};
    talus_juggle_library *library = NULL;
    if (talus_juggle_library_new(&library, text, size, &ctx) == TALUS_OK &&
        library->entry_count > 0) {
        try_show(library->entries[0].text);
    }
    talus_juggle_library_free(library);
}

/* Every pattern either has the filter or lacks it. */
static void try_filter(const char *text, bool synchronous)
{
    unsigned long counts[3] = {0};
    for (size_t i = 0; i < TALUS_COUNT(counts); i++) {
        const talus_juggle_query query = {.balls = 2,
                                          .max_throw = 4,
                                          .period = 4,
                                          .multiplex = synchronous ? 1 : 2,
                                          .synchronous = synchronous,
                                          .with = &text,
                                          .with_count = i == 0,
                                          .without = &text,
                                          .without_count = i == 1};
        talus_ctx ctx = {.threads = 1};
        talus_juggle_count *count = NULL;
        if (talus_juggle_count_new(&count, &query, &ctx) != TALUS_OK) {
            return;
        }
        counts[i] = mpz_get_ui(count->patterns);
        talus_juggle_count_free(count);
    }
    insist(counts[0] + counts[1] == counts[2]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup(size ? (const char *)data : "", size);
    if (text) {
        try_check(text);
        try_show(text);
        try_library(text, strlen(text));
        try_filter(text, false);
        try_filter(text, true);
    }
    free(text);
    return 0;
}
