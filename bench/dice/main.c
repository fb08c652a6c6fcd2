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

enum {
    MOST_PAIRS = 9
};

typedef struct {
    const char *rules;
    const char *program;
    const char *arguments;
    const char *trial; /* a short run, to pick the compiler by */
    unsigned repeats;  /* of the baseline */
    unsigned pairs;    /* of runs on one core and on two */
} race;

static const race races[] = {
    {"yahtzee", "yahtzee", "joker=forced", "rolls=2", 3, MOST_PAIRS},
    {"yatzy", "yahtzee", "rules=yatzy", "rolls=2", 3, MOST_PAIRS},
    {"farkle", "farkle", "", "goal=3000", 1, MOST_PAIRS},
    {"zombie-dice", "zombie", "", "goal=2", 1, MOST_PAIRS},
    {"farkle-facebook", "farkle", "rules=facebook floor=-2500 tol=1e-9", "goal=3000", 1,
     1},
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

static int compare_ratios(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

/* GCC 12 leaves the lanes of the Farkle program scalar, which would flatter talus. */
static const char *build_baseline(const race *game)
{
    static const char *const compilers[] = {"cc", "clang"};
    const char *fastest = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < TALUS_COUNT(compilers); i++) {
        const char *name = compilers[i];
        if (!talus_bench_has_program(name)) {
            continue;
        }
        (void)talus_bench_shell(
            1,
            "%s -O3 -march=native \"$TALUS_REFERENCE/dice/baselines/%s.c\" -o by-%s -lm",
            name, game->program, name);
        const double time =
            talus_bench_shell(2, "./by-%s %s >/dev/null 2>&1", name, game->trial).cpu;
        fastest = time < least ? name : fastest;
        least = fmin(time, least);
    }
    return fastest;
}

static void run_race(const race *game, bool has_reference)
{
    talus_bench_heading(game->rules);
    job work = {.game = {.rules = game->rules}};
    /* A shared machine's speed drifts, so each ratio is of two runs side by side. */
    double ratios[MOST_PAIRS];
    double least = INFINITY;
    for (unsigned pair = 0; pair < game->pairs; pair++) {
        work.threads = 1;
        const talus_bench_time one = talus_bench_best(solve, &work, 1);
        work.threads = 2;
        ratios[pair] = one.wall / talus_bench_best(solve, &work, 1).wall;
        least = fmin(least, one.cpu);
    }
    qsort(ratios, game->pairs, sizeof *ratios, compare_ratios);
    talus_bench_line("value", "%.9f", work.value);
    talus_bench_line("one core", "%.3f s", least);
    talus_bench_at_least("two cores against one, the median", ratios[game->pairs / 2],
                         1.7);
    talus_bench_line("the lowest and the highest", "%.2f and %.2f", ratios[0],
                     ratios[game->pairs - 1]);
    talus_bench_line("most memory so far", "%s",
                     talus_bytes_format(talus_bench_peak_bytes()).text);
    const char *compiler = has_reference ? build_baseline(game) : NULL;
    if (compiler) {
        const talus_bench_time baseline = talus_bench_shell(
            game->repeats, "./by-%s %s >/dev/null 2>&1", compiler, game->arguments);
        talus_bench_line("baseline", "%.3f s, built with %s", baseline.cpu, compiler);
        talus_bench_at_least("against the baseline", baseline.cpu / least, 3);
    }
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
            run_race(&races[i], reference != NULL);
        }
    }
    return (only && strcmp(only, "values") != 0) || check_values() ? EXIT_SUCCESS
                                                                   : EXIT_FAILURE;
}
