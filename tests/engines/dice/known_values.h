/*
 * Values from programs written for one game each, to nine decimals. Several agree with
 * published figures: Busche and Neller's for Farkle and Zilch, Neller's for Hog and for
 * Zombie Dice with yellow dice, and Verhoeff's and Glenn's for Yahtzee.
 * The tests check the quick ones, and the benchmark all.
 */
#ifndef TALUS_TESTS_DICE_KNOWN_VALUES_H
#define TALUS_TESTS_DICE_KNOWN_VALUES_H

#include <talus/dice/solve.h>

#include "base/buffer.h"
#include "base/context.h"

typedef struct {
    double value;
    const char *rules; /* built in, or NULL for `more` alone */
    const char *changes[4];
    const char *more; /* lines added to the file */
    int32_t me;
    int32_t them;
    bool is_slow;
} talus_known_value;

#define FLAT_SETS "[groups]\na a a a = 1000\na a a a a = 2000\na a a a a a = 3000\n"
#define PAIRS "a a b b c c = 1500\na a a a b b = 1500\n"
#define BOAR "no dice = 3 * abs(floor(them / 10) % 10 - me % 10)"
/* A score with three or four divisors jumps to the next prime. */
#define PRIME_JUMPS                                                                      \
    "[jumps]\n4 = 5\n6 = 7\n8, 9, 10 = 11\n14, 15 = 17\n21, 22 = 23\n25, 26, 27 = 29\n"  \
    "33, 34, 35 = 37\n38, 39 = 41\n46 = 47\n49, 51 = 53\n55, 57, 58 = 59\n62, 65 = 67\n" \
    "69 = 71\n74, 77 = 79\n82 = 83\n85, 86, 87 = 89\n91, 93, 94, 95 = 97\n"
#define YELLOW_ZOMBIES                                                                   \
    "[game]\ndice = 3\nstrikes = 3\ngoal = 13\nending = finish round\ntie = play on\n"   \
    "[faces]\nBrain = 1\nFeet = again\nShot = strike\n[bag]\nYellow = 13, sides 2 2 2\n"

