#include "engines/dice/turns.h"

#include "base/context.h"
#include "base/jobs.h"

#define MOST_QUADS (TALUS_DICE_MAX_LANES / 4)
#define MOST_BYTES 1e9
#define NODES_A_STEP 40000 /* enough to be worth starting the threads for */

/* A fall in the value of holding that is only rounding. */
static const double rounding = 1e-13;

talus_status talus_dice_turns_prepare(talus_dice_turns *turns,
                                      const talus_dice_graph *graph, size_t count,
                                      uint32_t top, talus_ctx *ctx)
{
    turns->graph = graph;
    turns->lanes = count <= 4 ? 4 : count <= 8 ? 8 : 16;
    turns->top = top;
    const double size =
        ((double)top + graph->widest) * (double)(graph->node_count * turns->lanes);
    if (size * sizeof(double) > MOST_BYTES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "a turn of this game can pass through too many totals");
    }
    if (size > (double)turns->rows.capacity) {
        TALUS_TRY(talus_check_memory(size * sizeof(double), "a turn", ctx));
    }
    return talus_dice_lanes_reserve(&turns->rows, (size_t)size)
               ? TALUS_OK
               : talus_fail_memory(ctx, "a turn");
}

/* The nodes from `first` up to `end`, at the totals from below `high` down to `low`. */
typedef struct {
    size_t first;
    size_t end;
    uint32_t high;
    uint32_t low;
} patch;

/* Whether some lane of `a` is more than `margin` above that of `b`. */
TALUS_ALWAYS_INLINE bool exceeds(const talus_dice_quad *a, const talus_dice_quad *b,
                                 double margin, size_t quads)
{
    talus_dice_quad_truth any = {0};
    TALUS_DICE_EACH(q, quads)
    {
        any |= a[q] > b[q] + margin;
    }
    return (any[0] | any[1] | any[2] | any[3]) != 0;
}

/* Adds the mean over the offers of node `n` to `sum`. */
TALUS_ALWAYS_INLINE void add_offers(talus_dice_quad *sum, const talus_dice_quad *row,
                                    const talus_dice_program *program, size_t n,
                                    size_t quads)
{
    const uint32_t *place = program->places + program->place_ends[n - 1];
    const talus_dice_step *step = program->steps + program->step_ends[n - 1];
    const talus_dice_step *end = program->steps + program->step_ends[n];
    for (; step < end && step->more == 0; step++) {
        const talus_dice_quad *next = row + step->place * quads;
        TALUS_DICE_EACH(q, quads)
        {
            sum[q] += step->chance * next[q];
        }
    }
    for (; step < end; step++) {
        talus_dice_quad best[MOST_QUADS];
        const talus_dice_quad *first = row + step->place * quads;
        TALUS_DICE_EACH(q, quads)
        {
            best[q] = first[q];
        }
        const uint32_t *last = place + step->more;
        do {
            const talus_dice_quad *next = row + *place * quads;
            TALUS_DICE_EACH(q, quads)
            {
                TALUS_DICE_RAISE(best[q], next[q]);
            }
        } while (++place < last);
        TALUS_DICE_EACH(q, quads)
        {
            sum[q] += step->chance * best[q];
        }
    }
}

