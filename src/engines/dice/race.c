/*
 * A race to the goal, for one or two. Banking raises the sum of the scores, so the table
 * is filled by diagonals from the goal down. A lost turn stays on its diagonal, and ties
 * a cell to one partner: the secant method solves the two together. A penalty or a wipe
 * leads to a diagonal still to come, so whole passes are repeated until those cells
 * settle.
 */
#include <math.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/jobs.h"
#include "engines/dice/solver.h"
#include "engines/pigs/fixed_point.h"

enum {
    SECANT_ROUNDS = 30, /* after these, plain iteration, which cannot cycle */
    MOST_ROUNDS = 20000,
    MOST_PASSES = 500,
    STRETCH = 32 /* diagonals between reports of progress */
};

typedef struct {
    size_t cell;
    size_t partner; /* the entry that its lost turn leads to */
    double slope;   /* of its worth against the partner's */
    double input;   /* the partner's worth at the latest look ahead */
    double output;
    double step;
} entry;

typedef struct {
    talus_dice_workshop *shop;
    const talus_dice_solver *solver;
    double *values;
    /*
     * A band is the cells whose lower score is in one range. It leads only to itself and
     * to higher bands, so each goes down the diagonals at its own pace.
     */
    size_t bands;
    size_t band_width;
    size_t band_low; /* in a job's own copy: the least lower score of its band */
    size_t sum;      /* the diagonal at which the bands' stretch begins */
    size_t room;     /* for each band, in each of the next four */
    entry *entries;  /* by stage, then my score */
    size_t *open;
    talus_dice_standing *standings;
    double *worths;
    size_t lagged_count;
    size_t *lagged; /* the cells that a pass reads before it reaches them */
    const double *guess;
    size_t swept; /* the lowest diagonal that this pass has come to */
    unsigned passes;
    double tolerance;
} race;

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Not fmax and fmin, which are calls: the other threads wait while these run. */
static double higher(double a, double b)
{
    return a > b ? a : b;
}

static double within(double value, double low, double high)
{
    return value > high ? high : higher(value, low);
}

static bool is_in_band(const race *run, size_t me, size_t them)
{
    const size_t lower = least(me, them);
    return lower >= run->band_low && lower < run->band_low + run->band_width;
}

static size_t cell_at(const talus_dice_layout *layout, size_t stage, size_t busts,
                      size_t their_busts, size_t me, size_t them)
{
    return (((stage * layout->runs + busts) * layout->their_runs + their_busts) *
                layout->mine +
            me) *
               layout->theirs +
           them;
}

static talus_status look_at_replies(double *image, const double *tied, void *state,
                                    talus_ctx *ctx)
{
    race *run = state;
    const talus_dice_rules *rules = run->solver->rules;
    const talus_dice_layout *layout = &run->solver->layout;
    const int32_t goal = (int32_t)talus_dice_units(rules, rules->game.goal) * rules->unit;
    double *replies = run->values + layout->cells;
    replies[layout->replies] = *tied;
    /* The longest turns go first, so that the threads finish together. */
    const size_t count = layout->replies - 1;
    for (size_t i = 0; i < count; i++) {
        const int32_t behind = (int32_t)(count - 1 - i) * rules->unit;
        run->standings[i] = (talus_dice_standing){
            .scores = {goal, goal - behind}, .mover = 1, .is_last_turn = true};
    }
    TALUS_TRY(talus_dice_look_ahead(run->worths, run->shop, run->standings, count, ctx));
    for (size_t i = 0; i < count; i++) {
        replies[count - 1 - i] = run->worths[i];
    }
    *image = *tied;
    const talus_dice_standing tie_break = {.scores = {goal, goal}};
    return rules->game.tie == TALUS_DICE_TIE_PLAY_ON
               ? talus_dice_look_ahead(image, run->shop, &tie_break, 1, ctx)
               : TALUS_OK;
}

