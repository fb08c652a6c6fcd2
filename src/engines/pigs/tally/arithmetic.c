/* Numbers that are worked out from a chart's labels or from its counts, and so are none.
 */
#include <math.h>

#include "engines/pigs/tally/reader.h"

#define LEAST_TELLING 3 /* counts above 0, for an agreement to be no accident */
#define LEAST_PATTERN 4 /* numbers, for a pattern among them to be none */
#define HALF 0.501

static double number(double value)
{
    return isnan(value) ? 0 : value;
}

static const char *derive_from_labels(const talus_pigs_rules *rules,
                                      const talus_pigs_chart_cells *chart,
                                      const double *values)
{
    const size_t count = chart->label_count;
    size_t steps = 0;
    size_t repeats = 0;
    size_t rises = 0;
    size_t points = 0;
    size_t astray = 0;
    uint64_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = values[i];
        const double worth = talus_pigs_event_points(rules, chart->labels[i]);
        steps += i > 0 && (value == values[i - 1] + 1 ||
                           (value == 1 && chart->labels[i].begins_block));
        repeats +=
            i == 0 || chart->labels[i].begins_block ? value > 0 : value == values[i - 1];
        rises += i > 0 && value > values[i - 1];
        points += worth > 1 && value == worth;
        astray += worth > 0 ? value != worth && !isnan(value) : value > 1;
        seen |= value >= 1 && value < 64 && value == floor(value)
                    ? UINT64_C(1) << (int)value
                    : 0;
    }
    const bool is_shuffle = count < 63 && seen == (UINT64_C(2) << count) - 2;
    return points >= 2 && astray == 0         ? "the points that each scores"
           : count < LEAST_PATTERN            ? NULL
           : steps + 1 == count || is_shuffle ? "it numbers them"
           : rises + 1 == count && count > LEAST_PATTERN &&
                   values[count - 1] > 4 * values[0]
               ? "it only grows, like cumulative counts"
           : repeats == count ? "the same number all along"
                              : NULL;
}

enum {
    SCALED,
    CUMULATIVE,
    WEIGHTED,
    REST,
    DEVIATION,
    RANK,
    MULTIPLE,
    RELATIONS
};

/* A bit for each relation that holds on the labels `from` up to `to`. */
static unsigned find_relations(const talus_pigs_rules *rules,
                               const talus_pigs_event *labels, const double *values,
                               const double *source, size_t count, double scale)
{
    double size = 0;
    double own_size = 0;
    for (size_t i = 0; i < count; i++) {
        size += number(source[i]);
        own_size += number(values[i]);
    }
    /* Counts may well be a multiple of their percentages. */
    unsigned holds = scale > 0     ? 1U << SCALED
                     : size == 100 ? (1U << MULTIPLE) - 2
                                   : (1U << RELATIONS) - 2;
    double so_far = 0;
    for (size_t i = 0; holds && i < count; i++) {
        const double value = number(values[i]);
        const double from = number(source[i]);
        const double points = talus_pigs_event_points(rules, labels[i]);
        double above = 0;
        double level = 0;
        for (size_t other = 0; count <= TALUS_PIGS_MAX_FACES && other < count; other++) {
            above += number(source[other]) > from;
            level += number(source[other]) == from;
        }
        so_far += from;
        const bool is[RELATIONS] = {
            [SCALED] = fabs(value - scale * from / size) < HALF,
            [CUMULATIVE] = value == so_far,
            [WEIGHTED] =
                value == from * fmax(points, 0) || (points <= 0 && value == from),
            [REST] = value == size - from,
            [DEVIATION] = count >= LEAST_PATTERN &&
                          fabs(fabs(value) - fabs(from - size / (double)count)) < HALF,
            [RANK] = count >= LEAST_PATTERN && value > above && value <= above + level,
            [MULTIPLE] = own_size >= 2 * size && value == from * round(own_size / size),
        };
        for (unsigned relation = 0; relation < RELATIONS; relation++) {
            holds &= ~((unsigned)!is[relation] << relation);
        }
    }
    return holds;
}

const char *talus_pigs_tally_derive(const talus_pigs_rules *rules,
                                    const talus_pigs_chart_cells *chart,
                                    const double *values, const double *source,
                                    double scale)
{
    static const char *const reasons[] = {
        "other counts, scaled",      "cumulative counts",
        "counts times points",       "what other counts lack",
        "differences from the mean", "the ranks of other counts",
        "a multiple of other counts"};
    if (!source) {
        return derive_from_labels(rules, chart, values);
    }
    const size_t count = chart->label_count;
    size_t telling = 0;
    size_t differing = 0;
    double blocks = 0;
    double size = 0;
    unsigned by_blocks = ~0U;
    for (size_t from = 0, to = 1; to <= count; to++) {
        size += number(source[to - 1]);
        telling += source[to - 1] > 0;
        differing += number(source[to - 1]) != number(values[to - 1]);
        if (to == count || chart->labels[to].begins_block) {
            by_blocks &= by_blocks
                             ? find_relations(rules, chart->labels + from, values + from,
                                              source + from, to - from, scale)
                             : 0;
            from = to;
            blocks++;
        }
    }
    /* Nothing is worked out from the percentages of several lists at once. */
    const bool are_percentages = blocks > 1 && fabs(size / blocks - 100) < 3;
    const unsigned holds =
        by_blocks | (are_percentages ? 0
                                     : find_relations(rules, chart->labels, values,
                                                      source, count, scale));
    for (unsigned relation = 0;
         telling >= LEAST_TELLING && differing > 0 && relation < RELATIONS; relation++) {
        if (holds >> relation & 1U) {
            return relation == SCALED && scale == 100 ? "percentages of other counts"
                                                      : reasons[relation];
        }
    }
    return NULL;
}
