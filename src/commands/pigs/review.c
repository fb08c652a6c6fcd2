#include "commands/pigs/review.h"

#include <math.h>
#include <string.h>

void talus_pigs_add_progress(talus_report *report, bool is_over, talus_value winner,
                             unsigned mover, int64_t turn, bool is_simulated)
{
    talus_report_fact(report, "over", NULL, talus_bool(is_over));
    talus_report_fact(report, "winner", NULL, is_over ? winner : talus_none());
    talus_report_fact(report, "mover", NULL, is_over ? talus_none() : talus_int(mover));
    talus_report_fact(report, "turn", NULL, talus_int(turn));
    talus_report_fact(report, "simulated", NULL, talus_bool(is_simulated));
}

talus_report_table *talus_pigs_add_decisions(talus_report *report, const char *title,
                                             const char *cost_label, bool has_opponent,
                                             bool has_stake)
{
    const talus_column columns[] = {{"event", NULL},
                                    {"seat", NULL},
                                    {"player", "Player"},
                                    {"me", "Score"},
                                    {"them", has_opponent ? "Theirs" : NULL},
                                    {"turn", has_stake ? "In hand" : NULL},
                                    {"action", "Chose"},
                                    {"best", "Best"},
                                    {"cost", cost_label}};
    return talus_report_add_table(report, "decisions", title, columns,
                                  TALUS_COUNT(columns));
}

void talus_pigs_add_decision(talus_report_table *table, const talus_pigs_decision *made)
{
    talus_add_row(table, talus_int((int64_t)made->event), talus_int(made->seat),
                  talus_text(made->player), talus_int(made->me), talus_int(made->them),
                  talus_int(made->turn), talus_text(made->action), talus_text(made->best),
                  made->cost);
}

void talus_pigs_plot_course(talus_report *report, const char *player, const char *what,
                            talus_axis worth, const talus_xy *points, size_t count)
{
    const char *title =
        talus_arena_printf(&report->arena, "%.40s: %s, move by move", player, what);
    worth.label = "With best play from here";
    const talus_chart chart = talus_chart_begin(
        talus_report_plot(report, "chances", title),
        (talus_axis){"Moves", 0, fmax(1, count > 0 ? points[count - 1].x : 0),
                     .whole = true},
        worth);
    talus_chart_line(&chart, points, count, (talus_pen){.stroke = TALUS_BLUE});
}

void talus_pigs_plot_findings(talus_scene *scene, const char *label, bool is_share,
                              const talus_pigs_finding *findings, size_t count)
{
    const char **names =
        (const char **)talus_arena_allocate(scene->arena, count, sizeof *names);
    double low = INFINITY;
    double high = -INFINITY;
    bool has_sampled = false;
    bool has_exact = false;
    for (size_t i = 0; names && i < count; i++) {
        const talus_pigs_finding *found = &findings[i];
        names[i] = found->name;
        low = fmin(fmin(low, found->exact), fmin(found->low, found->sampled));
        high = fmax(fmax(high, found->exact), fmax(found->high, found->sampled));
        has_sampled |= !isnan(found->sampled);
        has_exact |= !isnan(found->exact);
    }
    if (!(low <= high)) {
        return;
    }
    const double margin = high > low ? (high - low) / 10 : 0.05;
    talus_chart chart = talus_chart_begin(
        scene, (talus_axis){.categories = names, .category_count = count},
        (talus_axis){label, is_share ? fmax(0, low - margin) : low - margin,
                     is_share ? fmin(1, high + margin) : high + margin,
                     .percent = is_share});
    for (size_t i = 0; i < count; i++) {
        const double x = (double)i;
        const talus_pigs_finding *found = &findings[i];
        const talus_xy mark[] = {{x - 0.2, found->exact}, {x + 0.2, found->exact}};
        if (!isnan(found->exact)) {
            talus_chart_line(&chart, mark, TALUS_COUNT(mark),
                             (talus_pen){.stroke = TALUS_ORANGE});
        }
        if (!isnan(found->low)) {
            talus_chart_interval(&chart, x, found->low, found->high);
        }
        if (!isnan(found->sampled)) {
            talus_chart_dot(&chart, x, found->sampled, TALUS_BLUE);
        }
    }
    if (has_sampled) {
        talus_chart_legend(&chart, "Simulated, with its 95% interval", TALUS_BLUE);
    }
    if (has_exact) {
        talus_chart_legend(&chart, "Exact", TALUS_ORANGE);
    }
}
