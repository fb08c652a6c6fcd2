/* Random inputs. Each problem has four shapes, aimed at different mistakes. */
#include <stdlib.h>
#include <talus/random.h>

#include "base/big.h"
#include "base/bits.h"
#include "engines/olympiad/cave.h"

enum {
    TOP_LEVEL = TALUS_OLYMPIAD_LEVELS - 1,
    SHAPE_COUNT = 4
};

typedef struct {
    talus_olympiad_case_numbers numbers;
    talus_rng rng;
    unsigned level;
    unsigned shape;
} maker;

static int64_t between(maker *make, int64_t min, int64_t max)
{
    return min + (int64_t)talus_rng_below(&make->rng, (uint64_t)(max - min) + 1);
}

/* The number of bits grows with the square of the level, so that most levels are small.
 */
static int64_t sized(maker *make, int64_t min, int64_t max)
{
    if (make->level == TOP_LEVEL) {
        return max;
    }
    const unsigned all_bits = talus_highest_bit((uint64_t)(max - min));
    const unsigned steps = TOP_LEVEL * TOP_LEVEL;
    const unsigned bits = (all_bits * make->level * make->level + steps - 1) / steps;
    const int64_t span = INT64_C(1) << (bits < all_bits ? bits + 1 : all_bits);
    return min + between(make, make->level == 0 ? 0 : span / 2, span);
}

static void add_two(maker *make, int64_t first, int64_t second)
{
    talus_olympiad_case_add(&make->numbers, first);
    talus_olympiad_case_add(&make->numbers, second);
}

/* Rising values from `min` to `max`, with random gaps. */
static void fill_rising(int64_t *values, int64_t count, maker *make, int64_t min,
                        int64_t max)
{
    int64_t weight = 0;
    for (int64_t i = 0; i < count; i++) {
        values[i] = weight += between(make, 0, 4095);
    }
    weight += between(make, 1, 4096);
    const int64_t choices = max - min + 2 - count;
    for (int64_t i = 0; i < count; i++) {
        values[i] = min + i + values[i] * choices / weight;
    }
}

/* At its size, smaller, a power of ten (which reaches 1 at once), or with few rounds. */
static void make_squares(maker *make)
{
    int64_t start = sized(make, 1, INT32_MAX);
    int64_t rounds = sized(make, 1, INT64_MAX);
    if (make->shape == 1) {
        start = between(make, 1, start);
        rounds = between(make, rounds / 2 + 1, rounds);
    } else if (make->shape == 2) {
        const int64_t bound = start;
        for (start = 1; start * 10 <= bound;) {
            start *= 10;
        }
    } else if (make->shape == 3) {
        start = between(make, 1, INT32_MAX);
        rounds = between(make, 1, 2 * make->level + 1);
    }
    add_two(make, start, rounds);
}

/* The last arrangement, an early one, or any. */
static talus_status make_blocks(maker *make, talus_ctx *ctx)
{
    const int64_t total = sized(make, 1, TALUS_OLYMPIAD_BLOCKS_OFFICIAL_TOTAL);
    mpz_t count;
    mpz_init_set_ui(count, 1);
    const talus_status status = talus_olympiad_blocks_count(
        count, (uint32_t)total, TALUS_OLYMPIAD_BLOCKS_OFFICIAL_LARGEST, ctx);
    const int64_t last = talus_big_get_i64(count);
    mpz_clear(count);
    const int64_t latest = make->shape == 1 && last > total ? total : last;
    add_two(make, total, make->shape == 0 ? last : between(make, 1, latest));
    return status;
}

/* Cuts anywhere, the same for all, each person's in a stretch of their own, or crowded.
 */
static void make_river(maker *make)
{
    const int64_t people = sized(make, 2, TALUS_OLYMPIAD_MAX_PEOPLE);
    const int64_t length = make->shape == 3 ? people + between(make, 0, 3)
                                            : sized(make, 2 * people, INT32_MAX);
    add_two(make, people, length);
    int64_t cuts[TALUS_OLYMPIAD_MAX_PEOPLE];
    for (int64_t person = 0; person < people; person++) {
        if (make->shape == 2) {
            const int64_t first = between(make, 1, length - people + 1);
            fill_rising(cuts, people - 1, make, first,
                        between(make, first + people - 2, length - 1));
        } else if (make->shape != 1 || person == 0) {
            fill_rising(cuts, people - 1, make, 1, length - 1);
        }
        for (int64_t i = 0; i < people - 1; i++) {
            talus_olympiad_case_add(&make->numbers, cuts[i]);
        }
    }
}

