#include <math.h>

#include "base/text.h"
#include "commands/olympiad/solver.h"

enum {
    MOST_NAMED = 40,
    MOST_ARROWS = 3000
};

typedef struct {
    talus_olympiad_spies spies;
    talus_olympiad_pair *gifts;
    uint32_t given[TALUS_OLYMPIAD_MAX_PEOPLE + 1];
    uint32_t received[TALUS_OLYMPIAD_MAX_PEOPLE + 1];
} exchange;

static void clear_exchange(void *state)
{
    talus_olympiad_spies_clear(&((exchange *)state)->spies);
}

static void fill_gift(talus_value *cells, size_t row, const void *state)
{
    const exchange *plan = state;
    cells[0] = talus_int(plan->gifts[row].from);
    cells[1] = talus_int(plan->gifts[row].to);
}

static void fill_balance(talus_value *cells, size_t row, const void *state)
{
    const exchange *plan = state;
    cells[0] = talus_int((int64_t)row + 1);
    cells[1] = talus_int(plan->given[row + 1]);
    cells[2] = talus_int(plan->received[row + 1]);
}

static double ring_radius(const talus_scene *scene)
{
    return fmin(210, scene->width / 2 - 20);
}

static talus_xy place_spy(const talus_scene *scene, uint32_t spy, uint32_t count)
{
    const double angle = 2 * M_PI * (spy - 1) / count;
    const double radius = ring_radius(scene);
    return (talus_xy){scene->width / 2 + radius * sin(angle),
                      70 + radius * (1 - cos(angle))};
}

static talus_status draw_exchange(talus_scene *scene, void *state, talus_ctx *ctx)
{
    const exchange *plan = state;
    const uint32_t count = plan->spies.spy_count;
    const size_t pair_count = plan->spies.pair_count;
    const double radius = count <= MOST_NAMED ? 14 : 2;
    scene->height = ceil(2 * ring_radius(scene) + 130);
    talus_scene_draw_title(scene);
    for (size_t i = 0, trail = 0; i < pair_count && i < MOST_ARROWS; i++) {
        trail += i > 0 && plan->gifts[i].from != plan->gifts[i - 1].to;
        const talus_xy from = place_spy(scene, plan->gifts[i].from, count);
        const talus_xy to = place_spy(scene, plan->gifts[i].to, count);
        const double cut = (radius + 1) / hypot(to.x - from.x, to.y - from.y);
        const talus_xy tip = {to.x + (from.x - to.x) * cut, to.y + (from.y - to.y) * cut};
        const talus_pen pen = {.stroke = talus_hue(trail),
                               .width = count <= MOST_NAMED ? 1.8 : 0.4};
        talus_scene_arrow(scene, from, tip, pen);
    }
    for (uint32_t spy = 1; spy <= count; spy++) {
        const talus_xy at = place_spy(scene, spy, count);
        talus_scene_circle(scene, at, radius,
                           (talus_pen){.fill = TALUS_PAPER, .stroke = TALUS_INK});
        if (count <= MOST_NAMED) {
            talus_scene_label(scene, at, (talus_font){0}, "%u", spy);
        }
    }
    talus_solver_caption(scene,
                         pair_count > MOST_ARROWS
                             ? "Only the first 3,000 pairs are drawn."
                             : "Arrows go from giver to receiver, coloured by trail.");
    return talus_poll(ctx);
}

static void explain(talus_report *report, exchange *plan)
{
    static const talus_column columns[] = {
        {"spy", "Spy"}, {"gives", "Gives"}, {"receives", "Receives"}};
    for (size_t i = 0; i < plan->spies.pair_count; i++) {
        plan->given[plan->gifts[i].from]++;
        plan->received[plan->gifts[i].to]++;
    }
    talus_report_note(
        report, "The pairs are listed as trails, and a spy in the middle of a trail "
                "gives once and receives once. Trails start at spies with an odd number "
                "of pairs, and each ends at another; the pairs left over form closed "
                "loops. So no spy is at the end of more than one open trail.");
    const talus_solver_rows rows = {
        .key = "balances",
        .title = "Balances",
        .columns = columns,
        .column_count = TALUS_COUNT(columns),
        .row_count = plan->spies.spy_count,
        .fill = fill_balance,
        .state = plan,
    };
    talus_solver_add_rows(report, &rows);
}

static talus_status run_spies(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    static const talus_column columns[] = {{"giver", "Giver"}, {"receiver", "Receiver"}};
    const talus_input *file = talus_arg_file(call, "file", 0);
    exchange *plan = talus_solver_keep(report, sizeof *plan, clear_exchange);
    if (!plan) {
        return talus_fail_memory(ctx, "the pairs");
    }
    talus_status status =
        talus_olympiad_spies_parse(&plan->spies, file->bytes, file->size, ctx);
    const size_t count = plan->spies.pair_count;
    if (status == TALUS_OK) {
        plan->gifts =
            talus_arena_allocate(&report->arena, count + 1, sizeof *plan->gifts);
        status = plan->gifts ? talus_olympiad_spies_solve(plan->gifts, &plan->spies, ctx)
                             : talus_fail_memory(ctx, "the pairs");
    }
    if (status != TALUS_OK) {
        return talus_solver_blame_file(call, status, ctx);
    }
    talus_report_answer(
        report,
        "With the %s pair%s directed so, each spy gives within one of what they receive.",
        talus_count_format(count).text, talus_plural(count));
    const talus_solver_rows rows = {
        .key = "pairs",
        .title = "Pairs",
        .columns = columns,
        .column_count = TALUS_COUNT(columns),
        .row_count = count,
        .fill = fill_gift,
        .state = plan,
    };
    talus_solver_add_rows(report, &rows)->is_whole_text =
        !talus_arg_given(call, "explain");
    if (talus_arg_given(call, "explain")) {
        explain(report, plan);
    }
    talus_report_plot_later(report, "spies", "Who gives to whom", draw_exchange, plan);
    return TALUS_OK;
}

const talus_command talus_command_olympiad_spies = {
    .name = "olympiad spies",
    .summary = "Fair Exchange: a balanced direction for every pair of spies",
    .details = "The input is the number of spies, then pairs \"a b\", then \"-1 -1\". It "
               "prints each pair as \"giver receiver\".",
    .example = "talus olympiad spies examples/olympiad/spies.in --plot spies.svg",
    .shared = &talus_solver_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_spies,
};
