/*
 * Thermographs from temperature 0 up, and cooling and heating.
 *
 * A wall is measured outward: Left's as its value, Right's as minus its value. Both then
 * obey one rule, wall(t) = -t - (the least opposite wall among that side's options),
 * until the two sum to 0; from there they are the mast. Along a segment, a wall is offset
 * + slope * t, and the slope is 0 or -1. A form's walls lie in `segments`, Left's and
 * then Right's, each ending in the mast.
 */
#include "engines/cgt/form.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"

#define NEVER (2 * TALUS_CGT_DYADIC_LIMIT)

static talus_cgt_dyadic height_at(const talus_cgt_segment *segment, talus_cgt_dyadic t)
{
    return segment->offset + segment->slope * t;
}

static talus_cgt_dyadic end_of(const talus_cgt_segment *segment)
{
    return segment->is_last ? NEVER : segment[1].start;
}

/* Moves each of two walls on to its segment at the next bend of either, and returns that.
 */
static talus_cgt_dyadic next_bend(const talus_cgt *cgt, size_t at[2])
{
    const talus_cgt_dyadic ends[2] = {end_of(&cgt->segments[at[0]]),
                                      end_of(&cgt->segments[at[1]])};
    const talus_cgt_dyadic bend = ends[0] < ends[1] ? ends[0] : ends[1];
    at[0] += bend != NEVER && ends[0] == bend;
    at[1] += bend != NEVER && ends[1] == bend;
    return bend;
}

/* Continues the wall that starts at `first` and is the last in `segments`. */
static void extend(talus_cgt *cgt, size_t first, talus_cgt_segment segment)
{
    talus_cgt_segment *segments =
        talus_cgt_work_reserve(&cgt->work, cgt->segments, &cgt->segment_capacity,
                               cgt->segment_count + 1, sizeof *segments);
    if (!segments) {
        return;
    }
    cgt->segments = segments;
    if (cgt->segment_count > first) {
        talus_cgt_segment *last = &segments[cgt->segment_count - 1];
        if (last->slope == segment.slope) {
            return;
        }
        last->is_last = false;
    }
    segment.is_last = true;
    segments[cgt->segment_count++] = segment;
}

static size_t mast_of(const talus_cgt *cgt, size_t wall)
{
    while (!cgt->segments[wall].is_last) {
        wall++;
    }
    return wall;
}

/* Adds the lower of two walls at each temperature, and returns where it starts. */
static size_t add_lower(talus_cgt *cgt, size_t a, size_t b)
{
    const size_t first = cgt->segment_count;
    size_t at[2] = {a, b};
    for (talus_cgt_dyadic t = 0; t != NEVER && talus_cgt_work_step(&cgt->work, 1);) {
        const talus_cgt_segment pair[2] = {cgt->segments[at[0]], cgt->segments[at[1]]};
        const talus_cgt_dyadic gap = height_at(&pair[0], t) - height_at(&pair[1], t);
        const bool second_is_lower =
            gap > 0 || (gap == 0 && pair[1].slope < pair[0].slope);
        talus_cgt_segment lower = pair[second_is_lower];
        talus_cgt_segment upper = pair[!second_is_lower];
        lower.start = t;
        extend(cgt, first, lower);
        t = next_bend(cgt, at);
        upper.start = upper.offset - lower.offset;
        if (upper.slope < lower.slope && upper.start < t) {
            extend(cgt, first, upper);
        }
    }
    return first;
}

static uint32_t compute_walls(talus_cgt *cgt, talus_cgt_form g, uint32_t unused);

/* Where a wall starts. After a failure it is not to be read. */
static size_t wall_of(talus_cgt *cgt, talus_cgt_form g, talus_cgt_side side)
{
    const size_t left = talus_cgt_memo(cgt, TALUS_CGT_MEMO_WALLS, compute_walls, g, 0);
    return side == TALUS_CGT_LEFT || talus_cgt_failed(cgt) ? left
                                                           : mast_of(cgt, left) + 1;
}

