/*
 * Shrinks a failing input. Each move proposes a smaller one, with no care for the rules;
 * it is kept if it is valid and still fails. Parts go in halving runs, as in Zeller and
 * Hildebrandt's delta debugging, and then the numbers come down.
 */
#include <stdlib.h>
#include <string.h>

#include "engines/olympiad/problem.h"

/* Invalid proposals cost no trial, so the numbers proposed in all are bounded too. */
enum {
    MOST_NUMBERS_PROPOSED = 40000000
};

typedef struct {
    talus_olympiad_problem problem;
    talus_olympiad_case_numbers best;
    talus_olympiad_case_numbers next;
    talus_olympiad_trial trial;
    void *user;
    size_t trials_left;
    size_t numbers_proposed;
    bool has_shrunk;
    talus_status status;
    talus_ctx *ctx;
} shrinker;

static bool may_go_on(const shrinker *search)
{
    return search->status == TALUS_OK && search->trials_left > 0 &&
           search->numbers_proposed < MOST_NUMBERS_PROPOSED;
}

/* No proposal is longer than the first input, so `next` always has room. */
static int64_t *copy_best(shrinker *search)
{
    search->next.count = search->best.count;
    return memcpy(search->next.items, search->best.items,
                  search->best.count * sizeof *search->best.items);
}

/* Returns whether `next` has become the best. */
static bool propose(shrinker *search)
{
    const talus_olympiad_case_numbers next = search->next;
    search->numbers_proposed += next.count;
    if (!may_go_on(search) ||
        (next.count == search->best.count &&
         memcmp(next.items, search->best.items, next.count * sizeof *next.items) == 0)) {
        return false;
    }
    char *text = NULL;
    bool fails = false;
    talus_status status =
        talus_olympiad_case_format(&text, search->problem, &next, search->ctx);
    TALUS_THEN(status, talus_olympiad_problem_validate(search->problem, text,
                                                       strlen(text), search->ctx));
    if (status == TALUS_OK) {
        search->trials_left--;
        search->status = search->trial(&fails, text, search->user, search->ctx);
    } else if (status != TALUS_ERR_INPUT && status != TALUS_ERR_LIMIT) {
        search->status = status;
    }
    free(text);
    if (fails) {
        search->next = search->best;
        search->best = next;
        search->has_shrunk = true;
    }
    return fails;
}

/* People, pairs or points. */
static size_t part_count(const shrinker *search)
{
    return search->problem == TALUS_OLYMPIAD_RIVER ? (size_t)search->best.items[0]
                                                   : (search->best.count - 2) / 2;
}

static bool is_within(size_t index, size_t first, size_t count)
{
    return index >= first && index - first < count;
}

/* Those who stay lose as many cuts, from `first_cut` on. */
static bool drop_people(shrinker *search, size_t first, size_t count, size_t first_cut)
{
    const int64_t *best = search->best.items;
    const size_t people = (size_t)best[0];
    int64_t *next = copy_best(search);
    next[0] -= (int64_t)count;
    search->next.count = 2;
    for (size_t i = 0; i + 2 < search->best.count; i++) {
        if (!is_within(i / (people - 1), first, count) &&
            !is_within(i % (people - 1), first_cut, count)) {
            next[search->next.count++] = best[2 + i];
        }
    }
    return next[0] >= 2 && propose(search);
}

/* A run of pairs of spies, or of points on the walls. */
static bool drop_lines(shrinker *search, size_t first, size_t count)
{
    const bool is_cave = search->problem == TALUS_OLYMPIAD_CAVE;
    const int64_t *best = search->best.items;
    const size_t ceiling = (size_t)best[0];
    const size_t lines = part_count(search);
    int64_t *next = copy_best(search);
    size_t from = search->next.count = is_cave ? 2 : 1;
    for (size_t line = 0; from < search->best.count; line++, from += 2) {
        const bool is_end = is_cave && (line == 0 || is_within(line, ceiling - 1, 2) ||
                                        line == lines - 1);
        if (is_end || !is_within(line, first, count)) {
            next[search->next.count++] = best[from];
            next[search->next.count++] = best[from + 1];
        } else if (is_cave) {
            next[line < ceiling ? 0 : 1]--;
        }
    }
    return propose(search);
}

/* The points of both walls whose x is that of a run of the ceiling's, or between. */
static bool drop_stretch(shrinker *search, size_t first, size_t count)
{
    const int64_t *best = search->best.items;
    const size_t ceiling = (size_t)best[0];
    if (first + count + 2 > ceiling) {
        return false;
    }
    const int64_t after = best[2 + 2 * first];
    const int64_t before = best[2 + 2 * (first + count + 1)];
    int64_t *next = copy_best(search);
    search->next.count = 2;
    for (size_t i = 2; i < search->best.count; i += 2) {
        if (best[i] > after && best[i] < before) {
            next[i / 2 <= ceiling ? 0 : 1]--;
        } else {
            next[search->next.count++] = best[i];
            next[search->next.count++] = best[i + 1];
        }
    }
    return propose(search);
}

