/* Each ruleset against its rules written plainly: no parts, symmetry or shortcuts. */
#include <stdio.h>
#include <talus/random.h>

#include "calculator.h"

enum {
    LONGEST = 96
};

/* A move rewrites some cells in a line. */
typedef struct {
    const char *before;
    const char *after;
    bool is_vertical;
} rewrite;

static rewrite toads[2][5] = {{{"T.", ".T", false}, {"TF.", ".FT", false}},
                              {{".F", "F.", false}, {".TF", "FT.", false}}};
static rewrite domineering[2][5] = {{{"..", "##", true}}, {{"..", "##", false}}};
static rewrite clobber[2][5] = {
    {{"xo", ".x", false}, {"ox", "x.", false}, {"xo", ".x", true}, {"ox", "x.", true}},
    {{"ox", ".o", false}, {"xo", "o.", false}, {"ox", ".o", true}, {"xo", "o.", true}},
};

static void rewrite_moves(talus_cgt_list *options, talus_cgt_position position,
                          talus_cgt_side side, void *rules)
{
    const char *board = position.bytes;
    for (const rewrite *rule = ((rewrite(*)[5])rules)[side]; rule->before; rule++) {
        const size_t step = rule->is_vertical ? strcspn(board, "|") + 1 : 1;
        for (size_t start = 0; start < position.size; start++) {
            char next[LONGEST];
            memcpy(next, board, position.size);
            size_t i = 0;
            for (size_t at = start; at < position.size && board[at] == rule->before[i];
                 at += step) {
                next[at] = rule->after[i++];
            }
            if (!rule->before[i]) {
                talus_cgt_list_add(options, next, position.size);
            }
        }
    }
}

static int add_plain_rulesets(void **state)
{
    const talus_cgt_ruleset plain[] = {
        {.name = "plain_toads", .rules = toads, .moves = rewrite_moves},
        {.name = "plain_domineering", .rules = domineering, .moves = rewrite_moves},
        {.name = "plain_clobber", .rules = clobber, .moves = rewrite_moves},
    };
    int failures = open_calculator(state);
    for (size_t i = 0; i < TALUS_COUNT(plain) && !failures; i++) {
        failures += talus_cgt_add_ruleset(calculator, &plain[i], &context) != TALUS_OK;
    }
    return failures;
}

typedef struct {
    const char *ruleset;
    size_t rows;
    size_t columns;
    const char *letters; /* drawn with equal chances */
    int trials;
} family;

static void draw_board(char *board, talus_rng *rng, const family *kind)
{
    for (size_t row = 0; row < kind->rows; row++) {
        for (size_t column = 0; column < kind->columns; column++) {
            *board++ = kind->letters[talus_rng_below(rng, strlen(kind->letters))];
        }
        *board++ = row + 1 < kind->rows ? '|' : '\0';
    }
}

/* The search has a calculator of its own, so that it cannot lean on known values. */
static void check_family(const family *kind, const char *prefix)
{
    talus_rng rng;
    talus_rng_init(&rng, kind->rows, kind->columns);
    talus_cgt *searcher = NULL;
    assert_ok(talus_cgt_new(&searcher, &context), &context);
    for (int trial = 0; trial < kind->trials; trial++) {
        char board[LONGEST];
        draw_board(board, &rng, kind);
        const talus_cgt_game expected =
            value_of("%s%s(\"%s\")", prefix, kind->ruleset, board);
        require(value_of("%s(\"%s\")", kind->ruleset, board) == expected, "%s is %s",
                board, text_of(expected));
        for (talus_cgt_side side = TALUS_CGT_LEFT; side <= TALUS_CGT_RIGHT; side++) {
            bool wins = false;
            assert_ok(talus_cgt_position_wins(&wins, searcher, kind->ruleset, board, side,
                                              &context),
                      &context);
            require(wins == (compared(expected, 0) >> side & 1), "%s, side %d", board,
                    (int)side);
        }
    }
    talus_cgt_free(searcher);
}

