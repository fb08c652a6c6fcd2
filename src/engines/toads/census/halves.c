#include "engines/toads/census/halves.h"

#include <stdlib.h>

static size_t group_count(const talus_toads_census_halves *halves)
{
    return (size_t)(halves->squares + 1) * (size_t)(halves->squares + 1) *
           (size_t)halves->level_count;
}

/* Turns the group sizes of `weight` - 1 squares into those of `weight`, in place. */
static void add_square(const talus_toads_census_halves *halves, int weight)
{
    for (int toads = weight; toads >= 0; toads--) {
        for (int frogs = weight - toads; frogs >= 0; frogs--) {
            uint32_t *sizes = talus_toads_census_levels(halves, toads, frogs);
            for (int level = weight * (weight + 1); level >= 0; level--) {
                uint32_t size = level >= weight ? sizes[level - weight] : 0;
                if (frogs > 0) {
                    size += talus_toads_census_levels(halves, toads, frogs - 1)[level];
                }
                if (toads > 0 && level >= 2 * weight) {
                    size += talus_toads_census_levels(halves, toads - 1,
                                                      frogs)[level - 2 * weight];
                }
                sizes[level] = size;
            }
        }
    }
}

bool talus_toads_census_halves_init(talus_toads_census_halves *halves, int squares)
{
    *halves = (talus_toads_census_halves){
        .squares = squares, .level_count = squares * (squares + 1) + 1, .count = 1};
    const size_t groups = group_count(halves);
    halves->starts = calloc(groups + 1, sizeof *halves->starts);
    if (!halves->starts) {
        return false;
    }
    halves->starts[0] = 1;
    for (int square = 0; square < squares; square++) {
        add_square(halves, square + 1);
        /* A move takes 1 off its left digit and adds 1 to its right. */
        halves->drops[square] = (3 - 1) * halves->count;
        halves->drops[TALUS_TOADS_CENSUS_JUMP + square] = (9 - 1) * halves->count;
        halves->count *= 3;
    }
    uint32_t start = 0;
    for (size_t group = 0; group <= groups; group++) {
        const uint32_t size = halves->starts[group];
        halves->starts[group] = start;
        start += size;
    }
    return true;
}

typedef struct {
    talus_toads_census_half half;
    int toads;
    int frogs;
    int level;
} odometer;

/*
 * Turns the leftmost square fastest. A group then lists together the halves that end
 * alike, which have the same moves across the middle.
 */
static void advance(odometer *at, const talus_toads_census_halves *halves)
{
    for (int square = halves->squares - 1; square >= 0; square--) {
        const uint32_t bit = UINT32_C(1) << square;
        const uint32_t power = halves->drops[square] / 2;
        if (!(at->half.toads & bit)) {
            const bool was_frog = at->half.frogs & bit;
            at->half.frogs &= ~bit;
            at->half.toads |= was_frog ? 0 : bit;
            at->frogs -= was_frog;
            at->toads += !was_frog;
            at->half.index += power;
            at->level += square + 1;
            return;
        }
        at->half.toads &= ~bit;
        at->half.frogs |= bit;
        at->toads--;
        at->frogs++;
        at->half.index -= 2 * power;
        at->level -= 2 * (square + 1);
    }
}

bool talus_toads_census_halves_list(talus_toads_census_halves *halves,
                                    const talus_ctx *ctx)
{
    halves->members = calloc(halves->count, sizeof *halves->members);
    halves->places = calloc(halves->count, sizeof *halves->places);
    uint32_t *filled = calloc(group_count(halves), sizeof *filled);
    const bool has_memory = halves->members && halves->places && filled;
    odometer at = {.half.frogs = (uint32_t)talus_low_bits((unsigned)halves->squares),
                   .frogs = halves->squares};
    for (uint32_t i = 0; has_memory && i < halves->count; i++) {
        if (i % 65536 == 0 && talus_cancelled(ctx)) {
            break;
        }
        const uint32_t *start =
            talus_toads_census_levels(halves, at.toads, at.frogs) + at.level;
        const uint32_t place = filled[start - halves->starts]++;
        halves->places[at.half.index] = place;
        halves->members[*start + place] = at.half;
        advance(&at, halves);
    }
    free(filled);
    return has_memory;
}

void talus_toads_census_halves_clear(talus_toads_census_halves *halves)
{
    free(halves->starts);
    free(halves->members);
    free(halves->places);
    *halves = (talus_toads_census_halves){0};
}
