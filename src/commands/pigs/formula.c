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

/* Four decimals, or two digits of a chance that would vanish in those. */
static int decimals_of(double chance)
{
    return chance > 0 && chance < 0.001 ? (int)fmin(12, 1 - floor(log10(chance))) : 4;
}

static const char *short_form(talus_report *report, const talus_pigs_game *game)
{
    const double lost = game->lose_everything;
    return talus_arena_printf(&report->arena, "%.4f x + %.4f%s",
                              fmax(0, 1 - game->bust - lost), talus_pigs_roll_mean(game),
                              lost > 0 ? talus_arena_printf(&report->arena, " - %.*f b",
                                                            decimals_of(lost), lost)
                                       : "");
}

static void list_terms(talus_report *report, const talus_pigs_game *game)
{
    talus_buffer text = {0};
    talus_buffer_printf(&text, "E(x) = %.*f * 0", decimals_of(game->bust), game->bust);
    for (size_t i = 0; i < game->score_count; i++) {
        const talus_pigs_score *score = &game->scores[i];
        talus_buffer_printf(&text, "%s + %.*f (x + %u)",
                            (i + 1) % TERMS_ON_A_LINE ? "" : "\n    ",
                            decimals_of(score->chance), score->chance, score->points);
    }
    if (game->lose_everything > 0) {
        talus_buffer_printf(&text, "\n     - %.*f b", decimals_of(game->lose_everything),
                            game->lose_everything);
    }
    talus_report_listing(report, "%s\n     = %s", talus_buffer_text(&text),
                         short_form(report, game));
    report->arena.failed = report->arena.failed || text.failed;
    talus_buffer_clear(&text);
}

static void plot_gain(talus_report *report, const talus_pigs_game *game, unsigned banked)
{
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
        talus_chart_legend(&chart,
                           talus_arena_printf(&report->arena, "Break-even at %.2f", even),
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
            "E(x) is more than x while x is under %.2f, the break-even total. So for "
            "the most points a turn, hold at %.0f.",
            even, ceil(even - 1e-9));
    }
    if (isfinite(even) && isfinite(range.high)) {
        talus_report_note(
            report,
            "With this much data, the break-even total lies between %.1f and "
            "%.1f (a 95%% credible interval, from 10,000 draws).",
            range.low, range.high);
    }
    talus_report_fact(report, "break_even", NULL, talus_real(even));
    talus_report_fact(report, "break_even_low", NULL, talus_real(range.low));
    talus_report_fact(report, "break_even_high", NULL, talus_real(range.high));
}

void talus_pigs_show_formula(talus_report *report, const talus_pigs_charts *charts,
                             unsigned banked)
{
    const talus_pigs_game *game = &charts->estimate->game;
    talus_report_note(
        report, "With x points in hand, the expected points after one more roll are");
    list_terms(report, game);
    talus_report_fact(report, "formula", NULL, talus_text(short_form(report, game)));
    talus_report_fact(report, "slope", NULL,
                      talus_real(1 - game->bust - game->lose_everything));
    talus_report_fact(report, "roll_mean", NULL, talus_real(talus_pigs_roll_mean(game)));
    explain_break_even(report, charts, banked);
    plot_gain(report, game, banked);
}
