/*
 * The rulesets against their rules written plainly, with no parts, symmetry or memory:
 * values, winners under both conventions, and the impartial version.
 */
#include <stdio.h>
#include <talus/cgt/toads.h>
#include <talus/random.h>

#include "calculator.h"

enum {
    LONGEST = 40,
    MOST_MOVES = 160
};

typedef struct {
    char at[MOST_MOVES][LONGEST];
    size_t count;
} move_list;

typedef void (*plain_rules)(move_list *moves, const char *board, int side);

static char *add_copy(move_list *moves, const char *board)
{
    assert_true(moves->count < MOST_MOVES);
    return memcpy(moves->at[moves->count++], board, strlen(board) + 1);
}

/* Rows end with |, so a step off the board meets that or leaves the text. */
static int step_from(const char *board, int cell, int direction)
{
    static const int steps[8][2] = {{0, 1}, {1, 0},  {0, -1}, {-1, 0},
                                    {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    const int next =
        cell + steps[direction][0] * ((int)strcspn(board, "|") + 1) + steps[direction][1];
    return next >= 0 && next < (int)strlen(board) && board[next] != '|' ? next : -1;
}

static bool holds(const char *board, int cell, char letter)
{
    return cell >= 0 && board[cell] == letter;
}

static void amazons(move_list *moves, const char *board, int side)
{
    for (int way = 0; way < 64 * (int)strlen(board); way++) {
        const int from = way / 64;
        for (int to = from; board[from] == "xo"[side] &&
                            holds(board, to = step_from(board, to, way % 8), '.');) {
            char moved[LONGEST];
            snprintf(moved, sizeof moved, "%s", board);
            moved[from] = '.';
            moved[to] = board[from];
            for (int shot = to;
                 holds(moved, shot = step_from(board, shot, way / 8 % 8), '.');) {
                add_copy(moves, moved)[shot] = '#';
            }
        }
    }
}

static bool all_breathe(const char *board)
{
    bool breathes[LONGEST] = {false};
    const int length = (int)strlen(board);
    for (int way = 0; way < 4 * length * length; way++) {
        const int cell = way / 4 % length;
        const int next = step_from(board, cell, way % 4);
        breathes[cell] |= !strchr("xo", board[cell]) || holds(board, next, '.') ||
                          (holds(board, next, board[cell]) && breathes[next]);
    }
    return !memchr(breathes, false, (size_t)length);
}

static void nogo(move_list *moves, const char *board, int side)
{
    for (int cell = 0; board[cell]; cell++) {
        if (board[cell] == '.') {
            char *next = add_copy(moves, board);
            next[cell] = "xo"[side];
            moves->count -= !all_breathe(next);
        }
    }
}

static void add_dominoes(move_list *moves, const char *board, int direction)
{
    for (int cell = 0; board[cell]; cell++) {
        const int other = step_from(board, cell, direction);
        if (board[cell] == '.' && holds(board, other, '.')) {
            char *next = add_copy(moves, board);
            next[cell] = next[other] = '#';
        }
    }
}

static void domineering(move_list *moves, const char *board, int side)
{
    add_dominoes(moves, board, !side);
}

static void cram(move_list *moves, const char *board, int side)
{
    add_dominoes(moves, board, side);
    add_dominoes(moves, board, !side);
}

static void clobber(move_list *moves, const char *board, int side)
{
    for (int way = 0; board[way / 4]; way++) {
        const int to = step_from(board, way / 4, way % 4);
        if (board[way / 4] == "xo"[side] && holds(board, to, "ox"[side])) {
            char *next = add_copy(moves, board);
            next[way / 4] = '.';
            next[to] = "xo"[side];
        }
    }
}

/* A vertex marked `open` may be taken, and its neighbours are then next to that colour.
 */
static void colour(move_list *moves, const char *board, int side, char open)
{
    for (int cell = 0; board[cell]; cell++) {
        char *next =
            board[cell] == '.' || board[cell] == open ? add_copy(moves, board) : NULL;
        for (int direction = 0; next && direction < 4; direction++) {
            const int other = step_from(board, cell, direction);
            if (other >= 0 && next[other] != "LR"[side]) {
                next[other] = (char)(next[other] == '.' ? "LR"[side] : '#');
            }
            next[cell] = '#';
        }
    }
}

static void col(move_list *moves, const char *board, int side)
{
    colour(moves, board, side, "RL"[side]);
}

static void snort(move_list *moves, const char *board, int side)
{
    colour(moves, board, side, "LR"[side]);
}

static void leap(move_list *moves, const char *board, int side, int longest_slide,
                 int longest_jump, const char *jumpable)
{
    for (int from = 0; board[from]; from++) {
        bool slides = true;
        bool jumps = true;
        for (int to = from, count = 1;
             board[from] == "TF"[side] && (to = step_from(board, to, 2 * side)) >= 0;
             count++) {
            if (board[to] == '.' && ((slides && count <= longest_slide) ||
                                     (jumps && count > 1 && count <= longest_jump + 1))) {
                char *next = add_copy(moves, board);
                next[to] = board[from];
                next[from] = '.';
            }
            slides &= board[to] == '.';
            jumps &= strchr(jumpable, board[to]) != NULL;
        }
    }
}

static void toads(move_list *moves, const char *board, int side)
{
    leap(moves, board, side, 1, 1, side ? "T" : "F");
}

static void elephants(move_list *moves, const char *board, int side)
{
    leap(moves, board, side, 1, 0, "");
}

static void long_toads(move_list *moves, const char *board, int side)
{
    leap(moves, board, side, 2, 3, "TF");
}

static void toppling(move_list *moves, const char *board, int side)
{
    for (int cell = 0; board[cell]; cell++) {
        if (board[cell] != "rl"[side]) {
            add_copy(moves, board)[cell] = '\0';
            add_copy(moves, board + cell + 1);
        }
    }
}

/* Stalks that stand on one edge, as in A(BCD;EF;GH). */
static void hackenbush_tree(move_list *moves, const char *board, int side)
{
    for (int cell = 0; board[cell]; cell++) {
        if (board[cell] == 'G' || board[cell] == "BR"[side]) {
            char *next = add_copy(moves, board);
            for (int fallen = cell;
                 next[fallen] && (cell == 0 || !strchr(";)", next[fallen])); fallen++) {
                next[fallen] = (char)(strchr("(;)", next[fallen]) ? next[fallen] : '_');
            }
        }
    }
}

static bool plain_wins(plain_rules rules, const char *board, int side, bool is_misere)
{
    /* The latest answers, each under its whole question. */
    static struct {
        plain_rules rules;
        char board[LONGEST];
        int question;
        bool wins;
    } known[1 << 14];
    const int question = 2 * side + is_misere;
    size_t place = (size_t)question;
    for (const char *at = board; *at; at++) {
        place = (place * 101 + (size_t)*at) % (TALUS_COUNT(known) - 3);
    }
    if (known[place].rules == rules && known[place].question == question &&
        strcmp(known[place].board, board) == 0) {
        return known[place].wins;
    }
    move_list moves;
    moves.count = 0;
    rules(&moves, board, side);
    bool wins = is_misere && moves.count == 0;
    for (size_t i = 0; i < moves.count && !wins; i++) {
        wins = !plain_wins(rules, moves.at[i], !side, is_misere);
    }
    known[place].rules = rules;
    known[place].question = question;
    known[place].wins = wins;
    snprintf(known[place].board, LONGEST, "%s", board);
    return wins;
}

static void list_plain_moves(talus_cgt_list *options, talus_cgt_position position,
                             talus_cgt_side side, void *rules)
{
    move_list moves;
    moves.count = 0;
    (*(plain_rules *)rules)(&moves, position.bytes, (int)side);
    for (size_t i = 0; i < moves.count; i++) {
        talus_cgt_list_add(options, moves.at[i], strlen(moves.at[i]));
    }
}

static void list_both_sides(talus_cgt_list *options, talus_cgt_position position,
                            talus_cgt_side side, void *rules)
{
    (void)side;
    list_plain_moves(options, position, TALUS_CGT_LEFT, rules);
    list_plain_moves(options, position, TALUS_CGT_RIGHT, rules);
}

typedef struct {
    const char *call; /* up to the board */
    plain_rules rules;
    const char *shape; /* each ? is drawn from the letters */
    const char *letters;
    int trials;
} family;

static void check_board(const family *kind, const char *board)
{
    char game[200];
    snprintf(game, sizeof game, "%s\"%s\")", kind->call, board);
    const unsigned normal = (unsigned)plain_wins(kind->rules, board, 0, false) |
                            (unsigned)plain_wins(kind->rules, board, 1, false) << 1;
    const unsigned misere = (unsigned)plain_wins(kind->rules, board, 0, true) |
                            (unsigned)plain_wins(kind->rules, board, 1, true) << 1;
    require(result_of(game, true).outcome == normal, "the winner of %s", game);
    require(value_of("%s", game) == value_of("plain(\"%s\")", board), "the value of %s",
            game);
    require(is_true("%s.MisereOutcomeClass == %c", game, "PLRN"[misere]), "misere %s",
            game);
    require(is_true("(-%s).MisereOutcomeClass == %c", game, "PRLN"[misere]), "misere -%s",
            game);
    require(value_of("impartial(%s)", game) == value_of("either(\"%s\")", board),
            "impartial %s", game);
    require(is_true("%s.LeftOptions == plain(\"%s\").LeftOptions", game, board),
            "the options of %s", game);
}

static void rulesets_match_their_plain_rules(void **state)
{
    static const family families[] = {
        {"amazons(", amazons, "???|???|???", "...##xo", 10},
        {"amazons(", amazons, "?????|?????", "...###xo", 6},
        {"nogo(", nogo, "???|???|???", "...xo", 6},
        {"nogo(", nogo, "??????????", "...xo", 8},
        {"cram(", cram, "????|????|????", "...#", 10},
        {"domineering(", domineering, "????|????|????", "....#", 10},
        {"domineering(", domineering, "?|?|?|?|?|?|?|?|?|?", "......#", 5},
        {"clobber(", clobber, "???|???|???", "xxoo.", 10},
        {"col(", col, "???|???|???", "..LR#", 10},
        {"snort(", snort, "???|???|???", "..LR#", 10},
        {"toads(", toads, "????????", "TF.", 50},
        {"elephants(", elephants, "????????", "TF.", 25},
        {"gen_toads(1, 2, 3, true, ", long_toads, "???????", "TF.", 25},
        {"toppling(", toppling, "???????", "lre", 10},
        {"hackenbush(", hackenbush_tree, "?(???;??;?\?)", "BRG", 10},
        {"rewrite('T. -> .T, TF. -> .FT', '.F -> F., .TF -> FT.', ", toads, "????????",
         "TF.", 50},
        {"rewrite('.|. -> #|#', '.. -> ##', ", domineering, "????|????|????", "....#",
         10},
        {"rewrite('xo -> .x turned', 'ox -> .o turned', ", clobber, "???|???|???",
         "xxoo.", 10},
    };
    for (size_t i = 0; i < TALUS_COUNT(families); i++) {
        family kind = families[i];
        close_calculator(state);
        assert_int_equal(open_calculator(state), 0);
        const talus_cgt_ruleset plain[] = {
            {.name = "plain", .rules = &kind.rules, .moves = list_plain_moves},
            {.name = "either", .rules = &kind.rules, .moves = list_both_sides}};
        assert_ok(talus_cgt_add_ruleset(calculator, &plain[0], &context), &context);
        assert_ok(talus_cgt_add_ruleset(calculator, &plain[1], &context), &context);
        talus_rng rng;
        talus_rng_init(&rng, 19, i);
        for (int trial = 0; trial < kind.trials;) {
            char board[LONGEST];
            snprintf(board, sizeof board, "%s", kind.shape);
            for (char *at = board; (at = strchr(at, '?'));) {
                *at = kind.letters[talus_rng_below(&rng, strlen(kind.letters))];
            }
            if (kind.rules != nogo || all_breathe(board)) {
                check_board(&kind, board);
                trial++;
            }
        }
    }
}

/* A board is two games, before and after a +. */
static void toads_and_clobber(move_list *moves, const char *board, int side)
{
    toads(moves, board, side);
    clobber(moves, board, side);
}

static void misere_sums_match_the_plain_rules(void **state)
{
    (void)state;
    talus_rng rng;
    talus_rng_init(&rng, 20, 0);
    for (int trial = 0; trial < 150; trial++) {
        char board[] = "??????+?????";
        for (size_t i = 0; board[i]; i++) {
            board[i] =
                (char)(i == 6 ? '+' : (i < 6 ? "TF." : "xo#")[talus_rng_below(&rng, 3)]);
        }
        const unsigned expected =
            (unsigned)plain_wins(toads_and_clobber, board, 0, true) |
            (unsigned)plain_wins(toads_and_clobber, board, 1, true) << 1;
        for (char *at = board; (at = strchr(at, '#'));) {
            *at = '.';
        }
        require(is_true("(toads(%.6s) + clobber(%s)).MisereOutcomeClass == %c", board,
                        board + 7, "PLRN"[expected]),
                "%s", board);
    }
}

static void the_misere_census_of_toads_matches_the_plain_rules(void **state)
{
    (void)state;
    uint64_t counts[8][4];
    assert_ok(talus_cgt_misere_toads_census(counts, 7, &context), &context);
    for (unsigned length = 0, boards = 1; length <= 7; length++, boards *= 3) {
        for (unsigned number = 0; number < boards; number++) {
            char board[8] = {0};
            for (unsigned i = 0, rest = number; i < length; i++, rest /= 3) {
                board[i] = "TF."[rest % 3];
            }
            counts[length][plain_wins(toads, board, 0, true) +
                           2 * plain_wins(toads, board, 1, true)]--;
        }
        assert_memory_equal(counts[length], ((uint64_t[4]){0}), sizeof counts[length]);
    }
}

/* G + *g is lost by the first player exactly when g is its misere Nim value. */
static void a_genus_names_the_heaps_that_lose(void **state)
{
    (void)state;
    static const char *const games[] = {"kayles(%d)",       "hexadecimal(0.3F, %d)",
                                        "grundys_game(%d)", "octal(0.137, %d)",
                                        "wythoff(2, %d)",   "cram(1x%d)"};
    for (size_t i = 0; i < 13 * TALUS_COUNT(games); i++) {
        char game[64];
        const char *format = games[i / 13];
        const char *mark = strstr(format, "%d");
        snprintf(game, sizeof game, "%.*s%d)", (int)(mark - format), format,
                 (int)(i % 13));
        for (int twos = 0; twos < 3; twos++) {
            require(is_true("G := %s + nim(%s); n := G.MisereNimValue; "
                            "(G + nim(n)).MisereOutcomeClass == P",
                            game, &"2,2,0"[4 - 2 * twos]),
                    "%s with %d twos", game, twos);
        }
    }
}

static talus_cgt_bounds count_rest(talus_cgt_position part, void *rules)
{
    (void)rules;
    talus_cgt_bounds bounds = {0};
    for (const char *at = part.bytes; *at; at++) {
        bounds.possible[0] += *at != 'r';
        bounds.possible[1] += *at != 'l';
    }
    return bounds;
}

static void a_callers_ruleset_says_what_it_supports(void **state)
{
    (void)state;
    static plain_rules rules = toppling;
    const talus_cgt_ruleset own = {
        .name = "toppling", .rules = &rules, .moves = list_plain_moves};
    assert_ok(talus_cgt_add_ruleset(calculator, &own, &context), &context);
    talus_cgt_game game = 0;
    assert_int_equal(
        talus_cgt_parse(&game, calculator, "impartial(toppling(lr))", &context),
        TALUS_ERR_INPUT);
    assert_contains(context.message, "lists every move");
    const talus_cgt_traits traits = {.size = sizeof traits,
                                     .lists_every_move = true,
                                     .letters = "lre",
                                     .bounds = count_rest};
    assert_ok(talus_cgt_describe_ruleset(calculator, "toppling", &traits, &context),
              &context);
    assert_true(
        is_true("census(boards(toppling, 6)) == census(boards(TopplingDominoes, 6))"));
    assert_true(is_true("impartial(toppling(lrl)) == *3"));
    assert_int_equal(talus_cgt_describe_ruleset(calculator, "nim", &traits, &context),
                     TALUS_ERR_INPUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rulesets_match_their_plain_rules),
        cmocka_unit_test(misere_sums_match_the_plain_rules),
        cmocka_unit_test(the_misere_census_of_toads_matches_the_plain_rules),
        cmocka_unit_test(a_genus_names_the_heaps_that_lose),
        cmocka_unit_test(a_callers_ruleset_says_what_it_supports),
    };
    return cmocka_run_group_tests(tests, open_calculator, close_calculator);
}
