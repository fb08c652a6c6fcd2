#include "engines/trees/brute.h"

#include "support/testing.h"

static talus_status rank_text(mpz_t rank, talus_trees_ranker *ranker, const char *text,
                              talus_ctx *ctx)
{
    talus_trees_node *game = NULL;
    assert_ok(talus_trees_parse(&game, text, strlen(text), ctx), ctx);
    const talus_status status = talus_trees_rank(rank, ranker, game, ctx);
    free(game);
    return status;
}

/* With the list in order of rank, this shows that it holds each game once. */
static void brute_force_games_take_every_rank_once(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    mpz_t rank;
    mpz_t ranks_seen; /* a bit for each */
    mpz_inits(rank, ranks_seen, NULL);
    for (unsigned level = 1; level <= 4; level++) {
        size_t count = 0;
        talus_brute_game *games = talus_brute_games(&count, TALUS_BRUTE_LARGEST, level);
        talus_trees_ranker *ranker = NULL;
        assert_ok(talus_trees_ranker_new(&ranker, TALUS_BRUTE_LARGEST, level, &ctx),
                  &ctx);
        mpz_set_ui(ranks_seen, 0);
        for (size_t i = count; i-- > 0 && games[i].size == TALUS_BRUTE_LARGEST;) {
            assert_ok(rank_text(rank, ranker, games[i].text, &ctx), &ctx);
            assert_false(mpz_tstbit(ranks_seen, mpz_get_ui(rank)));
            mpz_setbit(ranks_seen, mpz_get_ui(rank));
        }
        const unsigned long total = mpz_get_ui(talus_trees_ranker_total(ranker));
        assert_int_equal(mpz_scan0(ranks_seen, 0), total);
        assert_int_equal(mpz_popcount(ranks_seen), total);
        talus_trees_ranker_free(ranker);
        free(games);
    }
    mpz_clears(rank, ranks_seen, NULL);
}

static void check_round_trips(size_t size, unsigned level)
{
    talus_ctx ctx = {0};
    talus_trees_ranker *ranker = NULL;
    assert_ok(talus_trees_ranker_new(&ranker, size, level, &ctx), &ctx);
    talus_trees_node *game = calloc(size, sizeof *game);
    assert_non_null(game);
    talus_rng rng;
    talus_rng_init(&rng, 1, size);
    mpz_t rank;
    mpz_t back;
    mpz_inits(rank, back, NULL);
    for (int trial = 0; trial < 12; trial++) {
        if (trial == 1) {
            mpz_sub_ui(rank, talus_trees_ranker_total(ranker), 1);
        } else if (trial > 1) {
            talus_rng_below_big(rank, &rng, talus_trees_ranker_total(ranker));
        }
        assert_ok(talus_trees_unrank(game, ranker, rank, &ctx), &ctx);
        assert_int_equal(game->size, size);
        assert_in_range(talus_trees_level(game), 1, level);
        assert_ok(talus_trees_rank(back, ranker, game, &ctx), &ctx);
        assert_int_equal(mpz_cmp(rank, back), 0);
    }
    mpz_clears(rank, back, NULL);
    free(game);
    talus_trees_ranker_free(ranker);
}

static void rank_undoes_unrank_at_large_sizes(void **state)
{
    (void)state;
    check_round_trips(3000, 1);
    check_round_trips(1000, 2);
    check_round_trips(300, 3);
    check_round_trips(120, 6);
    check_round_trips(60, TALUS_TREES_MAX_LEVEL);
}

static void options_form_a_set(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_trees_ranker *ranker = NULL;
    assert_ok(talus_trees_ranker_new(&ranker, 5, 2, &ctx), &ctx);
    mpz_t rank;
    mpz_t swapped;
    mpz_inits(rank, swapped, NULL);
    assert_ok(rank_text(rank, ranker, "{{{|}|},{|{|}}|}", &ctx), &ctx);
    assert_ok(rank_text(swapped, ranker, "{{|{|}},{{|}|}|}", &ctx), &ctx);
    assert_int_equal(mpz_cmp(rank, swapped), 0);
    assert_int_equal(rank_text(rank, ranker, "{{{|}|},{{|}|}|}", &ctx), TALUS_ERR_INPUT);
    assert_contains(ctx.message, "the same option twice");
    assert_int_equal(rank_text(rank, ranker, "{|}", &ctx), TALUS_ERR_INPUT);
    assert_contains(ctx.message, "size 1, not 5");
    mpz_clears(rank, swapped, NULL);
    talus_trees_ranker_free(ranker);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brute_force_games_take_every_rank_once),
        cmocka_unit_test(rank_undoes_unrank_at_large_sizes),
        cmocka_unit_test(options_form_a_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
