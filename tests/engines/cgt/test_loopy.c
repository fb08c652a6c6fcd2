/* Loopy games against backward analysis written plainly, and Winning Ways, chapter 11. */
#include <stdio.h>
#include <talus/random.h>

#include "base/buffer.h"
#include "calculator.h"

enum {
    MOST_NODES = 729,
    MOST_MOVES = 12
};

typedef struct {
    int count;
    int move_counts[MOST_NODES][2];
    int moves[MOST_NODES][2][MOST_MOVES];
} graph;

static void add_move(graph *game, int from, int side, int to)
{
    game->moves[from][side][game->move_counts[from][side]++] = to;
}

/* Repeats "a win has a move to a loss, and a loss only moves to wins" until it is stable.
 */
static const char *plain_class(const graph *game, int node, bool is_misere)
{
    static const char *const names[] = {"P",      "PCheck", "R",    "PHat", "D",
                                        "NCheck", "L",      "NHat", "N"};
    int fates[MOST_NODES][2] = {{0}};
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int turn = 0; turn < 2 * game->count; turn++) {
            const int count = game->move_counts[turn / 2][turn % 2];
            int best = count == 0 && is_misere ? 1 : -1;
            for (int i = 0; i < count; i++) {
                const int fate =
                    -fates[game->moves[turn / 2][turn % 2][i]][turn % 2 == 0];
                best = fate > best ? fate : best;
            }
            has_changed |= fates[turn / 2][turn % 2] != best;
            fates[turn / 2][turn % 2] = best;
        }
    }
    return names[3 * (fates[node][0] + 1) + fates[node][1] + 1];
}

static void write_node(talus_buffer *text, const graph *game, int node, unsigned open)
{
    talus_buffer_add_char(text, (char)('a' + node));
    for (int side = 0; side < 2 && !(open >> node & 1); side++) {
        talus_buffer_add_char(text, "{|"[side]);
        for (int i = 0; i < game->move_counts[node][side]; i++) {
            talus_buffer_add_text(text, i ? "," : "");
            write_node(text, game, game->moves[node][side][i], open | 1U << node);
        }
        talus_buffer_add_text(text, side ? "}" : "");
    }
}

/* Most moves go forward, so that not every game is a draw. */
static void draw_game(graph *game, talus_buffer *text, talus_rng *rng)
{
    game->count = 5;
    memset(game->move_counts, 0, sizeof game->move_counts);
    for (int from = 0; from + 1 < game->count; from++) {
        for (int way = 0; way < 2 * game->count; way++) {
            if (talus_rng_below(rng, way / 2 > from ? 2 : 7) == 0) {
                add_move(game, from, way % 2, way / 2);
            }
        }
    }
    talus_buffer_truncate(text, 0);
    write_node(text, game, 0, 0);
}

static void make_sum(graph *sum, const graph *g, const graph *h)
{
    sum->count = g->count * h->count;
    memset(sum->move_counts, 0, sizeof sum->move_counts);
    for (int turn = 0; turn < 2 * sum->count; turn++) {
        const int a = turn / 2 / h->count;
        const int b = turn / 2 % h->count;
        const int side = turn % 2;
        for (int i = 0; i < g->move_counts[a][side]; i++) {
            add_move(sum, turn / 2, side, g->moves[a][side][i] * h->count + b);
        }
        for (int i = 0; i < h->move_counts[b][side]; i++) {
            add_move(sum, turn / 2, side, a * h->count + h->moves[b][side][i]);
        }
    }
}

/* The sum is made from simplified values, so a wrong one shows in its outcome. */
static void sums_of_values_have_the_outcomes_of_sums_of_graphs(void **state)
{
    (void)state;
    static graph games[3];
    talus_buffer texts[2] = {{0}};
    talus_rng rng;
    talus_rng_init(&rng, 19, 0);
    for (int trial = 0; trial < 400; trial++) {
        draw_game(&games[0], &texts[0], &rng);
        draw_game(&games[1], &texts[1], &rng);
        make_sum(&games[2], &games[0], &games[1]);
        const char *g = texts[0].bytes;
        require(
            is_true(
                "G := %s; H := %s; G.OutcomeClass == %s and (G + H).OutcomeClass == %s",
                g, texts[1].bytes, plain_class(&games[0], 0, false),
                plain_class(&games[2], 0, false)),
            "%s + %s", g, texts[1].bytes);
        require(is_true("G + H == H + G and -(G + H) == -G - H and G + 1 >= G and "
                        "(not G >= H or G + over >= H + over)"),
                "%s and %s", g, texts[1].bytes);
        const last_result written = result_of("[G]", false);
        require(is_true("[G] == %s", written.verdict), "%s is not %s", g,
                written.verdict);
    }
    talus_buffer_clear(&texts[0]);
    talus_buffer_clear(&texts[1]);
}

