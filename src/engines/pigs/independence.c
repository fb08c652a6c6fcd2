/* Pearson's tests: do the dice land independently, alike for all teams, and fairly? */
#include <math.h>
#include <string.h>
#include <talus/pigs/estimate.h>

#include "engines/pigs/rulebook.h"
#include "math/statistics.h"

#define LEAST_EXPECTED 5

static double pearson_term(double observed, double expected)
{
    return (observed - expected) * (observed - expected) / expected;
}

/* The index of the least entry above 0, other than `but`; `count` if there is none. */
static size_t rarest(const double *sizes, size_t count, size_t but)
{
    size_t least = count;
    for (size_t i = 0; i < count; i++) {
        if (i != but && sizes[i] > 0 && (least == count || sizes[i] < sizes[least])) {
            least = i;
        }
    }
    return least;
}

/* Rolls of two dice, in either order. A merged face keeps its place, with no dice. */
typedef struct {
    double pairs[TALUS_PIGS_MAX_FACES][TALUS_PIGS_MAX_FACES];
    double dice[TALUS_PIGS_MAX_FACES];
    double rolls;
} pair_table;

static void merge_faces(pair_table *table, size_t from, size_t into)
{
    for (size_t face = 0; face < TALUS_PIGS_MAX_FACES; face++) {
        table->pairs[into][face] += table->pairs[from][face];
    }
    for (size_t face = 0; face < TALUS_PIGS_MAX_FACES; face++) {
        table->pairs[face][into] += table->pairs[face][from];
    }
    table->dice[into] += table->dice[from];
    table->dice[from] = 0;
}

static double expected_pairs(const pair_table *table, size_t first, size_t second)
{
    return (first == second ? 1 : 2) * table->dice[first] * table->dice[second] /
           (4 * table->rolls);
}

/* Many logs do not say which die was which, so the test takes the pairs unordered. */
static talus_pigs_independence test_pairs(const talus_pigs_rules *rules,
                                          const talus_pigs_counts *counts)
{
    const size_t count = rules->face_count;
    pair_table table = {0};
    for (size_t first = 0; first < count; first++) {
        for (size_t second = 0; second < count && !rules->faces[first].together;
             second++) {
            const double rolls = counts->pairs[first][second];
            table.pairs[first][second] = rolls;
            table.dice[first] += rolls;
            table.dice[second] += rolls;
            table.rolls += rolls;
        }
    }
    for (;;) {
        const size_t least = rarest(table.dice, count, count);
        const size_t next = rarest(table.dice, count, least);
        if (next == count || expected_pairs(&table, least, least) >= LEAST_EXPECTED) {
            break;
        }
        merge_faces(&table, least, next);
    }
    talus_pigs_independence test = {.rolls = table.rolls};
    for (size_t first = 0; first < count; first++) {
        for (size_t second = 0; second <= first && table.dice[first] > 0; second++) {
            if (table.dice[second] > 0) {
                const double mirrored = first == second ? 0 : table.pairs[second][first];
                test.statistic += pearson_term(table.pairs[first][second] + mirrored,
                                               expected_pairs(&table, first, second));
                test.degrees_of_freedom += first != second;
            }
        }
    }
    return test;
}

/* Chart II against what Chart I predicts, rerolls and touching dice left out. */
static talus_pigs_independence test_scores(const talus_pigs_rules *rules,
                                           const talus_pigs_counts *counts)
{
    const size_t count = rules->outcome_count;
    double faces[TALUS_PIGS_MAX_FACES] = {0};
    double observed[TALUS_PIGS_MAX_OUTCOMES];
    double expected[TALUS_PIGS_MAX_OUTCOMES];
    memcpy(observed, counts->outcomes, sizeof observed);
    for (size_t face = 0; face < rules->face_count; face++) {
        faces[face] = rules->faces[face].together ? 0 : counts->faces[face];
    }
    talus_pigs_share_mixed(observed, rules, counts->mixed, faces);
    talus_pigs_independent_outcomes(expected, rules, faces);
    for (size_t i = 0; i < count; i++) {
        expected[i] = rules->outcomes[i].effect == TALUS_PIGS_REROLL ? 0 : expected[i];
        observed[i] = expected[i] > 0 ? observed[i] : 0;
    }
    talus_pigs_independence test = {.rolls = talus_sum(observed, count),
                                    .from_scores = true};
    const double weight = talus_sum(expected, count);
    for (size_t i = 0; i < count && weight > 0; i++) {
        expected[i] *= test.rolls / weight;
    }
    for (;;) {
        const size_t least = rarest(expected, count, count);
        const size_t next = rarest(expected, count, least);
        if (next == count) {
            break;
        }
        if (expected[least] >= LEAST_EXPECTED) {
            for (size_t i = 0; i < count; i++) {
                test.statistic +=
                    expected[i] > 0 ? pearson_term(observed[i], expected[i]) : 0;
                test.degrees_of_freedom += expected[i] > 0 && i != least;
            }
            break;
        }
        expected[next] += expected[least];
        observed[next] += observed[least];
        expected[least] = 0;
    }
    /* A Chart I of other, fewer rolls adds noise of its own, which is no dependence. */
    const double dice = talus_sum(faces, rules->face_count);
    if (dice > 0 && dice < 0.9 * test.rolls * rules->dice) {
        test.statistic /= 1 + test.rolls * rules->dice / dice;
    }
    return test;
}