/* Sparse, everyone with everyone, small separate cells, or half of all pairs. */
static bool are_paired(maker *make, int64_t a, int64_t b, int64_t spies)
{
    switch (make->shape) {
    case 0:
        return between(make, 0, spies) < 3;
    case 1:
        return true;
    case 2:
        return a / 5 == b / 5 && between(make, 0, 2) > 0;
    default:
        return between(make, 0, 1) > 0;
    }
}

static void swap_numbers(int64_t *a, int64_t *b)
{
    const int64_t kept = *a;
    *a = *b;
    *b = kept;
}

static void make_spies(maker *make)
{
    const int64_t spies = sized(make, 2, TALUS_OLYMPIAD_MAX_PEOPLE);
    talus_olympiad_case_add(&make->numbers, spies);
    int64_t names[TALUS_OLYMPIAD_MAX_PEOPLE] = {0};
    for (int64_t i = 0; i < spies; i++) {
        names[i] = i + 1;
        swap_numbers(&names[i], &names[between(make, 0, i)]);
    }
    int64_t pair_count = 0;
    for (int64_t a = 0; a < spies; a++) {
        for (int64_t b = a + 1; b < spies; b++) {
            if (b == 1 || are_paired(make, a, b, spies)) {
                add_two(make, names[a], names[b]);
                pair_count++;
            }
        }
    }
    for (int64_t i = 0; i < pair_count && !make->numbers.failed; i++) {
        int64_t *pair = &make->numbers.items[1 + 2 * i];
        int64_t *other = &make->numbers.items[1 + 2 * between(make, 0, i)];
        swap_numbers(&pair[0], &pair[between(make, 0, 1)]);
        swap_numbers(&pair[0], &other[0]);
        swap_numbers(&pair[1], &other[1]);
    }
    add_two(make, -1, -1);
}

enum {
    JAGGED,    /* each wall keeps to its own half */
    WINDING,   /* a narrow passage, with every x on both walls */
    HOURGLASS, /* walls that bulge inward, so that long chains wait for a beam */
    SLIVER,    /* a small jagged cave, stretched until doubles misjudge its turns */
    BEND_ROOM = 2
};

typedef struct {
    int64_t width;
    int64_t middle; /* the height of both ends */
    int64_t *xs;    /* scratch */
} cave_plan;

/* Moves a point outward, at most BEND_ROOM times, until the wall bends on both sides. */
static void make_bend(talus_olympiad_corner *wall, int64_t i, int64_t count, int outward)
{
    while ((i > 1 && talus_olympiad_cave_turn(wall[i - 2], wall[i - 1], wall[i]) == 0) ||
           (i == count - 2 &&
            talus_olympiad_cave_turn(wall[i - 1], wall[i], wall[i + 1]) == 0)) {
        wall[i].y += outward;
    }
}

/* `ground` is the finished floor when this is the ceiling, and otherwise NULL. */
static void make_wall(talus_olympiad_corner *wall, int64_t count, maker *make,
                      const cave_plan *plan, const talus_olympiad_corner *ground)
{
    const int outward = ground ? 1 : -1;
    wall[0] = (talus_olympiad_corner){0, (int32_t)plan->middle};
    wall[count - 1] =
        (talus_olympiad_corner){(int32_t)plan->width, (int32_t)plan->middle};
    fill_rising(plan->xs, count - 2, make, 1, plan->width - 1);
    for (int64_t i = 1; i < count - 1; i++) {
        int64_t x = plan->xs[i - 1];
        int64_t y = plan->middle + outward * between(make, 1, plan->middle - BEND_ROOM);
        if (make->shape == WINDING && ground) {
            x = ground[i].x;
            y = ground[i].y + between(make, 1, 3);
        } else if (make->shape == WINDING) {
            y = between(make, BEND_ROOM, 2 * plan->middle - BEND_ROOM - 3);
        } else if (make->shape == HOURGLASS) {
            const int64_t offset = llabs(i - count / 2);
            x = i * (plan->width / count);
            y = plan->middle + outward * (1 + offset * (offset + 1) / 2);
        }
        wall[i] = (talus_olympiad_corner){(int32_t)x, (int32_t)y};
        make_bend(wall, i, count, outward);
    }
}

