#include "engines/hearts/table.h"

#include "positions.h"
#include "referee.h"
#include "support/testing.h"

#define MOON "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH QS"

static void hands_score_as_worked_by_hand(void **state)
{
    (void)state;
    static const struct {
        const char *why;
        const char *cards;
        talus_hearts_scoring scoring;
        talus_hearts_moon way;
        const char *own;
        const char *other;
    } cases[] = {
        {"6 - 10 + 13i", "2H 3H 4H 5H 6H 7H JD QS", TALUS_HEARTS_COMPLEX, 0, "-4 + 13i",
         "0 + 0i"},
        {"13i times 2i", "QS TC", TALUS_HEARTS_COMPLEX, 0, "-26 + 0i", "0 + 0i"},
        {"a moon from oneself", MOON, TALUS_HEARTS_COMPLEX, TALUS_HEARTS_MOON_SELF,
         "-13 - 13i", "0 + 0i"},
        {"(13 + 13i) 2i, and the jack apart", MOON " TC JD", TALUS_HEARTS_COMPLEX,
         TALUS_HEARTS_MOON_OTHERS, "0 - 20i", "-26 + 26i"},
        {"plain: no jack, no ten", "QS 2H JD TC", TALUS_HEARTS_STANDARD, 0, "14", "0"},
        {"plain: no choice", MOON, TALUS_HEARTS_STANDARD, TALUS_HEARTS_MOON_SELF, "0",
         "26"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_hearts_rules rules;
        talus_hearts_score scores[SEATS];
        const talus_hearts_cards taken[SEATS] = {cards_of(cases[i].cards)};
        talus_hearts_rules_init(&rules, cases[i].scoring);
        talus_hearts_score_hand(scores, taken, cases[i].way, &rules);
        const talus_hearts_text own = talus_hearts_score_format(scores[0], &rules);
        const talus_hearts_text other = talus_hearts_score_format(scores[2], &rules);
        require(!strcmp(own.text, cases[i].own) && !strcmp(other.text, cases[i].other),
                "%s: %s and %s", cases[i].why, own.text, other.text);
    }
}

static void games_end_on_the_circle(void **state)
{
    (void)state;
    static const struct {
        const char *totals;
        bool end_above;
        unsigned hands_done;
        unsigned winners;
    } cases[] = {
        {"60+80i, 5, 3-4i, 6i", false, 9, 6},
        {"60+80i, 5, 3-4i, 6i", true, 9, 0},
        {"60+79i, 5, 4, 6i", false, 9, 0},
        {"-100, 5, 4, -i", false, 9, 8},
        {"1, 2, 3, 4", false, TALUS_HEARTS_MAX_HANDS, 1},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_hearts_rules rules;
        talus_hearts_score totals[SEATS];
        talus_hearts_rules_init(&rules, TALUS_HEARTS_COMPLEX);
        rules.end_above = cases[i].end_above;
        assert_ok(talus_hearts_totals_parse(totals, cases[i].totals, &ctx), &ctx);
        assert_int_equal(talus_hearts_winners(totals, cases[i].hands_done, &rules),
                         cases[i].winners);
    }
}

static void cards_are_read_as_people_type_them(void **state)
{
    (void)state;
    static const char *const spellings[] = {"tc qs", "10C,QS",       " Q♠ ; 10♣\r\n",
                                            "TCQS",  "T♧\xC2\xA0Qs", "SQ C10",
                                            "♣T♠Q",  "sq tc"};
    for (size_t i = 0; i < TALUS_COUNT(spellings); i++) {
        assert_string_equal(talus_hearts_cards_format(cards_of(spellings[i])).text,
                            "TC QS");
    }
    assert_string_equal(talus_hearts_cards_format(cards_of("SAK10 ♥32 4D")).text,
                        "4D 2H 3H TS KS AS");
    talus_ctx ctx = {0};
    talus_hearts_cards cards = 0;
    assert_int_equal(talus_hearts_cards_parse(&cards, "SQ K", &ctx), TALUS_ERR_INPUT);
    assert_int_equal(talus_hearts_cards_parse(&cards, "SAQH", &ctx), TALUS_ERR_INPUT);
    assert_contains(ctx.message, "\"SAQH\" is not a card");
    assert_int_equal(talus_hearts_cards_parse(&cards, "QS 1H", &ctx), TALUS_ERR_INPUT);
    assert_contains(ctx.message, "\"1H\" is not a card");
    assert_int_equal(talus_hearts_cards_parse(&cards, "QS qs", &ctx), TALUS_ERR_INPUT);
    assert_contains(ctx.message, "QS is named twice");
}

static talus_hearts_rules random_rules(talus_rng *rng)
{
    talus_hearts_rules rules;
    talus_hearts_rules_init(&rules, (talus_hearts_scoring)talus_rng_below(rng, 2));
    if (talus_rng_below(rng, 2)) {
        rules.moon = (talus_hearts_moon)talus_rng_below(rng, 4);
        rules.first_trick = (talus_hearts_first_trick)talus_rng_below(rng, 3);
        rules.breaking = (talus_hearts_breaking)talus_rng_below(rng, 3);
        rules.jack = talus_rng_below(rng, 2);
    }
    return rules;
}

static uint64_t random_card(uint64_t cards, talus_rng *rng)
{
    return nth_card(cards, (unsigned)talus_rng_below(rng, talus_bit_count(cards)));
}

/* Passes at random, and sets the hands that the rules then give. */
static void pass_at_random(uint64_t hands[SEATS], talus_hearts_table *table,
                           unsigned hands_done, talus_rng *rng)
{
    static const unsigned left_right_across[] = {1, 3, 2};
    memcpy(hands, table->state.hands, SEATS * sizeof *hands);
    for (unsigned seat = 0; seat < SEATS && hands_done < 3; seat++) {
        talus_ctx ctx = {0};
        uint64_t pass = 0;
        for (unsigned k = 0; k < PASSED; k++) {
            pass |= random_card(table->state.hands[seat] & ~pass, rng);
        }
        hands[seat] ^= pass;
        hands[(seat + left_right_across[hands_done]) % SEATS] ^= pass;
        assert_ok(talus_hearts_table_move(table, pass, &ctx), &ctx);
    }
}

/* Returns whether the moon was shot. */
static bool check_random_hand(uint64_t seed, talus_ctx *ctx)
{
    talus_rng rng;
    talus_rng_init(&rng, 6, seed);
    const talus_hearts_rules rules = random_rules(&rng);
    const talus_hearts_score totals[SEATS] = {{0}};
    talus_hearts_table table;
    uint64_t hands[SEATS];
    referee judge;
    talus_hearts_table_init(&table, &rules, totals, seed % SEATS, &rng);
    pass_at_random(hands, &table, seed % SEATS, &rng);
    referee_start(&judge, &rules, hands);
    for (unsigned played = 0; played < DECK; played++) {
        const uint64_t legal = referee_legal(&judge);
        require(legal == legal_cards(&table.state) &&
                    referee_turn(&judge) == (int)table.common.turn,
                "hand %lu, card %u", (unsigned long)seed, played);
        if (played == seed % DECK) {
            talus_hearts_table copy = table;
            assert_int_equal(talus_hearts_table_move(
                                 &copy, random_card(ALL_CARDS & ~legal, &rng), ctx),
                             TALUS_ERR_INPUT);
        }
        const uint64_t card = random_card(legal, &rng);
        assert_ok(talus_hearts_table_move(&table, card, ctx), ctx);
        referee_play(&judge, (int)talus_lowest_bit(card));
    }
    const talus_hearts_moon way = (talus_hearts_moon)talus_rng_below(&rng, 2);
    if (table.common.phase == TALUS_HEARTS_MOON) {
        assert_int_equal(table.common.turn, judge.queen_taker);
        assert_ok(talus_hearts_table_move(&table, way, ctx), ctx);
    }
    for (int seat = 0; seat < SEATS; seat++) {
        const talus_hearts_score expected = referee_score(&judge, seat, way);
        assert_memory_equal(&table.scores[seat], &expected, sizeof expected);
    }
    return table.shooter >= 0;
}

static void random_hands_satisfy_the_referee(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    unsigned moons = 0;
    for (uint64_t seed = 0; seed < 100000; seed++) {
        moons += check_random_hand(seed, &ctx);
    }
    assert_in_range(moons, 300, 3000);
}

static void impossible_histories_are_named(void **state)
{
    (void)state;
    static const char twelve[] = "9C 3D JD KD 4H 8H QH 2S 6S 7S TS AS";
    static const struct {
        const char *hand;
        const char *played;
        const char *cause;
    } cases[] = {
        {twelve, "3C 4C 5C AC", "2C must lead"},
        {twelve, "2C 3C 4C 5D 6D", "trick 1: 5D breaks a rule: follow suit"},
        {"9C 3D JD KD 4H 8H QH 2S 6S 7S TS", "2C 3C 4C AC 2H 3H 5H AH",
         "no heart may be led until"},
        {"3D 4D JD KD 4H 8H QH 2S 6S 7S TS AS", "2C 3C 4C 2H 5D",
         "no heart or QS on the first trick"},
        {"3D JD KD 4H 8H QH 2S 6S 7S TS AS", "2C 5D 4C AC 5C 6C 7C 8C",
         "having failed to follow clubs"},
        {twelve, "2C 9C", "9C is in your hand"},
        {twelve, "2C 3C", "you should hold 13, not 12"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_hearts_summary summary;
        const talus_hearts_view view =
            position_of(TALUS_HEARTS_COMPLEX, cases[i].hand, cases[i].played);
        assert_int_equal(talus_hearts_summarise(&summary, &view, &ctx), TALUS_ERR_INPUT);
        assert_contains(ctx.message, cases[i].cause);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hands_score_as_worked_by_hand),
        cmocka_unit_test(games_end_on_the_circle),
        cmocka_unit_test(cards_are_read_as_people_type_them),
        cmocka_unit_test(random_hands_satisfy_the_referee),
        cmocka_unit_test(impossible_histories_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
