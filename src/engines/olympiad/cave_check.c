/*
 * Checks beams without comparing every two. If the n - 3 beams do not cross when the wall
 * is bent into a circle, they make n - 2 triangles. If each of those turns the same way
 * as the real wall, they cover the cave exactly once. Only a failure is looked into more
 * closely, to say which beam is at fault.
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "engines/olympiad/cave.h"

/* Here a beam's ends are places on the wall, with from < to. */
typedef talus_olympiad_pair chord;

typedef struct {
    char text[64];
} beam_name;

static beam_name name_of(const talus_olympiad_cave *cave, chord beam)
{
    const talus_olympiad_corner a = talus_olympiad_cave_at(cave, beam.from);
    const talus_olympiad_corner b = talus_olympiad_cave_at(cave, beam.to);
    beam_name name;
    snprintf(name.text, sizeof name.text, "the beam (%d, %d)-(%d, %d)", a.x, a.y, b.x,
             b.y);
    return name;
}

static int compare_corners(const void *left, const void *right)
{
    const talus_olympiad_corner *a = left;
    const talus_olympiad_corner *b = right;
    return talus_olympiad_cave_precedes(*b, *a) - talus_olympiad_cave_precedes(*a, *b);
}

static uint32_t read_place(talus_olympiad_reader *output, const talus_olympiad_cave *cave)
{
    talus_olympiad_corner point;
    point.x = (int32_t)talus_olympiad_reader_int(output, "an x", 0,
                                                 TALUS_OLYMPIAD_MAX_COORDINATE);
    point.y = (int32_t)talus_olympiad_reader_int(output, "a y", 0,
                                                 TALUS_OLYMPIAD_MAX_COORDINATE);
    const talus_olympiad_corner *ground = cave->points + cave->ceiling_count;
    const talus_olympiad_corner *found =
        bsearch(&point, ground, cave->floor_count, sizeof point, compare_corners);
    if (found) {
        return (uint32_t)(found - ground);
    }
    found =
        bsearch(&point, cave->points, cave->ceiling_count, sizeof point, compare_corners);
    if (found) {
        return talus_olympiad_cave_corner_count(cave) - (uint32_t)(found - cave->points);
    }
    talus_olympiad_reader_fail(output, TALUS_ERR_INPUT,
                               "(%d, %d) is not a point of the cave", point.x, point.y);
    return 0;
}

static talus_status read_beams(chord *beams, talus_olympiad_reader *output,
                               const talus_olympiad_cave *cave)
{
    const uint32_t count = talus_olympiad_cave_corner_count(cave);
    for (uint32_t i = 0; i < count - 3 && output->status == TALUS_OK; i++) {
        if (talus_olympiad_reader_is_done(output)) {
            return talus_fail(output->ctx, TALUS_ERR_INPUT,
                              "the cave needs %u beam%s, not %u", count - 3,
                              talus_plural(count - 3), i);
        }
        const uint32_t a = read_place(output, cave);
        const uint32_t b = read_place(output, cave);
        beams[i] = a < b ? (chord){a, b} : (chord){b, a};
        const uint32_t gap = beams[i].to - beams[i].from;
        if (gap <= 1 || gap == count - 1) {
            talus_olympiad_reader_fail(
                output, TALUS_ERR_INPUT, "%s %s", name_of(cave, beams[i]).text,
                gap == 0 ? "has no length" : "is part of the wall");
        }
    }
    return talus_olympiad_reader_end(output, "the beams that the cave needs");
}

/* Every point along a beam must clear it: the ceiling's above and the floor's below. */
static talus_status check_clearance(const talus_olympiad_cave *cave, chord beam,
                                    talus_ctx *ctx)
{
    const talus_olympiad_corner a = talus_olympiad_cave_at(cave, beam.from);
    const talus_olympiad_corner b = talus_olympiad_cave_at(cave, beam.to);
    const talus_olympiad_corner left = talus_olympiad_cave_precedes(a, b) ? a : b;
    const talus_olympiad_corner right = talus_olympiad_cave_precedes(a, b) ? b : a;
    for (size_t i = 0; i < cave->ceiling_count + cave->floor_count; i++) {
        const talus_olympiad_corner point = cave->points[i];
        const int64_t turn = talus_olympiad_cave_turn(left, right, point);
        if (talus_olympiad_cave_precedes(left, point) &&
            talus_olympiad_cave_precedes(point, right) &&
            (i < cave->ceiling_count ? turn <= 0 : turn >= 0)) {
            return talus_fail(
                ctx, TALUS_ERR_INPUT, "%s %s (%d, %d)", name_of(cave, beam).text,
                turn == 0 ? "passes through the point" : "goes through the rock at",
                point.x, point.y);
        }
    }
    return TALUS_OK;
}

