/*
 * The five problems of the 2009 British Informatics Olympiad final, what a judge needs
 * to mark them, and the triangulation of any polygon. Every answer is exact.
 *
 * Each `_parse` reads the official input, which need not end in a NUL. Its errors are
 * INPUT and LIMIT, which name the line, MEMORY and CANCELLED; its cost is linear.
 */
#ifndef TALUS_OLYMPIAD_H
#define TALUS_OLYMPIAD_H

#include <gmp.h>
#include <talus/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_OLYMPIAD_MAX_ROUNDS (UINT64_C(1) << 63)
#define TALUS_OLYMPIAD_MAX_COUNTED 10000000 /* total length, when counting blocks */
#define TALUS_OLYMPIAD_MAX_ARRANGED 1000    /* the same, when arranging them */
#define TALUS_OLYMPIAD_MAX_PEOPLE 1000      /* on the river, and spies */
#define TALUS_OLYMPIAD_MAX_WALL 1000000     /* points of a ceiling or a floor */
#define TALUS_OLYMPIAD_MAX_COORDINATE 1073741824
#define TALUS_OLYMPIAD_MAX_VERTICES 2000000
#define TALUS_OLYMPIAD_LEVELS 10

/* Summing Squares: replace `start` by the sum of its digits' squares, `rounds` times. */

typedef struct {
    uint32_t start;
    uint64_t rounds;
} talus_olympiad_squares;

typedef struct {
    uint32_t result;
    uint32_t terms[32]; /* from the start: `lead` terms, then a cycle of `period` */
    unsigned lead;
    unsigned period;
} talus_olympiad_orbit;

TALUS_API TALUS_MUST_CHECK talus_status talus_olympiad_squares_parse(
    talus_olympiad_squares *squares, const char *text, size_t size, talus_ctx *ctx);

/* Constant time. */
TALUS_API void talus_olympiad_squares_solve(talus_olympiad_orbit *orbit,
                                            const talus_olympiad_squares *squares);

/* All Work and No Play: rows of blocks, each 1 to `largest` long, that sum to `total`. */

/* The caller initialises `rank`, which becomes 0 if the text holds the total alone. */
TALUS_API TALUS_MUST_CHECK talus_status talus_olympiad_blocks_parse(
    uint32_t *total, mpz_t rank, const char *text, size_t size, talus_ctx *ctx);

/*
 * The number of rows. The caller initialises `count`.
 * Errors: INPUT (a zero), LIMIT, MEMORY, CANCELLED. Cost: largest^2 products of numbers
 * of `total` bits or, for long blocks, total / largest terms of that size.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_olympiad_blocks_count(mpz_t count,
                                                                    uint32_t total,
                                                                    uint32_t largest,
                                                                    talus_ctx *ctx);

/*
 * Row number `rank`, from 1, with fewer blocks first and then in dictionary order.
 * `blocks` has room for `total`. `place`, if not NULL, becomes the row's number among
 * those with as many blocks.
 * Errors: INPUT (no such row), LIMIT, MEMORY, CANCELLED. Cost: total^2 big additions.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_olympiad_blocks_arrange(
    uint32_t *blocks, size_t *block_count, mpz_t place, uint32_t total, uint32_t largest,
    const mpz_t rank, talus_ctx *ctx);

/* A Friend in Deed: each person cuts a river into as many sections as people. */

typedef struct {
    size_t people;
    uint32_t length;
    uint32_t *cuts; /* people - 1 for each person in turn, rising */
} talus_olympiad_river;

typedef struct {
    uint32_t start;
    uint32_t end;
    uint32_t index; /* among its owner's sections, from 0 */
} talus_olympiad_section;

TALUS_API TALUS_MUST_CHECK talus_status talus_olympiad_river_parse(
    talus_olympiad_river *river, const char *text, size_t size, talus_ctx *ctx);
TALUS_API void talus_olympiad_river_clear(talus_olympiad_river *river);

/* Fills one section for each person, none overlapping. Reads each cut at most once. */
TALUS_API void talus_olympiad_river_solve(talus_olympiad_section *sections,
                                          const talus_olympiad_river *river);

/* Fair Exchange: direct each pair, so that a spy's gifts and receipts nearly match. */

typedef struct {
    uint32_t from;
    uint32_t to;
} talus_olympiad_pair;

typedef struct {
    uint32_t spy_count;
    size_t pair_count;
    talus_olympiad_pair *pairs; /* spies are numbered from 1 */
} talus_olympiad_spies;

TALUS_API TALUS_MUST_CHECK talus_status talus_olympiad_spies_parse(
    talus_olympiad_spies *spies, const char *text, size_t size, talus_ctx *ctx);
TALUS_API void talus_olympiad_spies_clear(talus_olympiad_spies *spies);

/*
 * Fills `gifts` with every pair, from giver to receiver, one trail after another.
 * Errors: INPUT (no such spy), LIMIT, MEMORY, CANCELLED. Cost: linear.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_olympiad_spies_solve(
    talus_olympiad_pair *gifts, const talus_olympiad_spies *spies, talus_ctx *ctx);

/* Desperate Measures: cut a cave into triangles with beams. */

typedef struct {
    int32_t x;
    int32_t y;
} talus_olympiad_corner;

typedef struct {
    size_t ceiling_count;
    size_t floor_count;
    talus_olympiad_corner *points; /* the ceiling, then the floor; both hold both ends */
} talus_olympiad_cave;

