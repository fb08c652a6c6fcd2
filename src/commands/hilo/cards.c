/* The play of the first round, card by card. */
#include "commands/hilo/plots.h"
#include "commands/hilo/solution.h"

typedef struct {
    talus_xy calls[TALUS_HILO_MAX_LEVELS];
    talus_xy balances[TALUS_HILO_MAX_LEVELS];
    size_t count;
} curves;

static void draw_calls(talus_report *report, const talus_hilo_solution *solution,
                       const curves *found)
{
    static const char *const names[] = {"Equilibrium", "Share of the seats", "Best reply",
                                        "Best reply, calling last"};
    const talus_hilo_setup *setup = &solution->setup;
    const char *title = talus_arena_printf(
        &report->arena, "How often to call higher among %u players", setup->players);
    talus_chart chart = talus_hilo_chart_by_card(
        talus_report_plot(report, "equilibrium", title), "Calls higher", &setup->rules);
    if (solution->game) {
        talus_hilo_draw_series(&chart, names[setup->play], found->calls, found->count,
                               (talus_pen){.stroke = TALUS_BLUE});
    }
    talus_hilo_draw_series(
        &chart, "Higher, without ties", found->balances, found->count,
        (talus_pen){.stroke = TALUS_ORANGE, .dashed = solution->game != NULL});
}

talus_status talus_hilo_add_cards(talus_report *report,
                                  const talus_hilo_solution *solution, talus_ctx *ctx)
{
    static const talus_column columns[] = {
        {"card", "Card"},
        {"level", NULL},
        {"p_higher", "Next is higher"},
        {"p_lower", "Next is lower"},
        {"balance", "Higher, without ties"},
        {"call_higher", "Call higher"},
        {"win", "You win"},
    };
    const talus_hilo_setup *setup = &solution->setup;
    talus_report_table *table = talus_report_add_table(report, "cards", "The first round",
                                                       columns, TALUS_COUNT(columns));
    curves found = {0};
    for (unsigned card = 1; card <= setup->rules.levels; card++) {
        if (!talus_hilo_can_show(card, setup)) {
            continue;
        }
        talus_hilo_simple simple;
        TALUS_TRY(talus_hilo_simple_model(
            &simple, (talus_hilo_turn){.card = card, .players = setup->players},
            &setup->rules, &setup->seen, ctx));
        talus_hilo_round round = {.call_higher = simple.balance,
                                  .win = solution->wins[0].value};
        talus_status status = TALUS_OK;
        if (solution->game) {
            status = talus_hilo_play_round(&round, NULL, solution->game, card,
                                           setup->players, ctx);
        }
        if (status != TALUS_OK) {
            return status;
        }
        const bool has_win = !solution->game || talus_hilo_is_exact(solution->game);
        talus_add_row(
            table, talus_text(talus_hilo_card_name(report, card, &setup->rules)),
            talus_int(card), talus_percent(simple.odds.higher, 1),
            talus_percent(simple.odds.lower, 1), talus_percent(simple.balance, 1),
            talus_percent(round.call_higher, 1),
            has_win ? talus_percent(round.win, 2) : talus_none());
        found.calls[found.count] = (talus_xy){card, round.call_higher};
        found.balances[found.count++] = (talus_xy){card, simple.balance};
    }
    draw_calls(report, solution, &found);
    return TALUS_OK;
}