static talus_status refuse_endless(talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_LIMIT,
                      "this game all but never ends, so its values do not settle; try a "
                      "lower goal, another ending, or a number of rounds");
}

static talus_status iterate(double *guess, const talus_pigs_iteration *iteration,
                            talus_ctx *ctx)
{
    double change = 0;
    TALUS_TRY(talus_pigs_fixed_point(&change, guess, iteration, ctx));
    return change <= iteration->tolerance ? TALUS_OK : refuse_endless(ctx);
}

/* From the three cells around it that are nearer the goal. */
static double first_guess(const race *run, size_t cell, size_t me, size_t them)
{
    const talus_dice_layout *layout = &run->solver->layout;
    const double *at = run->values + cell;
    if (run->solver->rules->game.players == 1) {
        return me + 1 < layout->mine && at[1] > TALUS_DICE_ENDLESS / 1e20 ? at[1] : -1;
    }
    if (me + 1 == layout->mine || them + 1 == layout->theirs) {
        return them + 1 < layout->theirs ? at[1]
               : me + 1 < layout->mine   ? at[layout->theirs]
                                         : 0.5;
    }
    return within(at[1] + at[layout->theirs] - at[layout->theirs + 1], 0, 1);
}

/* Newton's step for an entry and its partner, from the slopes known so far. */
static double step_of(const race *run, const entry *own, bool is_plain)
{
    const entry *other = &run->entries[own->partner];
    const double miss = own->output - run->values[own->cell];
    const double other_miss = other->output - run->values[other->cell];
    const double give = 1 - own->slope * (own == other ? 1 : other->slope);
    return is_plain || give < 1e-12 ? miss
           : own == other           ? miss / give
                                    : (miss + own->slope * other_miss) / give;
}

static size_t update_entries(race *run, size_t count, unsigned round)
{
    const bool is_duel = run->solver->rules->game.players == 2;
    const bool is_plain = round >= SECANT_ROUNDS && round % SECANT_ROUNDS != 0;
    for (size_t i = 0; i < count; i++) {
        entry *own = &run->entries[run->open[i]];
        const double input = run->values[run->entries[own->partner].cell];
        if (round > 0 && fabs(input - own->input) > 1e-13 * higher(1, fabs(input))) {
            const double slope = (run->worths[i] - own->output) / (input - own->input);
            own->slope = is_duel ? within(slope, -1, 0) : within(slope, 0, 1);
        }
        own->input = input;
        own->output = run->worths[i];
    }
    for (size_t i = 0; i < count; i++) {
        entry *own = &run->entries[run->open[i]];
        own->step = step_of(run, own, is_plain);
    }
    size_t still_open = 0;
    for (size_t i = 0; i < count; i++) {
        const entry *own = &run->entries[run->open[i]];
        double *value = &run->values[own->cell];
        *value = is_duel ? within(*value + own->step, 0, 1) : *value + own->step;
        /* A slope that was only inherited earns less trust than one just measured. */
        const double tolerance =
            run->tolerance * (round == 0 ? 0.01 : 1) * higher(1, fabs(*value));
        if (higher(fabs(own->step), fabs(run->entries[own->partner].step)) > tolerance) {
            run->standings[still_open] = run->standings[i];
            run->open[still_open++] = run->open[i];
        }
    }
    return still_open;
}

