/* talus2: its arithmetic, its training, its reading of others and its reasons. */
#include "engines/hearts/exponential.h"
#include "engines/hearts/model.h"

#include "positions.h"
#include "support/testing.h"

static void own_logarithm_agrees_with_the_library(void **state)
{
    (void)state;
    for (int i = -400; i <= 400; i++) {
        const double x = exp(i / 10.0);
        assert_near(logarithm(x), log(x), 1e-13);
    }
}

/* With weights over the whole range of a byte, so that any overflow would show. */
static void vectors_and_portable_code_think_alike(void **state)
{
    (void)state;
    static talus_hearts_network network;
    talus_rng rng;
    talus_rng_init(&rng, 3, 0);
    int8_t *bytes = (int8_t *)network.layers;
    for (size_t i = 0; i < sizeof network.layers; i++) {
        bytes[i] = (int8_t)((int)talus_rng_below(&rng, 256) - 128);
    }
    memset(network.layers[LEADING].links, INT8_MAX, sizeof network.layers[0].links);
    memset(network.layers[DISCARDING].links, INT8_MIN, sizeof network.layers[0].links);
    talus_hearts_network_pack(&network);
    talus_hearts_rules rules;
    talus_hearts_rules_init(&rules, TALUS_HEARTS_COMPLEX);
    const talus_hearts_score totals[SEATS] = {{90, 5}, {-4, 13}, {0, -60}, {7, 7}};
    talus_hearts_stakes stakes;
    talus_hearts_stakes_init(&stakes, &rules, totals, 5,
                             talus_player(&rules, 1).model->winning[rules.scoring]);
    talus_hearts_actor actor = {.network = &network, .setting.stakes = &stakes};
    for (unsigned hand = 0; hand < 20; hand++) {
        talus_hearts_state table;
        talus_hearts_state_init(&table, &rules);
        talus_hearts_shuffle(table.hands, &rng);
        talus_hearts_exchange(&table, actor.setting.passes, 0);
        while (table.played_count < DECK) {
            talus_hearts_thought thoughts[2];
            for (size_t i = 0; i < 2; i++) {
                actor.vector = talus_use_avx2(&(talus_ctx){.portable = i});
                talus_hearts_think(&thoughts[i], &table, &actor);
            }
            assert_memory_equal(thoughts[0].appeals, thoughts[1].appeals,
                                thoughts[0].senses.card_count * sizeof(int));
            play_card(&table, talus_lowest_bit(any_of(legal_cards(&table), &rng)));
        }
    }
}

