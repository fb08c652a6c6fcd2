/* The geometry that the cave's two methods and its checker share. */
#ifndef TALUS_OLYMPIAD_CAVE_H
#define TALUS_OLYMPIAD_CAVE_H

#include "engines/olympiad/problem.h"

/* Positive if a, b, c turn left. Coordinates up to 2^30 keep it within 2^61. */
static inline int64_t talus_olympiad_cave_turn(talus_olympiad_corner a,
                                               talus_olympiad_corner b,
                                               talus_olympiad_corner c)
{
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

/* The sweep's order: by x, and upward where x is equal. */
static inline bool talus_olympiad_cave_precedes(talus_olympiad_corner a,
                                                talus_olympiad_corner b)
{
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

/* With the two ends counted once. */
static inline uint32_t talus_olympiad_cave_corner_count(const talus_olympiad_cave *cave)
{
    return (uint32_t)(cave->ceiling_count + cave->floor_count - 2);
}

/* The index in `points` of a place on the wall, anticlockwise from the left end. */
static inline uint32_t talus_olympiad_cave_index(const talus_olympiad_cave *cave,
                                                 uint32_t place)
{
    return place < cave->floor_count ? (uint32_t)cave->ceiling_count + place
                                     : talus_olympiad_cave_corner_count(cave) - place;
}

static inline talus_olympiad_corner
talus_olympiad_cave_at(const talus_olympiad_cave *cave, uint32_t place)
{
    return cave->points[talus_olympiad_cave_index(cave, place)];
}

/* Visits the places after the left end, in the sweep's order. Start at {0}. */
typedef struct {
    uint32_t floor;   /* the last place visited on the floor */
    uint32_t ceiling; /* how many of the ceiling's have been visited */
} talus_olympiad_cave_walk;

static inline uint32_t talus_olympiad_cave_step(talus_olympiad_cave_walk *walk,
                                                const talus_olympiad_cave *cave)
{
    const uint32_t above = talus_olympiad_cave_corner_count(cave) - walk->ceiling - 1;
    if (talus_olympiad_cave_precedes(talus_olympiad_cave_at(cave, above),
                                     talus_olympiad_cave_at(cave, walk->floor + 1))) {
        walk->ceiling++;
        return above;
    }
    return ++walk->floor;
}

TALUS_MUST_CHECK talus_status talus_olympiad_cave_clip_ears(
    talus_olympiad_pair *beams, const talus_olympiad_cave *cave, talus_ctx *ctx);

TALUS_MUST_CHECK talus_status talus_olympiad_cave_check(talus_olympiad_reader *output,
                                                        const char *input, size_t size,
                                                        talus_ctx *ctx);

#endif
