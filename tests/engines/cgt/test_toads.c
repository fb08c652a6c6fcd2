/* Single boards, against the census in Matthew Russell's homework and against play. */
#include <talus/toads/board.h>

#include "calculator.h"

static talus_toads_board board_number(unsigned number, size_t length)
{
    talus_toads_board board = {0};
    for (size_t i = 0; i < length; i++, number /= 3) {
        board.squares[i] = "TF."[number % 3];
    }
    return board;
}

static void every_spelling_gives_the_same_board(void **state)
{
    (void)state;
    static const char *const spellings[] = {
        "TTBFF",     "tt.ff",         "TT_FF",      "[T,T,B,F,F]", "[T, T, B, F, F]",
        "T^2 B F^2", "T^{2}B^1(F)^2", " TT.FF\r\n", "T T . F F"};
    for (size_t i = 0; i < TALUS_COUNT(spellings); i++) {
        talus_toads_board board;
        assert_ok(talus_toads_board_parse(&board, spellings[i], &context), &context);
        assert_string_equal(board.squares, "TT.FF");
    }
    static const char *const bad[] = {"TT FF", "T^", "^2",     "(TF",
                                      "TF)",   "T3", "T^1001", "T^-1"};
    for (size_t i = 0; i < TALUS_COUNT(bad); i++) {
        talus_toads_board board;
        require(talus_toads_board_parse(&board, bad[i], &context) != TALUS_OK, "took %s",
                bad[i]);
    }
}

static void boards_of_length_8_have_the_published_outcomes(void **state)
{
    (void)state;
    for (int with_value = 0; with_value <= 1; with_value++) {
        unsigned counts[4] = {0};
        for (unsigned number = 0; number < 6561; number++) {
            const talus_toads_board board = board_number(number, 8);
            talus_toads_solution solution;
            assert_ok(
                talus_toads_solve(&solution, calculator, &board, with_value, &context),
                &context);
            counts[solution.outcome]++;
        }
        assert_memory_equal(counts, ((unsigned[]){1122, 2468, 2468, 503}), sizeof counts);
    }
}

static void a_board_is_the_sum_of_its_parts(void **state)
{
    (void)state;
    for (unsigned number = 0; number < 177147; number += 61) {
        const talus_toads_board board = board_number(number, 11);
        talus_cgt_game sum = 0;
        for (talus_toads_part part = {0}; talus_toads_board_next_part(&part, &board);) {
            sum = combined(sum, TALUS_CGT_PLUS,
                           value_of("toads(%.*s)", part.end - part.start,
                                    board.squares + part.start));
        }
        assert_int_equal(sum, value_of("toads(%s)", board.squares));
    }
}

/* Whether the engine, as `engine`, beats every sequence of replies. */
static bool beats_all_play(const talus_toads_board *board, talus_cgt_side mover,
                           talus_cgt_side engine)
{
    talus_toads_move moves[TALUS_TOADS_MAX_MOVES];
    size_t count = talus_toads_moves(moves, board, mover);
    if (count == 0) {
        return mover != engine;
    }
    if (mover == engine) {
        assert_ok(talus_toads_choose(&moves[0], calculator, board, mover, &context),
                  &context);
        count = 1;
    }
    for (size_t i = 0; i < count; i++) {
        const talus_toads_board after = talus_toads_after(board, moves[i]);
        if (!beats_all_play(&after, (talus_cgt_side)!mover, engine)) {
            return false;
        }
    }
    return true;
}

static void perfect_play_wins_whatever_can_be_won(void **state)
{
    (void)state;
    for (unsigned number = 0; number < 19683; number += 13) {
        const talus_toads_board board = board_number(number, 9);
        const talus_cgt_side first = (talus_cgt_side)(number % 2);
        bool first_wins = false;
        assert_ok(talus_toads_wins(&first_wins, calculator, &board, first, &context),
                  &context);
        require(
            beats_all_play(&board, first, first_wins ? first : (talus_cgt_side)!first),
            "lost %s", board.squares);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_board),
        cmocka_unit_test(boards_of_length_8_have_the_published_outcomes),
        cmocka_unit_test(a_board_is_the_sum_of_its_parts),
        cmocka_unit_test(perfect_play_wins_whatever_can_be_won),
    };
    return cmocka_run_group_tests(tests, open_calculator, close_calculator);
}
