/*
 * Anderson's acceleration (1965): the next guess is the blend of recent images whose
 * changes best cancel. On a linear map it converges as GMRES does.
 */
#include "engines/pigs/fixed_point.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"

enum {
    DEPTH = 20
};

/* A pass's image, followed by its change from the guess: 2 * size numbers. */
typedef struct {
    size_t size;
    double *latest;
    double *previous;
    double *steps; /* differences of such pairs, with orthonormal changes */
    size_t step_count;
} history;

double talus_pigs_fixed_point_bytes(size_t size)
{
    return 2.0 * (DEPTH + 2) * (double)size * sizeof(double);
}

static double changes_dot(const double *a, const double *b, size_t size)
{
    double sum = 0;
    for (size_t i = size; i < 2 * size; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

/* Takes from `pair` its part along each step. */
static void project_out(double *pair, const history *past)
{
    for (size_t k = 0; k < past->step_count; k++) {
        const double *step = past->steps + 2 * past->size * k;
        const double share = changes_dot(step, pair, past->size);
        for (size_t i = 0; i < 2 * past->size; i++) {
            pair[i] -= share * step[i];
        }
    }
}

static void remember_step(history *past)
{
    const size_t size = past->size;
    if (past->step_count == DEPTH || past->step_count == size) {
        past->step_count = 0;
    }
    double *step = past->steps + 2 * size * past->step_count;
    for (size_t i = 0; i < 2 * size; i++) {
        step[i] = past->latest[i] - past->previous[i];
    }
    const double whole = sqrt(changes_dot(step, step, size));
    project_out(step, past);
    const double length = sqrt(changes_dot(step, step, size));
    /* A step that adds no new direction shows that the old ones have gone stale. */
    if (!(length > 1e-7 * whole)) {
        past->step_count = 0;
        return;
    }
    for (size_t i = 0; i < 2 * size; i++) {
        step[i] /= length;
    }
    past->step_count++;
}

static double measure_change(history *past, const double *guess)
{
    double change = 0;
    double scale = 1;
    for (size_t i = 0; i < past->size; i++) {
        past->latest[past->size + i] = past->latest[i] - guess[i];
        change = fmax(change, fabs(past->latest[past->size + i]));
        scale = fmax(scale, fabs(guess[i]));
    }
    return change / scale;
}

talus_status talus_pigs_fixed_point(double *change, double *guess,
                                    const talus_pigs_iteration *iteration, talus_ctx *ctx)
{
    const size_t size = iteration->size;
    double *storage = calloc(2 * size * (DEPTH + 2), sizeof *storage);
    if (!storage) {
        return talus_fail_memory(ctx, "the values after losing everything");
    }
    history past = {
        .size = size,
        .latest = storage,
        .previous = storage + 2 * size,
        .steps = storage + 4 * size,
    };
    talus_status status = TALUS_OK;
    for (unsigned pass = 1;; pass++) {
        status = iteration->pass(past.latest, guess, iteration->state, ctx);
        if (status != TALUS_OK) {
            break;
        }
        *change = measure_change(&past, guess);
        if (*change <= iteration->tolerance || pass >= iteration->most_passes) {
            break;
        }
        if (pass > 1) {
            remember_step(&past);
        }
        memcpy(past.previous, past.latest, 2 * size * sizeof *storage);
        project_out(past.latest, &past);
        for (size_t i = 0; i < size; i++) {
            guess[i] = fmin(fmax(past.latest[i], iteration->low), iteration->high);
        }
    }
    free(storage);
    return status;
}
