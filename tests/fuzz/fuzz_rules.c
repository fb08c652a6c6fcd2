/* Rules that are accepted can be rolled, and each roll has an outcome that they list. */
#include <stdlib.h>
#include <talus/pigs.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    talus_ctx ctx = {0};
    talus_pigs_rules *rules = NULL;
    talus_pigs_estimate estimate;
    if (talus_pigs_rules_parse(&rules, (const char *)data, size, &ctx) == TALUS_OK &&
        talus_pigs_estimate_init(&estimate, rules, NULL, TALUS_PIGS_MODEL_BEST, 0,
                                 &ctx) == TALUS_OK) {
        talus_rng rng;
        talus_rng_init(&rng, size, 0);
        const talus_pigs_move move = talus_pigs_draw_roll(&estimate, &rng);
        if (talus_pigs_outcome_index(rules,
                                     talus_pigs_rules_outcome(rules, move.faces)) >=
            rules->outcome_count) {
            abort();
        }
    }
    talus_pigs_rules_free(rules);
    return 0;
}
