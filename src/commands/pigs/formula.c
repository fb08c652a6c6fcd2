/* The expected points after one more roll: the worksheet's fifth question. */
#include <math.h>

#include "base/buffer.h"
#include "commands/pigs/charts.h"
#include "report/chart.h"

#define TERMS_ON_A_LINE 4

double talus_pigs_break_even_with(const talus_pigs_game *game, unsigned banked)
{
    const double risk = game->bust + game->lose_everything;
    return risk > 0 ? talus_pigs_expected_after_roll(game, 0, banked) / risk : INFINITY;
}

/* Chances have two decimals from up to 100 rolls, three from 10,000, and else four. */
static int decimals_for(const talus_pigs_estimate *estimate)
{
    const double rolls = fmax(estimate->rolls, estimate->pigs / estimate->rules->dice);
    return !estimate->has_posterior || rolls > 10000 ? 4 : rolls > 100 ? 3 : 2;
}

/* So many decimals, or the first digit of a chance that would vanish in those. */
static int decimals_of(double chance, int decimals)
{
    return chance > 0 ? (int)fmax(decimals, fmin(12, -floor(log10(chance)))) : decimals;
}

static const char *short_form(talus_report *report, const talus_pigs_game *game,
                              int decimals)
{
    const double lost = game->lose_everything;
    return talus_arena_printf(
        &report->arena, "%.*f x + %.*f%s", decimals, fmax(0, 1 - game->bust - lost),
        decimals < 4 ? decimals - 1 : 4, talus_pigs_roll_mean(game),
        lost > 0 ? talus_arena_printf(&report->arena, " - %.*f b",
                                      decimals_of(lost, decimals), lost)
                 : "");
}

static void list_terms(talus_report *report, const talus_pigs_game *game, int decimals)
{
    talus_buffer text = {0};
    talus_buffer_printf(&text, "E(x) = %.*f * 0", decimals_of(game->bust, decimals),
                        game->bust);
    for (size_t i = 0; i < game->score_count; i++) {
        const talus_pigs_score *score = &game->scores[i];
        talus_buffer_printf(
            &text, "%s + %.*f (x + %u)", (i + 1) % TERMS_ON_A_LINE ? "" : "\n    ",
            decimals_of(score->chance, decimals), score->chance, score->points);
    }
    if (game->lose_everything > 0) {
        talus_buffer_printf(&text, "\n     - %.*f b",
                            decimals_of(game->lose_everything, decimals),
                            game->lose_everything);
    }
    talus_report_listing(report, "%s\n     = %s", talus_buffer_text(&text),
                         short_form(report, game, decimals));
    report->arena.failed = report->arena.failed || text.failed;
    talus_buffer_clear(&text);
}

static double threshold_of(double even)
{
    return ceil(even - 1e-9);
}

/* To so many decimals, or more if rounding would seem to change the threshold. */
static const char *even_words(talus_report *report, double even, int decimals)
{
    while (decimals < 4 && threshold_of(round(even * pow(10, decimals)) /
                                        pow(10, decimals)) != threshold_of(even)) {
        decimals++;
    }
    return talus_arena_printf(&report->arena, "%.*f", decimals, even);
}

const char *talus_pigs_break_even_words(talus_report *report,
                                        const talus_pigs_charts *charts, unsigned banked)
{
    const talus_pigs_range range = charts->intervals.break_even;
    return even_words(report, talus_pigs_break_even_with(&charts->estimate->game, banked),
                      isinf(range.high) ? 0
                                        : talus_pigs_decimals(range.low, range.high, 2));
}

static void plot_gain(talus_report *report, const talus_pigs_charts *charts,
                      unsigned banked)
{
    const talus_pigs_game *game = &charts->estimate->game;
    const double even = talus_pigs_break_even_with(game, banked);
    const bool crosses = even > 0 && even < 10.0 * game->goal;
    const double end = crosses ? ceil(2 * even) : game->goal;
    const talus_xy rolling[] = {{0, talus_pigs_expected_after_roll(game, 0, banked)},
                                {end, talus_pigs_expected_after_roll(game, end, banked)}};
    const talus_xy holding[] = {{0, 0}, {end, end}};
    talus_chart chart = talus_chart_begin(
        talus_report_plot(report, "expected", "One more roll, or hold?"),
        (talus_axis){"Points in hand, x", 0, end, .whole = true},
        (talus_axis){"Expected points", fmin(0, rolling[0].y), fmax(end, rolling[1].y),
                     .whole = true});
    talus_chart_line(&chart, rolling, 2, (talus_pen){.stroke = TALUS_BLUE});
    talus_chart_line(&chart, holding, 2,
                     (talus_pen){.stroke = TALUS_ORANGE, .dashed = true});
    talus_chart_legend(&chart, "Roll: E(x)", TALUS_BLUE);
    talus_chart_legend(&chart, "Hold: x", TALUS_ORANGE);
    if (crosses) {
        talus_chart_dot(&chart, even, even, TALUS_INK);
        talus_chart_legend(
            &chart,
            talus_arena_printf(&report->arena, "Break-even at %s",
                               talus_pigs_break_even_words(report, charts, banked)),
            TALUS_INK);
    }
}

