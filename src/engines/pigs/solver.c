/*
 * One pass over the pairs of scores, from the goal downwards, with no iteration.
 *
 * Fix the opponent's score. Whether to roll on reaching a score s then depends on my
 * banked score only through b, my chance after a bust, and s has an index, as in
 * Gittins's theory: rolling is right just while b is at least that index. As my banked
 * score falls so does b, so each s turns from a roll into a hold once, and stays one. A
 * `row` follows that process for one opposing score, and keeps my chance at each s as a
 * linear form in b. Few forms change in a step, so a position costs a few dot products,
 * not a turn.
 *
 * Indices and b are compared as odds, which are precise near both 0 and 1.
 */
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "engines/pigs/solution.h"
#include "engines/pigs/turn.h"

/*
 * My chance is {WIN, BELOW_ONE} + BUST * b. In a row's table the last lane is the highest
 * index among rolls at this score or above; in a sum of forms it means nothing.
 */
typedef double form TALUS_VECTOR(32) __attribute__((aligned(16)));

enum {
    WIN,
    BELOW_ONE,
    BUST,
    HIGHEST_INDEX
};

enum {
    QUEUE_SIZE = 64,
    FETCH_AHEAD = 5,
    BAND = 32 /* rows that advance together, few enough to stay in the cache */
};

/* A score at which to roll for certain while b is at least `bound`. */
typedef struct {
    double bound;
    unsigned score;
} sure_roll;

typedef struct {
    form ending; /* the part of one roll that ends the turn */
    form *forms; /* valid from `first_doubt` up to the goal */
    talus_pigs_chance *held;
    uint16_t *holds_below;
    double last_odds;     /* b at the previous step */
    unsigned first_doubt; /* every lower score is a sure roll */
    /* A ring of the sure rolls with a higher bound than any below them, highest first. */
    unsigned oldest;
    unsigned end;
    sure_roll queue[QUEUE_SIZE];
} row;

/* Where a turn that rolls until it has K points lands, for one total K + m. */
typedef struct {
    double exactly;
    double at_least;
} landing;

struct talus_pigs_solver {
    const talus_pigs_game *game;
    unsigned goal;
    unsigned widest;
    row *rows;
    form *forms;
    landing *landings;  /* [K][m], for m up to `widest` */
    double *rolls_made; /* [K]: the expected number */
};

static const form won = {1, 0, 0, 0};

double talus_pigs_solver_bytes(unsigned goal, unsigned widest)
{
    return (goal + 1.0) *
           (double)(sizeof(row) + goal * sizeof(form) + (widest + 1) * sizeof(landing));
}

talus_pigs_solver *talus_pigs_solver_new(unsigned goal, unsigned widest)
{
    talus_pigs_solver *solver = malloc(sizeof *solver);
    if (!solver) {
        return NULL;
    }
    *solver = (talus_pigs_solver){
        .goal = goal,
        .widest = widest,
        .rows = malloc(goal * sizeof(row)),
        .forms =
            aligned_alloc(sizeof(form), talus_pigs_cell(goal, goal, 0) * sizeof(form)),
        .landings = calloc((size_t)(goal + 1) * (widest + 1), sizeof(landing)),
        .rolls_made = calloc(goal + 1, sizeof(double)),
    };
    if (!solver->rows || !solver->forms || !solver->landings || !solver->rolls_made) {
        talus_pigs_solver_free(solver);
        return NULL;
    }
    return solver;
}

void talus_pigs_solver_free(talus_pigs_solver *solver)
{
    if (solver) {
        free(solver->rows);
        free(solver->forms);
        free(solver->landings);
        free(solver->rolls_made);
        free(solver);
    }
}

/* Going on to K + 1 differs from stopping at K by one more roll from exactly K. */
static void tabulate_landings(talus_pigs_solver *solver)
{
    const talus_pigs_game *game = solver->game;
    const unsigned widest = solver->widest;
    landing *before = solver->landings;
    before[0].exactly = 1;
    for (unsigned total = 1; total <= solver->goal; total++) {
        landing *after = before + widest + 1;
        for (unsigned m = 0; m < widest; m++) {
            after[m].exactly = before[m + 1].exactly;
        }
        for (size_t k = 0; k < game->score_count; k++) {
            after[game->scores[k].points - 1].exactly +=
                before[0].exactly * game->scores[k].chance;
        }
        for (unsigned m = widest; m-- > 0;) {
            after[m].at_least = after[m].exactly + after[m + 1].at_least;
        }
        solver->rolls_made[total] = solver->rolls_made[total - 1] + before[0].exactly;
        before = after;
    }
}

TALUS_ALWAYS_INLINE double larger(double a, double b)
{
    return a > b ? a : b;
}

TALUS_ALWAYS_INLINE double odds(double win, double loss)
{
    return larger(win, 0) / larger(loss, DBL_MIN);
}

TALUS_ALWAYS_INLINE unsigned within(unsigned score, unsigned goal)
{
    return score < goal ? score : goal;
}

/* The b at which a roll, worth `win` and `below_one` but for busts, equals holding. */
TALUS_ALWAYS_INLINE double index_of(talus_pigs_chance held, double win, double below_one)
{
    return odds(held[WIN] - win, below_one - held[BELOW_ONE]);
}

