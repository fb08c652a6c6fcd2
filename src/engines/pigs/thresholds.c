/* Optimal play against fixed thresholds, several of them in each pass over the scores. */
#include <talus/pigs/match.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/cpu.h"
#include "base/jobs.h"
#include "engines/pigs/board.h"
#include "engines/pigs/solution.h"

enum {
    RIVALS = 4, /* in one pass */
    CHUNK = 4   /* scores whose sums are kept apart, so that they overlap in time */
};

/* One number for each rival. */
typedef double lanes TALUS_VECTOR(8 * RIVALS) __attribute__((aligned(8), may_alias));

typedef struct {
    talus_pigs_comparison *comparisons;
    const unsigned *thresholds;
    size_t count;
    const talus_pigs_game *game;
    talus_pigs_strategy *optimal;
    /* [k]: how a turn ends that holds at k. With fewer points to go, it is that at those.
     */
    double busts[TALUS_PIGS_MAX_GOAL + 1];
    double holds[TALUS_PIGS_MAX_GOAL + 1];
    lanes *boards[TALUS_MAX_THREADS]; /* each thread keeps its storage */
} threshold_matches;

/* All chances are the optimal player's. */
typedef struct {
    const threshold_matches *work;
    unsigned thresholds[RIVALS];
    unsigned first; /* the totals on which a rival may hold */
    unsigned end;
    size_t row_length;
    lanes *held;    /* [total]: a rival's chance of holding there */
    lanes *waiting; /* [my score], in the row at hand: before the rival's turn */
    lanes *settled; /* [my score]: the part of that which comes by the rival's hold */
    lanes *moving;  /* [their score][my score]: before my turn */
} pass;

static void follow_threshold(talus_pigs_course *course, const talus_pigs_game *game,
                             unsigned hold_at)
{
    uint64_t choices[TALUS_PIGS_MAX_WORDS] = {0};
    for (unsigned total = 0; total < hold_at; total++) {
        talus_pigs_choose_roll(choices, total);
    }
    talus_pigs_follow_choices(course, game, game->goal, choices, hold_at);
}

/* A rival who reaches the goal leaves me nothing, so such holds add no term. */
TALUS_ALWAYS_INLINE void settle_rivals(const pass *self, unsigned goal, unsigned them)
{
    const unsigned end = self->end < goal - them ? self->end : goal - them;
    for (unsigned me = 0; me < goal; me += CHUNK) {
        lanes a = {0};
        lanes b = {0};
        lanes c = {0};
        lanes d = {0};
        for (unsigned total = self->first; total < end; total++) {
            const lanes *after = self->moving + (them + total) * self->row_length + me;
            a += self->held[total] * after[0];
            b += self->held[total] * after[1];
            c += self->held[total] * after[2];
            d += self->held[total] * after[3];
        }
        self->settled[me] = a;
        self->settled[me + 1] = b;
        self->settled[me + 2] = c;
        self->settled[me + 3] = d;
    }
}

/* False if the game all but never ends. */
TALUS_ALWAYS_INLINE bool fill_row(const pass *self, unsigned them)
{
    const talus_pigs_strategy *optimal = self->work->optimal;
    const unsigned goal = optimal->game.goal;
    lanes busts = {0};
    lanes holds = {0};
    double least_hold = 1;
    for (unsigned lane = 0; lane < RIVALS; lane++) {
        const unsigned stop =
            self->thresholds[lane] < goal - them ? self->thresholds[lane] : goal - them;
        busts[lane] = self->work->busts[stop];
        holds[lane] = self->work->holds[stop];
        least_hold = fmin(least_hold, self->work->holds[stop]);
    }
    settle_rivals(self, goal, them);
    for (unsigned me = goal; me-- > 0;) {
        const talus_pigs_plan *plan = talus_pigs_plan_at(optimal, me, them);
        if (!(plan->holds + least_hold > 1e-290)) {
            return false;
        }
        const double *chances = optimal->chances + plan->held_at;
        const lanes *after = self->waiting + me + plan->first;
        lanes a = {0};
        lanes b = {0};
        lanes c = {0};
        lanes d = {0};
        /* From the far end, since the nearest scores were only just worked out. */
        for (size_t m = plan->count; m > 0; m -= TALUS_PIGS_LANES) {
            a += chances[m - 1] * after[m - 1];
            b += chances[m - 2] * after[m - 2];
            c += chances[m - 3] * after[m - 3];
            d += chances[m - 4] * after[m - 4];
        }
        const lanes mine = (a + b) + (c + d);
        const lanes waiting =
            (self->settled[me] + busts * mine) / (holds + busts * plan->holds);
        self->waiting[me] = waiting;
        self->moving[them * self->row_length + me] = mine + plan->busts * waiting;
    }
    return true;
}

static bool fill_row_portably(const pass *self, unsigned them)
{
    return fill_row(self, them);
}

TALUS_TARGET_AVX2 static bool fill_row_with_avx2(const pass *self, unsigned them)
{
    return fill_row(self, them);
}

