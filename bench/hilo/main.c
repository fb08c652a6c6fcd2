/* Whole games of Higher or Lower, each at its full size and at a tenth of it. */
#include <math.h>
#include <stdio.h>
#include <talus/hilo.h>

#include "support/measure.h"

typedef struct {
    talus_hilo_setup setup;
    double win; /* of the first seat */
    double residual;
} trial;

static void solve(void *state)
{
    trial *run = state;
    talus_ctx ctx = {.threads = 1};
    talus_hilo_game *game = NULL;
    talus_hilo_chance wins[TALUS_HILO_MAX_SEATS];
    talus_bench_check(talus_hilo_game_new(&game, &run->setup, &ctx), &ctx);
    talus_bench_check(talus_hilo_chances(wins, game, run->setup.players,
                                         (talus_hilo_sampling){0}, &ctx),
                      &ctx);
    run->win = wins[0].value;
    run->residual = talus_hilo_residual(game);
    talus_hilo_game_free(game);
}

static double measure(const char *name, talus_hilo_setup setup)
{
    trial run = {.setup = setup};
    const double seconds = talus_bench_best(solve, &run, 5).cpu;
    char label[80];
    snprintf(label, sizeof label, "%s, %u players", name, setup.players);
    talus_bench_line(label, "%.2f ms of CPU; first seat %.9f, residual %.0e",
                     1000 * seconds, run.win, run.residual);
    return seconds;
}

static void measure_growth(const char *name, talus_hilo_setup setup)
{
    const double whole = measure(name, setup);
    setup.players /= 10;
    const double growth = whole / measure(name, setup);
    talus_bench_line("growth for ten times the players", "%.0f times, or players^%.2f",
                     growth, log10(growth));
}

int main(void)
{
    talus_bench_heading("Higher or Lower");
    talus_hilo_setup setup = {.rules.levels = 13, .players = 1000};
    measure_growth("at once", setup);
    setup.rules.no_winner = true;
    measure_growth("at once, all may lose", setup);
    setup = (talus_hilo_setup){
        .rules.levels = 13, .play = TALUS_HILO_IN_TURN, .players = 100};
    measure_growth("in turn", setup);
    setup =
        (talus_hilo_setup){.rules.levels = 13, .play = TALUS_HILO_REPLY, .players = 1000};
    setup.crowd.shares[TALUS_HILO_MATCHING] = 1;
    measure_growth("best reply", setup);
    setup.rules.copies = 1;
    setup.players = 15;
    measure("best reply, one suit", setup);
    return 0;
}
