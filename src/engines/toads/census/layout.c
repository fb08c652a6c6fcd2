#include "engines/toads/census/layout.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"

/* Even halves fill batches and rows best, until a batch outgrows the second cache. */
static int right_squares(int squares)
{
    const int cached = (3 * squares + 18) / 8;
    return squares / 2 < cached ? squares / 2 : cached;
}

static talus_toads_census_class without_digit(talus_toads_census_class pieces, int digit)
{
    pieces.frogs -= digit == 0;
    pieces.blanks -= digit == 1;
    pieces.toads -= digit == 2;
    return pieces;
}

static void size_columns(talus_toads_census_columns *columns,
                         talus_toads_census_class pieces)
{
    columns->pieces = pieces;
    for (int segment = 0; segment < TALUS_TOADS_CENSUS_SEGMENTS; segment++) {
        const uint32_t count = (uint32_t)talus_toads_census_class_size(
            without_digit(without_digit(pieces, segment / 3), segment % 3));
        columns->count += count;
        columns->segment_starts[segment + 1] =
            columns->segment_starts[segment] + (count + 7) / 8;
    }
    const size_t bytes = columns->segment_starts[TALUS_TOADS_CENSUS_SEGMENTS];
    columns->plane_bytes = (bytes + TALUS_TOADS_CENSUS_VECTOR_BYTES - 1) /
                           TALUS_TOADS_CENSUS_VECTOR_BYTES *
                           TALUS_TOADS_CENSUS_VECTOR_BYTES;

    /* Each kind of move has so many places to be in, with the other squares free. */
    const uint64_t squares = (unsigned)(pieces.toads + pieces.frogs + pieces.blanks);
    const talus_toads_census_class toad_slid = without_digit(without_digit(pieces, 1), 2);
    const talus_toads_census_class frog_slid = without_digit(without_digit(pieces, 1), 0);
    columns->step_count =
        (squares - 1) * (talus_toads_census_class_size(toad_slid) +
                         talus_toads_census_class_size(frog_slid)) +
        (squares - 2) * 2 * talus_toads_census_class_size(without_digit(toad_slid, 0));
}

const talus_toads_census_columns *
talus_toads_census_columns_for(const talus_toads_census_layout *layout,
                               talus_toads_census_class whole, int toads, int frogs)
{
    const int right_toads = whole.toads - toads;
    const int right_frogs = whole.frogs - frogs;
    if (toads < 0 || frogs < 0 || toads + frogs > layout->left.squares ||
        right_toads < 0 || right_frogs < 0 ||
        right_toads + right_frogs > layout->right.squares) {
        return NULL;
    }
    return &layout->columns[right_toads][right_frogs];
}

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static uint64_t largest_level(const talus_toads_census_layout *layout,
                              talus_toads_census_class whole)
{
    uint64_t bytes[TALUS_TOADS_CENSUS_MAX_LEVELS] = {0};
    for (int toads = 0; toads <= whole.toads; toads++) {
        for (int frogs = 0; frogs <= whole.frogs; frogs++) {
            const talus_toads_census_columns *columns =
                talus_toads_census_columns_for(layout, whole, toads, frogs);
            if (!columns) {
                continue;
            }
            const uint32_t *starts =
                talus_toads_census_levels(&layout->left, toads, frogs);
            for (int level = 0; level < layout->left.level_count; level++) {
                bytes[level] +=
                    2 * columns->plane_bytes * (starts[level + 1] - starts[level]);
            }
        }
    }
    uint64_t largest = 0;
    for (int level = 0; level < layout->left.level_count; level++) {
        largest = larger(largest, bytes[level]);
    }
    return largest;
}

talus_toads_census_layout *talus_toads_census_layout_new(unsigned length)
{
    const int squares = (int)talus_toads_census_swept_length(length);
    const int right = right_squares(squares);
    talus_toads_census_layout *layout = calloc(1, sizeof *layout);
    if (!layout || !talus_toads_census_halves_init(&layout->left, squares - right) ||
        !talus_toads_census_halves_init(&layout->right, right)) {
        talus_toads_census_layout_free(layout);
        return NULL;
    }
    layout->table_bytes = ((uint64_t)layout->left.count + layout->right.count) *
                          (sizeof(talus_toads_census_half) + sizeof(uint32_t));
    for (int toads = 0; toads <= right; toads++) {
        for (int frogs = 0; toads + frogs <= right; frogs++) {
            talus_toads_census_columns *columns = &layout->columns[toads][frogs];
            size_columns(columns,
                         (talus_toads_census_class){toads, frogs, right - toads - frogs});
            layout->table_bytes +=
                columns->plane_bytes + columns->step_count * sizeof *columns->steps;
            layout->batch_bytes = larger(
                layout->batch_bytes, 2 * columns->plane_bytes * TALUS_TOADS_CENSUS_BATCH);
        }
    }
    layout->class_count = talus_toads_census_list_classes(layout->classes, length);
    for (size_t i = 0; i < layout->class_count; i++) {
        layout->level_bytes =
            larger(layout->level_bytes, largest_level(layout, layout->classes[i]));
    }
    return layout;
}