static talus_status solve_pairs(race *run, size_t sum, size_t first, size_t last,
                                talus_ctx *ctx)
{
    const talus_dice_solver *solver = run->solver;
    const talus_dice_layout *layout = &solver->layout;
    const bool is_duel = solver->rules->game.players == 2;
    size_t count = 0;
    for (size_t stage = 0; stage < layout->stages; stage++) {
        for (size_t me = first, previous = last; me <= last; me++) {
            if (!is_in_band(run, me, sum - me)) {
                continue;
            }
            const size_t index = stage * layout->mine + me;
            entry *own = &run->entries[index];
            own->cell = cell_at(layout, stage, 0, 0, me, sum - me);
            own->partner =
                is_duel ? (layout->stages - 1 - stage) * layout->mine + sum - me : index;
            if (me != previous + 1 && me + 1 < layout->mine) {
                own->slope = own[1].slope;
            }
            previous = me;
            run->standings[count] = talus_dice_standing_of(solver, own->cell);
            if (talus_dice_is_stuck(solver, &run->standings[count])) {
                run->values[own->cell] = is_duel ? 0.5 : TALUS_DICE_ENDLESS;
                continue;
            }
            if (run->passes == 0) {
                run->values[own->cell] = first_guess(run, own->cell, me, sum - me);
            }
            run->open[count++] = index;
        }
    }
    for (unsigned round = 0; count > 0; round++) {
        if (round == MOST_ROUNDS) {
            return refuse_endless(ctx);
        }
        TALUS_TRY(
            talus_dice_look_ahead(run->worths, run->shop, run->standings, count, ctx));
        count = update_entries(run, count, round);
    }
    return TALUS_OK;
}

/* A lost turn that counts towards a penalty, or scores, leads to a cell already known. */
static talus_status solve_in_order(race *run, size_t sum, size_t first, size_t last,
                                   talus_ctx *ctx)
{
    const talus_dice_layout *layout = &run->solver->layout;
    for (size_t busts = layout->runs + layout->their_runs - 1; busts-- > 0;) {
        size_t count = 0;
        for (size_t stage = 0; stage < layout->stages; stage++) {
            for (size_t me = first; me <= last; me++) {
                for (size_t own = 0; own < layout->runs && own <= busts; own++) {
                    if (busts - own < layout->their_runs &&
                        is_in_band(run, me, sum - me)) {
                        run->open[count] =
                            cell_at(layout, stage, own, busts - own, me, sum - me);
                        run->standings[count] =
                            talus_dice_standing_of(run->solver, run->open[count]);
                        count++;
                    }
                }
            }
        }
        TALUS_TRY(
            talus_dice_look_ahead(run->worths, run->shop, run->standings, count, ctx));
        for (size_t i = 0; i < count; i++) {
            run->values[run->open[i]] = run->worths[i];
        }
    }
    return TALUS_OK;
}

static talus_status solve_outright(race *run, size_t sum, size_t first, size_t last,
                                   talus_ctx *ctx)
{
    const talus_dice_layout *layout = &run->solver->layout;
    const bool is_duel = run->solver->rules->game.players == 2;
    for (size_t me = first; me <= last && (!is_duel || 2 * me <= sum); me++) {
        const size_t cell = cell_at(layout, 0, 0, 0, me, sum - me);
        talus_dice_solve_waiting(run->solver, cell,
                                 is_duel ? cell_at(layout, 0, 0, 0, sum - me, me) : cell);
    }
    return talus_poll(ctx);
}

/*
 * The error of a guess changes slowly along the table. So a cell that a penalty is about
 * to read is moved by as much as this pass moved the nearest one with the same lead.
 */
static void foresee(const race *run, size_t sum, size_t first, size_t last)
{
    const talus_dice_rules *rules = run->solver->rules;
    const talus_dice_layout *layout = &run->solver->layout;
    const size_t penalty = talus_dice_units(rules, rules->game.penalty);
    const size_t side = layout->mine;
    for (size_t fined = first < penalty ? penalty : first; fined <= last; fined++) {
        const size_t me = sum - fined;
        if (!is_in_band(run, me, fined)) {
            continue;
        }
        /* At an edge of the table the other score has to go further; of the band, both.
         */
        const size_t wanted =
            least(fined + 2 - least(penalty / 2 + 1, side - 1 - me), side - 1);
        const size_t near_them = wanted < run->band_low ? run->band_low : wanted;
        const size_t near_me = least(sum + 2 - wanted + (near_them - wanted), side - 1);
        for (size_t sheet = 0;
             sheet < layout->stages * layout->runs && near_me + near_them > sum;
             sheet++) {
            const size_t known = (sheet * side + near_me) * side + near_them;
            run->values[run->lagged[(sheet * side + me) * side + fined - penalty]] +=
                run->values[run->lagged[known]] - run->guess[known];
        }
    }
}

