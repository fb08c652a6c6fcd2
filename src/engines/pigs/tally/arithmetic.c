/* Numbers that are worked out from a chart's labels or from its counts, and so are none.
 */
#include "engines/pigs/tally/reader.h"
#include "math/statistics.h"

#define HALF 0.501

/* The surprise of finding each beside a chart's counts. */
#define POINTS 3.0
#define NUMBERING 4.0
#define CONSTANT 4.0
#define GROWING 7.0

talus_pigs_account talus_pigs_find_pattern(const talus_pigs_chart *chart,
                                           const double *values)
{
    const size_t count = chart->label_count;
    size_t steps = 0, repeats = 0, rises = 0, points = 0, astray = 0;
    double constants = CONSTANT;
    uint64_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        const double worth = talus_pigs_points(chart->reader->rules, chart->labels[i]);
        const bool begins = chart->labels[i].begins_list;
        steps += (begins && values[i] == 1) || (i > 0 && values[i] == values[i - 1] + 1);
        repeats += begins || values[i] == values[i - 1];
        constants += begins ? log(fabs(values[i]) + 1) : 0;
        rises += i > 0 && values[i] > values[i - 1];
        seen |= values[i] >= 1 && values[i] < 64 ? UINT64_C(1) << (int)values[i] : 0;
        points += worth > 1 && values[i] == worth;
        astray += worth > 0 ? values[i] != worth && values[i] != 0 : values[i] > 1;
    }
    talus_pigs_account best = {NULL, INFINITY};
    talus_pigs_consider(&best, "the points that each scores",
                        points > 1 && astray == 0 ? POINTS : INFINITY);
    talus_pigs_consider(&best, "a numbering",
                        steps == count ? NUMBERING
                        : count < 63 && seen == (UINT64_C(2) << count) - 2
                            ? NUMBERING + lgamma((double)count + 1)
                            : INFINITY);
    talus_pigs_consider(&best, "the same number all along",
                        repeats == count ? constants : INFINITY);
    if (rises + 1 == count) {
        talus_pigs_consider(&best, "cumulative counts",
                            GROWING + talus_pigs_surprise(chart, values, false) -
                                lgamma((double)count + 1));
    }
    return best;
}

static const talus_pigs_account relations[] = {
    {"percentages of other counts", 3.0}, {"the angles of a pie chart", 5.0},
    {"other counts, out of 1,000", 6.0},  {"cumulative counts", 4.0},
    {"counts times points", 4.0},         {"what other counts lack", 6.0},
    {"differences from the mean", 7.0},   {"the ranks of other counts", 6.0},
    {"a multiple of other counts", 10.0}, {"what theory expects", 7.0},
    {"the mean of other counts", 6.0}};

/* A bit for each of those relations that holds on `count` labels. */
static unsigned find_relations(const talus_pigs_rules *rules,
                               const talus_pigs_event *labels, const double *values,
                               const double *sum, size_t count, size_t parts)
{
    const double size = talus_sum(sum, count);
    const double times = round(talus_sum(values, count) / size);
    unsigned holds = ~0U;
    double so_far = 0;
    for (size_t i = 0; holds && i < count; i++) {
        const double value = values[i];
        const double points = talus_pigs_points(rules, labels[i]);
        double above = 0, level = 0;
        for (size_t other = 0; count <= TALUS_PIGS_MAX_FACES && other < count; other++) {
            above += sum[other] > sum[i];
            level += sum[other] == sum[i];
        }
        so_far += sum[i];
        const bool is[TALUS_COUNT(relations)] = {
            fabs(value - 100 * sum[i] / size) < HALF && size != 100,
            fabs(value - 360 * sum[i] / size) < HALF,
            fabs(value - 1000 * sum[i] / size) < HALF, value == so_far,
            value == sum[i] * fmax(points, 0) || (points <= 0 && value == sum[i]),
            value == size - sum[i],
            fabs(fabs(value) - fabs(sum[i] - size / (double)count)) < HALF,
            value == above + 1 || (level < 4 && value > above && value <= above + level),
            times > 1 && value == sum[i] * times && size != 100,
            /* Published chances differ in their last digit. */
            fabs(value - size * labels[i].chance) < HALF + size / 500,
            parts > 1 && fabs(value - sum[i] / (double)parts) < HALF};
        unsigned mask = 0;
        for (unsigned relation = 0; relation < TALUS_COUNT(relations); relation++) {
            mask |= (unsigned)is[relation] << relation;
        }
        holds &= mask;
    }
    return holds;
}

talus_pigs_account talus_pigs_find_relation(const talus_pigs_chart *chart,
                                            const double *values, const double *sum,
                                            size_t parts)
{
    const talus_pigs_rules *rules = chart->reader->rules;
    const size_t count = chart->label_count;
    unsigned holds = ~0U;
    for (size_t from = 0, to = 1; holds && to <= count; to++) {
        if (to == count || chart->labels[to].begins_list) {
            holds &= find_relations(rules, chart->labels + from, values + from,
                                    sum + from, to - from, parts);
            from = to;
        }
    }
    holds |= find_relations(rules, chart->labels, values, sum, count, parts);
    talus_pigs_account best = {NULL, INFINITY};
    for (unsigned i = 0; i < TALUS_COUNT(relations); i++) {
        talus_pigs_consider(&best, relations[i].reason,
                            holds >> i & 1U ? relations[i].surprise : INFINITY);
    }
    return best;
}
