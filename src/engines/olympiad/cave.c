/* Desperate Measures: reading a cave, and the sweep from left to right. */
#include "engines/olympiad/cave.h"

#include <stdlib.h>

#include "base/text.h"

static talus_status check_wall(const talus_olympiad_corner *points, size_t count,
                               const char *wall, talus_ctx *ctx)
{
    if (count < 3 || count > TALUS_OLYMPIAD_MAX_WALL) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "the %s needs 3 to %s points", wall,
                          talus_count_format(TALUS_OLYMPIAD_MAX_WALL).text);
    }
    for (size_t i = 0; i < count; i++) {
        if ((uint32_t)points[i].x > TALUS_OLYMPIAD_MAX_COORDINATE ||
            (uint32_t)points[i].y > TALUS_OLYMPIAD_MAX_COORDINATE) {
            return talus_fail(ctx, TALUS_ERR_LIMIT,
                              "%s point %zu: coordinates run from 0 to 2^30", wall,
                              i + 1);
        }
        if (i > 0 && points[i].x <= points[i - 1].x) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "%s point %zu: x must rise, but %d follows %d", wall, i + 1,
                              points[i].x, points[i - 1].x);
        }
    }
    return TALUS_OK;
}

/* Walls are straight between points, so it is enough that each point clears the other. */
static talus_status check_headroom(const talus_olympiad_cave *cave, talus_ctx *ctx)
{
    talus_olympiad_cave_walk walk = {0};
    for (uint32_t left = talus_olympiad_cave_corner_count(cave) - 2; left > 0; left--) {
        const uint32_t place = talus_olympiad_cave_step(&walk, cave);
        const bool on_floor = place < cave->floor_count;
        const talus_olympiad_corner point = talus_olympiad_cave_at(cave, place);
        const talus_olympiad_corner *opposite =
            &cave->points[on_floor ? walk.ceiling : cave->ceiling_count + walk.floor];
        const int64_t turn = talus_olympiad_cave_turn(opposite[0], opposite[1], point);
        if (on_floor ? turn >= 0 : turn <= 0) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "%s point %u, (%d, %d), is not %s",
                              on_floor ? "floor" : "ceiling",
                              1 + (on_floor ? walk.floor : walk.ceiling), point.x,
                              point.y,
                              on_floor ? "below the ceiling" : "above the floor");
        }
    }
    return TALUS_OK;
}

static talus_status check_cave(const talus_olympiad_cave *cave, talus_ctx *ctx)
{
    TALUS_TRY(check_wall(cave->points, cave->ceiling_count, "ceiling", ctx));
    const talus_olympiad_corner *ground = cave->points + cave->ceiling_count;
    talus_status status = check_wall(ground, cave->floor_count, "floor", ctx);
    for (int side = 0; side < 2 && status == TALUS_OK; side++) {
        const talus_olympiad_corner high = side == 0 ? cave->points[0] : ground[-1];
        const talus_olympiad_corner low = ground[side == 0 ? 0 : cave->floor_count - 1];
        if (high.x != low.x || high.y != low.y) {
            status =
                talus_fail(ctx, TALUS_ERR_INPUT,
                           "the walls must share their %s end, but the ceiling has "
                           "(%d, %d) and the floor (%d, %d)",
                           side == 0 ? "left" : "right", high.x, high.y, low.x, low.y);
        }
    }
    return status == TALUS_OK ? check_headroom(cave, ctx) : status;
}

talus_status talus_olympiad_cave_parse(talus_olympiad_cave *cave, const char *text,
                                       size_t size, talus_ctx *ctx)
{
    talus_olympiad_reader reader = talus_olympiad_reader_begin(text, size, ctx);
    talus_olympiad_cave found = {0};
    found.ceiling_count = (size_t)talus_olympiad_reader_int(
        &reader, "a number of ceiling points", 3, TALUS_OLYMPIAD_MAX_WALL);
    found.floor_count = (size_t)talus_olympiad_reader_int(
        &reader, "a number of floor points", 3, TALUS_OLYMPIAD_MAX_WALL);
    const size_t count = found.ceiling_count + found.floor_count;
    found.points = calloc(count, sizeof *found.points);
    if (!found.points) {
        return talus_fail_memory(ctx, "the cave");
    }
    for (size_t i = 0; i < count && reader.status == TALUS_OK; i++) {
        found.points[i].x = (int32_t)talus_olympiad_reader_int(
            &reader, "an x", 0, TALUS_OLYMPIAD_MAX_COORDINATE);
        found.points[i].y = (int32_t)talus_olympiad_reader_int(
            &reader, "a y", 0, TALUS_OLYMPIAD_MAX_COORDINATE);
    }
    talus_status status = talus_olympiad_reader_end(&reader, "the floor's last point");
    TALUS_THEN(status, check_cave(&found, ctx));
    if (status != TALUS_OK) {
        free(found.points);
        return status;
    }
    *cave = found;
    return TALUS_OK;
}

