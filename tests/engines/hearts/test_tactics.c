/* Positions with one right idea. The first seven are mistakes reported of other programs.
 */
#include "positions.h"
#include "support/testing.h"

typedef struct {
    const char *why;
    const char *rules; /* standard, jack (plain, with JD as a bonus) or complex */
    const char *totals;
    const char *hand;
    const char *played;
    const char *right; /* any of these */
} tactic;

static const char after_discard[] = "2C 5C AC 3C 8D QS 5D";
static const char ducking_hand[] = "6C 7C 9C 3D KD 4H 8H JH 2S 6S 9S TS";

static const tactic tactics[] = {
    {"go under a discarded QS", "standard", "0 0 0 0", ducking_hand, after_discard, "3D"},
    {"drop QS under AS", "standard", "0 0 0 0", "7C 9C 3D 8D KD 4H 8H JH 2S 6S QS KS",
     "2C 5C 3C AC AS 4S", "QS"},
    {"lead a suit that someone can win", "standard", "0 0 0 0", "5C 7D TD",
     "2C 9C 6C AC JS 7S AS KS 6D 3D JD 4D 8D KC QD AD 5D JH 2S 9D 3C 4C 8C TC 7H 2H AH "
     "TH "
     "3H TS 9H 8H 6H QH 4H 7C KD 2D 3S 9S",
     "5C"},
    {"beat the low heart of a shooter", "standard", "0 0 0 0", "QC 5H TH",
     "2C KC 9C AC TS 4S 2S KS 5S 9S 3S JS 6S AS 9H QS AD 5D 4D 9D 8S 3H QD TC 2D 3D JD "
     "KD "
     "8C 8D 6C 3C 6H JH JC 8H TD 7D QH 7C 7H 6D 2H",
     "TH"},
    {"win a free JD", "jack", "0 0 0 0", ducking_hand, "2C 5C AC 3C 8D JD 5D", "KD"},
    {"no points on the first trick", "standard", "0 0 0 0",
     "3D 8D KD 4H 8H JH QH KH AH 2S 6S QS KS", "2C 5C", "3D 8D KD 2S 6S KS"},
    {"lead a last QS", "standard", "0 0 0 0", "QS",
     "2C 8C QC 7C QD 8D AD KD TC 6C KC 3C JD 4D TH 2D 2H 9H 5H 3H AS 6S 9S 5S KH QH AH "
     "JH "
     "4H TD 6H 7H KS TS 7S JS 5C 8H JC 2S 9D 3D AC 6D 4C 3S 9C 4S",
     "QS"},
    {"take QS far below the axis", "complex", "-90i, 80, 80, 80i", ducking_hand,
     after_discard, "KD"},
    {"refuse her far above it", "complex", "80i, 80, 80, 80i", ducking_hand,
     after_discard, "3D"},
    {"take JD on the right", "complex", "50, 45, 45, 45i", ducking_hand,
     "2C 5C AC 3C 8D JD 5D", "KD"},
    {"refuse him on the left", "complex", "-50, -45, 45, 45i", ducking_hand,
     "2C 5C AC 3C 8D JD 5D", "3D"},
    {"take TC, which turns my QS to -26", "complex", "60, 45, 45, 45i",
     "7C KC 3D 4H 8H JH 2S 6S 9S TS", "2C 5C AC 3C 8D QS 5D KD 4S AS 5S 7S TC 4C 6C",
     "KC"},
    {"refuse TC when -26 hurts", "complex", "-60, 45, 45, 45i",
     "7C KC 3D 4H 8H JH 2S 6S 9S TS", "2C 5C AC 3C 8D QS 5D KD 4S AS 5S 7S TC 4C 6C",
     "7C"},
    {"feed QS to the rival whom she hurts", "complex", "60, 58i, 85, -85",
     "6C 7C 9C 4H 8H JH 2S 3S 6S 9S TS QS", "2C 5C AC 3C AD 4D 5D", "QS"},
    {"keep her from the rival whom she helps", "complex", "60, -62i, 85, -85",
     "6C 7C 9C 4H 8H JH 2S 3S 6S 9S TS QS", "2C 5C AC 3C AD 4D 5D",
     "6C 7C 9C 4H 8H JH 2S 3S 6S 9S TS"},
};