/* One turn total. Returns the program for the totals below. */
TALUS_ALWAYS_INLINE size_t run_row(const talus_dice_turns *turns, patch area,
                                   uint32_t total, size_t program, size_t quads)
{
    const talus_dice_graph *graph = turns->graph;
    const talus_dice_loose_quad *bust = (const talus_dice_loose_quad *)turns->bust;
    const talus_dice_loose_quad *wipe = (const talus_dice_loose_quad *)turns->wipe;
    talus_dice_quad *row =
        (talus_dice_quad *)(void *)talus_dice_turns_at(turns, total, 0);
    const bool may_bank = total >= turns->least_bank;
    const uint32_t reached = turns->is_everywhere ? UINT32_MAX : total;
    size_t next_program = may_bank ? program : 0;
    for (size_t n = area.first; n < area.end; n++) {
        const talus_dice_node *node = &graph->nodes[n];
        if (node->first_total > reached || (node->only_opens && total > 0)) {
            continue;
        }
        talus_dice_quad sum[MOST_QUADS];
        TALUS_DICE_EACH(q, quads)
        {
            sum[q] = node->bust * bust[q] + node->wipe * wipe[q];
        }
        add_offers(sum, row, &graph->programs[program], n, quads);
        if (n <= next_program && exceeds(sum, row, 0, quads)) {
            next_program = n - 1;
        }
        TALUS_DICE_EACH(q, quads)
        {
            if (node->same > 0) {
                const talus_dice_quad once = sum[q] + node->same * row[q];
                sum[q] *= 1 / (1 - node->same);
                if (may_bank) {
                    TALUS_DICE_RAISE(sum[q], once);
                }
            } else if (node->may_hold && may_bank) {
                TALUS_DICE_RAISE(sum[q], row[q]);
            }
            row[n * quads + q] = sum[q];
        }
    }
    return next_program;
}

TALUS_ALWAYS_INLINE void run_rows(const talus_dice_turns *turns, patch area, size_t quads)
{
    const talus_dice_graph *graph = turns->graph;
    const size_t stride = graph->node_count * quads;
    size_t program = graph->program_count - 1;
    for (uint32_t total = area.high; total-- > area.low;) {
        talus_dice_quad *row =
            (talus_dice_quad *)(void *)talus_dice_turns_at(turns, total, 0);
        if (total < turns->top) {
            program = run_row(turns, area, total, program, quads);
        }
        for (size_t n = area.first; total >= turns->top && n < area.end; n++) {
            if (graph->nodes[n].may_hold) {
                TALUS_DICE_COPY(row + n * quads, row, quads)
            }
        }
        if (program > 0 && !turns->is_rising && total + 1 < area.high &&
            exceeds(row, row + stride, rounding, quads)) {
            program = 0;
        }
    }
}

TALUS_ALWAYS_INLINE void run_any_width(const talus_dice_turns *turns, patch area)
{
    if (turns->lanes == 4) {
        run_rows(turns, area, 1);
    } else if (turns->lanes == 8) {
        run_rows(turns, area, 2);
    } else {
        run_rows(turns, area, MOST_QUADS);
    }
}

static void run_portable(const talus_dice_turns *turns, patch area)
{
    run_any_width(turns, area);
}

TALUS_TARGET_AVX2 static void run_avx2(const talus_dice_turns *turns, patch area)
{
    run_any_width(turns, area);
}

/* The parts go down the totals in strides, each behind those that it leads to. */
typedef struct {
    const talus_dice_turns *turns;
    uint32_t stride;
    uint32_t step;
} relay;

static talus_status run_part(size_t index, void *state, talus_ctx *ctx)
{
    const relay *work = state;
    const talus_dice_turns *turns = work->turns;
    const talus_dice_part *part = &turns->graph->parts[index];
    const uint32_t end = turns->top + turns->graph->widest;
    const uint32_t done =
        work->step < part->lag ? end : (work->step - part->lag) * work->stride;
    if (done < end) {
        const uint32_t high = end - done;
        const patch area = {part->first, part->end, high,
                            high > work->stride ? high - work->stride : 0};
        (talus_use_avx2(ctx) ? run_avx2 : run_portable)(turns, area);
    }
    return TALUS_OK;
}

talus_status talus_dice_turns_run(talus_dice_turns *turns, talus_ctx *ctx)
{
    const talus_dice_graph *graph = turns->graph;
    const uint32_t end = turns->top + graph->widest;
    if (graph->part_count == 0) {
        const patch all = {1, graph->node_count, end, 0};
        (talus_use_avx2(ctx) ? run_avx2 : run_portable)(turns, all);
        return TALUS_OK;
    }
    relay work = {turns, (uint32_t)(NODES_A_STEP / graph->node_count + 1), 0};
    const uint32_t steps = (end - 1) / work.stride + 1 + graph->parts[0].lag;
    for (; work.step < steps; work.step++) {
        TALUS_TRY(talus_run_jobs(run_part, &work, graph->part_count, NULL, ctx));
    }
    return TALUS_OK;
}