/* The highest band is the first chain. */
static talus_status solve_diagonal(size_t chain, size_t step, void *state, talus_ctx *ctx)
{
    race run = *(const race *)state;
    const talus_dice_rules *rules = run.solver->rules;
    const talus_dice_layout *layout = &run.solver->layout;
    const size_t sum = run.sum - step;
    const size_t first = sum < layout->theirs ? 0 : sum + 1 - layout->theirs;
    const size_t last = least(sum, layout->mine - 1);
    run.band_low = (run.bands - 1 - chain) * run.band_width;
    run.entries += chain * run.room;
    run.open += chain * run.room;
    run.standings += chain * run.room;
    run.worths += chain * run.room;
    if (rules->game.penalty > 0 && rules->game.players == 2 && sum < run.swept) {
        foresee(&run, sum, first, last);
    }
    return (rules->game.penalty > 0 || rules->game.bust_points > 0 ? solve_in_order
            : talus_dice_may_wait(rules)                           ? solve_outright
                                         : solve_pairs)(&run, sum, first, last, ctx);
}

/* Solves the diagonals from the goal down to `low`. */
static talus_status sweep(race *run, size_t low, talus_ctx *ctx)
{
    const talus_dice_layout *layout = &run->solver->layout;
    const size_t sums = layout->mine + layout->theirs - 1;
    for (size_t left = sums; left > low;) {
        const size_t steps = run->bands > 1 ? least(left - low, STRETCH) : 1;
        run->sum = left - 1;
        TALUS_TRY(talus_run_chains(solve_diagonal, run, run->bands, steps, ctx));
        left -= steps;
        const double done = low > 0 ? 0 : (double)(sums - left) / (double)sums;
        const double passes = run->passes + done * done * (3 - 2 * done);
        /* How many passes there will be is not known; each is a share of what is left. */
        const double rest = run->solver->rules->game.penalty ? 0.65 : 0.85;
        talus_progress(ctx, TALUS_DICE_STAGE,
                       run->lagged_count ? 1 - pow(rest, passes) : passes);
    }
    run->swept = low;
    return TALUS_OK;
}

static talus_status make_pass(double *image, const double *guess, void *state,
                              talus_ctx *ctx)
{
    race *run = state;
    const talus_dice_rules *rules = run->solver->rules;
    const size_t sums = run->solver->layout.mine + run->solver->layout.theirs - 1;
    run->guess = guess;
    run->swept = sums;
    for (size_t i = 0; i < run->lagged_count; i++) {
        run->values[run->lagged[i]] = guess[i];
    }
    /* Near the goal a penalty matters most and turns are short, so that corner goes
     * first. */
    const size_t penalty = talus_dice_units(rules, rules->game.penalty);
    for (size_t reach = 3; penalty > 0 && reach <= 9 && 4 * reach * penalty < sums;
         reach += 2) {
        TALUS_TRY(sweep(run, sums - reach * penalty, ctx));
    }
    TALUS_TRY(sweep(run, 0, ctx));
    for (size_t i = 0; i < run->lagged_count; i++) {
        image[i] = run->values[run->lagged[i]];
    }
    run->passes++;
    return TALUS_OK;
}

/* Counts them, and lists them once there is room. */
static size_t list_lagged(size_t *lagged, const talus_dice_solver *solver)
{
    const talus_dice_rules *rules = solver->rules;
    const talus_dice_layout *layout = &solver->layout;
    const bool is_duel = rules->game.players == 2;
    const size_t sheet = layout->mine * layout->theirs;
    size_t count = 0;
    for (size_t cell = 0; (rules->wipes || rules->game.penalty) && cell < layout->cells;
         cell++) {
        const bool is_lagged = rules->wipes
                                   ? cell % (is_duel ? layout->theirs : layout->mine) == 0
                                   : cell / sheet % layout->runs == 0;
        if (is_lagged && lagged) {
            lagged[count] = cell;
        }
        count += is_lagged;
    }
    return count;
}

