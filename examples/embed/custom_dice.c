/*
 * Solves Pig played with an eight-sided die.
 *
 *     cc custom_dice.c $(pkg-config --cflags --libs talus)
 */
#include <stdio.h>
#include <talus/pigs.h>

int main(void)
{
    /* A 1 loses the turn's points, and any other face scores itself. */
    talus_pigs_game game = {.goal = 100, .bust = 1.0 / 8};
    for (unsigned face = 2; face <= 8; face++) {
        game.scores[game.score_count++] = (talus_pigs_score){face, 1.0 / 8};
    }

    talus_ctx ctx = {0};
    talus_pigs_solution *solution = NULL;
    if (talus_pigs_solve(&solution, &game, &ctx) != TALUS_OK) {
        fprintf(stderr, "%s\n", ctx.message);
        return 1;
    }
    printf("For the most points a turn, hold at %u.\n", talus_pigs_best_threshold(&game));
    printf("To win from 30 points behind, hold at %u.\n",
           talus_pigs_solution_hold_at(solution, 0, 30));
    printf("The first player wins %.6f of games.\n",
           talus_pigs_solution_win(solution, 0, 0));
    talus_pigs_solution_free(solution);
    return 0;
}
