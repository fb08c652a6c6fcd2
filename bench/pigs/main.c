/* The solver against the textbook, its growth with the goal, and its use of two cores. */
#include <math.h>
#include <talus/pigs.h>

#include "base/text.h"
#include "support/measure.h"
#include "textbook.h"

enum {
    DRAWS = 1000,
    GAMES = 2000000
};

typedef struct {
    talus_pigs_game game;
    talus_ctx ctx;
    double answer;
    uint64_t updates;
} solve_job;

static talus_pigs_game pig_to(unsigned goal)
{
    talus_pigs_game game = {.goal = goal, .bust = 1.0 / 6};
    for (unsigned points = 2; points <= 6; points++) {
        game.scores[game.score_count++] = (talus_pigs_score){points, 1.0 / 6};
    }
    return game;
}

static void solve(void *state)
{
    solve_job *job = state;
    talus_pigs_solution *solution = NULL;
    talus_bench_check(talus_pigs_solve(&solution, &job->game, &job->ctx), &job->ctx);
    job->answer = talus_pigs_solution_win(solution, 0, 0);
    talus_pigs_solution_free(solution);
}

static void solve_by_the_book(void *state)
{
    solve_job *job = state;
    job->answer = talus_bench_textbook(&job->game, &job->updates);
}

/* Returns how many times as fast as the textbook the solver is. */
static double race(const char *title, talus_pigs_game game)
{
    solve_job book = {.game = game};
    solve_job fast = {.game = game};
    solve_job portable = {.game = game, .ctx.portable = true};
    const double book_time = talus_bench_best(solve_by_the_book, &book, 5).cpu;
    const double fast_time = talus_bench_best(solve, &fast, 200).cpu;
    const double portable_time = talus_bench_best(solve, &portable, 200).cpu;
    talus_bench_heading(title);
    talus_bench_line("textbook value iteration", "%.2f ms, %s updates, answer %.12f",
                     1e3 * book_time, talus_count_format(book.updates).text, book.answer);
    talus_bench_line("talus", "%.3f ms, answer %.12f", 1e3 * fast_time, fast.answer);
    talus_bench_line("talus, portable path", "%.3f ms, %s answer", 1e3 * portable_time,
                     portable.answer == fast.answer ? "the same" : "ANOTHER");
    return book_time / fast_time;
}

/* This must come before anything larger, since it reads the process's peak memory. */
static void measure_growth(void)
{
    solve_job small = {.game = pig_to(100)};
    solve_job large = {.game = pig_to(1000)};
    const double small_time = talus_bench_best(solve, &small, 200).cpu;
    const double large_time = talus_bench_best(solve, &large, 10).cpu;
    talus_bench_heading("Pig to 1,000");
    talus_bench_line("talus", "%.1f ms, answer %.12f", 1e3 * large_time, large.answer);
    talus_bench_at_most("time over that of goal 100", large_time / small_time, 200);
    talus_bench_at_most("peak memory of the process, MB", talus_bench_peak_bytes() / 1e6,
                        100);
}

typedef struct {
    const talus_pigs_estimate *estimate;
    talus_pigs_solution *advice;
    talus_ctx ctx;
    uint64_t flips;
} posterior_job;

static void solve_draws(void *state)
{
    posterior_job *job = state;
    talus_pigs_uncertainty found;
    const talus_pigs_draws draws = {job->estimate, DRAWS, 1};
    talus_bench_check(talus_pigs_uncertainty_init(&found, job->advice, draws, &job->ctx),
                      &job->ctx);
    job->flips = found.flips;
    talus_pigs_uncertainty_clear(&found);
}

static void measure_posterior(const talus_pigs_estimate *estimate)
{
    posterior_job job = {.estimate = estimate, .ctx.threads = 2};
    talus_bench_check(talus_pigs_solve(&job.advice, &estimate->game, &job.ctx), &job.ctx);
    solve_job one = {.game = estimate->game, .ctx.threads = 1};
    const double single = talus_bench_best(solve, &one, 200).wall;
    const talus_bench_time all = talus_bench_best(solve_draws, &job, 5);
    talus_bench_heading("1,000 posterior solves on two cores");
    talus_bench_line("solved and counted",
                     "%.0f ms (%.0f ms of CPU), %s positions in doubt", 1e3 * all.wall,
                     1e3 * all.cpu, talus_count_format(job.flips).text);
    talus_bench_at_most("time over one single-threaded solve", all.wall / single, 700);
    talus_pigs_solution_free(job.advice);
}