void talus_olympiad_cave_clear(talus_olympiad_cave *cave)
{
    free(cave->points);
    *cave = (talus_olympiad_cave){0};
}

/*
 * The front runs from the floor up to the ceiling, and all to its left is in triangles.
 * A new point joins its own wall's end of the front, and a beam cuts off each point
 * there that it can see past. A point in line blocks the view, so no beam meets one.
 */
static talus_status sweep(talus_olympiad_pair *beams, const talus_olympiad_cave *cave,
                          talus_ctx *ctx)
{
    const uint32_t count = talus_olympiad_cave_corner_count(cave);
    uint32_t *front = calloc((size_t)count + 1, sizeof *front);
    if (!front) {
        return talus_fail_memory(ctx, "the sweep");
    }
    const talus_olympiad_corner *points = cave->points;
    const talus_olympiad_pair *last_beam = beams + count - 3;
    uint32_t *bottom = front + cave->floor_count;
    uint32_t *top = bottom;
    talus_olympiad_cave_walk walk = {0};
    while (beams < last_beam) {
        const uint32_t place = talus_olympiad_cave_step(&walk, cave);
        const uint32_t point = talus_olympiad_cave_index(cave, place);
        if (place < cave->floor_count) {
            while (bottom < top && beams < last_beam &&
                   talus_olympiad_cave_turn(points[bottom[0]], points[point],
                                            points[bottom[1]]) > 0) {
                *beams++ = (talus_olympiad_pair){*++bottom, point};
            }
            *--bottom = point;
        } else {
            while (bottom < top &&
                   talus_olympiad_cave_turn(points[top[-1]], points[point],
                                            points[top[0]]) > 0) {
                *beams++ = (talus_olympiad_pair){*--top, point};
            }
            *++top = point;
        }
    }
    free(front);
    return TALUS_OK;
}

talus_status talus_olympiad_cave_solve(talus_olympiad_pair *beams,
                                       const talus_olympiad_cave *cave,
                                       talus_olympiad_method method, talus_ctx *ctx)
{
    TALUS_TRY(talus_poll(ctx));
    TALUS_TRY(check_cave(cave, ctx));
    return method == TALUS_OLYMPIAD_EARS ? talus_olympiad_cave_clip_ears(beams, cave, ctx)
                                         : sweep(beams, cave, ctx);
}

static talus_status validate(const char *input, size_t size, talus_ctx *ctx)
{
    talus_olympiad_cave cave = {0};
    TALUS_TRY(talus_olympiad_cave_parse(&cave, input, size, ctx));
    talus_status status = TALUS_OK;
    if (cave.ceiling_count > TALUS_OLYMPIAD_CAVE_OFFICIAL_WALL ||
        cave.floor_count > TALUS_OLYMPIAD_CAVE_OFFICIAL_WALL) {
        status =
            talus_fail(ctx, TALUS_ERR_LIMIT, "an official wall has at most %s points",
                       talus_count_format(TALUS_OLYMPIAD_CAVE_OFFICIAL_WALL).text);
    }
    const uint32_t count = talus_olympiad_cave_corner_count(&cave);
    for (uint32_t place = 1; place < count && status == TALUS_OK; place++) {
        const talus_olympiad_corner point = talus_olympiad_cave_at(&cave, place);
        if (talus_olympiad_cave_turn(talus_olympiad_cave_at(&cave, place - 1), point,
                                     talus_olympiad_cave_at(&cave, place + 1)) == 0) {
            status =
                talus_fail(ctx, TALUS_ERR_INPUT,
                           "an official wall bends at each point, but not at (%d, %d)",
                           point.x, point.y);
        }
    }
    talus_olympiad_cave_clear(&cave);
    return status;
}

static talus_status answer(talus_buffer *output, const char *input, size_t size,
                           talus_ctx *ctx)
{
    talus_olympiad_cave cave = {0};
    TALUS_TRY(talus_olympiad_cave_parse(&cave, input, size, ctx));
    const size_t beam_count = talus_olympiad_cave_corner_count(&cave) - 3;
    talus_olympiad_pair *beams = calloc(beam_count, sizeof *beams);
    talus_status status =
        beams ? sweep(beams, &cave, ctx) : talus_fail_memory(ctx, "the beams");
    for (size_t i = 0; i < beam_count && status == TALUS_OK; i++) {
        const talus_olympiad_corner from = cave.points[beams[i].from];
        const talus_olympiad_corner to = cave.points[beams[i].to];
        talus_buffer_printf(output, "%d %d %d %d\n", from.x, from.y, to.x, to.y);
    }
    free(beams);
    talus_olympiad_cave_clear(&cave);
    return status;
}

const talus_olympiad_problem_rules talus_olympiad_cave_rules = {
    validate, answer, talus_olympiad_cave_check};
