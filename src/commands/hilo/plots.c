#include "commands/hilo/plots.h"

#include <math.h>

enum {
    MOST_DOTS = 40
};

talus_chart talus_hilo_chart_by_card(talus_scene *scene, const char *share_label,
                                     const talus_hilo_rules *rules)
{
    const char **names = talus_arena_allocate(scene->arena, rules->levels, sizeof *names);
    for (unsigned card = 1; names && card <= rules->levels; card++) {
        names[card - 1] =
            talus_arena_text(scene->arena, talus_hilo_card_format(card, rules).text);
    }
    talus_chart chart =
        talus_chart_begin(scene,
                          (talus_axis){.label = "Card showing",
                                       .categories = names,
                                       .category_count = rules->levels},
                          (talus_axis){.label = share_label, .max = 1, .percent = true});
    chart.x.min++;
    chart.x.max++;
    return chart;
}

talus_chart talus_hilo_chart_by_size(talus_scene *scene, unsigned players, double most)
{
    return talus_chart_begin(scene,
                             (talus_axis){.label = "Players",
                                          .min = players > 100 ? 1 : 0,
                                          .max = players,
                                          .whole = true,
                                          .logarithmic = players > 100},
                             (talus_axis){.label = "Chance of winning",
                                          .max = fmin(1, 1.1 * most),
                                          .percent = true});
}

void talus_hilo_draw_series(talus_chart *chart, const char *name, const talus_xy *points,
                            size_t count, talus_pen pen)
{
    pen.width = pen.dashed ? 1.5 : 2;
    talus_chart_line(chart, points, count, pen);
    for (size_t i = 0; !pen.dashed && count <= MOST_DOTS && i < count; i++) {
        talus_chart_dot(chart, points[i].x, points[i].y, pen.stroke);
    }
    talus_chart_legend(chart, name, pen.stroke);
}
