#include "commands/pigs/policy.h"

enum {
    MOST_STEPS = 12
};

unsigned talus_pigs_grid_step(unsigned goal)
{
    static const unsigned steps[] = {1, 2, 5, 10, 20, 25, 50, 100, 200};
    size_t i = 0;
    while (i + 1 < TALUS_COUNT(steps) && goal > MOST_STEPS * steps[i]) {
        i++;
    }
    return steps[i];
}

/* 0 where the turn goes on until the game is won. */
static unsigned threshold_short_of_goal(const void *source, unsigned me, unsigned them)
{
    const talus_pigs_grid *thresholds = source;
    const unsigned hold_at = thresholds->at(thresholds->source, me, them);
    return me + hold_at < thresholds->goal ? hold_at : 0;
}

static talus_status draw_thresholds(talus_scene *scene, void *state, talus_ctx *ctx)
{
    (void)ctx;
    talus_pigs_grid grid = *(const talus_pigs_grid *)state;
    grid.at = threshold_short_of_goal;
    grid.source = state;
    talus_pigs_draw_map(scene, &grid, "Hold at", "Roll until you win");
    return TALUS_OK;
}

static void add_crib(talus_report *report, const talus_pigs_grid *thresholds)
{
    const unsigned goal = thresholds->goal;
    const unsigned step = talus_pigs_grid_step(goal);
    talus_column columns[MOST_STEPS + 1] = {{"me", "Mine"}};
    size_t count = 1;
    for (unsigned them = 0; them < goal; them += step) {
        columns[count++] =
            (talus_column){talus_arena_printf(&report->arena, "them_%u", them),
                           talus_arena_printf(&report->arena, "%3u", them)};
    }
    const char *title = talus_arena_printf(
        &report->arena,
        "Hold at this turn total (across: %s; \"win\": roll until you win)",
        thresholds->them_label);
    talus_report_table *table =
        talus_report_add_table(report, "crib", title, columns, count);
    for (unsigned me = 0; me < goal; me += step) {
        talus_value cells[MOST_STEPS + 1] = {talus_int(me)};
        for (unsigned i = 1; i < count; i++) {
            const unsigned hold_at =
                threshold_short_of_goal(thresholds, me, (i - 1) * step);
            cells[i] = hold_at > 0 ? talus_int(hold_at) : talus_text("win");
        }
        talus_add_cells(table, cells, count);
    }
}

static unsigned first_hold(const void *solution, unsigned me, unsigned them)
{
    return talus_pigs_solution_hold_at(solution, me, them);
}

talus_pigs_grid talus_pigs_duel_thresholds(const talus_pigs_solution *solution)
{
    return (talus_pigs_grid){talus_pigs_solution_game(solution)->goal, first_hold,
                             solution, "their score"};
}

void talus_pigs_show_thresholds(talus_report *report, talus_pigs_grid thresholds)
{
    add_crib(report, &thresholds);
    talus_report_plot_later(
        report, "policy", "When to stop rolling", draw_thresholds,
        talus_arena_copy(&report->arena, &thresholds, sizeof thresholds));
}

talus_value talus_pigs_runs(talus_buffer *text, const bool *chosen, unsigned count)
{
    talus_buffer_truncate(text, 0);
    for (unsigned first = 0; first < count; first++) {
        if (!chosen[first]) {
            continue;
        }
        unsigned last = first;
        while (last + 1 < count && chosen[last + 1]) {
            last++;
        }
        talus_buffer_printf(text, "%s%u", text->length > 0 ? " " : "", first);
        if (last > first) {
            talus_buffer_printf(text, "..%u", last);
        }
        first = last;
    }
    return talus_text(talus_buffer_text(text));
}

void talus_pigs_offer_policy(talus_report *report, const talus_call *call,
                             const talus_column *columns, size_t column_count,
                             talus_row_stream stream, void *state)
{
    talus_report_table *table = talus_report_add_table(
        report, "policy", "The whole policy", columns, column_count);
    table->stream = stream;
    table->state = state;
    table->on_request = true;
    table->export_path = talus_arg_text(call, "policy");
}