static unsigned within(unsigned threshold, unsigned goal)
{
    return threshold < 1 ? 1 : threshold > goal ? goal : threshold;
}

static talus_status lay_out(pass *self, lanes **board, talus_ctx *ctx)
{
    const talus_pigs_game *game = &self->work->optimal->game;
    const size_t totals = game->goal + talus_pigs_widest(game) + CHUNK;
    self->row_length = game->goal + CHUNK;
    if (!*board) {
        const size_t count = 2 * totals + (game->goal + 1) * self->row_length;
        TALUS_TRY(talus_check_memory((double)count * sizeof(lanes), "this match", ctx));
        *board = calloc(count, sizeof(lanes));
    }
    if (!*board) {
        return talus_fail_memory(ctx, "this match");
    }
    self->held = *board;
    self->waiting = self->held + totals;
    self->settled = self->waiting + totals;
    self->moving = self->settled + self->row_length;
    memset(self->held, 0, totals * sizeof(lanes));
    for (size_t score = game->goal; score < totals; score++) {
        self->waiting[score] = (lanes){0} + 1;
    }
    return TALUS_OK;
}

static talus_status meet_rivals(size_t group, void *state, talus_ctx *ctx)
{
    threshold_matches *work = state;
    const talus_pigs_game *game = &work->optimal->game;
    const size_t start = group * RIVALS;
    pass self = {.work = work, .first = game->goal};
    TALUS_TRY(lay_out(&self, &work->boards[talus_job_thread()], ctx));
    for (unsigned lane = 0; lane < RIVALS; lane++) {
        const unsigned hold_at =
            within(work->thresholds[start + lane < work->count ? start + lane : start],
                   game->goal);
        talus_pigs_course course;
        follow_threshold(&course, game, hold_at);
        for (unsigned total = hold_at; total < course.end; total++) {
            self.held[total][lane] = course.held[total];
        }
        self.thresholds[lane] = hold_at;
        self.first = hold_at < self.first ? hold_at : self.first;
        self.end = course.end > self.end ? course.end : self.end;
    }
    for (unsigned them = game->goal; them-- > 0;) {
        if (!(talus_use_avx2(ctx) ? fill_row_with_avx2 : fill_row_portably)(&self,
                                                                            them)) {
            return talus_pigs_fail_endless(ctx);
        }
        TALUS_TRY(talus_poll(ctx));
    }
    for (unsigned lane = 0; lane < RIVALS && start + lane < work->count; lane++) {
        work->comparisons[start + lane] =
            talus_pigs_comparison_of(self.moving[0][lane], self.waiting[0][lane]);
    }
    return TALUS_OK;
}

static talus_status meet_in_lanes(threshold_matches *work, talus_ctx *ctx)
{
    const talus_pigs_game *game = &work->optimal->game;
    unsigned highest = 0;
    for (size_t i = 0; i < work->count; i++) {
        const unsigned hold_at = within(work->thresholds[i], game->goal);
        highest = hold_at > highest ? hold_at : highest;
    }
    for (unsigned hold_at = 1; hold_at <= highest; hold_at++) {
        talus_pigs_course course;
        follow_threshold(&course, game, hold_at);
        work->busts[hold_at] = course.rolls * game->bust;
        for (unsigned total = hold_at; total < course.end; total++) {
            work->holds[hold_at] += course.held[total];
        }
    }
    const talus_status status = talus_run_jobs(
        meet_rivals, work, (work->count + RIVALS - 1) / RIVALS, "Trying thresholds", ctx);
    for (size_t thread = 0; thread < TALUS_MAX_THREADS; thread++) {
        free(work->boards[thread]);
    }
    return status;
}

/* Losing everything leads back to lower scores, which one pass cannot value. */
static talus_status meet_alone(size_t index, void *state, talus_ctx *ctx)
{
    const threshold_matches *work = state;
    talus_pigs_strategy *rival = NULL;
    TALUS_TRY(
        talus_pigs_strategy_holding_at(&rival, work->game, work->thresholds[index], ctx));
    const talus_status status =
        talus_pigs_compare(&work->comparisons[index], work->optimal, rival, ctx);
    talus_pigs_strategy_free(rival);
    return status;
}

talus_status talus_pigs_compare_thresholds(talus_pigs_comparison *comparisons,
                                           const talus_pigs_solution *solution,
                                           const unsigned *thresholds, size_t count,
                                           talus_ctx *ctx)
{
    threshold_matches work = {.comparisons = comparisons,
                              .thresholds = thresholds,
                              .count = count,
                              .game = &solution->game};
    TALUS_TRY(talus_pigs_strategy_of(&work.optimal, solution, &solution->game, ctx));
    const talus_status status =
        solution->game.lose_everything > 0
            ? talus_run_jobs(meet_alone, &work, count, "Trying thresholds", ctx)
            : meet_in_lanes(&work, ctx);
    talus_pigs_strategy_free(work.optimal);
    return status;
}
