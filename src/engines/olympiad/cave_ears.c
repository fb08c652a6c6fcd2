/*
 * Ear clipping. An ear is a convex corner whose triangle holds no other point, even on
 * its border. Every polygon has one (Meisters, 1975), and cutting it off changes whether
 * a corner is an ear only for its two neighbours.
 */
#include <stdlib.h>

#include "engines/olympiad/cave.h"

enum {
    NOWHERE = -1
};

typedef struct {
    talus_olympiad_corner point;
    int32_t previous; /* round the wall */
    int32_t next;
    int32_t left; /* in the sweep's order */
    int32_t right;
    int32_t queued_next;
    bool is_queued;
} corner;

typedef struct {
    corner *corners;
    int32_t first_queued;
    int32_t last_queued;
} outline;

static void enqueue(outline *wall, int32_t place)
{
    if (wall->corners[place].is_queued) {
        return;
    }
    wall->corners[place].is_queued = true;
    wall->corners[place].queued_next = NOWHERE;
    if (wall->first_queued == NOWHERE) {
        wall->first_queued = place;
    } else {
        wall->corners[wall->last_queued].queued_next = place;
    }
    wall->last_queued = place;
}

static void link_corners(outline *wall, const talus_olympiad_cave *cave)
{
    const int32_t count = (int32_t)talus_olympiad_cave_corner_count(cave);
    for (int32_t place = 0; place < count; place++) {
        wall->corners[place] = (corner){
            .point = talus_olympiad_cave_at(cave, (uint32_t)place),
            .previous = (place + count - 1) % count,
            .next = (place + 1) % count,
            .left = NOWHERE,
            .right = NOWHERE,
        };
        enqueue(wall, place);
    }
    talus_olympiad_cave_walk walk = {0};
    for (int32_t i = 1, left = 0; i < count; i++) {
        const int32_t place = (int32_t)talus_olympiad_cave_step(&walk, cave);
        wall->corners[left].right = place;
        wall->corners[place].left = left;
        left = place;
    }
}

/* Only the points between the triangle's first and last corners can lie in it. */
static bool is_ear(const corner *corners, int32_t tip)
{
    const int32_t ends[] = {corners[tip].previous, corners[tip].next};
    const talus_olympiad_corner a = corners[ends[0]].point;
    const talus_olympiad_corner b = corners[tip].point;
    const talus_olympiad_corner c = corners[ends[1]].point;
    if (talus_olympiad_cave_turn(a, b, c) <= 0) {
        return false;
    }
    int32_t first = tip;
    int32_t last = tip;
    for (size_t i = 0; i < TALUS_COUNT(ends); i++) {
        if (talus_olympiad_cave_precedes(corners[ends[i]].point, corners[first].point)) {
            first = ends[i];
        }
        if (talus_olympiad_cave_precedes(corners[last].point, corners[ends[i]].point)) {
            last = ends[i];
        }
    }
    for (int32_t at = corners[first].right; at != last; at = corners[at].right) {
        const talus_olympiad_corner point = corners[at].point;
        if (talus_olympiad_cave_turn(c, a, point) >= 0 &&
            talus_olympiad_cave_turn(a, b, point) >= 0 &&
            talus_olympiad_cave_turn(b, c, point) >= 0 && at != tip && at != ends[0] &&
            at != ends[1]) {
            return false;
        }
    }
    return true;
}

static void cut_off(outline *wall, const corner *ear)
{
    wall->corners[ear->previous].next = ear->next;
    wall->corners[ear->next].previous = ear->previous;
    if (ear->left != NOWHERE) {
        wall->corners[ear->left].right = ear->right;
    }
    if (ear->right != NOWHERE) {
        wall->corners[ear->right].left = ear->left;
    }
    enqueue(wall, ear->previous);
    enqueue(wall, ear->next);
}

talus_status talus_olympiad_cave_clip_ears(talus_olympiad_pair *beams,
                                           const talus_olympiad_cave *cave,
                                           talus_ctx *ctx)
{
    const uint32_t beam_count = talus_olympiad_cave_corner_count(cave) - 3;
    outline wall = {calloc((size_t)beam_count + 3, sizeof *wall.corners), NOWHERE,
                    NOWHERE};
    if (!wall.corners) {
        return talus_fail_memory(ctx, "the ears");
    }
    link_corners(&wall, cave);
    talus_status status = TALUS_OK;
    for (uint32_t placed = 0; placed < beam_count && status == TALUS_OK;) {
        const int32_t place = wall.first_queued;
        corner *tip = &wall.corners[place];
        wall.first_queued = tip->queued_next;
        tip->is_queued = false;
        if (is_ear(wall.corners, place)) {
            beams[placed++] = (talus_olympiad_pair){
                talus_olympiad_cave_index(cave, (uint32_t)tip->previous),
                talus_olympiad_cave_index(cave, (uint32_t)tip->next)};
            cut_off(&wall, tip);
            if (placed % 256 == 0) {
                talus_progress(ctx, "cutting ears", (double)placed / beam_count);
                status = talus_poll(ctx);
            }
        }
    }
    free(wall.corners);
    return status;
}
