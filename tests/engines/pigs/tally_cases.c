#include "engines/pigs/tally_cases.h"

#include <stdio.h>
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

/* Takes the lines that begin with '@' as settings, and returns the rest of the text. */
static const char *take_settings(talus_pigs_tally *tally, const char *text)
{
    for (; *text == '@'; text += strcspn(text, "\n") + 1) {
        char line[100];
        snprintf(line, sizeof line, "%.*s", (int)strcspn(text, "\n"), text);
        talus_ctx ctx = {0};
        assert_ok(talus_pigs_tally_set(
                      tally, line[1] == 'r' ? TALUS_PIGS_SET_ROLE : TALUS_PIGS_SET_ALIAS,
                      strchr(line, ' ') + 1, &ctx),
                  &ctx);
    }
    return text;
}

static bool reads_as_expected(const talus_pigs_rules *rules, const talus_test_tally *row)
{
    talus_ctx ctx = {0};
    talus_pigs_tally *tally = NULL;
    assert_ok(talus_pigs_tally_new(&tally, rules, &ctx), &ctx);
    const char *sheet = take_settings(tally, row->text);
    talus_buffer text = {0};
    const bool is_read =
        talus_pigs_tally_read(tally, "t", sheet, strlen(sheet), &ctx) == TALUS_OK;
    const talus_pigs_reading reading = talus_pigs_tally_reading(tally);
    describe(&text, tally);
    talus_buffer_add_text(
        &text, reading.doubt_count > 0 || talus_pigs_tally_oddity(tally) ? " ?" : "");
    const bool does =
        is_read ? strcmp(talus_buffer_text(&text), row->expected) == 0
                : row->expected[0] == '!' && strstr(ctx.message, row->expected + 1);
    if (!does) {
        print_error("%s: got %s (%s)\n", row->why,
                    is_read ? talus_buffer_text(&text) : ctx.message,
                    reading.doubt_count > 0 ? reading.doubts->text : "no doubt");
    }
    talus_buffer_clear(&text);
    talus_pigs_tally_free(tally);
    return does;
}

void talus_test_tallies(const char *rules_name, const talus_test_tally *cases,
                        size_t count)
{
    talus_ctx ctx = {0};
    talus_pigs_rules *rules = NULL;
    assert_ok(talus_pigs_rules_builtin(&rules, rules_name, &ctx), &ctx);
    size_t wrong = 0;
    for (const talus_test_tally *row = cases; row < cases + count; row++) {
        wrong += !reads_as_expected(rules, row);
    }
    talus_pigs_rules_free(rules);
    assert_int_equal(wrong, 0);
}