/* Adds one side's wall as it would be if it never met the other. */
static size_t add_scaffold(talus_cgt *cgt, talus_cgt_form g, talus_cgt_side side)
{
    const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, side);
    size_t lowest = 0;
    for (size_t i = 0; i < options.count; i++) {
        const size_t wall = wall_of(cgt, talus_cgt_form_option(cgt, options, i),
                                    talus_cgt_other_side(side));
        lowest = add_lower(cgt, i == 0 ? wall : lowest, wall);
    }
    for (size_t i = lowest; i < cgt->segment_count && !talus_cgt_failed(cgt); i++) {
        cgt->segments[i].offset = -cgt->segments[i].offset;
        cgt->segments[i].slope = -cgt->segments[i].slope - 1;
    }
    return lowest;
}

/* The first temperature at which two scaffolds meet, and Left's height there. */
static talus_cgt_segment find_mast(talus_cgt *cgt, const size_t scaffold[2])
{
    size_t at[2] = {scaffold[0], scaffold[1]};
    for (talus_cgt_dyadic t = 0;;) {
        const talus_cgt_segment left = cgt->segments[at[TALUS_CGT_LEFT]];
        const talus_cgt_segment right = cgt->segments[at[TALUS_CGT_RIGHT]];
        const talus_cgt_dyadic gap = height_at(&left, t) + height_at(&right, t);
        const int closing = -left.slope - right.slope;
        const talus_cgt_dyadic meeting = gap <= 0  ? t
                                         : closing ? t + gap / closing
                                                   : NEVER;
        t = next_bend(cgt, at);
        if (meeting <= t) {
            if (meeting % TALUS_CGT_DYADIC_STEP != 0) {
                talus_cgt_work_try(&cgt->work, talus_cgt_dyadic_refuse(cgt->work.ctx));
            }
            return (talus_cgt_segment){.start = meeting,
                                       .offset = height_at(&left, meeting)};
        }
    }
}

static uint32_t compute_walls(talus_cgt *cgt, talus_cgt_form g, uint32_t unused)
{
    (void)unused;
    talus_cgt_segment mast = {.offset = talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT)};
    size_t scaffold[2] = {0};
    const bool is_hot = mast.offset != talus_cgt_form_stop(cgt, g, TALUS_CGT_RIGHT);
    if (is_hot) {
        /* The options' walls come first, so that what follows them is only scaffolding.
         */
        TALUS_CGT_EACH_SIDE(side)
        {
            const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, side);
            for (size_t i = 0; i < options.count; i++) {
                wall_of(cgt, talus_cgt_form_option(cgt, options, i), side);
            }
        }
    }
    const size_t first = cgt->segment_count;
    if (is_hot) {
        scaffold[TALUS_CGT_LEFT] = add_scaffold(cgt, g, TALUS_CGT_LEFT);
        scaffold[TALUS_CGT_RIGHT] = add_scaffold(cgt, g, TALUS_CGT_RIGHT);
        mast = talus_cgt_failed(cgt) ? mast : find_mast(cgt, scaffold);
    }
    const size_t finished = cgt->segment_count;
    TALUS_CGT_EACH_SIDE(side)
    {
        const size_t wall = cgt->segment_count;
        for (size_t i = scaffold[side];
             is_hot && !talus_cgt_failed(cgt) && cgt->segments[i].start < mast.start;
             i++) {
            extend(cgt, wall, cgt->segments[i]);
            if (cgt->segments[i].is_last) {
                break;
            }
        }
        extend(cgt, wall, mast);
        mast.offset = -mast.offset;
    }
    const size_t count = talus_cgt_failed(cgt) ? 0 : cgt->segment_count - finished;
    if (count > 0) {
        memmove(cgt->segments + first, cgt->segments + finished, count * sizeof mast);
    }
    cgt->segment_count = first + count;
    return (uint32_t)first;
}

