#include "engines/toads/census/sweep.h"

#include "engines/toads/census/batch.h"

enum {
    BOARDS_BETWEEN_REPORTS = 1 << 23
};

/* Two squares as a number: a segment of columns, or the ending of a left half. */
enum {
    FROG_FROG,
    FROG_BLANK,
    FROG_TOAD,
    BLANK_FROG,
    BLANK_BLANK,
    BLANK_TOAD,
    TOAD_FROG,
    TOAD_BLANK,
    TOAD_TOAD,
    ENDS_IN_BLANK = 1 << FROG_BLANK | 1 << BLANK_BLANK | 1 << TOAD_BLANK,
    ENDS_IN_TOAD = 1 << FROG_TOAD | 1 << BLANK_TOAD | 1 << TOAD_TOAD
};

/* The moves across the middle, which is drawn as a bar. */
static const struct {
    int mover; /* 0 takes a toad out of the left half, and 1 brings a frog in */
    uint32_t endings;
    int square; /* of the left half: the one that changes */
    int from_segment;
    int to_segment;
    int segment_count;
} crossing_rules[TALUS_TOADS_CENSUS_CROSSINGS] = {
    {0, ENDS_IN_TOAD, 0, BLANK_FROG, TOAD_FROG, 3},    /*  T|.   to   .|T  */
    {0, 1 << TOAD_FROG, 1, BLANK_FROG, TOAD_FROG, 3},  /* TF|.   to  .F|T  */
    {0, ENDS_IN_TOAD, 0, FROG_BLANK, FROG_TOAD, 1},    /*  T|F.  to   .|FT */
    {1, ENDS_IN_BLANK, 0, FROG_FROG, BLANK_FROG, 3},   /*  .|F   to   F|.  */
    {1, 1 << BLANK_TOAD, 1, FROG_FROG, BLANK_FROG, 3}, /* .T|F   to  FT|.  */
    {1, ENDS_IN_BLANK, 0, TOAD_FROG, TOAD_BLANK, 1},   /*  .|TF  to   F|T. */
};

typedef struct {
    const talus_toads_census_sweeper *sweeper;
    talus_toads_census_class whole;
    /* The first row of each group, by its level and its left halves' toads and frogs. */
    unsigned char *groups[TALUS_TOADS_CENSUS_LEVELS_KEPT][TALUS_TOADS_CENSUS_MAX_HALF + 1]
                         [TALUS_TOADS_CENSUS_MAX_HALF + 1];
    talus_toads_tally by_leading_frogs[TALUS_TOADS_CENSUS_MAX_LENGTH + 1];
    uint64_t boards;
    uint64_t next_report;
} sweep;

uint64_t talus_toads_census_sweep_bytes(const talus_toads_census_layout *layout)
{
    return layout->batch_bytes + TALUS_TOADS_CENSUS_LEVELS_KEPT * layout->level_bytes +
           2 * TALUS_TOADS_CENSUS_VECTOR_BYTES;
}

/* The place in the ring of kept levels; `level` may be as low as -2. */
static size_t ring_place(int level)
{
    return (size_t)(level + TALUS_TOADS_CENSUS_LEVELS_KEPT) %
           TALUS_TOADS_CENSUS_LEVELS_KEPT;
}

static void list_crossings(talus_toads_census_batch *batch, const sweep *state, int toads,
                           int frogs, int level)
{
    const talus_toads_census_columns *here = batch->columns;
    for (size_t i = 0; i < TALUS_TOADS_CENSUS_CROSSINGS; i++) {
        const int mover = crossing_rules[i].mover;
        const int square = crossing_rules[i].square;
        const uint32_t *run = here->segment_starts + crossing_rules[i].from_segment;
        const uint32_t run_bytes = run[crossing_rules[i].segment_count] - run[0];
        const int toads_after = toads - (1 - mover);
        const int frogs_after = frogs + mover;
        const talus_toads_census_columns *there = talus_toads_census_columns_for(
            state->sweeper->layout, state->whole, toads_after, frogs_after);
        if (!there || run_bytes == 0 || level <= square) {
            continue;
        }
        batch->crossings[batch->crossing_count++] = (talus_toads_census_crossing){
            .endings = crossing_rules[i].endings,
            .drop = square == 0 ? 1 : 3,
            .runs =
                state->groups[ring_place(level - 1 - square)][toads_after][frogs_after] +
                (size_t)(1 - mover) * there->plane_bytes +
                there->segment_starts[crossing_rules[i].to_segment],
            .row_bytes = 2 * there->plane_bytes,
            .run_start = (size_t)mover * here->plane_bytes + run[0],
            .run_bytes = run_bytes,
        };
    }
}

/*
 * Where the left half is all frogs, the run of frogs goes on into the right half. Columns
 * are in order of index, so the longer runs come first.
 */
