/* A real table: joining late, corrections, results, and the score sheet. */
#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

#define TABLE "talus hearts game --table --passing off --seed 1 --json "
#define DEAL "5C 6C 7C 9C 3D KD 4H 8H JH 2S 6S 9S TS; right; "

static const char *cell(const json_t *report, size_t seat, const char *key)
{
    return talus_test_text(talus_test_row(report, "players", seat), key);
}

/* By hand: (5 hearts) x 2i = 10i, and (9 + 13i) x 2i = -26 + 18i. */
static void the_sheet_adds_up(void **state)
{
    (void)state;
    const json_t *sheet = talus_test_json(
        "printf '\\357\\273\\2773 QS, 5 JD, 5 TC, 0\\r\\n# tea; cake\\r\\n"
        "-, 9 hearts qs 10c, 2H 3H 4H 5H, JD\\r\\n' | "
        "talus hearts sheet - --names 'Ann, Bo,Cy,Di' --json");
    assert_string_equal(talus_test_text(sheet, "answer"),
                        "After 2 hands, Di leads with -10 + 0i.");
    assert_string_equal(cell(sheet, 1, "total"), "-31 + 18i");
    assert_string_equal(cell(sheet, 2, "total"), "4 + 10i");
    assert_string_equal(talus_test_text(sheet, "pass"), "across");
    const json_t *plain =
        talus_test_json("talus hearts sheet '16, 5, 5, 0; 0, 26, 0, 0' --rules standard "
                        "--totals '60 70 0 0' --hands-played 5 --json");
    assert_string_equal(talus_test_text(plain, "answer"),
                        "After 7 hands, West wins with 26.");
    assert_string_equal(cell(plain, 0, "total"), "102");
}

static void a_result_that_cannot_be_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"'3 QS, 5 JD, 5 TC, 0; 3 QS, 5 JD, 4 TC, 0'", "hand 2: the hearts add up to 12"},
        {"'3 QS, 5, 5 TC, 0'", "say who took JD"},
        {"'3 QS, 5 JD QS, 5 TC, 0'", "only one player can take QS"},
        {"'13 QS, JD, TC, 0'", "the moon was shot"},
        {"'3 QS, 5 JD, 5 TC, 0, self'", "no choice"},
        {"'16, 5 JD, 5 TC, 0'", "nobody can take 16 hearts"},
        {"'3 5 5 0'", "parted by commas"},
        {"--names A,B,C", "four short names"},
        {"--totals '100 0 0 0' --hands-played 4", "already over"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_test_refused(1, cases[i][1], "talus hearts sheet %s", cases[i][0]);
    }
    talus_test_refused(2, "which way to pass", "talus hearts sheet --totals '1 2 3 4'");
}

/* Whatever is corrected, the game must be the one that was typed rightly. */
static void a_correction_gives_the_true_game(void **state)
{
    (void)state;
    static const char *const cases[] = {
        DEAL "2C 5C AC 4C 8D QS 5D; fix 4C 3C",
        DEAL "2C 5C 3C AC 8D; fix AC 3C; QS 5D",
        DEAL "2C 6C AC 3C 8D QS 5D; fix 6C 5C",
        "4C 6C 7C 9C 3D KD 4H 8H JH 2S 6S 9S TS; right; 2C 4C AC 3C 8D QS 5D; fix 4C 5C "
        "@1",
    };
    const char *truth = talus_test_text(
        talus_test_json(TABLE "'" DEAL "2C 5C AC 3C 8D QS 5D'"), "history");
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        assert_string_equal(
            talus_test_text(talus_test_json(TABLE "'%s'", cases[i]), "history"), truth);
    }
    talus_test_refused(1, "with 9C for 3C", TABLE "'" DEAL "2C 5C AC 3C; fix 3C 9C'");
    talus_test_refused(1, "has not been entered", TABLE "'" DEAL "2C; fix AD 9D'");
}

static void a_refused_correction_loses_nothing(void **state)
{
    (void)state;
    const talus_test_result *game = talus_test_shell(
        "printf '%%s\\n' '5C 6C 7C 9C 3D KD 4H 8H JH 2S 6S 9S TS' right '2C 5C AC 3C 8D' "
        "'fix 3C 9C' QS | talus hearts play --table --passing off --level 1 2>&1");
    assert_contains(game->out, "with 9C for 3C");
    assert_contains(game->out, "On the table: left 8D, across QS");
}

static void a_joined_game_is_saved_and_resumed(void **state)
{
    (void)state;
    const char *path = talus_test_scratch("joined.hearts");
    const char *join = "--table --level 1 --totals '-90i, 80, 80, 80i' --hands-played 3";
    const talus_test_result *first =
        talus_test_shell("printf '%%s\\n' '5C 6C 7C 9C 3D KD 4H 8H JH 2S 6S 9S TS' right "
                         "'2C 5C AC 3C 8D QS "
                         "5D' 'took QS, 13 JD, TC, 0' | talus hearts play %s %s 2>&1",
                         path, join);
    assert_contains(first->out, "Hand 4: hold");
    assert_contains(first->out, "From 0 - 90i, the queen helps you");
    assert_contains(first->out, "Totals: you 0 - 77i, left 83 + 0i");
    assert_contains(talus_test_shell("talus hearts play %s %s 2>&1", path, join)->out,
                    "Hand 5: pass left");
    assert_near(
        talus_test_number(
            talus_test_json("talus hearts review %s --level 1 --json", path), "judged"),
        1, 0);
    talus_test_refused(1, "began otherwise",
                       "talus hearts play %s --totals '1 2 3 4' --hands-played 3", path);
}

static void the_history_of_a_real_table_reads_back(void **state)
{
    (void)state;
    const json_t *game =
        talus_test_json(TABLE "'" DEAL "2C 5C; took 13 QS, JD, TC, 0, self; " DEAL "2C'");
    const json_t *again =
        talus_test_json(TABLE "--history %s", talus_test_text(game, "history"));
    assert_string_equal(cell(again, 0, "total"), "-13 - 13i");
    assert_true(
        json_equal(json_object_get(game, "trick"), json_object_get(again, "trick")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sheet_adds_up),
        cmocka_unit_test(a_result_that_cannot_be_is_refused),
        cmocka_unit_test(a_correction_gives_the_true_game),
        cmocka_unit_test(a_refused_correction_loses_nothing),
        cmocka_unit_test(a_joined_game_is_saved_and_resumed),
        cmocka_unit_test(the_history_of_a_real_table_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