static void explain_break_even(talus_report *report, const talus_pigs_charts *charts,
                               unsigned banked)
{
    const talus_pigs_game *game = &charts->estimate->game;
    const double even = talus_pigs_break_even_with(game, banked);
    const bool is_plain = banked == 0 || game->lose_everything == 0;
    const talus_pigs_range range =
        is_plain ? charts->intervals.break_even : (talus_pigs_range){NAN, NAN};
    if (game->lose_everything > 0) {
        talus_report_note(report,
                          "Here b is the banked score, %u, which one roll can also lose.",
                          banked);
    }
    if (!isfinite(even)) {
        talus_report_note(report,
                          "No roll ends a turn, so another is always worth making.");
    } else if (even <= 0) {
        talus_report_note(
            report, "E(x) is never more than x, so on average no further roll pays.");
    } else {
        talus_report_note(
            report,
            "E(x) is more than x while x is under %s, the break-even total. So for "
            "the most points a turn, hold at %.0f.",
            talus_pigs_break_even_words(report, charts, banked), threshold_of(even));
    }
    if (isfinite(even) && isfinite(range.high)) {
        const int decimals = talus_pigs_decimals(range.low, range.high, 2);
        talus_report_note(report,
                          "With this much data, the true break-even total is 95%% sure "
                          "to lie between %.*f and %.*f.",
                          decimals, range.low, decimals, range.high);
    }
    talus_report_fact(report, "break_even", NULL, talus_real(even));
    talus_report_fact(report, "break_even_low", NULL, talus_real(range.low));
    talus_report_fact(report, "break_even_high", NULL, talus_real(range.high));
}

/* The same from plain frequencies, which is what a pupil gets by hand. */
static void explain_by_hand(talus_report *report, const talus_pigs_charts *charts,
                            unsigned banked)
{
    const talus_pigs_estimate *plain =
        charts->has_plain ? &charts->plain : charts->estimate;
    const talus_pigs_game *game = &plain->game;
    const double even = talus_pigs_break_even_with(game, banked);
    const double printed =
        threshold_of(talus_pigs_break_even_with(&charts->estimate->game, banked));
    talus_report_fact(report, "plain_break_even", NULL, talus_real(even));
    talus_report_fact(report, "plain_hold_at", NULL,
                      even > 0 && even < 1e15 ? talus_int((int64_t)threshold_of(even))
                                              : talus_none());
    if (!charts->has_plain || even <= 0) {
        return;
    }
    const double risk = game->bust + game->lose_everything;
    const double gain = talus_pigs_expected_after_roll(game, 0, banked);
    const double rolls = plain->rolls * (1 - plain->reroll_chance);
    const bool is_whole = plain->model == TALUS_PIGS_MODEL_PAIRS &&
                          fabs(rolls * gain - round(rolls * gain)) +
                                  fabs(rolls * risk - round(rolls * risk)) <
                              1e-6;
    const char *sum =
        is_whole ? talus_arena_printf(&report->arena, "%.0f points / %.0f lost turns",
                                      rolls * gain, rolls * risk)
                 : talus_arena_printf(&report->arena,
                                      "%.3f points a roll / a risk of %.4f", gain, risk);
    const char *answer =
        isfinite(even)
            ? talus_arena_printf(&report->arena,
                                 "the break-even total is %s = %s, so hold at %.0f", sum,
                                 even_words(report, even, 1), threshold_of(even))
            : "no turn was ever lost, so there is no break-even total";
    talus_report_note(
        report, "By hand, from the plain frequencies, %s%s", answer,
        threshold_of(even) == printed
            ? " too."
            : talus_arena_printf(
                  &report->arena,
                  ". The threshold above is %.0f instead because of the prior: a sliver "
                  "of an imaginary count is added for "
                  "each thing that can happen, so that what nobody rolled is rare but "
                  "not impossible. With more rolls the two agree.",
                  printed));
}

void talus_pigs_show_formula(talus_report *report, const talus_pigs_charts *charts,
                             unsigned banked)
{
    const talus_pigs_game *game = &charts->estimate->game;
    talus_report_note(
        report, "With x points in hand, the expected points after one more roll are");
    list_terms(report, game, decimals_for(charts->estimate));
    talus_report_fact(report, "formula", NULL, talus_text(short_form(report, game, 4)));
    talus_report_fact(report, "slope", NULL,
                      talus_real(1 - game->bust - game->lose_everything));
    talus_report_fact(report, "roll_mean", NULL, talus_real(talus_pigs_roll_mean(game)));
    explain_break_even(report, charts, banked);
    explain_by_hand(report, charts, banked);
    plot_gain(report, charts, banked);
}
