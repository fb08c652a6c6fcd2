#include "engines/pigs/tally_cases.h"

#include <talus/pigs.h>

#include "base/buffer.h"
#include "math/statistics.h"
#include "support/testing.h"

static void describe(talus_buffer *text, const talus_pigs_tally *tally)
{
    const talus_pigs_rules *rules = tally->rules;
    const talus_pigs_counts *counts = &tally->counts;
    const bool has_faces = talus_sum(counts->faces, rules->face_count) > 0;
    const bool has_rolls = talus_sum(counts->outcomes, rules->outcome_count) > 0;
    for (size_t face = 0; has_faces && face < rules->face_count; face++) {
        if (!rules->faces[face].together) {
            talus_buffer_printf(text, "%s%g", face > 0 ? " " : "", counts->faces[face]);
        }
    }
    for (size_t i = 0; has_rolls && i < rules->outcome_count; i++) {
        if (rules->outcomes[i].effect != TALUS_PIGS_REROLL) {
            talus_buffer_printf(text, "%c%g", i > 0 ? ' ' : '|', counts->outcomes[i]);
        }
    }
}

void talus_test_tallies(const char *rules_name, const talus_test_tally *cases,
                        size_t count)
{
    talus_ctx ctx = {0};
    talus_pigs_rules *rules = NULL;
    assert_ok(talus_pigs_rules_builtin(&rules, rules_name, &ctx), &ctx);
    for (const talus_test_tally *row = cases; row < cases + count; row++) {
        talus_pigs_tally *tally = NULL;
        assert_ok(talus_pigs_tally_new(&tally, rules, &ctx), &ctx);
        talus_buffer text = {0};
        if (talus_pigs_tally_read(tally, "t", row->text, strlen(row->text), &ctx) ==
            TALUS_OK) {
            describe(&text, tally);
            require(strcmp(talus_buffer_text(&text), row->expected) == 0, "%s: got %s",
                    row->why, talus_buffer_text(&text));
        } else {
            require(row->expected[0] == '!' && strstr(ctx.message, row->expected + 1),
                    "%s: %s", row->why, ctx.message);
        }
        talus_buffer_clear(&text);
        talus_pigs_tally_free(tally);
    }
    talus_pigs_rules_free(rules);
}