typedef enum {
    TALUS_OLYMPIAD_SWEEP, /* linear */
    TALUS_OLYMPIAD_EARS   /* quadratic at worst */
} talus_olympiad_method;

TALUS_API TALUS_MUST_CHECK talus_status talus_olympiad_cave_parse(
    talus_olympiad_cave *cave, const char *text, size_t size, talus_ctx *ctx);
TALUS_API void talus_olympiad_cave_clear(talus_olympiad_cave *cave);

/*
 * Fills ceiling_count + floor_count - 5 beams, as indices into `points`, in the order
 * they were placed. None passes through a third point.
 * Errors: INPUT (the walls meet or turn back), LIMIT, MEMORY, CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_olympiad_cave_solve(talus_olympiad_pair *beams, const talus_olympiad_cave *cave,
                          talus_olympiad_method method, talus_ctx *ctx);

/* Any polygon, with holes, or several. */

typedef struct {
    double x;
    double y;
} talus_olympiad_point;

typedef struct {
    size_t end;   /* its points run from the previous ring's `end` to just before this */
    bool is_hole; /* in the last ring before it that is not one */
} talus_olympiad_ring;

typedef struct {
    talus_olympiad_point *points;
    size_t point_count;
    talus_olympiad_ring *rings; /* turning either way, with no closing point */
    size_t ring_count;
    size_t repeats; /* points that parsing dropped for repeating the one before */
} talus_olympiad_polygon;

typedef struct {
    uint32_t a;
    uint32_t b;
    uint32_t c;
} talus_olympiad_triangle;

/* Reads lines of points, WKT, GeoJSON or JSON arrays, and tells which from the text. */
TALUS_API TALUS_MUST_CHECK talus_status talus_olympiad_polygon_parse(
    talus_olympiad_polygon *polygon, const char *text, size_t size, talus_ctx *ctx);
TALUS_API void talus_olympiad_polygon_clear(talus_olympiad_polygon *polygon);

/* Of a polygon that triangulates. Alone here it is rounded, as a floating-point sum. */
TALUS_API double talus_olympiad_polygon_area(const talus_olympiad_polygon *polygon);

/*
 * Anticlockwise triangles, for the caller to free, that use every vertex; none is flat.
 * Rings may touch at points, where the triangles name just one of the vertices. Polygons
 * may share borders, and the triangles of each come together, in the polygons' order.
 * If all coordinates are decimals that fit 15 digits with one place for the point, they
 * are taken as those decimals. Otherwise each is the exact value of its double.
 *
 * Errors: INPUT (two edges cross or run together, and are named; a hole is misplaced; two
 * polygons overlap), LIMIT, MEMORY, CANCELLED. Cost: O(n log n).
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_olympiad_triangulate(talus_olympiad_triangle **triangles, size_t *triangle_count,
                           const talus_olympiad_polygon *polygon, talus_ctx *ctx);

/*
 * The same, but unless `overlaps` is NULL polygons may overlap. If any do, it is set and
 * the context's message says where.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_olympiad_triangulate_each(
    talus_olympiad_triangle **triangles, size_t *triangle_count, bool *overlaps,
    const talus_olympiad_polygon *polygon, talus_ctx *ctx);

/*
 * For a judge. Inputs and outputs are the official texts, within the official bounds;
 * other input gives INPUT or LIMIT. The caller frees each text that is returned.
 */

typedef enum {
    TALUS_OLYMPIAD_SQUARES,
    TALUS_OLYMPIAD_BLOCKS,
    TALUS_OLYMPIAD_RIVER,
    TALUS_OLYMPIAD_SPIES,
    TALUS_OLYMPIAD_CAVE
} talus_olympiad_problem;

/* Such as "Summing Squares"; NULL if there is no such problem. */
TALUS_API const char *talus_olympiad_title(talus_olympiad_problem problem);

/*
 * A random input. Level 0 is tiny and level TALUS_OLYMPIAD_LEVELS - 1 is at the bounds.
 * Any four indices in a row give four different shapes of input.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_olympiad_generate(char **input, talus_olympiad_problem problem, unsigned level,
                        uint64_t seed, uint64_t index, talus_ctx *ctx);

/* One right output. */
TALUS_API TALUS_MUST_CHECK talus_status
talus_olympiad_answer(char **output, talus_olympiad_problem problem, const char *input,
                      size_t input_size, talus_ctx *ctx);

/*
 * Accepts every right output. For a wrong one the status is OK, `*is_right` is false and
 * the context's message gives the reason. Cost: O(n log n).
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_olympiad_check(
    bool *is_right, talus_olympiad_problem problem, const char *input, size_t input_size,
    const char *output, size_t output_size, talus_ctx *ctx);

/* Says whether `input` shows a fault. A status other than OK ends the search. */
typedef talus_status (*talus_olympiad_trial)(bool *fails, const char *input, void *user,
                                             talus_ctx *ctx);

/*
 * The smallest failing input found by removing parts of `input` and lowering its numbers,
 * in at most `trial_limit` trials, each of a valid input. It is the last one that failed,
 * or `input` if none did; it is not proved to be the smallest of all.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_olympiad_shrink(
    char **smallest, talus_olympiad_problem problem, const char *input, size_t input_size,
    talus_olympiad_trial trial, void *user, size_t trial_limit, talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif
