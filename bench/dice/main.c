/*
 * The one solver against programs written for one game each. Those are built from
 * $TALUS_REFERENCE/dice/baselines with -O3 -march=native; without it, only times are
 * shown. TALUS_BENCH_ONLY=farkle runs one game, and TALUS_BENCH_ONLY=values just checks
 * the values.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "engines/dice/known_values.h"
#include "support/measure.h"

typedef struct {
    const char *rules;
    const char *program;
    const char *arguments;
    unsigned repeats;
} race;

static const race races[] = {
    {"yahtzee", "yahtzee", "joker=forced", 3},
    {"yatzy", "yahtzee", "rules=yatzy", 3},
    {"farkle", "farkle", "", 1},
    {"zombie-dice", "zombie", "", 1},
    {"farkle-facebook", "farkle", "rules=facebook floor=-2500 tol=1e-9", 1},
};

typedef struct {
    talus_known_value game;
    unsigned threads;
    double value;
} job;

static void solve(void *state)
{
    job *work = state;
    talus_ctx ctx = {.threads = work->threads};
    talus_bench_check(talus_known_solve(&work->value, &work->game, &ctx), &ctx);
}

static void run_race(const race *game, const char *reference)
{
    talus_bench_heading(game->rules);
    const unsigned repeats = strcmp(game->rules, "farkle-facebook") == 0 ? 1 : 5;
    job work = {.game = {.rules = game->rules}, .threads = 1};
    const talus_bench_time one = talus_bench_best(solve, &work, repeats);
    work.threads = 2;
    const talus_bench_time two = talus_bench_best(solve, &work, repeats);
    talus_bench_line("value", "%.9f", work.value);
    talus_bench_line("one core", "%.3f s", one.cpu);
    talus_bench_at_least("two cores against one", one.wall / two.wall, 1.7);
    talus_bench_line("most memory so far", "%s",
                     talus_bytes_format(talus_bench_peak_bytes()).text);
    if (!reference) {
        return;
    }
    (void)talus_bench_shell(
        1,
        "cc -O3 -march=native \"$TALUS_REFERENCE/dice/baselines/%s.c\" -o baseline -lm",
        game->program);
    const talus_bench_time baseline = talus_bench_shell(
        game->repeats, "./baseline %s >/dev/null 2>&1", game->arguments);
    talus_bench_line("baseline", "%.3f s", baseline.cpu);
    talus_bench_at_least("against the baseline", baseline.cpu / one.cpu, 3);
}

static bool check_values(void)
{
    talus_bench_heading("Known values");
    double worst = 0;
    for (size_t i = 0; i < TALUS_COUNT(talus_known_values); i++) {
        job work = {.game = talus_known_values[i]};
        solve(&work);
        const double error = fabs(work.value - work.game.value);
        if (!(error <= 1e-7)) {
            talus_bench_line("wrong", "%.9f, and not %.9f", work.value, work.game.value);
        }
        worst = error <= worst ? worst : error;
    }
    talus_bench_line("checked", "%zu", TALUS_COUNT(talus_known_values));
    talus_bench_line("largest error", "%.1e", worst);
    return worst <= 1e-7;
}

int main(void)
{
    const char *only = getenv("TALUS_BENCH_ONLY");
    const char *reference = getenv("TALUS_REFERENCE");
    talus_bench_enter_scratch();
    for (size_t i = 0; i < TALUS_COUNT(races); i++) {
        if (!only || strcmp(only, races[i].rules) == 0) {
            run_race(&races[i],
                     reference && talus_bench_has_program("cc") ? reference : NULL);
        }
    }
    return (only && strcmp(only, "values") != 0) || check_values() ? EXIT_SUCCESS
                                                                   : EXIT_FAILURE;
}