static talus_hearts_view view_of(const tactic *position)
{
    talus_ctx ctx = {0};
    const bool is_complex = strcmp(position->rules, "complex") == 0;
    talus_hearts_view view =
        position_of(is_complex ? TALUS_HEARTS_COMPLEX : TALUS_HEARTS_STANDARD,
                    position->hand, position->played);
    view.rules.jack = strcmp(position->rules, "standard") != 0;
    assert_ok(talus_hearts_totals_parse(view.totals, position->totals, &ctx), &ctx);
    return view;
}

static void talus_finds_each_right_play(void **state)
{
    (void)state;
    for (size_t i = 0; i < TALUS_COUNT(tactics); i++) {
        const talus_hearts_view view = view_of(&tactics[i]);
        for (uint64_t seed = 0; seed < 4; seed++) {
            const talus_hearts_player player = (seed % 2 ? talus_player : network_player)(
                &view.rules, TALUS_HEARTS_USUAL_LEVEL);
            talus_ctx ctx = {0};
            talus_hearts_move move = 0;
            assert_ok(talus_hearts_choose(&move, &view, &player, seed, &ctx), &ctx);
            require(move & cards_of(tactics[i].right), "%s: played %s", tactics[i].why,
                    talus_hearts_cards_format(move).text);
        }
    }
}

static void talus_shoots_the_moon_with_a_strong_hand(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_hearts_view view =
        position_of(TALUS_HEARTS_STANDARD, "4C AC 2D 3D 8H 9H TH JH QH KH AH KS AS", "");
    view.phase = TALUS_HEARTS_PASS;
    view.pass_offset = 1;
    const talus_hearts_player player = network_player(&view.rules, 2);
    talus_hearts_advice advice;
    assert_ok(talus_hearts_advise(&advice, &view, &player, 1, &ctx), &ctx);
    assert_int_equal(advice.count, 286);
    assert_int_equal(advice.options[0].move & cards_of("AC AH KH AS"), 0);
    /* A hand with no points at all would leave its player about 30%. */
    assert_true(advice.options[0].win.low > 0.33);
}

static void under_the_ace_both_spades_expect_nothing(void **state)
{
    (void)state;
    const talus_hearts_view view = position_of(
        TALUS_HEARTS_COMPLEX, "7C 9C 3D 8D 9D KD 4H 8H JH QH JS KS", "2C 5C 3C AC AS QS");
    const talus_hearts_player players[] = {{.method = TALUS_HEARTS_CASCADE},
                                           talus_player(&view.rules, 1)};
    for (size_t i = 0; i < TALUS_COUNT(players); i++) {
        talus_ctx ctx = {0};
        talus_hearts_advice advice;
        assert_ok(talus_hearts_advise(&advice, &view, &players[i], 1, &ctx), &ctx);
        assert_int_equal(advice.count, 2);
        for (size_t k = 0; k < advice.count; k++) {
            assert_near(advice.options[k].trick_re.mean, 0, 0);
            assert_near(advice.options[k].trick_im.mean, 0, 0);
        }
    }
}

/* Left plays last, and holds each of 34 unseen cards with chance 12/34. */
static void cascade_follows_its_formula(void **state)
{
    (void)state;
    const talus_hearts_view view = position_of(
        TALUS_HEARTS_COMPLEX, "7C 9C 3D 8D 9D JD KD 4H 8H JH 2S AS", "2C 5C 3C AC 5S 4S");
    const talus_hearts_player cascade = {.method = TALUS_HEARTS_CASCADE};
    talus_ctx ctx = {0};
    talus_hearts_advice advice;
    assert_ok(talus_hearts_advise(&advice, &view, &cascade, 0, &ctx), &ctx);
    assert_int_equal(advice.options[0].move, cards_of("2S"));
    const double holds = 12.0 / 34;
    const double no_spade = pow(1 - holds, 9);
    assert_near(advice.options[1].trick_im.mean, holds * 13, 1e-12);
    assert_near(advice.options[1].trick_re.mean, no_spade * (1 - pow(1 - holds, 10)),
                1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(talus_finds_each_right_play),
        cmocka_unit_test(talus_shoots_the_moon_with_a_strong_hand),
        cmocka_unit_test(under_the_ace_both_spades_expect_nothing),
        cmocka_unit_test(cascade_follows_its_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