/* The highest b at which anything in the row might turn into a hold. */
TALUS_ALWAYS_INLINE double next_change(const row *line)
{
    const double queued =
        line->oldest == line->end ? 0 : line->queue[line->oldest % QUEUE_SIZE].bound;
    return larger(queued, line->forms[line->first_doubt][HIGHEST_INDEX]);
}

/* Makes the row's choices the best ones at `b`, which must not be below the true b. */
TALUS_ALWAYS_INLINE void lower_bust_chance(row *line, unsigned me, double b,
                                           const talus_pigs_solver *solver)
{
    const talus_pigs_game *game = solver->game;
    const unsigned goal = solver->goal;
    form *forms = line->forms;
    unsigned unchanged = line->first_doubt;
    while (forms[unchanged][HIGHEST_INDEX] >= b) {
        unchanged++;
    }
    while (line->oldest != line->end &&
           line->queue[line->oldest % QUEUE_SIZE].bound >= b) {
        line->first_doubt = line->queue[line->oldest++ % QUEUE_SIZE].score;
    }
    double highest = forms[unchanged][HIGHEST_INDEX];
    for (unsigned score = unchanged; score-- > line->first_doubt;) {
        const talus_pigs_chance held = line->held[score];
        form best = {held[WIN], held[BELOW_ONE], 0, 0};
        if (line->holds_below[score] == 0) {
            form roll = line->ending;
            for (size_t k = game->score_count; k-- > 0;) {
                roll += game->scores[k].chance *
                        forms[within(score + game->scores[k].points, goal)];
            }
            const double index = index_of(held, roll[WIN], roll[BELOW_ONE]);
            if (index < b) {
                highest = larger(highest, index);
                best = roll;
            } else {
                line->holds_below[score] = (uint16_t)(me + 1);
            }
        }
        best[HIGHEST_INDEX] = highest;
        forms[score] = best;
    }
}

/* Rows are walked downwards, too many at once for the processor to foresee. */
TALUS_ALWAYS_INLINE void fetch_ahead(const row *line, unsigned me)
{
    if (me >= FETCH_AHEAD) {
        talus_prefetch(&line->forms[line->first_doubt - FETCH_AHEAD]);
        talus_prefetch(&line->held[me - FETCH_AHEAD]);
        talus_prefetch(&line->holds_below[me]);
    }
}

/*
 * Takes the row down to a banked score of `me`, which brings me + 1 within reach. Rolling
 * there is worth at least one roll and a hold, and that bounds its index from above.
 */
TALUS_ALWAYS_INLINE void step_down(row *line, unsigned me,
                                   const talus_pigs_solver *solver)
{
    const talus_pigs_game *game = solver->game;
    const unsigned score = me + 1;
    if (score == solver->goal) {
        return;
    }
    fetch_ahead(line, me);
    talus_pigs_chance roll = {line->ending[WIN], line->ending[BELOW_ONE]};
    for (size_t k = game->score_count; k-- > 0;) {
        roll += game->scores[k].chance *
                line->held[within(score + game->scores[k].points, solver->goal)];
    }
    const double bound = index_of(line->held[score], roll[WIN], roll[BELOW_ONE]);
    unsigned end = line->end;
    while (end != line->oldest && line->queue[(end - 1) % QUEUE_SIZE].bound <= bound) {
        end--;
    }
    if (end - line->oldest == QUEUE_SIZE) {
        /* Raising a bound is always safe. */
        const double dropped = line->queue[line->oldest++ % QUEUE_SIZE].bound;
        line->queue[line->oldest % QUEUE_SIZE].bound = dropped;
    }
    line->queue[end % QUEUE_SIZE] = (sure_roll){bound, score};
    line->end = end + 1;
    /* Only the risk of losing everything can make a score a hold from the first. */
    if (bound > line->last_odds) {
        lower_bust_chance(line, me, larger(line->last_odds, DBL_MIN), solver);
    }
}

/* The form of a whole turn: it crosses the sure rolls in one dot product. */
TALUS_ALWAYS_INLINE void sum_turn(form *turn, const row *line, unsigned me,
                                  const talus_pigs_solver *solver)
{
    const unsigned total = line->first_doubt - me;
    const landing *lands = solver->landings + (size_t)total * (solver->widest + 1);
    const form *forms = line->forms + line->first_doubt;
    const unsigned count = within(solver->goal - line->first_doubt, solver->widest);
    form even = solver->rolls_made[total] * line->ending;
    form odd = lands[count].at_least * won;
    unsigned m = 0;
    for (; m + 4 <= count; m += 4) {
        even += lands[m].exactly * forms[m] + lands[m + 2].exactly * forms[m + 2];
        odd += lands[m + 1].exactly * forms[m + 1] + lands[m + 3].exactly * forms[m + 3];
    }
    for (; m < count; m++) {
        even += lands[m].exactly * forms[m];
    }
    *turn = even + odd;
}

/* My chance after a bust, up to a factor that both players share, if we keep our choices.
 */
