/* Charts at the widths of phones: every word is kept, readable, inside and clear of the
 * rest. */
#include "report/chart.h"

#include <math.h>
#include <string.h>

#include "support/testing.h"

typedef struct {
    talus_xy from;
    talus_xy to;
} extent;

static extent extent_of(const talus_shape *label)
{
    const double length = talus_font_measure(label->font, label->text);
    const double half = label->font.size / 2 - 0.5;
    const double before = label->font.align == TALUS_ALIGN_LEFT    ? 0
                          : label->font.align == TALUS_ALIGN_RIGHT ? length
                                                                   : length / 2;
    const talus_xy at = label->points[0];
    if (label->font.upward) {
        return (extent){{at.x - half, at.y + before - length},
                        {at.x + half, at.y + before}};
    }
    return (extent){{at.x - before, at.y - half}, {at.x - before + length, at.y + half}};
}

static void check_labels(const talus_scene *scene)
{
    for (const talus_shape *a = scene->first; a; a = a->next) {
        if (!a->text) {
            continue;
        }
        const extent one = extent_of(a);
        const bool is_inside = one.from.y >= -scene->headroom &&
                               one.to.y <= scene->height &&
                               one.to.x - one.from.x <= scene->width &&
                               (!a->in_header || one.to.x <= scene->width);
        if (a->font.size < 11 || !is_inside) {
            fail_msg("at %g px, \"%s\" is small or outside", scene->width, a->text);
        }
        for (const talus_shape *b = a->next; b; b = b->next) {
            const extent other = b->text ? extent_of(b) : (extent){0};
            if (b->text && fmax(one.from.x, other.from.x) < fmin(one.to.x, other.to.x) &&
                fmax(one.from.y, other.from.y) < fmin(one.to.y, other.to.y)) {
                fail_msg("at %g px, \"%s\" covers \"%s\"", scene->width, a->text,
                         b->text);
            }
        }
    }
}

static bool says(const talus_scene *scene, const char *words)
{
    const talus_shape *shape = scene->first;
    while (shape && !(shape->text && strstr(shape->text, words))) {
        shape = shape->next;
    }
    return shape != NULL;
}

static void charts_fit_every_width(void **state)
{
    (void)state;
    static const char *const names[] = {
        "Dot", "No Dot", "Razorback", "Trotter", "Snouter", "Leaning Jowler", "Other"};
    static const talus_axis axes[] = {
        {.label = "How one pig lands",
         .categories = names,
         .category_count = TALUS_COUNT(names)},
        {.label = "The chance of winning with best play from here on",
         .max = 1,
         .percent = true},
        {.label = "Rolls", .min = 1000000, .max = 9000000},
    };
    for (int width = 240; width < TALUS_USUAL_WIDTH; width += 13) {
        for (size_t pair = 0; pair < TALUS_COUNT(axes) * TALUS_COUNT(axes); pair++) {
            talus_arena arena = {0};
            talus_scene scene;
            talus_scene_init(
                &scene, &arena,
                "Where more rolls of the pigs could still change the advice");
            scene.width = width;
            talus_chart chart = talus_chart_begin(&scene, axes[pair / TALUS_COUNT(axes)],
                                                  axes[pair % TALUS_COUNT(axes)]);
            talus_chart_legend(
                &chart, "Observed, with intervals that hold 95 times in 100", TALUS_BLUE);
            talus_chart_legend(&chart, "Expected", TALUS_RED);
            talus_chart_shade_legend(&chart, "Hold at a turn total of 10", "35 or more");
            check_labels(&scene);
            assert_true(says(&scene, "advice") && says(&scene, "100") &&
                        says(&scene, "or more"));
            assert_true(pair >= TALUS_COUNT(axes) || says(&scene, "Leaning Jowler"));
            assert_true(chart.bottom_right.x - chart.top_left.x > 0.4 * width);
            talus_arena_clear(&arena);
        }
    }
}

static void a_descending_axis_keeps_its_ticks(void **state)
{
    (void)state;
    talus_arena arena = {0};
    talus_scene scene;
    talus_scene_init(&scene, &arena, "Thermograph");
    scene.width = 270;
    talus_chart_begin(&scene, (talus_axis){.min = 6.5, .max = 9.5, .descending = true},
                      (talus_axis){.max = 5});
    check_labels(&scene);
    assert_true(says(&scene, "7") && says(&scene, "8") && says(&scene, "9"));
    talus_arena_clear(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(charts_fit_every_width),
        cmocka_unit_test(a_descending_axis_keeps_its_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