static void training_repeats_on_any_threads_and_can_go_on(void **state)
{
    (void)state;
    void *bytes[3] = {NULL};
    size_t sizes[3] = {0};
    for (unsigned i = 0; i < 2; i++) {
        talus_ctx ctx = {.portable = i, .threads = 1 + 2 * i};
        assert_ok(talus_hearts_train_network(&bytes[i], &sizes[i], TALUS_HEARTS_STANDARD,
                                             NULL, 64, 4, &ctx),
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
    assert_ok(talus_hearts_model_parse(&model, bytes[0], sizes[0], &rules, &ctx), &ctx);
    assert_true(talus_hearts_model_has_network(model));
    assert_ok(talus_hearts_train_network(&bytes[2], &sizes[2], TALUS_HEARTS_COMPLEX,
                                         model, 32, 4, &ctx),
              &ctx);
    assert_memory_equal(bytes[2], "talus-hearts-weights 2 complex\n", 31);
    ctx.should_cancel = talus_test_always_cancel;
    assert_int_equal(talus_hearts_train_network(&bytes[2], &sizes[2],
                                                TALUS_HEARTS_COMPLEX, NULL, 1000000, 4,
                                                &ctx),
                     TALUS_ERR_CANCELLED);
    talus_hearts_model_free(model);
    for (size_t i = 0; i < TALUS_COUNT(bytes); i++) {
        free(bytes[i]);
    }
}

/* Left, across and right play four hands, in the order of the styles. */
static talus_hearts_reading reading_of_mixed_table(talus_hearts_scoring scoring,
                                                   uint64_t seed)
{
    talus_hearts_game *game = game_of(scoring, seed, false);
    const talus_hearts_rules *rules = &talus_hearts_game_setup(game)->rules;
    const talus_hearts_player players[SEATS] = {{.method = TALUS_HEARTS_CASCADE},
                                                network_player(rules, 1),
                                                {.method = TALUS_HEARTS_CASCADE},
                                                {.method = TALUS_HEARTS_RANDOM}};
    talus_hearts_view view;
    for (talus_hearts_game_view(&view, game, 0);
         view.hands_done < 4 && view.phase != TALUS_HEARTS_OVER;
         talus_hearts_game_view(&view, game, 0)) {
        move_as(game, &players[view.turn]);
    }
    talus_ctx ctx = {0};
    talus_hearts_reading reading;
    assert_ok(talus_hearts_game_reading(&reading, game, 0, players[1].model, &ctx), &ctx);
    talus_hearts_game_free(game);
    return reading;
}

/* So few hands mislead about one seat in five, so the test is of the mean. */
static void each_seat_is_read_by_its_own_play(void **state)
{
    (void)state;
    enum {
        GAMES = 4
    };
    for (talus_hearts_scoring scoring = 0; scoring < 2; scoring++) {
        double sums[OPPONENTS] = {0};
        for (uint64_t seed = 0; seed < GAMES; seed++) {
            const talus_hearts_reading reading = reading_of_mixed_table(scoring, seed);
            for (unsigned who = 0; who < OPPONENTS; who++) {
                sums[who] += reading.chance[who][who];
            }
        }
        for (unsigned who = 0; who < OPPONENTS; who++) {
            assert_true(sums[who] / GAMES > 0.5);
        }
    }
}

static talus_hearts_reason reason_at(const talus_hearts_view *view, const char *better,
                                     const char *worse)
{
    talus_ctx ctx = {0};
    talus_hearts_reason reason;
    const talus_hearts_player player = network_player(&view->rules, 2);
    assert_ok(talus_hearts_explain(&reason, view, NULL, &player, cards_of(better),
                                   cards_of(worse), 1, &ctx),
              &ctx);
    return reason;
}

/* Each figure that is checked here is certain, so it can be worked out by hand. */
static void reasons_name_the_cause_with_its_figures(void **state)
{
    (void)state;
    static const char ducker[] = "6C 7C 9C 3D KD 4H 8H JH 2S 6S 9S TS";
    static const struct {
        talus_hearts_scoring scoring;
        const char *totals, *hand, *played, *better, *worse, *words;
    } cases[] = {
        {TALUS_HEARTS_STANDARD, "0 0 0 0", ducker, "2C 5C AC 3C 8D QS 5D", "3D", "KD",
         "the queen 0% of the time after 3D, against 100% after KD"},
        {TALUS_HEARTS_COMPLEX, "-90i, 80, 80, 80i", ducker, "2C 5C AC 3C 8D QS 5D", "KD",
         "3D", "From 0 - 90i, the queen helps you, taking about 1"},
        {TALUS_HEARTS_COMPLEX, "60, 45, 45, 45i", "7C KC 3D 4H 8H JH 2S 6S 9S TS",
         "2C 5C AC 3C 8D QS 5D KD 4S AS 5S 7S TC 4C 6C", "KC", "7C", "13i, into -26 "},
        {TALUS_HEARTS_COMPLEX, "0 0 0 0", "6C 7C 9C 2D 3D 4H 2S 6S 9S TS QS AS",
         "2C 5C 4C AC 8D 5D", "2D", "3D",
         "Nobody else holds a card between 2D and 3D. You can expect"},
        {TALUS_HEARTS_STANDARD, "0 0 0 0", "QC 5H TH",
         "2C KC 9C AC TS 4S 2S KS 5S 9S 3S JS 6S AS 9H QS AD 5D 4D 9D 8S 3H QD TC 2D 3D "
         "JD KD 8C 8D 6C 3C 6H JH JC 8H TD 7D QH 7C 7H 6D 2H",
         "TH", "5H",
         "and may be shooting the moon: it comes off 0% of the time after TH"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_hearts_view view =
            position_of(cases[i].scoring, cases[i].hand, cases[i].played);
        assert_ok(talus_hearts_totals_parse(view.totals, cases[i].totals, &ctx), &ctx);
        const talus_hearts_reason reason =
            reason_at(&view, cases[i].better, cases[i].worse);
        assert_contains(reason.text, cases[i].words);
    }
}

static void a_passed_queen_is_placed_for_certain(void **state)
{
    (void)state;
    talus_hearts_view view =
        position_of(TALUS_HEARTS_STANDARD, "7C 9C 3D 8D 9D KD 4H 8H JH QH 2S AS",
                    "2C 5C 3C AC 5S 4S");
    view.pass_offset = 1;
    view.passed = cards_of("QS AH KH");
    const talus_hearts_reason reason = reason_at(&view, "2S", "AS");
    assert_contains(reason.text, "Left holds the queen, as you passed her");
}

static void every_choice_of_a_hand_has_a_whole_reason(void **state)
{
    (void)state;
    talus_hearts_game *game = game_of(TALUS_HEARTS_COMPLEX, 21, false);
    const talus_hearts_player player =
        network_player(&talus_hearts_game_setup(game)->rules, 1);
    talus_hearts_view view;
    for (talus_hearts_game_view(&view, game, 0); view.hands_done == 0;
         talus_hearts_game_view(&view, game, 0)) {
        talus_ctx ctx = {0};
        talus_hearts_advice advice;
        talus_hearts_reason reason;
        talus_hearts_game_view(&view, game, view.turn);
        assert_ok(talus_hearts_advise(&advice, &view, &player, 1, &ctx), &ctx);
        assert_ok(talus_hearts_explain(&reason, &view, NULL, &player,
                                       advice.options[0].move,
                                       talus_hearts_foil(&advice, &view), 2, &ctx),
                  &ctx);
        require(strpbrk(reason.text, "0123456789") && !strstr(reason.text, "nan") &&
                    reason.text[strlen(reason.text) - 1] == '.',
                "%s", reason.text);
        move_as(game, &player);
    }
    talus_hearts_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(own_logarithm_agrees_with_the_library),
        cmocka_unit_test(vectors_and_portable_code_think_alike),
        cmocka_unit_test(training_repeats_on_any_threads_and_can_go_on),
        cmocka_unit_test(each_seat_is_read_by_its_own_play),
        cmocka_unit_test(reasons_name_the_cause_with_its_figures),
        cmocka_unit_test(a_passed_queen_is_placed_for_certain),
        cmocka_unit_test(every_choice_of_a_hand_has_a_whole_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
