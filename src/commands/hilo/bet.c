#include "base/text.h"
#include "commands/hilo/hilo.h"
#include "commands/hilo/plots.h"

static void draw_choice(talus_report *report, const talus_hilo_wager *wager,
                        unsigned others, unsigned players)
{
    talus_scene *scene = talus_report_plot(report, "bet", "Bet or play, by class size");
    talus_xy *playing =
        talus_arena_allocate(&report->arena, wager->count, sizeof *playing);
    if (!playing) {
        return;
    }
    const unsigned reach =
        2 * (wager->break_even > players ? wager->break_even : players);
    size_t count = 0;
    for (unsigned size = others > 0 ? others + 1 : 2;
         size <= others + wager->count && size <= reach; size++) {
        playing[count++] = (talus_xy){size, wager->by_size[size - others - 1]};
    }
    const double last = playing[count - 1].x;
    const double most = playing[0].y > wager->if_bet ? playing[0].y : wager->if_bet;
    talus_chart chart = talus_hilo_chart_by_size(scene, (unsigned)last, most);
    talus_hilo_draw_series(&chart, "Play", playing, count,
                           (talus_pen){.stroke = TALUS_BLUE});
    const talus_xy betting[] = {{playing[0].x, wager->if_bet}, {last, wager->if_bet}};
    talus_hilo_draw_series(&chart, "Guess the first card", betting, 2,
                           (talus_pen){.stroke = TALUS_ORANGE, .dashed = true});
}

static void add_answer(talus_report *report, const talus_hilo_wager *wager,
                       unsigned players)
{
    static const char *const choices[] = {"play", "either", "bet"};
    static const char *const advice[] = {"Play on", "Do either", "Take the bet"};
    const size_t choice = (size_t)(2 * wager->take_bet);
    talus_report_answer(
        report,
        "%s: in a class of %u a guess at the first card is worth %.3g%% of a "
        "prize, and playing %s.",
        advice[choice], players, 100 * wager->if_bet,
        talus_hilo_chance_text(report, wager->if_play));
    talus_report_fact(report, "choice", NULL, talus_text(choices[choice]));
    talus_report_fact(report, "win_if_bet", "If you bet",
                      talus_percent(wager->if_bet, 2));
    talus_hilo_add_chance(report, "win_if_play", "If you play", wager->if_play);
}

static void add_break_even(talus_report *report, const talus_hilo_wager *wager,
                           unsigned others)
{
    const bool has_one = wager->break_even > 0;
    talus_report_fact(report, "break_even", has_one ? "Break-even class size" : NULL,
                      has_one ? talus_int(wager->break_even) : talus_none());
    if (wager->has_equilibrium) {
        talus_report_fact(report, "equilibrium_bet",
                          "If all may choose, the share to bet",
                          talus_percent(wager->equilibrium, 2));
    }
    if (has_one) {
        talus_report_note(report,
                          "%s, playing is at least as good in a class of %u, and the bet "
                          "is better in a larger one.",
                          others > 0 ? talus_arena_printf(&report->arena,
                                                          "With %u other%s betting",
                                                          others, talus_plural(others))
                                     : "If nobody else bets",
                          wager->break_even);
    } else if (wager->never_plays) {
        talus_report_note(report,
                          "With %u others betting, the bet is better in a class of "
                          "any size.",
                          others);
    } else {
        talus_report_note(report,
                          "Playing is still at least as good in a class of %u, the "
                          "largest that was solved.",
                          others + wager->count);
    }
}

static talus_status run_bet(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_hilo_setup setup;
    talus_hilo_bet bet;
    talus_status status = talus_hilo_arg_setup(&setup, call, ctx);
    TALUS_THEN(status, talus_hilo_arg_bet(&bet, &setup, call, ctx));
    const talus_hilo_game *game = NULL;
    talus_hilo_setup played = setup;
    if (status == TALUS_OK) {
        played.players -= bet.others;
        status = talus_hilo_solve_for(&game, report, &played, ctx);
    }
    if (status != TALUS_OK) {
        return status;
    }
    const talus_hilo_sampling sampling = talus_hilo_sampling_for(game, call);
    talus_hilo_wager *wager = NULL;
    TALUS_TRY(talus_hilo_wager_new(&wager, game, bet, sampling, ctx));
    add_answer(report, wager, setup.players);
    add_break_even(report, wager, bet.others);
    talus_report_note(
        report, "Bettors leave the game and guess %s. %s%s",
        bet.spread_guesses ? "different cards" : "at random",
        bet.separate_prizes
            ? "Those who are right share one prize, and the game has another."
            : "Those who are right share the prize; if none is, the rest play for it.",
        setup.play == TALUS_HILO_IN_TURN ? " Your seat is drawn by lot." : "");
    if (wager->sizes_use_replacement) {
        talus_report_note(report,
                          "The other class sizes are valued as if cards were replaced.");
    }
    talus_hilo_add_method(report, game, sampling);
    talus_hilo_add_rules(report, &setup);
    draw_choice(report, wager, bet.others, setup.players);
    talus_hilo_wager_free(wager);
    return TALUS_OK;
}

static const talus_param params[] = {
    TALUS_HILO_CLASS_PARAM,
    TALUS_HILO_BET_PARAMS,
    TALUS_HILO_SAMPLING_PARAMS,
};

const talus_command talus_command_hilo_bet = {
    .name = "hilo bet",
    .summary = "Guess the first card or play on, and the class size that breaks even",
    .example = "talus hilo bet --players 15 --others 3",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hilo_game_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_bet,
};