static void count_longer_runs(sweep *state, const talus_toads_census_columns *columns,
                              const unsigned char *row)
{
    const int squares = state->sweeper->layout->left.squares;
    state->by_leading_frogs[squares] = (talus_toads_tally){0};
    size_t column = 0;
    uint64_t seen = 0;
    for (int run = columns->pieces.frogs; run >= 0; run--) {
        talus_toads_census_class rest = columns->pieces;
        rest.frogs -= run;
        for (const uint64_t end = talus_toads_census_class_size(rest); seen < end;
             column++) {
            const size_t byte = column / 8;
            const unsigned bit = 1U << column % 8;
            if (columns->used[byte] & bit) {
                const bool toads_lose = row[byte] & bit;
                const bool frogs_lose = row[columns->plane_bytes + byte] & bit;
                talus_toads_tally *tally = &state->by_leading_frogs[squares + run];
                tally->zero += toads_lose && frogs_lose;
                tally->positive += !toads_lose && frogs_lose;
                tally->negative += toads_lose && !frogs_lose;
                tally->fuzzy += !toads_lose && !frogs_lose;
                seen++;
            }
        }
    }
}

static bool sweep_group(sweep *state, const talus_toads_census_columns *columns,
                        int toads, int frogs, int level)
{
    const talus_toads_census_sweeper *sweeper = state->sweeper;
    const talus_toads_census_halves *left = &sweeper->layout->left;
    const uint32_t *bounds = talus_toads_census_levels(left, toads, frogs) + level;
    talus_toads_census_batch batch = {
        .left = left,
        .columns = columns,
        .lower = {state->groups[ring_place(level - 1)][toads][frogs],
                  state->groups[ring_place(level - 2)][toads][frogs]},
        .rows = state->groups[ring_place(level)][toads][frogs],
        .scratch = sweeper->memory,
        .by_leading_frogs = state->by_leading_frogs,
    };
    list_crossings(&batch, state, toads, frogs, level);
    for (uint32_t first = bounds[0]; first < bounds[1];
         first += TALUS_TOADS_CENSUS_BATCH) {
        const uint32_t rows_left = bounds[1] - first;
        batch.halves = left->members + first;
        batch.row_count =
            rows_left < TALUS_TOADS_CENSUS_BATCH ? rows_left : TALUS_TOADS_CENSUS_BATCH;
        if (sweeper->uses_avx2) {
            talus_toads_census_decide_with_avx2(&batch);
        } else {
            talus_toads_census_decide_portably(&batch);
        }
        if (frogs == left->squares) {
            count_longer_runs(state, columns, batch.rows);
        }
        batch.rows += batch.row_count * 2 * columns->plane_bytes;
        state->boards += batch.row_count * columns->count;
        if (state->boards >= state->next_report) {
            state->next_report = state->boards + BOARDS_BETWEEN_REPORTS;
            if (!sweeper->carry_on(sweeper->user, state->boards)) {
                return false;
            }
        }
    }
    return true;
}

static bool sweep_level(sweep *state, int level)
{
    const talus_toads_census_layout *layout = state->sweeper->layout;
    unsigned char *rows = state->sweeper->memory + layout->batch_bytes +
                          TALUS_TOADS_CENSUS_VECTOR_BYTES +
                          ring_place(level) * layout->level_bytes;
    for (int toads = 0; toads <= state->whole.toads; toads++) {
        for (int frogs = 0; frogs <= state->whole.frogs; frogs++) {
            const talus_toads_census_columns *columns =
                talus_toads_census_columns_for(layout, state->whole, toads, frogs);
            if (!columns) {
                continue;
            }
            const uint32_t *bounds =
                talus_toads_census_levels(&layout->left, toads, frogs) + level;
            state->groups[ring_place(level)][toads][frogs] = rows;
            rows += (bounds[1] - bounds[0]) * 2 * columns->plane_bytes;
            if (bounds[1] > bounds[0] &&
                !sweep_group(state, columns, toads, frogs, level)) {
                return false;
            }
        }
    }
    return true;
}

bool talus_toads_census_sweep(talus_toads_census_part *part, size_t number,
                              const talus_toads_census_sweeper *sweeper)
{
    const talus_toads_census_class whole = sweeper->layout->classes[number];
    sweep state = {.sweeper = sweeper, .whole = whole};
    for (int level = 0; level < sweeper->layout->left.level_count; level++) {
        if (!sweep_level(&state, level)) {
            return false;
        }
    }
    *part = (talus_toads_census_part){.number = number};
    talus_toads_tally boards = {0}; /* those that start with `dead` frogs or more */
    for (int dead = whole.frogs; dead >= 0; dead--) {
        talus_toads_census_tally_add(&boards, state.by_leading_frogs[dead]);
        const int frogs = whole.frogs - dead;
        talus_toads_tally *tally = &part->lengths[whole.toads + frogs + whole.blanks];
        if (frogs >= whole.toads) {
            *tally = boards;
        }
        if (frogs > whole.toads) {
            const talus_toads_tally mirrored = {.zero = boards.zero,
                                                .positive = boards.negative,
                                                .negative = boards.positive,
                                                .fuzzy = boards.fuzzy};
            talus_toads_census_tally_add(tally, mirrored);
        }
    }
    return true;
}