static void values_and_winners_match_the_plain_rules(void **state)
{
    (void)state;
    static const family families[] = {
        {"toads", 1, 4, "TF.", 300},          {"toads", 1, 8, "TF.", 1500},
        {"toads", 1, 13, "TF.", 100},         {"domineering", 4, 4, "....#", 60},
        {"domineering", 3, 6, "....#", 20},   {"domineering", 2, 10, "......#", 4},
        {"domineering", 9, 2, "......#", 12}, {"domineering", 1, 12, "....#", 20},
        {"clobber", 1, 13, "xxxooo.", 20},    {"clobber", 3, 3, "xxxooo.", 60},
        {"clobber", 2, 5, "xxxooo.", 30},
    };
    for (size_t i = 0; i < TALUS_COUNT(families); i++) {
        check_family(&families[i], "plain_");
    }
}

/*
 * Parts of up to 28 squares are held as bits. Alternating pieces keep them that long, and
 * a blank near an end keeps the plain game small.
 */
static void long_parts_of_toads_match_the_plain_rules(void **state)
{
    (void)state;
    static const char *const ends[] = {"",   ".",   "T.",  ".F", "F.",
                                       ".T", "T.F", "TT.", "F.T"};
    for (size_t i = 0; i < 8 * TALUS_COUNT(ends); i++) {
        const char *end = ends[i / 8];
        char board[LONGEST];
        snprintf(board, sizeof board, "%s%.*s%s", i % 2 ? end : "", 25 + (int)(i % 8 / 2),
                 "TFTFTFTFTFTFTFTFTFTFTFTFTFTF", i % 2 ? "" : end);
        bool wins = false;
        assert_ok(talus_cgt_position_wins(&wins, calculator, "toads", board,
                                          TALUS_CGT_LEFT, &context),
                  &context);
        const talus_cgt_game expected = value_of("plain_toads(%s)", board);
        assert_int_equal(wins, compared(expected, 0) & 1);
        assert_int_equal(value_of("toads(%s)", board), expected);
    }
    assert_int_equal(value_of("toads(B^30 F^3 T^40 B^25)"),
                     value_of("%d", 40 * 25 - 3 * 30));
}

static void the_search_matches_the_value_on_larger_boards(void **state)
{
    (void)state;
    static const family families[] = {
        {"toads", 1, 16, "TTTFFF..", 15},
        {"domineering", 5, 5, ".....#", 20},
        {"clobber", 1, 17, "xxxxoooo.", 10},
    };
    for (size_t i = 0; i < TALUS_COUNT(families); i++) {
        check_family(&families[i], "");
    }
}

/* Boards of one word and of two, and parts too long to be turned as a tile of 8 by 8. */
static void rewrite_rules_match_the_built_in_ones_on_large_boards(void **state)
{
    (void)state;
    static const struct {
        const char *rules;
        family kind;
    } cases[] = {
        {"'.|. -> #|#', '.. -> ##'", {"domineering", 10, 2, ".....#", 8}},
        {"'.|. -> #|#', '.. -> ##'", {"domineering", 9, 8, "..###", 20}},
        {"'.|. -> #|#', '.. -> ##'", {"domineering", 26, 2, "...#", 4}},
        {"'xo -> .x turned', 'ox -> .o turned'", {"clobber", 8, 9, "xo.....", 12}},
        {"'xo -> .x turned', 'ox -> .o turned'", {"clobber", 1, 90, "xo..", 8}},
    };
    assert_true(is_true("rewrite('T. -> .T, TF. -> .FT', '.F -> F., .TF -> FT.', "
                        "(TTFF)^15 TT.T..FF) == toads(TT.T..FF)"));
    talus_rng rng;
    talus_rng_init(&rng, 19, 0);
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        for (int trial = 0; trial < cases[i].kind.trials; trial++) {
            char board[LONGEST];
            draw_board(board, &rng, &cases[i].kind);
            require(value_of("rewrite(%s, \"%s\")", cases[i].rules, board) ==
                        value_of("%s(\"%s\")", cases[i].kind.ruleset, board),
                    "%s", board);
        }
    }
}

/* Berlekamp's rule: edges count 1 until the colour changes, then 1/2, 1/4 and so on. */
static void hackenbush_strings_follow_the_sign_expansion(void **state)
{
    (void)state;
    for (unsigned colours = 0; colours < 256; colours++) {
        char edges[9] = {0};
        int sum = 0;
        int worth = 256;
        for (unsigned i = 0; i < 8; i++) {
            edges[i] = "BR"[colours >> i & 1];
            worth /= worth < 256 || edges[i] != edges[0] ? 2 : 1;
            sum += edges[i] == 'B' ? worth : -worth;
        }
        assert_int_equal(value_of("hackenbush(%s)", edges), value_of("%d/256", sum));
    }
    char green[1001] = {0};
    memset(green, 'G', 1000);
    assert_int_equal(value_of("hackenbush(%s)", green), value_of("*1000"));
    assert_int_equal(value_of("hackenbush(GB)"), value_of("^*"));
}