static bool drop_run(shrinker *search, size_t first, size_t count)
{
    if (search->problem == TALUS_OLYMPIAD_RIVER) {
        const size_t cuts = part_count(search) - 1;
        return count < cuts && (drop_people(search, first, count, cuts - count) ||
                                drop_people(search, first, count, 0));
    }
    return (search->problem == TALUS_OLYMPIAD_CAVE &&
            drop_stretch(search, first, count)) ||
           drop_lines(search, first, count);
}

static void drop_parts(shrinker *search)
{
    for (size_t count = (part_count(search) + 1) / 2; count > 0; count /= 2) {
        for (size_t first = 0;
             first + count <= part_count(search) && may_go_on(search);) {
            first += drop_run(search, first, count) ? 0 : count;
        }
    }
}

static int compare_numbers(const void *left, const void *right)
{
    const int64_t a = *(const int64_t *)left;
    const int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

/* Replaces every `stride`-th number of first .. end - 1 by its rank, from `lowest`. */
static void renumber(shrinker *search, size_t first, size_t end, size_t stride,
                     int64_t lowest)
{
    int64_t *values = malloc(end * sizeof *values);
    if (!values) {
        search->status = talus_fail_memory(search->ctx, "a smaller case");
        return;
    }
    int64_t *next = copy_best(search);
    size_t count = 0;
    for (size_t i = first; i < end; i += stride) {
        values[count++] = next[i];
    }
    qsort(values, count, sizeof *values, compare_numbers);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        if (distinct == 0 || values[i] != values[distinct - 1]) {
            values[distinct++] = values[i];
        }
    }
    for (size_t i = first; i < end; i += stride) {
        const int64_t *found =
            bsearch(&next[i], values, distinct, sizeof *values, compare_numbers);
        next[i] = lowest + (found - values);
    }
    free(values);
    propose(search);
}

static bool set_number(shrinker *search, size_t index, int64_t value)
{
    int64_t *next = copy_best(search);
    next[index] = value;
    if (search->problem ==
        TALUS_OLYMPIAD_CAVE) { /* the floor shares the ceiling's ends */
        int64_t *ground = next + 2 + 2 * next[0];
        memcpy(ground, next + 2, 2 * sizeof *next);
        memcpy(next + search->next.count - 2, ground - 2, 2 * sizeof *next);
    }
    return propose(search);
}

/* Tries the smallest values, then clears the number's weight from the top bit down. */
static void lower_number(shrinker *search, size_t index)
{
    for (int64_t value = 0; value < 4 && value < search->best.items[index]; value++) {
        if (set_number(search, index, value)) {
            return;
        }
    }
    for (unsigned bit = 63; bit-- > 0;) {
        const int64_t lower = search->best.items[index] - (INT64_C(1) << bit);
        if (lower >= 4) {
            set_number(search, index, lower);
        }
    }
}

static void shrink_once(shrinker *search)
{
    drop_parts(search);
    const size_t count = search->best.count;
    size_t first_value = 0; /* the numbers before it say how many others there are */
    if (search->problem == TALUS_OLYMPIAD_RIVER) {
        first_value = 1;
        renumber(search, 1, count, 1, 1);
    } else if (search->problem == TALUS_OLYMPIAD_SPIES) {
        renumber(search, 1, count - 2, 1, 1);
    } else if (search->problem == TALUS_OLYMPIAD_CAVE) {
        first_value = 2;
        renumber(search, 2, count, 2, 0);
        renumber(search, 3, count, 2, 0);
    }
    for (size_t i = first_value; i < count && may_go_on(search); i++) {
        lower_number(search, i);
    }
}

talus_status talus_olympiad_shrink(char **smallest, talus_olympiad_problem problem,
                                   const char *input, size_t input_size,
                                   talus_olympiad_trial trial, void *user,
                                   size_t trial_limit, talus_ctx *ctx)
{
    shrinker search = {
        .problem = problem,
        .trial = trial,
        .user = user,
        .trials_left = trial_limit,
        .has_shrunk = true,
        .status = talus_olympiad_problem_validate(problem, input, input_size, ctx),
        .ctx = ctx,
    };
    if (search.status != TALUS_OK) {
        return search.status;
    }
    talus_olympiad_reader reader = talus_olympiad_reader_begin(input, input_size, ctx);
    do {
        talus_olympiad_case_add(
            &search.best, talus_olympiad_reader_int(&reader, "a number", -1, INT64_MAX));
        talus_olympiad_case_add(&search.next, 0);
    } while (reader.status == TALUS_OK && !talus_olympiad_reader_is_done(&reader));
    search.status = search.best.failed || search.next.failed
                        ? talus_fail_memory(ctx, "a smaller case")
                        : reader.status;
    while (search.has_shrunk && may_go_on(&search)) {
        search.has_shrunk = false;
        shrink_once(&search);
    }
    if (search.status == TALUS_OK) {
        search.status = talus_olympiad_case_format(smallest, problem, &search.best, ctx);
    }
    free(search.best.items);
    free(search.next.items);
    return search.status;
}