typedef struct {
    talus_pigs_strategy *sides[2];
    talus_ctx ctx;
    talus_pigs_simulation result;
} simulation_job;

static void simulate(void *state)
{
    simulation_job *job = state;
    talus_bench_check(talus_pigs_simulate(&job->result, job->sides[0], job->sides[1],
                                          GAMES, 1, &job->ctx),
                      &job->ctx);
}

static void measure_simulation(const talus_pigs_game *game)
{
    static const char *const texts[] = {"optimal", "hold:20"};
    simulation_job job = {0};
    for (size_t side = 0; side < 2; side++) {
        talus_bench_check(
            talus_pigs_strategy_new(&job.sides[side], game, texts[side], NULL, &job.ctx),
            &job.ctx);
    }
    talus_bench_heading("2,000,000 simulated games");
    double seconds[2];
    for (unsigned i = 0; i < 2; i++) {
        job.ctx.threads = i + 1;
        const talus_bench_time time = talus_bench_best(simulate, &job, 3);
        seconds[i] = time.wall;
        talus_bench_line(i == 0 ? "one core" : "two cores",
                         "%.2f s (%.2f s of CPU), %s wins", time.wall, time.cpu,
                         talus_count_format(job.result.overall.wins).text);
    }
    talus_bench_at_least("speed-up on two cores", seconds[0] / seconds[1], 1.7);
    talus_pigs_strategy_free(job.sides[0]);
    talus_pigs_strategy_free(job.sides[1]);
}

typedef struct {
    talus_pigs_game game;
    unsigned players;
    talus_pigs_party_summary summary;
} party_job;

static void solve_party(void *state)
{
    party_job *job = state;
    talus_ctx ctx = {0};
    talus_pigs_party *party = NULL;
    talus_bench_check(talus_pigs_party_solve(&party, &job->game, job->players, &ctx),
                      &ctx);
    job->summary = talus_pigs_party_summarise(party);
    talus_pigs_party_free(party);
}

static void measure_party(const char *title, const talus_pigs_game *game,
                          unsigned players, unsigned goal)
{
    party_job job = {.game = *game, .players = players};
    job.game.goal = goal;
    const double seconds = talus_bench_best(solve_party, &job, 1).cpu;
    talus_bench_heading(title);
    talus_bench_line("solved and checked", "%.1f s of CPU, first player wins %.9f",
                     seconds, job.summary.wins[0]);
    talus_bench_line("most to gain by deviating, anywhere", "%.1e (target 1e-6)",
                     job.summary.gain_anywhere);
    talus_bench_at_most("peak memory of the process, MB", talus_bench_peak_bytes() / 1e6,
                        8000);
}

int main(void)
{
    talus_bench_at_least("times as fast as the textbook",
                         race("Pig to 100, on one core", pig_to(100)), 50);
    measure_growth();

    talus_ctx ctx = {0};
    talus_pigs_rules *rules = NULL;
    talus_pigs_tally *tally = NULL;
    talus_pigs_estimate kern;
    talus_bench_check(talus_pigs_rules_builtin(&rules, "worksheet", &ctx), &ctx);
    talus_bench_check(talus_pigs_tally_new(&tally, rules, &ctx), &ctx);
    talus_bench_check(talus_pigs_tally_read_builtin(tally, &ctx), &ctx);
    talus_bench_check(talus_pigs_estimate_init(&kern, rules, &tally->counts,
                                               TALUS_PIGS_MODEL_BEST, 1, &ctx),
                      &ctx);
    talus_bench_line("times as fast as the textbook", "%.0f",
                     race("Pass the Pigs to 100, from Kern's rolls", kern.game));
    measure_posterior(&kern);
    measure_simulation(&kern.game);
    measure_party("Three players to 100", &kern.game, 3, 100);
    measure_party("Four players to 50", &kern.game, 4, 50);
    talus_pigs_tally_free(tally);
    talus_pigs_rules_free(rules);
    return 0;
}
