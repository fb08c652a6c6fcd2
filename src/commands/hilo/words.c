/* Games and chances in words. */
#include "base/buffer.h"
#include "base/text.h"
#include "commands/hilo/hilo.h"

/* A larger residual is more than rounding. */
#define CONVERGED 1e-12

const char *talus_hilo_card_name(talus_report *report, unsigned card,
                                 const talus_hilo_rules *rules)
{
    return talus_arena_text(&report->arena, talus_hilo_card_format(card, rules).text);
}

const char *talus_hilo_chance_text(talus_report *report, talus_hilo_chance chance)
{
    return talus_arena_printf(&report->arena, "%s%.3g%%",
                              chance.low < chance.high ? "about " : "",
                              100 * chance.value);
}

void talus_hilo_add_chance(talus_report *report, const char *key, const char *label,
                           talus_hilo_chance chance)
{
    talus_arena *arena = &report->arena;
    if (chance.low < chance.high && label) {
        talus_report_fact(report, talus_arena_printf(arena, "%s_text", key), label,
                          talus_report_text(report, "%.2f%% (%.2f%% to %.2f%%)",
                                            100 * chance.value, 100 * chance.low,
                                            100 * chance.high));
        label = NULL;
    }
    talus_report_fact(report, key, label, talus_percent(chance.value, 2));
    talus_report_fact(report, talus_arena_printf(arena, "%s_low", key), NULL,
                      talus_real(chance.low));
    talus_report_fact(report, talus_arena_printf(arena, "%s_high", key), NULL,
                      talus_real(chance.high));
}

static void describe_deck(talus_buffer *text, const talus_hilo_setup *setup)
{
    const talus_hilo_rules *rules = &setup->rules;
    talus_buffer_printf(text, "Cards run from %s to %s, ",
                        talus_hilo_card_format(1, rules).text,
                        talus_hilo_card_format(rules->levels, rules).text);
    if (rules->copies == 0) {
        talus_buffer_add_text(text, "drawn with replacement. ");
        return;
    }
    unsigned gone = 0;
    for (unsigned i = 0; i < rules->levels; i++) {
        gone += setup->seen.copies[i];
    }
    talus_buffer_printf(text, "in a deck of %u", rules->levels * rules->copies);
    if (gone > 0) {
        talus_buffer_printf(text, " with %u gone", gone);
    }
    talus_buffer_add_text(text, ". ");
}

static void describe_crowd(talus_buffer *text, const talus_hilo_crowd *crowd)
{
    static const char *const styles[] = {"calls the likelier side", "matches the odds",
                                         "calls at random"};
    const char *joint = " Each rival ";
    for (size_t style = 0; style < TALUS_COUNT(styles); style++) {
        const double percent = 100 * crowd->shares[style];
        if (percent >= 0.05) {
            talus_buffer_printf(text, "%s%s", joint, styles[style]);
            joint = ", or ";
        }
        if (percent >= 0.05 && percent < 99.95) {
            talus_buffer_printf(text, " (%.3g%%)", percent);
        }
    }
    const uint64_t observed = talus_hilo_observed_calls(crowd);
    if (observed > 0) {
        talus_buffer_printf(text, ", adjusted card by card to the %s call%s observed",
                            talus_count_format(observed).text, talus_plural(observed));
    }
    talus_buffer_add_text(text, crowd->forgets ? ", and counts no cards." : ".");
}

void talus_hilo_add_rules(talus_report *report, const talus_hilo_setup *setup)
{
    static const char *const ties[] = {"makes everyone wrong", "counts as lower",
                                       "counts as higher"};
    talus_buffer text = {0};
    describe_deck(&text, setup);
    talus_buffer_printf(&text, "A tie %s. When all are wrong, %s.",
                        ties[setup->rules.ties],
                        setup->rules.no_winner ? "nobody wins" : "nobody leaves");
    if (talus_hilo_has_crowd(setup)) {
        describe_crowd(&text, &setup->crowd);
    }
    talus_report_note(report, "%s", talus_buffer_text(&text));
    talus_buffer_clear(&text);
}

void talus_hilo_add_method(talus_report *report, const talus_hilo_game *game,
                           talus_hilo_sampling sampling)
{
    const double residual = talus_hilo_residual(game);
    talus_report_fact(report, "exact", NULL, talus_bool(talus_hilo_is_exact(game)));
    talus_report_fact(report, "residual", NULL, talus_real(residual));
    if (!talus_hilo_is_exact(game)) {
        talus_report_note(report,
                          "The odds of the next card are exact. The deck is too large to "
                          "solve, so the players value later rounds as if cards were "
                          "replaced, and winning chances are sampled from %s games, with "
                          "95%% intervals.",
                          talus_count_format(sampling.games).text);
    } else if (residual <= CONVERGED) {
        talus_report_note(report, "The chances are solved, not sampled: they have "
                                  "settled to 12 decimal places.");
    } else {
        talus_report_note(
            report,
            "The best calls did not settle under these rules: one more round "
            "of play moves a chance by up to %.1e.",
            residual);
    }
}