static talus_status run_race(race *run, double *guess, talus_ctx *ctx)
{
    const talus_dice_solver *solver = run->solver;
    const bool is_duel = solver->rules->game.players == 2;
    talus_pigs_iteration iteration = {.pass = look_at_replies,
                                      .state = run,
                                      .size = 1,
                                      .high = 1,
                                      .tolerance = 1e-11,
                                      .most_passes = MOST_PASSES};
    double tied = 0.5;
    if (solver->layout.replies > 0) {
        TALUS_TRY(iterate(&tied, &iteration, ctx));
    }
    if (run->lagged_count == 0) {
        TALUS_TRY(make_pass(guess, guess, run, ctx));
    } else {
        (void)list_lagged(run->lagged, solver);
        for (size_t i = 0; i < run->lagged_count; i++) {
            guess[i] = is_duel ? 0.5 : -1;
        }
        iteration.pass = make_pass;
        iteration.size = run->lagged_count;
        iteration.low = is_duel ? 0 : TALUS_DICE_ENDLESS;
        iteration.tolerance = is_duel && !solver->rules->wipes ? 2e-8 : 1e-11;
        TALUS_TRY(iterate(guess, &iteration, ctx));
    }
    const talus_dice_standing start = {0};
    return talus_dice_worth(solver, &start, 0) > -1e9
               ? TALUS_OK
               : talus_fail(
                     ctx, TALUS_ERR_INPUT,
                     "every way to play risks a score from which the goal cannot be hit, "
                     "or takes billions of turns, so there is no average number of "
                     "turns; "
                     "aim at the goal within a number of rounds instead");
}

talus_status talus_dice_solve_race(talus_dice_workshop *shop, talus_ctx *ctx)
{
    const talus_dice_solver *solver = shop->solver;
    const talus_dice_layout *layout = &solver->layout;
    const bool has_bands = solver->graph.lanes == TALUS_DICE_MAX_LANES &&
                           !talus_dice_may_wait(solver->rules);
    const size_t band_width = has_bands ? TALUS_DICE_MAX_LANES : layout->theirs;
    const size_t bands = (layout->theirs - 1) / band_width + 1;
    const size_t room = layout->stages * layout->runs * layout->mine;
    const size_t most = bands * room + layout->replies;
    const size_t lagged_count = list_lagged(NULL, solver);
    TALUS_TRY(talus_check_memory(talus_pigs_fixed_point_bytes(lagged_count) +
                                     (double)solver->value_count * sizeof(double) +
                                     2.0 * (double)most * sizeof(entry),
                                 "this game", ctx));
    const bool is_exacting = solver->rules->wipes || solver->rules->game.players == 1 ||
                             solver->rules->game.ending == TALUS_DICE_EXACT;
    race run = {.shop = shop,
                .solver = solver,
                .values = solver->values,
                .bands = bands,
                .band_width = band_width,
                .room = room,
                .entries = calloc(most, sizeof *run.entries),
                .open = calloc(most, sizeof *run.open),
                .standings = calloc(most, sizeof *run.standings),
                .worths = calloc(most, sizeof *run.worths),
                .lagged_count = lagged_count,
                .lagged = calloc(lagged_count + 1, sizeof *run.lagged),
                .tolerance = is_exacting ? 1e-12 : 5e-9};
    double *guess = calloc(lagged_count + 1, sizeof *guess);
    const talus_status status =
        run.entries && run.open && run.standings && run.worths && run.lagged && guess
            ? run_race(&run, guess, ctx)
            : talus_fail_memory(ctx, "the game");
    free(run.entries);
    free(run.open);
    free(run.standings);
    free(run.worths);
    free(run.lagged);
    free(guess);
    return status;
}
