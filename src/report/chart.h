/* Axes on a scene, and marks placed by their data. Every plot with axes starts here. */
#ifndef TALUS_REPORT_CHART_H
#define TALUS_REPORT_CHART_H

#include "report/scene.h"

typedef struct {
    const char *label;
    double min;
    double max;
    bool percent;     /* ticks show 0.25 as 25% */
    bool whole;       /* ticks fall on integers only */
    bool logarithmic; /* needs min > 0 */
    bool descending;  /* the greatest value is on the left; for a linear x axis */
    /* Named places 0, 1, 2, ... in place of a range. */
    const char *const *categories;
    size_t category_count;
} talus_axis;

typedef struct {
    talus_scene *scene;
    talus_axis x;
    talus_axis y;
    talus_xy top_left; /* of the area inside the axes, in pixels */
    talus_xy bottom_right;
    double legend_x;
} talus_chart;

/* Draws the title, the grid and both axes. It may change the scene's height to suit its
 * width. */
talus_chart talus_chart_begin(talus_scene *scene, talus_axis x, talus_axis y);

/* The pixel of a data point, for drawing with the scene's own functions. */
talus_xy talus_chart_place(const talus_chart *chart, double x, double y);

void talus_chart_line(const talus_chart *chart, const talus_xy *data, size_t count,
                      talus_pen pen);
void talus_chart_dot(const talus_chart *chart, double x, double y, talus_colour colour);

/* A bar from the x axis, centred on x; `width` is in x's units. */
void talus_chart_bar(const talus_chart *chart, double x, double width, double y,
                     talus_colour colour);

/* A whisker from `low` to `high`. */
void talus_chart_interval(const talus_chart *chart, double x, double low, double high);

/* One filled rectangle of a heat map. */
void talus_chart_cell(const talus_chart *chart, talus_xy corner, talus_xy opposite,
                      talus_colour colour);

/* These add to the legend under the title, from left to right, wrapping if it must. */
void talus_chart_legend(talus_chart *chart, const char *name, talus_colour colour);
void talus_chart_shade_legend(talus_chart *chart, const char *low, const char *high);

#endif