/* The foot of the mast. One wall may have been upright since before it. */
static talus_cgt_segment foot_of(talus_cgt *cgt, talus_cgt_form g)
{
    const size_t left = wall_of(cgt, g, TALUS_CGT_LEFT);
    if (talus_cgt_failed(cgt)) {
        return (talus_cgt_segment){0};
    }
    const size_t mast = mast_of(cgt, left);
    talus_cgt_segment foot = cgt->segments[mast];
    const talus_cgt_dyadic right_start = cgt->segments[mast_of(cgt, mast + 1)].start;
    foot.start = right_start > foot.start ? right_start : foot.start;
    return foot;
}

talus_cgt_form talus_cgt_form_mean(talus_cgt *cgt, talus_cgt_form g)
{
    return talus_cgt_form_number(cgt, foot_of(cgt, g).offset);
}

talus_cgt_form talus_cgt_form_temperature(talus_cgt *cgt, talus_cgt_form g)
{
    return talus_cgt_form_number(
        cgt, talus_cgt_form_is_number(cgt, g)
                 ? -talus_cgt_dyadic_unit(talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT))
                 : foot_of(cgt, g).start);
}

static talus_cgt_form compute_cooled(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form t)
{
    if (talus_cgt_form_stop(cgt, t, TALUS_CGT_LEFT) > foot_of(cgt, g).start) {
        return talus_cgt_form_mean(cgt, g);
    }
    return talus_cgt_form_make(
        cgt, talus_cgt_form_push_mapped(cgt, g, talus_cgt_form_cool, t,
                                        talus_cgt_form_negative(cgt, t)));
}

talus_cgt_form talus_cgt_form_cool(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form t)
{
    const talus_cgt_dyadic amount = talus_cgt_form_stop(cgt, t, TALUS_CGT_LEFT);
    if (!talus_cgt_form_is_number(cgt, t) || amount <= -TALUS_CGT_DYADIC_ONE) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_INPUT,
                            "a game is cooled by a number above -1");
    }
    const bool is_frozen =
        talus_cgt_form_is_number(cgt, g) &&
        amount > -talus_cgt_dyadic_unit(talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT));
    return t == 0 || is_frozen
               ? g
               : talus_cgt_memo(cgt, TALUS_CGT_MEMO_COOL, compute_cooled, g, t);
}

static talus_cgt_form compute_heated(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form t)
{
    return talus_cgt_form_make(
        cgt, talus_cgt_form_push_mapped(cgt, g, talus_cgt_form_heat, t, t));
}

talus_cgt_form talus_cgt_form_heat(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form t)
{
    return t == 0 || talus_cgt_form_is_number(cgt, g)
               ? g
               : talus_cgt_memo(cgt, TALUS_CGT_MEMO_HEAT, compute_heated, g, t);
}

talus_status talus_cgt_thermograph(talus_cgt_level **levels, size_t *count,
                                   talus_cgt *cgt, talus_cgt_game game, talus_ctx *ctx)
{
    if (!talus_cgt_begin(cgt, &game, 1, ctx)) {
        return cgt->work.status;
    }
    size_t at[2] = {wall_of(cgt, game, TALUS_CGT_LEFT),
                    wall_of(cgt, game, TALUS_CGT_RIGHT)};
    if (talus_cgt_failed(cgt)) {
        return cgt->work.status;
    }
    talus_cgt_level *found =
        calloc(mast_of(cgt, at[TALUS_CGT_RIGHT]) - at[TALUS_CGT_LEFT], sizeof *found);
    if (!found) {
        return talus_fail_memory(ctx, "a thermograph");
    }
    size_t filled = 0;
    for (talus_cgt_dyadic t = 0; t != NEVER; t = next_bend(cgt, at), filled++) {
        found[filled].temperature = talus_cgt_form_number(cgt, t);
        TALUS_CGT_EACH_SIDE(side)
        {
            found[filled].wall[side] = talus_cgt_form_number(
                cgt, talus_cgt_side_sign(side) * height_at(&cgt->segments[at[side]], t));
        }
    }
    if (talus_cgt_failed(cgt)) {
        free(found);
        return cgt->work.status;
    }
    *levels = found;
    *count = filled;
    return TALUS_OK;
}
