/* A tally that is accepted has whole counts, and gives chances that are chances. */
#include <math.h>
#include <stdlib.h>
#include <talus/pigs.h>

static void check_counts(const double *counts, size_t count, bool only_shares)
{
    for (size_t i = 0; i < count; i++) {
        if (!(counts[i] >= 0) || (!only_shares && counts[i] != floor(counts[i]))) {
            abort();
        }
    }
}

static void read_under(const talus_pigs_rules *rules, const uint8_t *data, size_t size)
{
    talus_ctx ctx = {0};
    talus_pigs_tally *tally = NULL;
    talus_pigs_estimate estimate;
    if (talus_pigs_tally_new(&tally, rules, &ctx) == TALUS_OK &&
        talus_pigs_tally_read(tally, "fuzz", data, size, &ctx) == TALUS_OK) {
        const talus_pigs_counts *counts = &tally->counts;
        check_counts(counts->faces, rules->face_count, counts->only_shares);
        check_counts(counts->outcomes, rules->outcome_count, counts->only_shares);
        if (!(talus_pigs_test_independence(rules, counts).p_value >= 0) ||
            (talus_pigs_estimate_init(&estimate, rules, counts, TALUS_PIGS_MODEL_BEST, 1,
                                      &ctx) == TALUS_OK &&
             !(estimate.game.bust >= 0 && estimate.game.bust <= 1))) {
            abort();
        }
    }
    talus_pigs_tally_free(tally);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"worksheet", "pig", "two-dice-pig"};
    static talus_pigs_rules *rules[TALUS_COUNT(names)];
    for (size_t i = 0; i < TALUS_COUNT(names); i++) {
        talus_ctx ctx = {0};
        if (rules[i] || talus_pigs_rules_builtin(&rules[i], names[i], &ctx) == TALUS_OK) {
            read_under(rules[i], data, size);
        }
    }
    return 0;
}
