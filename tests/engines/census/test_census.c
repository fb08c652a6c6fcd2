#include <talus/toads/census.h>

#include "support/testing.h"

static talus_toads_census take(unsigned length, talus_ctx ctx)
{
    talus_toads_census census;
    assert_ok(talus_toads_census_init(&census, length, &ctx), &ctx);
    assert_ok(talus_toads_census_run(&census, NULL, &ctx), &ctx);
    assert_true(talus_toads_census_progress(&census) == 1);
    return census;
}

static void assert_same_counts(const talus_toads_census *a, const talus_toads_census *b,
                               unsigned length)
{
    assert_memory_equal(a->lengths + 1, b->lengths + 1, length * sizeof *a->lengths);
}

/* The second route: the rules played out on a string, with each answer remembered. */
static bool wins(char *board, int length, char mover, signed char *known)
{
    size_t index = mover == 'T';
    for (int i = 0; i < length; i++) {
        index = 3 * index + (board[i] == 'T' ? 2U : board[i] == '.');
    }
    const char other = mover == 'T' ? 'F' : 'T';
    const int step = mover == 'T' ? 1 : -1;
    for (int from = 0; from < length && !known[index]; from++) {
        int to = from + step;
        if (to >= 0 && to < length && board[to] == other) {
            to += step;
        }
        if (board[from] == mover && to >= 0 && to < length && board[to] == '.') {
            board[from] = '.';
            board[to] = mover;
            known[index] = wins(board, length, other, known) ? 0 : 1;
            board[from] = mover;
            board[to] = '.';
        }
    }
    known[index] = known[index] > 0 ? 1 : -1;
    return known[index] > 0;
}

static talus_toads_tally play_all(int length, size_t boards)
{
    signed char *known = calloc(2, boards);
    assert_non_null(known);
    uint64_t counts[2][2] = {{0}};
    for (size_t number = 0; number < boards; number++) {
        char board[16] = "";
        size_t rest = number;
        for (int i = 0; i < length; i++, rest /= 3) {
            board[i] = "T.F"[rest % 3];
        }
        counts[wins(board, length, 'T', known)][wins(board, length, 'F', known)]++;
    }
    free(known);
    return (talus_toads_tally){counts[0][0], counts[1][0], counts[0][1], counts[1][1]};
}

static void every_length_matches_play(void **state)
{
    (void)state;
    talus_toads_census played = {0};
    size_t boards = 1;
    for (unsigned length = 1; length <= 12; length++) {
        boards *= 3;
        played.lengths[length] = play_all((int)length, boards);
        const talus_toads_census census = take(length, (talus_ctx){0});
        assert_same_counts(&census, &played, length);
    }
}

/* Each length cuts its boards in another place, so each checks the one before it. */
static void counts_do_not_depend_on_the_route(void **state)
{
    (void)state;
    const talus_toads_census longest = take(18, (talus_ctx){.threads = 3});
    for (unsigned length = 12; length < 18; length++) {
        const talus_toads_census census =
            take(length, (talus_ctx){.threads = 1 + length % 2, .portable = true});
        assert_same_counts(&census, &longest, length);
    }
}

static talus_status fail_after_some(void *user, const talus_toads_census_part *part,
                                    talus_ctx *ctx)
{
    (void)part;
    int *left = user;
    return --*left > 0 ? TALUS_OK : talus_fail(ctx, TALUS_ERR_IO, "the disk is full");
}

static void a_broken_run_resumes_from_its_checkpoint(void **state)
{
    (void)state;
    talus_ctx ctx = {.threads = 2};
    talus_toads_census census;
    assert_ok(talus_toads_census_init(&census, 13, &ctx), &ctx);
    int breaks = 0;
    for (;; breaks++) {
        int left = 7;
        const talus_toads_census_hooks hooks = {.on_counted = fail_after_some,
                                                .user = &left};
        if (talus_toads_census_run(&census, &hooks, &ctx) == TALUS_OK) {
            break;
        }
        assert_string_equal(ctx.message, "the disk is full");
        char *text = NULL;
        assert_ok(talus_toads_census_format(&text, &census, &ctx), &ctx);
        census = (talus_toads_census){0};
        assert_ok(talus_toads_census_parse(&census, text, strlen(text), &ctx), &ctx);
        free(text);
    }
    assert_true(breaks >= 5);
    const talus_toads_census unbroken = take(13, ctx);
    assert_same_counts(&census, &unbroken, 13);
}