/* Suspects that all clear the walls must cross each other. */
static talus_status accuse(const talus_olympiad_cave *cave, const chord *suspects,
                           size_t count, talus_ctx *ctx)
{
    for (size_t i = 0; i < count; i++) {
        TALUS_TRY(check_clearance(cave, suspects[i], ctx));
    }
    return talus_fail(ctx, TALUS_ERR_INPUT, "%s crosses %s",
                      name_of(cave, suspects[0]).text, name_of(cave, suspects[1]).text);
}

/* Inner beams come before the beams that span them. */
static int compare_chords(const void *left, const void *right)
{
    const chord *a = left;
    const chord *b = right;
    return a->to != b->to ? (a->to > b->to) - (a->to < b->to)
                          : (a->from < b->from) - (a->from > b->from);
}

typedef struct {
    uint32_t previous; /* the nearest place before it that no beam has cut off */
    chord cut_off_by;  /* {0, 0} until one has */
} place_state;

/* `beams` is sorted, and ends with the wall that closes the circle. */
static talus_status check_triangles(const talus_olympiad_cave *cave, const chord *beams,
                                    place_state *places, talus_ctx *ctx)
{
    const uint32_t count = talus_olympiad_cave_corner_count(cave);
    for (uint32_t place = 1; place < count; place++) {
        places[place].previous = place - 1;
    }
    chord bad_sides[3] = {{0}};
    for (uint32_t i = 0; i < count - 2; i++) {
        const chord beam = beams[i];
        if (i > 0 && compare_chords(&beam, &beams[i - 1]) == 0) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "%s appears twice",
                              name_of(cave, beam).text);
        }
        if (places[beam.from].cut_off_by.to > 0) {
            return accuse(cave, (chord[]){places[beam.from].cut_off_by, beam}, 2, ctx);
        }
        const uint32_t tip = places[beam.to].previous;
        for (uint32_t at = tip; at != beam.from; at = places[at].previous) {
            places[at].cut_off_by = beam;
        }
        places[beam.to].previous = beam.from;
        if (talus_olympiad_cave_turn(talus_olympiad_cave_at(cave, beam.from),
                                     talus_olympiad_cave_at(cave, tip),
                                     talus_olympiad_cave_at(cave, beam.to)) <= 0) {
            bad_sides[0] = beam;
            bad_sides[1] = (chord){beam.from, tip};
            bad_sides[2] = (chord){tip, beam.to};
        }
    }
    return bad_sides[0].to > 0 ? accuse(cave, bad_sides, 3, ctx) : TALUS_OK;
}

talus_status talus_olympiad_cave_check(talus_olympiad_reader *output, const char *input,
                                       size_t size, talus_ctx *ctx)
{
    talus_olympiad_cave cave = {0};
    TALUS_TRY(talus_olympiad_cave_parse(&cave, input, size, ctx));
    const uint32_t count = talus_olympiad_cave_corner_count(&cave);
    chord *beams = calloc(count, sizeof *beams);
    place_state *places = calloc(count, sizeof *places);
    talus_status status = beams && places ? read_beams(beams, output, &cave)
                                          : talus_fail_memory(ctx, "the beams");
    if (status == TALUS_OK) {
        qsort(beams, count - 3, sizeof *beams, compare_chords);
        beams[count - 3] = (chord){0, count - 1};
        status = check_triangles(&cave, beams, places, ctx);
    }
    free(beams);
    free(places);
    talus_olympiad_cave_clear(&cave);
    return status;
}