talus_pigs_independence talus_pigs_test_independence(const talus_pigs_rules *rules,
                                                     const talus_pigs_counts *counts)
{
    talus_pigs_independence test = {0};
    if (rules->dice > 1 && !counts->only_shares) {
        test = test_pairs(rules, counts);
        test = test.rolls > 0 ? test : test_scores(rules, counts);
    }
    test.p_value = talus_chi_square_p_value(test.statistic, test.degrees_of_freedom);
    return test;
}

static bool is_landing(const talus_pigs_face *face)
{
    return !face->together && face->value.effect != TALUS_PIGS_REROLL;
}

static double landings(double *counts, const talus_pigs_rules *rules, const double *faces,
                       const size_t *merged_into)
{
    memset(counts, 0, rules->face_count * sizeof *counts);
    for (size_t face = 0; face < rules->face_count; face++) {
        counts[merged_into ? merged_into[face] : face] +=
            is_landing(&rules->faces[face]) ? faces[face] : 0;
    }
    return talus_sum(counts, rules->face_count);
}

talus_pigs_chi_square talus_pigs_test_teams(const talus_pigs_tally *tally)
{
    const talus_pigs_rules *rules = tally->rules;
    const size_t count = rules->face_count;
    double all[TALUS_PIGS_MAX_FACES] = {0};
    double own[TALUS_PIGS_MAX_FACES];
    size_t merged_into[TALUS_PIGS_MAX_FACES];
    unsigned teams = 0;
    for (size_t team = 0; team < tally->team_count; team++) {
        teams += landings(own, rules, tally->teams[team].faces, NULL) > 0;
        for (size_t face = 0; face < count; face++) {
            all[face] += own[face];
            merged_into[face] = face;
        }
    }
    talus_pigs_chi_square test = {.p_value = 1, .least_expected = INFINITY};
    const double dice = talus_sum(all, count);
    for (;;) {
        const size_t least = rarest(all, count, count);
        const size_t next = rarest(all, count, least);
        if (teams < 2 || next == count) {
            return test;
        }
        if (all[least] >= LEAST_EXPECTED * teams) {
            break;
        }
        all[next] += all[least];
        all[least] = 0;
        for (size_t face = 0; face < count; face++) {
            merged_into[face] = merged_into[face] == least ? next : merged_into[face];
        }
    }
    double most = 0;
    for (size_t team = 0; team < tally->team_count; team++) {
        const double size = landings(own, rules, tally->teams[team].faces, merged_into);
        double part = 0;
        unsigned kinds = 0;
        for (size_t face = 0; size > 0 && face < count; face++) {
            if (all[face] > 0) {
                part += pearson_term(own[face], size * all[face] / dice);
                test.least_expected = fmin(test.least_expected, size * all[face] / dice);
                test.degrees_of_freedom = kinds++ * (teams - 1);
            }
        }
        test.statistic += part;
        test.oddest = part > most ? team : test.oddest;
        most = fmax(most, part);
    }
    test.p_value = talus_chi_square_p_value(test.statistic, test.degrees_of_freedom);
    return test;
}

talus_pigs_chi_square talus_pigs_test_fairness(double *expected,
                                               const talus_pigs_rules *rules,
                                               const talus_pigs_counts *counts)
{
    double observed[TALUS_PIGS_MAX_FACES] = {0};
    const double dice =
        counts->only_shares ? 0 : landings(observed, rules, counts->faces, NULL);
    unsigned kinds = 0;
    for (size_t face = 0; face < rules->face_count; face++) {
        kinds += is_landing(&rules->faces[face]);
    }
    talus_pigs_chi_square test = {.degrees_of_freedom = dice > 0 ? kinds - 1 : 0,
                                  .least_expected = dice > 0 ? dice / kinds : 0};
    double most = 0;
    for (size_t face = 0; face < rules->face_count; face++) {
        expected[face] = is_landing(&rules->faces[face]) ? test.least_expected : 0;
        const double part =
            expected[face] > 0 ? pearson_term(observed[face], expected[face]) : 0;
        test.statistic += part;
        test.oddest = part > most ? face : test.oddest;
        most = fmax(most, part);
    }
    test.p_value = talus_chi_square_p_value(test.statistic, test.degrees_of_freedom);
    return test;
}
