/* Maps of a policy. Cells of one colour in a row are drawn as one box. */
#include "commands/pigs/policy.h"

#include <math.h>

#include "base/letters.h"

enum {
    MOST_CELLS = 200 /* along a side; a higher goal is sampled */
};

/* From this level up, a shade is light enough for dark numbers. */
static const double first_light_level = 0.55;

static unsigned cell_count(unsigned goal)
{
    return goal < MOST_CELLS ? goal : MOST_CELLS;
}

static unsigned score_of(unsigned cell, unsigned goal)
{
    return cell * goal / cell_count(goal);
}

/* Each box runs a pixel under the later ones, so that no seam shows between them. */
static void paint_strip(const talus_chart *chart, const talus_colour *colours,
                        unsigned strip, unsigned goal)
{
    const unsigned count = cell_count(goal);
    for (unsigned first = 0, end = 1; first < count; first = end++) {
        while (end < count && colours[end] == colours[first]) {
            end++;
        }
        const talus_xy from =
            talus_chart_place(chart, score_of(strip, goal), score_of(first, goal));
        const talus_xy to =
            talus_chart_place(chart, score_of(strip + 1, goal), score_of(end, goal));
        talus_scene_box(chart->scene, from,
                        (talus_xy){fmin(to.x + 1, chart->bottom_right.x),
                                   fmax(to.y - 1, chart->top_left.y)},
                        0, (talus_pen){.fill = colours[first]});
    }
}

typedef struct {
    unsigned low;
    unsigned high;
    bool is_clipped; /* a few cells lie above `high` */
} scale;

/* The highest 2% share the last shade, or they would leave few for the rest. */
static scale choose_scale(const talus_pigs_grid *grid)
{
    const unsigned goal = grid->goal;
    const unsigned cells = cell_count(goal);
    unsigned counts[TALUS_PIGS_MAX_GOAL + 1] = {0};
    for (unsigned i = 0; i < cells * cells; i++) {
        counts[grid->at(grid->source, score_of(i / cells, goal),
                        score_of(i % cells, goal))]++;
    }
    const unsigned shaded = cells * cells - counts[0];
    scale range = {0};
    unsigned seen = 0;
    for (unsigned value = 1; 50 * seen < 49 * shaded; value++) {
        range.low = seen == 0 ? value : range.low;
        range.high = value;
        seen += counts[value];
    }
    range.is_clipped = seen < shaded;
    return range;
}

static double level_of(unsigned value, scale range)
{
    return range.high > range.low
               ? fmin(1, (double)(value - range.low) / (range.high - range.low))
               : 0.5;
}

static void write_numbers(const talus_chart *chart, const talus_pigs_grid *grid,
                          scale range)
{
    const unsigned step = talus_pigs_grid_step(grid->goal);
    for (unsigned me = step / 2; me < grid->goal; me += step) {
        for (unsigned them = step / 2; them < grid->goal; them += step) {
            const unsigned value = grid->at(grid->source, me, them);
            if (value == 0) {
                continue;
            }
            /* Shades keep their values in a dark theme, where ink and paper swap. */
            const talus_font font = {
                .colour = talus_shade(level_of(value, range) < first_light_level),
                .size = 12,
                .bold = true,
            };
            talus_scene_label(chart->scene,
                              talus_chart_place(chart, me + 0.5, them + 0.5), font, "%u",
                              value);
        }
    }
}

static talus_chart begin_map(talus_scene *scene, unsigned goal, const char *upward)
{
    scene->height = 600;
    return talus_chart_begin(
        scene, (talus_axis){"My score", 0, goal, .whole = true},
        (talus_axis){talus_arena_printf(scene->arena, "%c%s", talus_to_upper(upward[0]),
                                        upward + 1),
                     0, goal, .whole = true});
}

void talus_pigs_draw_map(talus_scene *scene, const talus_pigs_grid *grid,
                         const char *legend, const char *blank_legend)
{
    const unsigned goal = grid->goal;
    const scale range = choose_scale(grid);
    talus_chart chart = begin_map(scene, goal, grid->them_label);
    for (unsigned strip = 0; strip < cell_count(goal); strip++) {
        talus_colour colours[MOST_CELLS];
        for (unsigned cell = 0; cell < cell_count(goal); cell++) {
            const unsigned value =
                grid->at(grid->source, score_of(strip, goal), score_of(cell, goal));
            colours[cell] = value > 0 ? talus_shade(level_of(value, range)) : TALUS_FAINT;
        }
        paint_strip(&chart, colours, strip, goal);
    }
    write_numbers(&chart, grid, range);
    const unsigned corner = goal * 2 / 3;
    if (grid->at(grid->source, corner, corner) == 0) {
        talus_scene_label(scene, talus_chart_place(&chart, 0.8 * goal, 0.85 * goal),
                          (talus_font){.colour = TALUS_MUTED, .size = 16}, "%s",
                          blank_legend);
    }
    if (range.high > 0) {
        talus_chart_shade_legend(
            &chart, talus_arena_printf(scene->arena, "%s %u", legend, range.low),
            talus_arena_printf(scene->arena, "%u%s", range.high,
                               range.is_clipped ? " or more" : ""));
    }
    talus_chart_legend(&chart, blank_legend, TALUS_FAINT);
}

void talus_pigs_draw_section(talus_scene *scene, talus_pigs_section section)
{
    const unsigned goal = section.goal;
    talus_chart chart = begin_map(scene, goal, "turn total");
    for (unsigned strip = 0; strip < cell_count(goal); strip++) {
        const unsigned me = score_of(strip, goal);
        bool rolls[TALUS_PIGS_MAX_GOAL];
        section.rolls(rolls, section.source, me);
        talus_colour colours[MOST_CELLS];
        for (unsigned cell = 0; cell < cell_count(goal); cell++) {
            const unsigned total = score_of(cell, goal);
            colours[cell] = me + total >= goal ? TALUS_FAINT
                            : rolls[total]     ? TALUS_BLUE
                                               : TALUS_ORANGE;
        }
        paint_strip(&chart, colours, strip, goal);
    }
    talus_chart_legend(&chart, "Roll", TALUS_BLUE);
    talus_chart_legend(&chart, "Hold", TALUS_ORANGE);
    talus_chart_legend(&chart, "Won", TALUS_FAINT);
}
