#ifndef TALUS_COMMANDS_HILO_PLOTS_H
#define TALUS_COMMANDS_HILO_PLOTS_H

#include <talus/hilo.h>

#include "report/chart.h"

/* A chart of shares by card, with level n at x = n. */
talus_chart talus_hilo_chart_by_card(talus_scene *scene, const char *share_label,
                                     const talus_hilo_rules *rules);

/* A chart of winning chances up to `most`, for classes of 2 to `players`. */
talus_chart talus_hilo_chart_by_size(talus_scene *scene, unsigned players, double most);

/* A line with its entry in the legend. A solid one has dots while they stay apart. */
void talus_hilo_draw_series(talus_chart *chart, const char *name, const talus_xy *points,
                            size_t count, talus_pen pen);

#endif