static void check_winning_moves(const char *sum, bool outcome_only)
{
    const last_result result = result_of(sum, outcome_only);
    assert_int_equal(result.outcome, compared(value_of("%s", sum), 0));
    for (unsigned side = 0; side < 2; side++) {
        const char *from = result.moves[side][0];
        const char *to = result.moves[side][1];
        require((*from != '\0') == (result.outcome >> side & 1), "%s, side %u", sum,
                side);
        if (*from) {
            const talus_cgt_game after = value_of("%s - (%s) + (%s)", sum, from, to);
            require(!(compared(after, 0) >> !side & 1), "%s: %s -> %s", sum, from, to);
            /* No game is at most a Left option, or at least a Right one. */
            assert_true(compared(value_of("%s", from), value_of("%s", to)) >> side & 1);
        }
    }
}

static void sums_across_rulesets_name_a_winning_move(void **state)
{
    (void)state;
    static const char *const terms[] = {
        "toads(\"TTT..FF\")",
        "toads(T^3 B^4 F^4)",
        "domineering(3x5)",
        "domineering(\"..#|...\")",
        "clobber(1x10)",
        "hackenbush(BRG)",
        "nim(2,5)",
        "kayles(11)",
        "octal(0.07, 9)",
        "subtraction([1,3,4], 11)",
        "+-1",
        "^*",
        "1/2",
    };
    talus_rng rng;
    talus_rng_init(&rng, 1, 0);
    for (int trial = 0; trial < 60; trial++) {
        char sum[256] = "0";
        for (int i = 0; i < 3; i++) {
            snprintf(sum + strlen(sum), sizeof sum - strlen(sum), " %c %s",
                     "+-"[talus_rng_below(&rng, 2)],
                     terms[talus_rng_below(&rng, TALUS_COUNT(terms))]);
        }
        close_calculator(state);
        assert_int_equal(open_calculator(state), 0);
        check_winning_moves(sum, trial % 2);
    }
    assert_string_equal(result_of("nim(1000000000,5)", false).moves[0][1], "nim(5,5)");
}

static void stay_put(talus_cgt_list *options, talus_cgt_position position,
                     talus_cgt_side side, void *rules)
{
    (void)side;
    (void)rules;
    talus_cgt_list_add(options, position.bytes, position.size);
}

static void faulty_rulesets_are_refused(void **state)
{
    (void)state;
    static const talus_cgt_ruleset faulty[] = {
        {.name = "nim", .moves = stay_put},
        {.name = "two words", .moves = stay_put},
        {.name = "idle"},
        {.moves = stay_put},
    };
    for (size_t i = 0; i < TALUS_COUNT(faulty); i++) {
        assert_int_equal(talus_cgt_add_ruleset(calculator, &faulty[i], &context),
                         TALUS_ERR_INPUT);
    }
    const talus_cgt_ruleset endless = {.name = "endless", .moves = stay_put};
    assert_ok(talus_cgt_add_ruleset(calculator, &endless, &context), &context);
    talus_cgt_game value = 0;
    assert_int_equal(
        talus_cgt_position_value(&value, calculator, "endless", "x", &context),
        TALUS_ERR_LIMIT);
    assert_contains(context.message, "too deep");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_and_winners_match_the_plain_rules),
        cmocka_unit_test(long_parts_of_toads_match_the_plain_rules),
        cmocka_unit_test(the_search_matches_the_value_on_larger_boards),
        cmocka_unit_test(rewrite_rules_match_the_built_in_ones_on_large_boards),
        cmocka_unit_test(hackenbush_strings_follow_the_sign_expansion),
        cmocka_unit_test(sums_across_rulesets_name_a_winning_move),
        cmocka_unit_test(faulty_rulesets_are_refused),
    };
    return cmocka_run_group_tests(tests, add_plain_rulesets, close_calculator);
}
