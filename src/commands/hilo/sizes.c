/* The chance of winning, by the size of the class. */
#include <math.h>

#include "commands/hilo/plots.h"
#include "commands/hilo/solution.h"

typedef struct {
    talus_xy *first; /* the first seat's chance, or yours */
    talus_xy *last;
    talus_xy *equal;
    size_t count;
    double most;
} curves;

/* Every size if that costs nothing; else 2, 3, 4, 6, 9, ... and the whole class. */
static unsigned next_size(unsigned size, const talus_hilo_solution *solution)
{
    const unsigned players = solution->setup.players;
    const unsigned next =
        talus_hilo_is_exact(solution->game) ? size + 1 : size + size / 2;
    return size < players && next > players ? players : next;
}

static void draw_sizes(talus_report *report, const talus_hilo_setup *setup,
                       const curves *found)
{
    talus_chart chart = talus_hilo_chart_by_size(
        talus_report_plot(report, "sizes", "The chance of winning by class size"),
        setup->players, found->most);
    const char *name = talus_hilo_has_crowd(setup) ? "Best reply" : "Equilibrium";
    if (setup->play == TALUS_HILO_IN_TURN) {
        talus_hilo_draw_series(&chart, "Last seat", found->last, found->count,
                               (talus_pen){.stroke = TALUS_GREEN});
        name = "First seat";
    }
    talus_hilo_draw_series(&chart, name, found->first, found->count,
                           (talus_pen){.stroke = TALUS_BLUE});
    talus_hilo_draw_series(&chart, "An equal share", found->equal, found->count,
                           (talus_pen){.stroke = TALUS_ORANGE, .dashed = true});
}

talus_status talus_hilo_add_sizes(talus_report *report,
                                  const talus_hilo_solution *solution, talus_ctx *ctx)
{
    static const talus_column columns[] = {{"players", "Players"},
                                           {"win", "Win"},
                                           {"low", "Low"},
                                           {"high", "High"},
                                           {"win_last_seat", "Last seat"}};
    const talus_hilo_setup *setup = &solution->setup;
    const bool in_turn = setup->play == TALUS_HILO_IN_TURN;
    talus_report_table *table = talus_report_add_table(
        report, "sizes", "By class size", columns, TALUS_COUNT(columns) - !in_turn);
    table->on_request = true;
    const size_t room = setup->players;
    talus_xy *points = talus_arena_allocate(&report->arena, 3 * room, sizeof *points);
    if (!points) {
        return talus_fail_memory(ctx, "the plot");
    }
    curves found = {
        .first = points, .last = points + room, .equal = points + 2 * room, .most = 0.5};
    for (unsigned size = 2; size <= setup->players; size = next_size(size, solution)) {
        talus_hilo_chance smaller[TALUS_HILO_MAX_SEATS];
        const talus_hilo_chance *wins = size < setup->players ? smaller : solution->wins;
        if (size < setup->players) {
            TALUS_TRY(talus_hilo_chances(smaller, solution->game, size,
                                         solution->sampling, ctx));
        }
        const double last = wins[in_turn ? size - 1 : 0].value;
        const talus_value cells[] = {talus_int(size), talus_percent(wins[0].value, 2),
                                     talus_percent(wins[0].low, 2),
                                     talus_percent(wins[0].high, 2),
                                     talus_percent(last, 2)};
        talus_add_cells(table, cells, TALUS_COUNT(cells) - !in_turn);
        found.first[found.count] = (talus_xy){size, wins[0].value};
        found.last[found.count] = (talus_xy){size, last};
        found.equal[found.count++] = (talus_xy){size, 1.0 / size};
        found.most = fmax(found.most, fmax(wins[0].value, last));
    }
    draw_sizes(report, setup, &found);
    return TALUS_OK;
}
