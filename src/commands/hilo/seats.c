/* Calls made in turn: each seat's chance, and the whole of the first round's play. */
#include <math.h>
#include <stdlib.h>

#include "commands/hilo/solution.h"
#include "report/chart.h"

static void draw_seats(talus_scene *scene, const talus_hilo_solution *solution)
{
    const unsigned players = solution->setup.players;
    double most = 1.0 / players;
    for (unsigned seat = 0; seat < players; seat++) {
        most = fmax(most, solution->wins[seat].high);
    }
    talus_chart chart = talus_chart_begin(
        scene,
        (talus_axis){.label = "Seat, in calling order",
                     .min = 0.5,
                     .max = players + 0.5,
                     .whole = true},
        (talus_axis){.label = "Chance of winning", .max = 1.1 * most, .percent = true});
    for (unsigned seat = 0; seat < players; seat++) {
        const talus_hilo_chance win = solution->wins[seat];
        talus_chart_bar(&chart, seat + 1, 0.8, win.value, TALUS_SKY);
        if (win.low < win.high) {
            talus_chart_interval(&chart, seat + 1, win.low, win.high);
        }
    }
    const talus_xy equal[] = {{0.5, 1.0 / players}, {players + 0.5, 1.0 / players}};
    talus_chart_line(&chart, equal, 2,
                     (talus_pen){.stroke = TALUS_RED, .width = 1.5, .dashed = true});
    talus_chart_legend(&chart, "Perfect play", TALUS_SKY);
    talus_chart_legend(&chart, "An equal share", TALUS_RED);
}

static talus_status send_card(talus_row_sink *sink, const talus_hilo_solution *solution,
                              unsigned card, double *calls, talus_ctx *ctx)
{
    const talus_hilo_setup *setup = &solution->setup;
    const talus_hilo_name name = talus_hilo_card_format(card, &setup->rules);
    talus_hilo_round round;
    talus_status status =
        talus_hilo_play_round(&round, calls, solution->game, card, setup->players, ctx);
    for (unsigned seat = 0; seat < setup->players; seat++) {
        for (unsigned higher = 0; status == TALUS_OK && higher <= seat; higher++) {
            status = talus_sink_row(sink, ctx, talus_text(name.text), talus_int(card),
                                    talus_int(seat + 1), talus_int(higher),
                                    talus_int(seat - higher), talus_percent(*calls++, 1));
        }
    }
    return status;
}

static talus_status send_strategy(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    const talus_hilo_solution *solution = state;
    const size_t players = solution->setup.players;
    double *calls = calloc(players * (players + 1) / 2, sizeof *calls);
    talus_status status = calls ? TALUS_OK : talus_fail_memory(ctx, "the strategy");
    for (unsigned card = 1; status == TALUS_OK && card <= solution->setup.rules.levels;
         card++) {
        if (talus_hilo_can_show(card, &solution->setup)) {
            status = send_card(sink, solution, card, calls, ctx);
        }
    }
    free(calls);
    return status;
}

void talus_hilo_add_seats(talus_report *report, talus_hilo_solution *solution)
{
    static const talus_column exact_columns[] = {
        {"seat", "Seat"},
        {"win", "Win"},
        {"low", NULL},
        {"high", NULL},
        {"times_equal_share", "Times an equal share"}};
    static const talus_column sampled_columns[] = {
        {"seat", "Seat"},
        {"win", "Win"},
        {"low", "Low"},
        {"high", "High"},
        {"times_equal_share", "Times an equal share"}};
    const unsigned players = solution->setup.players;
    const bool is_exact = talus_hilo_is_exact(solution->game);
    const int digits = is_exact ? 2 : 1;
    talus_report_table *seats = talus_report_add_table(
        report, "seats", "By seat", is_exact ? exact_columns : sampled_columns,
        TALUS_COUNT(exact_columns));
    for (unsigned seat = 0; seat < players; seat++) {
        const talus_hilo_chance win = solution->wins[seat];
        talus_add_row(seats, talus_int(seat + 1), talus_percent(win.value, digits),
                      talus_percent(win.low, digits), talus_percent(win.high, digits),
                      talus_fixed(win.value * players, 3));
    }
    draw_seats(talus_report_plot(report, "seats", "The chance of winning by seat"),
               solution);

    static const talus_column columns[] = {
        {"card", "Card"},          {"level", "Level"},
        {"seat", "Seat"},          {"higher", "Higher so far"},
        {"lower", "Lower so far"}, {"call_higher", "Call higher"},
    };
    talus_report_table *strategy =
        talus_report_add_table(report, "strategy", "Every call of the first round",
                               columns, TALUS_COUNT(columns));
    strategy->on_request = true;
    strategy->stream = send_strategy;
    strategy->state = solution;
}