TALUS_ALWAYS_INLINE talus_pigs_chance after_bust(const form *mine, const form *theirs)
{
    return (talus_pigs_chance){(*theirs)[BUST] * (*mine)[WIN] - (*theirs)[BELOW_ONE],
                               (*theirs)[BUST] * (*mine)[BELOW_ONE] - (*theirs)[WIN]};
}

/*
 * If the true b lies below `change`, returns a value between the two. My form is right
 * down to `change`, and a better turn for them could only lower b, so two turns' worth
 * of value iteration from there stays above the truth.
 */
TALUS_ALWAYS_INLINE double safe_step(double change, const form *mine, const form *theirs)
{
    const double whole = 1 + change;
    const double win = (*mine)[WIN] * whole + (*mine)[BUST] * change;
    const double loss = (*mine)[BUST] - (*mine)[BELOW_ONE] * whole;
    const double b = odds((*theirs)[BUST] * win - (*theirs)[BELOW_ONE] * whole,
                          (*theirs)[BUST] * loss + (*theirs)[WIN] * whole);
    return b < change && b > 0 ? b : change;
}

/* The two positions with these scores lead to each other by a bust. */
TALUS_ALWAYS_INLINE void solve_pair(const talus_pigs_solver *solver, unsigned low,
                                    unsigned high)
{
    row *const lines[2] = {&solver->rows[high], &solver->rows[low]};
    const unsigned scores[2] = {low, high};
    step_down(lines[0], low, solver);
    if (low != high) {
        step_down(lines[1], high, solver);
    }
    form turns[2];
    sum_turn(&turns[0], lines[0], low, solver);
    sum_turn(&turns[1], lines[1], high, solver);
    talus_pigs_chance busts[2];
    for (bool changed = true; changed;) {
        changed = false;
        for (int p = 0; p < 2; p++) {
            busts[p] = after_bust(&turns[p], &turns[1 - p]);
            const double change = next_change(lines[p]);
            if (busts[p][WIN] < change * -busts[p][BELOW_ONE]) {
                lower_bust_chance(lines[p], scores[p],
                                  safe_step(change, &turns[p], &turns[1 - p]), solver);
                sum_turn(&turns[p], lines[p], scores[p], solver);
                if (low == high) {
                    turns[1 - p] = turns[p];
                }
                changed = true;
            }
        }
    }
    for (int p = 0; p < 2; p++) {
        lines[p]->last_odds = odds(busts[p][WIN], -busts[p][BELOW_ONE]);
        lines[p]->held[scores[p]] =
            busts[p] / larger(busts[p][WIN] - busts[p][BELOW_ONE], DBL_MIN);
    }
}

/* Pairs with one sum are independent, which lets the processor overlap them. */
TALUS_ALWAYS_INLINE void solve_band(const talus_pigs_solver *solver, unsigned from,
                                    unsigned end)
{
    for (unsigned sum = end + solver->goal - 1; sum-- > 2 * from;) {
        const unsigned first = sum - from < solver->goal ? from : sum - solver->goal + 1;
        for (unsigned low = first; low < end && 2 * low <= sum; low++) {
            solve_pair(solver, low, sum - low);
        }
    }
}

static void solve_band_portably(const talus_pigs_solver *solver, unsigned from,
                                unsigned end)
{
    solve_band(solver, from, end);
}

TALUS_TARGET_AVX2 static void solve_band_with_avx2(const talus_pigs_solver *solver,
                                                   unsigned from, unsigned end)
{
    solve_band(solver, from, end);
}

static void start_row(talus_pigs_solver *solver, talus_pigs_solution *solution,
                      unsigned them, double wiped)
{
    const talus_pigs_game *game = solver->game;
    const size_t first = talus_pigs_cell(game->goal, them, 0);
    row *line = &solver->rows[them];
    line->ending = (form){game->lose_everything * wiped,
                          game->lose_everything * (wiped - 1), game->bust, 0};
    line->forms = solver->forms + first;
    line->held = solution->held + first;
    line->holds_below = solution->holds_below + first;
    line->first_doubt = game->goal;
    line->oldest = 0;
    line->end = 0;
    line->forms[game->goal] = won;
    line->held[game->goal] = (talus_pigs_chance){1, 0};
    memset(line->holds_below, 0, (game->goal + 1) * sizeof *line->holds_below);
}

talus_status talus_pigs_solver_pass(talus_pigs_solution *solution,
                                    talus_pigs_solver *solver, const double *wiped,
                                    talus_ctx *ctx)
{
    solver->game = &solution->rolls;
    tabulate_landings(solver);
    for (unsigned them = 0; them < solver->goal; them++) {
        start_row(solver, solution, them, wiped[them]);
    }
    const bool use_avx2 = talus_use_avx2(ctx);
    for (unsigned end = solver->goal; end > 0;) {
        TALUS_TRY(talus_poll(ctx));
        const double along = 1 - (double)end / solver->goal;
        talus_progress(ctx, "Solving", along * along);
        const unsigned from = end > BAND ? end - BAND : 0;
        (use_avx2 ? solve_band_with_avx2 : solve_band_portably)(solver, from, end);
        end = from;
    }
    return TALUS_OK;
}
