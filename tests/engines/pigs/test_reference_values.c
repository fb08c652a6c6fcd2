/* Every row of pigs/values.tsv, which comes from a separate plain fixed-point solver. */
#include <talus/pigs.h>

#include "support/files.h"
#include "support/testing.h"

/* The file rounds to twelve places, and its own error is near 1e-13. */
static const double tolerance = 2e-12;

static talus_pigs_game read_game(const char *name, unsigned goal)
{
    char *text = talus_test_read(talus_test_reference("pigs/games.tsv"), NULL);
    const char *cells[4] = {"", "", "", ""};
    for (char *cursor = text; strcmp(cells[0], name) != 0;) {
        require(talus_test_next_row(&cursor, cells, 4) > 0, "no game %s", name);
    }
    talus_pigs_game game = {
        .goal = goal,
        .bust = strtod(cells[1], NULL),
        .lose_everything = strtod(cells[2], NULL),
    };
    double sum = game.bust + game.lose_everything;
    for (const char *at = cells[3]; *at; game.score_count++) {
        char *end = NULL;
        game.scores[game.score_count].points = (unsigned)strtoul(at, &end, 10);
        game.scores[game.score_count].chance = strtod(end + 1, &end);
        sum += game.scores[game.score_count].chance;
        at = end;
    }
    game.bust /= sum;
    game.lose_everything /= sum;
    for (size_t k = 0; k < game.score_count; k++) {
        game.scores[k].chance /= sum;
    }
    free(text);
    return game;
}

/* The number after the first `mark` in `text`. */
static double number_after(const char *text, const char *mark)
{
    const char *found = strstr(text, mark);
    return found ? strtod(found + strlen(mark), NULL) : NAN;
}

static double check_position(const talus_pigs_solution *solution, const char *quantity,
                             const char *note)
{
    const talus_pigs_position position = {
        .me = (unsigned)number_after(quantity, "("),
        .them = (unsigned)number_after(quantity, ","),
        .turn = (unsigned)number_after(strrchr(quantity, ','), ","),
    };
    talus_ctx ctx = {0};
    talus_pigs_advice advice;
    assert_ok(talus_pigs_advise(&advice, solution, position, &ctx), &ctx);
    require(advice.roll == (note[0] == 'r'), "%s: the action is not %s", quantity, note);
    if (position.turn > 0) {
        assert_near(advice.win_if_roll, number_after(note, "roll="), tolerance);
        assert_near(advice.win_if_hold, number_after(note, "hold="), tolerance);
    }
    return advice.roll ? advice.win_if_roll : advice.win_if_hold;
}

static double play_match(const talus_pigs_game *game, const char *quantity)
{
    const char *threshold = strstr(quantity, "hold");
    assert_non_null(threshold);
    const char *text = quantity[0] == 'o'   ? "optimal"
                       : quantity[0] == 'b' ? "best-response"
                                            : threshold;
    talus_ctx ctx = {0};
    talus_pigs_strategy *a = NULL;
    talus_pigs_strategy *b = NULL;
    talus_pigs_comparison match;
    assert_ok(talus_pigs_strategy_new(&a, game, text, threshold, &ctx), &ctx);
    assert_ok(talus_pigs_strategy_new(&b, game, threshold, NULL, &ctx), &ctx);
    assert_ok(talus_pigs_compare(&match, a, b, &ctx), &ctx);
    talus_pigs_strategy_free(a);
    talus_pigs_strategy_free(b);
    return strstr(quantity, "second") ? match.wins_going_second : match.wins_going_first;
}

static double compute(const talus_pigs_solution *solution, const char *quantity,
                      const char *note)
{
    const talus_pigs_game *game = talus_pigs_solution_game(solution);
    const unsigned hold_at = (unsigned)fmax(0, number_after(quantity, "hold"));
    talus_ctx ctx = {0};
    if (strcmp(quantity, "first_player_wins") == 0) {
        return talus_pigs_solution_win(solution, 0, 0);
    }
    if (strcmp(quantity, "mean_points_per_roll") == 0) {
        return talus_pigs_roll_mean(game);
    }
    if (strcmp(quantity, "break_even_turn_total") == 0) {
        return talus_pigs_break_even(game);
    }
    if (strcmp(quantity, "best_points_threshold") == 0) {
        return talus_pigs_best_threshold(game);
    }
    if (strstr(quantity, "points_per_turn_hold")) {
        double mean = 0;
        assert_ok(talus_pigs_turn_mean(&mean, game, hold_at, &ctx), &ctx);
        return mean;
    }
    if (strstr(quantity, "solitaire_turns")) {
        talus_pigs_solitaire solitaire;
        assert_ok(talus_pigs_solitaire_solve(&solitaire, game, hold_at, &ctx), &ctx);
        return solitaire.turns[0];
    }
    return strstr(quantity, "win(") ? check_position(solution, quantity, note)
                                    : play_match(game, quantity);
}

static void every_row_matches(void **state)
{
    (void)state;
    char *text = talus_test_read(talus_test_reference("pigs/values.tsv"), NULL);
    char *cursor = text;
    const char *cells[5];
    talus_test_next_row(&cursor, cells, 5);
    talus_pigs_solution *solution = NULL;
    const char *solved[2] = {"", ""};
    size_t rows = 0;
    for (; talus_test_next_row(&cursor, cells, 5) > 0; rows++) {
        if (strcmp(cells[0], solved[0]) != 0 || strcmp(cells[1], solved[1]) != 0) {
            talus_ctx ctx = {0};
            const talus_pigs_game game =
                read_game(cells[0], (unsigned)strtoul(cells[1], NULL, 10));
            talus_pigs_solution_free(solution);
            assert_ok(talus_pigs_solve(&solution, &game, &ctx), &ctx);
            memcpy(solved, cells, sizeof solved);
        }
        const double expected = strtod(cells[3], NULL);
        const double got = compute(solution, cells[2], cells[4]);
        require(fabs(got - expected) <= tolerance * fmax(1, expected),
                "%s to %s: %s is %.13f, not %s", cells[0], cells[1], cells[2], got,
                cells[3]);
    }
    assert_true(rows > 300);
    talus_pigs_solution_free(solution);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_row_matches)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