static void make_cave(maker *make)
{
    int64_t ceiling_count = sized(make, 3, TALUS_OLYMPIAD_CAVE_OFFICIAL_WALL);
    int64_t floor_count = make->shape == WINDING
                              ? ceiling_count
                              : sized(make, 3, TALUS_OLYMPIAD_CAVE_OFFICIAL_WALL);
    if (make->shape == SLIVER) {
        /* Opposite a sparse wall, points wait for their beams and often fall in line. */
        int64_t *sparse = make->level % 2 == 0 ? &floor_count : &ceiling_count;
        *sparse = 3 + (*sparse - 3) / 8;
    }
    const int64_t longer = ceiling_count > floor_count ? ceiling_count : floor_count;
    cave_plan plan = {longer + between(make, 0, 2), 5 + make->level,
                      calloc((size_t)longer, sizeof *plan.xs)};
    if (make->level > TOP_LEVEL / 2 && make->shape != SLIVER) {
        plan.width = TALUS_OLYMPIAD_MAX_COORDINATE;
        plan.middle = TALUS_OLYMPIAD_MAX_COORDINATE / 2;
    } else if (make->shape == HOURGLASS) {
        plan.middle = longer * (longer + 2) / 8 + 2 + BEND_ROOM;
    } else if (make->shape == SLIVER && make->level < TOP_LEVEL / 2) {
        plan.middle = 1 + BEND_ROOM; /* a double loses only the very slightest turns */
    }
    talus_olympiad_corner *points = calloc(2 * (size_t)longer, sizeof *points);
    if (plan.xs && points) {
        make_wall(points + ceiling_count, floor_count, make, &plan, NULL);
        make_wall(points, ceiling_count, make, &plan, points + ceiling_count);
        add_two(make, ceiling_count, floor_count);
        /* (x, y) to (sx + y, sx + y - x) has determinant 1, so it keeps every turn. */
        const int64_t stretch = TALUS_OLYMPIAD_MAX_COORDINATE / (plan.width + 1);
        for (int64_t i = 0; i < ceiling_count + floor_count; i++) {
            const int64_t far = stretch * points[i].x + points[i].y;
            add_two(make, make->shape == SLIVER ? far : points[i].x,
                    make->shape == SLIVER ? far - points[i].x : points[i].y);
        }
    } else {
        make->numbers.failed = true;
    }
    free(points);
    free(plan.xs);
}

talus_status talus_olympiad_generate(char **input, talus_olympiad_problem problem,
                                     unsigned level, uint64_t seed, uint64_t index,
                                     talus_ctx *ctx)
{
    if (level > TOP_LEVEL) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "levels run from 0 to %d", TOP_LEVEL);
    }
    talus_status status = talus_olympiad_problem_is_known(problem, ctx);
    maker make = {.level = level, .shape = (unsigned)(index % SHAPE_COUNT)};
    talus_rng_init(&make.rng, seed, index);
    switch (problem) {
    case TALUS_OLYMPIAD_SQUARES:
        make_squares(&make);
        break;
    case TALUS_OLYMPIAD_BLOCKS:
        status = make_blocks(&make, ctx);
        break;
    case TALUS_OLYMPIAD_RIVER:
        make_river(&make);
        break;
    case TALUS_OLYMPIAD_SPIES:
        make_spies(&make);
        break;
    case TALUS_OLYMPIAD_CAVE:
        make_cave(&make);
        break;
    }
    TALUS_THEN(status, talus_olympiad_case_format(input, problem, &make.numbers, ctx));
    free(make.numbers.items);
    return status;
}