/* Each board of 6 squares is a node: its squares are digits in base 3. */
static void write_board(char board[7], int node)
{
    for (int i = 0; i < 6; i++, node /= 3) {
        board[i] = "TF."[node % 3];
    }
    board[6] = '\0';
}

static void add_rewrites(graph *game, int side, const char *before, const char *after)
{
    for (int node = 0; node < MOST_NODES; node++) {
        char board[7];
        write_board(board, node);
        for (const char *at = board; (at = strstr(at, before)); at++) {
            int next = 0;
            for (int i = 5; i >= 0; i--) {
                const int offset = i - (int)(at - board);
                const bool is_rewritten = offset >= 0 && offset < (int)strlen(after);
                next = 3 * next +
                       (int)strcspn(
                           "TF.",
                           (char[]){(char)(is_rewritten ? after[offset] : board[i]), 0});
            }
            add_move(game, node, side, next);
        }
    }
}

static void check_boards(const graph *game, const char *call, int trials, talus_rng *rng)
{
    for (int trial = 0; trial < trials; trial++) {
        const int node = (int)talus_rng_below(rng, MOST_NODES);
        char board[7];
        write_board(board, node);
        const char *normal = plain_class(game, node, false);
        require(
            is_true(
                "G := %s'%s'); G.OutcomeClass == %s and G.MisereOutcomeClass == %s and "
                "G.GameValue.OutcomeClass == %s",
                call, board, normal, plain_class(game, node, true), normal),
            "%s'%s')", call, board);
    }
}

static void backsliding_toads_match_the_plain_rules(void **state)
{
    (void)state;
    static graph game = {.count = MOST_NODES};
    static const char *const rules[][2] = {{"T.", ".T"}, {".T", "T."}, {"TF.", ".FT"},
                                           {".F", "F."}, {"F.", ".F"}, {".TF", "FT."}};
    for (int i = 0; i < 6; i++) {
        add_rewrites(&game, i / 3, rules[i][0], rules[i][1]);
    }
    talus_rng rng;
    talus_rng_init(&rng, 20, 0);
    check_boards(&game, "backsliding_toads(", 60, &rng);
}

/* Whether these can loop, and their parts and symmetries, are all found by the program.
 */
static void random_rewrite_rules_match_the_plain_rules(void **state)
{
    (void)state;
    static graph game = {.count = MOST_NODES};
    talus_rng rng;
    talus_rng_init(&rng, 21, 0);
    for (int trial = 0; trial < 40; trial++) {
        memset(game.move_counts, 0, sizeof game.move_counts);
        char rules[4][2][4] = {{{0}}};
        for (int i = 0; i < 4; i++) {
            while (strcmp(rules[i][0], rules[i][1]) == 0) {
                for (int k = 0; k < 2 * (2 + i % 2); k++) {
                    rules[i][k % 2][k / 2] = "TF."[talus_rng_below(&rng, 3)];
                }
            }
            add_rewrites(&game, i / 2, rules[i][0], rules[i][1]);
        }
        char call[100];
        snprintf(call, sizeof call,
                 "rewrite('%s->%s, %s->%s, #TF. -> ##F.', '%s->%s, %s->%s', ",
                 rules[0][0], rules[0][1], rules[1][0], rules[1][1], rules[2][0],
                 rules[2][1], rules[3][0], rules[3][1]);
        check_boards(&game, call, 3, &rng);
    }
}

static void known_values_are_written_by_name(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{pass|}", "on"},
        {"on + off", "dud"},
        {"over + under", "over & under"},
        {"{0|pass} + 5 + ^", "5over"},
        {"{pass|*}", "^[on]"},
        {"{0||0|0,pass} - 1", "-1^<on>"},
        {"{0||0|off}", "Tiny(on)"},
        {"a{{|a}|}", "1 & 0"},
        {"^.PowTo(on) + *", "^[on]*"},
        {"upon.Degree", "^<on>"},
        {"compare(over, ^1000)", ">"},
        {"compare(dud, 0)", "||"},
        {"backsliding_toads(TTT..FFF)", "{on|{0|-1/2}} & {{1/2|0}|off}"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        assert_string_equal(result_of(cases[i][0], false).verdict, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_of_values_have_the_outcomes_of_sums_of_graphs),
        cmocka_unit_test(backsliding_toads_match_the_plain_rules),
        cmocka_unit_test(random_rewrite_rules_match_the_plain_rules),
        cmocka_unit_test(known_values_are_written_by_name),
    };
    return cmocka_run_group_tests(tests, open_calculator, close_calculator);
}