static void damaged_checkpoints_are_refused(void **state)
{
    (void)state;
#define HEAD "{\"format\":\"talus toads census\",\"version\":"
    static const struct {
        const char *text;
        const char *cause;
    } cases[] = {
        {"n,zero", "not the checkpoint"},
        {"{\"format\":\"other\"}", "not the checkpoint"},
        {HEAD "2}", "newer talus"},
        {HEAD "1,\"classes\":[],\"lengths\":[]}", "1 to 32 lengths"},
        {HEAD "1,\"classes\":[[3,3]],\"lengths\":[[0,0,0,0]]}", "class 1 is unknown"},
        {HEAD "1,\"classes\":[[1,1],[1,1]],\"lengths\":[[0,0,0,0]]}", "class 2"},
        {HEAD "1,\"classes\":[],\"lengths\":[[1,0,0,0]]}", "length 1 do not add up"},
        {HEAD "1,\"classes\":[],\"lengths\":[[1,0,0,-1]]}", "length 1 do not add up"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_toads_census census = {.length = 7};
        assert_int_equal(
            talus_toads_census_parse(&census, cases[i].text, strlen(cases[i].text), &ctx),
            TALUS_ERR_INPUT);
        assert_contains(ctx.message, cases[i].cause);
        assert_int_equal(census.length, 7);
    }
}

static void memory_is_planned_and_refused(void **state)
{
    (void)state;
    uint64_t bytes = 0;
    unsigned threads = 0;
    talus_ctx ctx = {.threads = 64, .memory_limit = 4000000000};
    assert_ok(talus_toads_census_plan(&bytes, &threads, 22, &ctx), &ctx);
    assert_int_equal(threads, 64);
    assert_ok(talus_toads_census_plan(&bytes, &threads, 24, &ctx), &ctx);
    assert_true(threads < 64 && bytes <= ctx.memory_limit);
    assert_int_equal(talus_toads_census_plan(&bytes, &threads, 32, &ctx),
                     TALUS_ERR_LIMIT);
    assert_contains(ctx.message, "length 32 needs");
    talus_toads_census census;
    assert_int_equal(talus_toads_census_init(&census, 0, &ctx), TALUS_ERR_LIMIT);
    assert_int_equal(talus_toads_census_init(&census, 33, &ctx), TALUS_ERR_LIMIT);
}

static void note_progress(void *user, const char *stage, double fraction)
{
    (void)stage;
    double *latest = user;
    assert_true(fraction >= *latest - 1e-12 && fraction <= 1 + 1e-12);
    *latest = fraction;
}

static bool is_half_done(void *user)
{
    return *(const double *)user > 0.5;
}

static void a_run_reports_progress_and_can_be_cancelled(void **state)
{
    (void)state;
    double latest = 0;
    talus_ctx ctx = {.should_cancel = is_half_done,
                     .on_progress = note_progress,
                     .user = &latest,
                     .threads = 1};
    talus_toads_census census;
    assert_ok(talus_toads_census_init(&census, 15, &ctx), &ctx);
    assert_int_equal(talus_toads_census_run(&census, NULL, &ctx), TALUS_ERR_CANCELLED);
    assert_near(talus_toads_census_progress(&census), 0.5, 0.1);
    assert_int_equal(talus_toads_census_run(&census, NULL, &ctx), TALUS_ERR_CANCELLED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_length_matches_play),
        cmocka_unit_test(counts_do_not_depend_on_the_route),
        cmocka_unit_test(a_broken_run_resumes_from_its_checkpoint),
        cmocka_unit_test(damaged_checkpoints_are_refused),
        cmocka_unit_test(memory_is_planned_and_refused),
        cmocka_unit_test(a_run_reports_progress_and_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
