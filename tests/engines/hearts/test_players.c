#include "engines/hearts/table.h"

#include "positions.h"
#include "support/testing.h"

static talus_hearts_move choice_at(const talus_hearts_table *table,
                                   const talus_hearts_player *player, bool portable)
{
    talus_ctx ctx = {.portable = portable};
    talus_hearts_view view;
    talus_hearts_move move = 0;
    talus_hearts_table_view(&view, table, table->common.turn);
    assert_ok(talus_hearts_choose(&move, &view, player, 7, &ctx), &ctx);
    return move;
}

/* The moved table is also played without vector instructions. */
static void moving_the_hidden_cards_changes_no_choice(void **state)
{
    (void)state;
    for (unsigned hand = 0; hand < 16; hand++) {
        talus_ctx ctx = {0};
        talus_hearts_rules rules;
        talus_hearts_table table;
        talus_rng rng;
        talus_hearts_rules_init(&rules, (talus_hearts_scoring)(hand / SEATS % 2));
        talus_rng_init(&rng, 11, hand);
        talus_hearts_table_init(&table, &rules, (const talus_hearts_score[SEATS]){{0}},
                                hand, &rng);
        const talus_hearts_player player =
            (hand < 8 ? talus_player : network_player)(&rules, 1);
        while (table.common.phase != TALUS_HEARTS_OVER) {
            talus_hearts_table moved = table;
            for (unsigned who = 0; who < OPPONENTS; who++) {
                moved.state.hands[(table.common.turn + 1 + who) % SEATS] =
                    table.state
                        .hands[(table.common.turn + 1 + (who + 1) % OPPONENTS) % SEATS];
            }
            const talus_hearts_move move = choice_at(&table, &player, false);
            assert_int_equal(choice_at(&moved, &player, true), move);
            assert_ok(talus_hearts_table_move(&table, move, &ctx), &ctx);
        }
    }
}

static talus_status play_against_cascade(talus_hearts_standings *standings,
                                         talus_hearts_scoring scoring, bool whole_games,
                                         uint64_t deals, talus_ctx *ctx)
{
    talus_hearts_match match = {.deals = deals, .whole_games = whole_games, .seed = 5};
    talus_hearts_rules_init(&match.rules, scoring);
    talus_hearts_player players[] = {network_player(&match.rules, 1),
                                     {.method = TALUS_HEARTS_CASCADE}};
    for (unsigned i = 0; i < SEATS; i++) {
        match.entrants[i] = (talus_hearts_entrant){
            i ? "cascade" : "talus2", talus_hearts_enter_player, &players[i > 0]};
    }
    return talus_hearts_match_play(standings, &match, ctx);
}

static void talus2_beats_three_cascades(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_hearts_standings standings;
    assert_ok(play_against_cascade(&standings, TALUS_HEARTS_COMPLEX, true, 8, &ctx),
              &ctx);
    assert_true(standings.entrants[0].mean >= 0.6);
    assert_true(standings.moons[0] > 0);
    double shares = 0;
    for (unsigned i = 0; i < SEATS; i++) {
        shares += standings.entrants[i].mean;
    }
    assert_near(shares, 1, 1e-12);
}

static void threads_change_no_match(void **state)
{
    (void)state;
    talus_ctx one = {.threads = 1};
    talus_ctx three = {.threads = 3};
    talus_hearts_standings first;
    talus_hearts_standings second;
    assert_ok(play_against_cascade(&first, TALUS_HEARTS_STANDARD, false, 30, &one), &one);
    assert_ok(play_against_cascade(&second, TALUS_HEARTS_STANDARD, false, 30, &three),
              &three);
    assert_memory_equal(&first, &second, sizeof first);
    assert_true(first.difference.high < 0);
}

/* Dropping QS is safest for its holder, but it helps the rival who takes the trick. */
static void aggression_prices_harm_to_others(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_hearts_view view =
        position_of(TALUS_HEARTS_COMPLEX, "6C 7C 9C 4H 8H JH 2S 3S 6S 9S TS QS",
                    "2C 5C AC 3C AD 4D 5D");
    assert_ok(talus_hearts_totals_parse(view.totals, "60i, -62i, 85, -85", &ctx), &ctx);
    talus_hearts_player player = talus_player(&view.rules, 2);
    for (unsigned aggression = 0; aggression <= 2; aggression += 2) {
        talus_hearts_advice advice;
        player.aggression = aggression;
        assert_ok(talus_hearts_advise(&advice, &view, &player, 1, &ctx), &ctx);
        const talus_hearts_option *option =
            &advice.options[aggression ? advice.count - 1 : 0];
        assert_int_equal(option->move, QUEEN_OF_SPADES);
    }
}

static void training_repeats_and_its_weights_load(void **state)
{
    (void)state;
    void *bytes[2] = {NULL};
    size_t sizes[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        talus_ctx ctx = {.portable = i};
        assert_ok(
            talus_hearts_train(&bytes[i], &sizes[i], TALUS_HEARTS_STANDARD, 200, 4, &ctx),
            &ctx);
    }
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(bytes[0], bytes[1], sizes[0]);
    talus_ctx ctx = {0};
    talus_hearts_rules rules;
    talus_hearts_model *model = NULL;
    talus_hearts_rules_init(&rules, TALUS_HEARTS_STANDARD);
    assert_int_equal(
        talus_hearts_model_parse(&model, bytes[0], sizes[0] - 9, &rules, &ctx),
        TALUS_ERR_INPUT);
    assert_contains(ctx.message, "cut short");
    assert_ok(talus_hearts_model_parse(&model, bytes[0], sizes[0], &rules, &ctx), &ctx);
    rules.jack = true;
    assert_int_equal(talus_hearts_model_parse(&model, bytes[0], sizes[0], &rules, &ctx),
                     TALUS_ERR_INPUT);
    assert_contains(ctx.message, "other rules");
    talus_hearts_model_free(model);
    free(bytes[0]);
    free(bytes[1]);
}

static void long_jobs_can_be_cancelled(void **state)
{
    (void)state;
    talus_ctx ctx = {.should_cancel = talus_test_always_cancel};
    talus_hearts_standings standings;
    void *bytes = NULL;
    size_t size = 0;
    assert_int_equal(
        play_against_cascade(&standings, TALUS_HEARTS_COMPLEX, true, 1000, &ctx),
        TALUS_ERR_CANCELLED);
    assert_int_equal(
        talus_hearts_train(&bytes, &size, TALUS_HEARTS_COMPLEX, 1000000, 1, &ctx),
        TALUS_ERR_CANCELLED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_the_hidden_cards_changes_no_choice),
        cmocka_unit_test(talus2_beats_three_cascades),
        cmocka_unit_test(threads_change_no_match),
        cmocka_unit_test(aggression_prices_harm_to_others),
        cmocka_unit_test(training_repeats_and_its_weights_load),
        cmocka_unit_test(long_jobs_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