/* The word of a transposed batch that holds a column of the first plane. */
static uint32_t transposed_word(const talus_toads_census_columns *columns,
                                uint32_t column)
{
    /* Through bytes, so that their order in a word does not matter. */
    static const unsigned char byte_numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    uint64_t word;
    memcpy(&word, byte_numbers, sizeof word);
    const uint32_t bit = (uint32_t)(word >> (column & 56) & 7) * 8 + column % 8;
    return bit * (uint32_t)(2 * columns->plane_bytes / sizeof word) + column / 64;
}

/* Gives each right half its column, and replaces its place with that column's word. */
static bool number_columns(talus_toads_census_layout *layout)
{
    const talus_toads_census_halves *right = &layout->right;
    talus_toads_census_columns **owners = calloc(right->count, sizeof *owners);
    if (!owners) {
        return false;
    }
    for (uint32_t i = 0; i < right->count; i++) {
        const talus_toads_census_half half = right->members[i];
        owners[half.index] =
            &layout->columns[talus_bit_count(half.toads)][talus_bit_count(half.frogs)];
    }
    const uint32_t segment_size = right->count / TALUS_TOADS_CENSUS_SEGMENTS;
    for (uint32_t segment = 0; segment < TALUS_TOADS_CENSUS_SEGMENTS; segment++) {
        uint32_t taken[TALUS_TOADS_CENSUS_MAX_HALF + 1][TALUS_TOADS_CENSUS_MAX_HALF + 1] =
            {{0}};
        for (uint32_t i = segment * segment_size; i < (segment + 1) * segment_size; i++) {
            talus_toads_census_columns *columns = owners[i];
            const uint32_t column = 8 * columns->segment_starts[segment] +
                                    taken[columns->pieces.toads][columns->pieces.frogs]++;
            columns->used[column / 8] |= (unsigned char)(1U << column % 8);
            right->places[i] = transposed_word(columns, column);
        }
    }
    free(owners);
    return true;
}

static void list_steps(talus_toads_census_columns *columns,
                       const talus_toads_census_halves *right)
{
    const uint32_t plane_words = (uint32_t)(columns->plane_bytes / sizeof(uint64_t));
    const talus_toads_census_half *members =
        right->members +
        *talus_toads_census_levels(right, columns->pieces.toads, columns->pieces.frogs);
    talus_toads_census_step *step = columns->steps;
    for (uint32_t i = 0; i < columns->count; i++) {
        const talus_toads_census_half half = members[i];
        for (uint64_t moves = talus_toads_census_half_moves(half, right->squares); moves;
             moves &= moves - 1) {
            const unsigned move = talus_lowest_bit(moves);
            const unsigned mover = talus_toads_census_mover(half, move);
            *step++ = (talus_toads_census_step){
                .from = right->places[half.index] + mover * plane_words,
                .to = right->places[half.index - right->drops[move]] +
                      (1 - mover) * plane_words,
            };
        }
    }
}

talus_status talus_toads_census_layout_fill(talus_toads_census_layout *layout,
                                            talus_ctx *ctx)
{
    const int right = layout->right.squares;
    bool has_memory = talus_toads_census_halves_list(&layout->left, ctx) &&
                      talus_toads_census_halves_list(&layout->right, ctx);
    TALUS_TRY(talus_poll(ctx));
    for (int toads = 0; toads <= right; toads++) {
        for (int frogs = 0; toads + frogs <= right; frogs++) {
            talus_toads_census_columns *columns = &layout->columns[toads][frogs];
            columns->used = calloc(columns->plane_bytes, 1);
            columns->steps =
                calloc((size_t)columns->step_count + 1, sizeof *columns->steps);
            has_memory = has_memory && columns->used && columns->steps;
        }
    }
    if (!has_memory || !number_columns(layout)) {
        return talus_fail_memory(ctx, "the tables of the census");
    }
    for (int toads = 0; toads <= right; toads++) {
        for (int frogs = 0; toads + frogs <= right; frogs++) {
            list_steps(&layout->columns[toads][frogs], &layout->right);
        }
    }
    return TALUS_OK;
}

void talus_toads_census_layout_free(talus_toads_census_layout *layout)
{
    if (!layout) {
        return;
    }
    for (int toads = 0; toads <= TALUS_TOADS_CENSUS_MAX_HALF; toads++) {
        for (int frogs = 0; frogs <= TALUS_TOADS_CENSUS_MAX_HALF; frogs++) {
            free(layout->columns[toads][frogs].used);
            free(layout->columns[toads][frogs].steps);
        }
    }
    talus_toads_census_halves_clear(&layout->left);
    talus_toads_census_halves_clear(&layout->right);
    free(layout);
}