static const talus_known_value talus_known_values[] = {
    {0.534870262, "farkle-facebook", .is_slow = true},
    {446.571440344, "farkle", .changes = {"aim = points"}},
    {542.063243999, .changes = {"dice = 6", "aim = points"},
     .more = FLAT_SETS PAIRS "1 = 100\n5 = 50\na a a = 100 x a\nrun of 6 = 1500\n"
                             "a a a b b b = 2500\n"},
    {620.854672277, "zilch", .changes = {"aim = points"}},
    {545.902143357, "farkle-facebook", .changes = {"aim = points"}},
    {0.675620662, "farkle", .changes = {"goal = 500"}},
    {0.602389682, "farkle", .changes = {"goal = 1000"}},
    {0.578759416, "farkle", .changes = {"goal = 2000"}},
    {0.551415842, "farkle", .changes = {"goal = 5000"}, .is_slow = true},
    {0.575136313, "farkle", .changes = {"goal = 2000", "min bank = 350"}},
    {0.536953032, "farkle", .is_slow = true},
    {0.504002188, "farkle", .them = 200, .is_slow = true},
    {0.532518925, "farkle", .more = FLAT_SETS PAIRS "1 2 3 4 5 6 = 2500\n",
     .is_slow = true},
    {0.566655806, "farkle", .changes = {"goal = 2000", "ending = last turn"}},
    {0.535655212, "farkle", .changes = {"ending = last turn"}, .is_slow = true},
    {0.576090195, "farkle-facebook", .changes = {"goal = 2000"}, .is_slow = true},
    {81.417948937, .rules = "greedy-pig"},
    {0.738816050, "greedy-pig", .changes = {"players = 2", "rounds = 5"}, .me = 10,
     .is_slow = true},
    {0.529869219, .rules = "hog"},
    {0.530664925, "hog", .changes = {"dice = 1 to 10"}},
    {0.529865394, "hog", .changes = {"dice = 1 to 50"}, .is_slow = true},
    {0.543263717, "hog", .changes = {"goal = 50"}},
    {0.534073077, "hog", .changes = {"weights = 1,1,1,1,1,2"}},
    {0.534359524, "hog", .changes = {"dice = 1 to 10", "bust points = 1"}},
    {0.567804973, "hog", .changes = {"dice = 1 to 10", "bust points = 1", BOAR}},
    {0.569240345, "hog", .changes = {"dice = 1 to 10", "bust points = 1", BOAR},
     .more = PRIME_JUMPS},
    {0.640074815, .changes = {"dice = 1 to 10", "bust points = 1", BOAR, "goal = 50"},
     .more = "[faces]\n1 = bust\n2 = 2\n3 = 3\n4 = 4\n" PRIME_JUMPS},
    {0.530592725, .rules = "pig"},
    {0.527952324, "pig", .changes = {"ending = last turn"}, .is_slow = true},
    {0.535538745, "pig", .changes = {"ending = last turn", "goal = 50"}},
    {0.456420430, "pig", .changes = {"ending = finish round"}},
    {0.524352928, "pig", .changes = {"ending = exact"}},
    {0.530590897, "pig", .changes = {"min bank = 10"}},
    {0.526263912, "pig", .changes = {"min bank = 25"}},
    {0.319891774, "pig", .changes = {"rounds = 1"}},
    {0.408459527, "pig", .changes = {"rounds = 5"}, .is_slow = true},
    {0.431554641, "pig", .changes = {"rounds = 10"}, .is_slow = true},
    {0.465442736, "pig", .changes = {"rounds = 10", "aim = target"}},
    {36.291533140, .rules = "skunk"},
    {8.096993334, "skunk", .changes = {"rounds = 1"}},
    {54.030628847, "skunk", .changes = {"first roll = safe"}},
    {40.484966670, "greedy-pig", .changes = {"dice = 2", "rounds = 5"}},
    {64.206173380, "skunk", .changes = {"rounds = 10"}, .is_slow = true},
    {0.5, "skunk", .changes = {"players = 2"}, .is_slow = true},
    {0.635352169, "skunk", .changes = {"players = 2"}, .me = 10, .is_slow = true},
    {0.853099297, "skunk", .changes = {"players = 2", "rounds = 1"}, .me = 10,
     .is_slow = true},
    {0.761721703, "skunk", .changes = {"players = 2", "rounds = 2"}, .me = 10,
     .is_slow = true},
    {0.071431622, .rules = "shut-the-box"},
    {0.097613716, "shut-the-box", .changes = {"one die = must"}},
    {0.097613716, "shut-the-box", .changes = {"one die = may"}},
    {0.074222753, "shut-the-box",
     .changes = {"one die = must", "one die when = high tiles are shut"}},
    {0.097613716, "shut-the-box",
     .changes = {"one die = may", "one die when = high tiles are shut"}},
    {11.157508444, "shut-the-box", .changes = {"aim = least sum"}},
    {11.021120546, "shut-the-box", .changes = {"aim = least sum", "one die = must"}},
    {11.009208593, "shut-the-box",
     .changes = {"aim = least sum", "one die = may",
                 "one die when = high tiles are shut"}},
    {14762.173878247, "shut-the-box", .changes = {"aim = least digits"}},
    {0.040438030, "shut-the-box", .changes = {"tiles = 10"}},
    {0.003622181, "shut-the-box", .changes = {"tiles = 12"}},
    {35.081420653, "shut-the-box", .changes = {"tiles = 12", "aim = least sum"}},
    {0.053488289, "shut-the-box", .changes = {"most tiles = 2"}},
    {254.589609482, "yahtzee", .changes = {"joker = free"}, .is_slow = true},
    {254.587728734, "yahtzee", .is_slow = true},
    {253.970241190, "yahtzee", .changes = {"joker = none"}, .is_slow = true},
    {245.870774514, "yahtzee", .changes = {"joker = none", "extra = 0"}, .is_slow = true},
    {246.087289589, "yahtzee", .changes = {"joker = free", "extra = 0"}, .is_slow = true},
    {237.842530033, "yahtzee", .changes = {"joker = free", "bonus = 0"}},
    {190.132292654, "yahtzee", .changes = {"joker = free", "rolls = 2"}, .is_slow = true},
    {320.247582094, "yahtzee", .changes = {"weights = 1,1,1,1,1,2"}, .is_slow = true},
    {248.439989378, "yatzy", .is_slow = true},
    {2.259115392, "zombie-dice", .changes = {"aim = points"}},
    {2.259149861, "zombie-dice", .changes = {"aim = points", "refill = when short"},
     .is_slow = true},
    {0.470137473, .more = YELLOW_ZOMBIES},
    {0.528877733, .more = YELLOW_ZOMBIES, .me = 1},
    {0.444969886, "zombie-dice", .changes = {"goal = 5"}, .is_slow = true},
    {0.464850420, "zombie-dice", .is_slow = true},
    {0.464791578, "zombie-dice", .changes = {"refill = when short"}, .is_slow = true},
};

static inline talus_status
talus_known_solve(double *value, const talus_known_value *known, talus_ctx *ctx)
{
    talus_buffer text = {0};
    talus_buffer_add_text(&text, known->rules ? talus_dice_rules_text(known->rules) : "");
    talus_buffer_add_text(&text, known->more ? known->more : "");
    size_t count = 0;
    while (count < TALUS_COUNT(known->changes) && known->changes[count]) {
        count++;
    }
    talus_dice_rules *rules = NULL;
    talus_dice_solver *solver = NULL;
    talus_status status = talus_dice_rules_parse(&rules, talus_buffer_text(&text),
                                                 text.length, known->changes, count, ctx);
    TALUS_THEN(status, talus_dice_solver_new(&solver, rules, ctx));
    TALUS_THEN(status, talus_dice_solve(solver, ctx));
    if (status == TALUS_OK) {
        *value = talus_dice_value(
            solver, &(talus_dice_standing){.scores = {known->me, known->them}}, 0);
    }
    talus_dice_solver_free(solver);
    talus_dice_rules_free(rules);
    talus_buffer_clear(&text);
    return status;
}

#endif
