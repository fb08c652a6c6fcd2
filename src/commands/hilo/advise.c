#include "base/text.h"
#include "commands/hilo/hilo.h"
#include "report/chart.h"

static const char *call_name(double call_higher)
{
    if (call_higher == 0 || call_higher == 1) {
        return call_higher == 1 ? "higher" : "lower";
    }
    return call_higher == 0.5 ? "either" : "mix";
}

static void add_answer(talus_report *report, const talus_hilo_advice *advice,
                       const char *card)
{
    const char *higher = talus_hilo_chance_text(report, advice->win_if_higher);
    const char *lower = talus_hilo_chance_text(report, advice->win_if_lower);
    const double chance = advice->call_higher;
    if (chance == 0 || chance == 1) {
        talus_report_answer(report,
                            "Call %s on the %s: it wins %s of games, and %s wins %s.",
                            call_name(chance), card, chance == 1 ? higher : lower,
                            call_name(1 - chance), chance == 1 ? lower : higher);
    } else if (chance == 0.5) {
        talus_report_answer(report,
                            "Toss a coin on the %s: higher wins %s of games, and "
                            "lower %s.",
                            card, higher, lower);
    } else {
        talus_report_answer(report,
                            "Call higher on the %s with chance %.1f%%, at random: higher "
                            "wins %s of games, and lower %s.",
                            card, 100 * chance, higher, lower);
    }
}

static void draw_calls(talus_scene *scene, const talus_hilo_advice *advice)
{
    static const char *const calls[] = {"Higher", "Lower"};
    const double right[] = {advice->odds.higher, advice->odds.lower};
    const talus_hilo_chance wins[] = {advice->win_if_higher, advice->win_if_lower};
    talus_chart chart = talus_chart_begin(
        scene,
        (talus_axis){.label = "Your call", .categories = calls, .category_count = 2},
        (talus_axis){.label = "Chance", .max = 1, .percent = true});
    for (size_t i = 0; i < TALUS_COUNT(calls); i++) {
        const double x = (double)i;
        talus_chart_bar(&chart, x - 0.16, 0.3, right[i], TALUS_SKY);
        talus_chart_bar(&chart, x + 0.16, 0.3, wins[i].value, TALUS_ORANGE);
        if (wins[i].low < wins[i].high) {
            talus_chart_interval(&chart, x + 0.16, wins[i].low, wins[i].high);
        }
    }
    talus_chart_legend(&chart, "Right this round", TALUS_SKY);
    talus_chart_legend(&chart, "Win the game", TALUS_ORANGE);
}

static void add_facts(talus_report *report, const talus_hilo_advice *advice,
                      const talus_hilo_simple *simple, talus_hilo_turn turn,
                      const talus_hilo_rules *rules)
{
    const char *card = talus_hilo_card_name(report, turn.card, rules);
    add_answer(report, advice, card);
    talus_report_fact(report, "call", NULL, talus_text(call_name(advice->call_higher)));
    talus_report_fact(report, "call_higher", NULL, talus_real(advice->call_higher));
    talus_report_fact(report, "card", NULL, talus_text(card));
    talus_report_fact(report, "level", NULL, talus_int(turn.card));
    talus_report_fact(report, "players", NULL, talus_int(turn.players));
    talus_report_fact(report, "p_higher", "The next card is higher",
                      talus_percent(advice->odds.higher, 1));
    talus_report_fact(report, "p_lower", "The next card is lower",
                      talus_percent(advice->odds.lower, 1));
    talus_report_fact(report, "p_tie", "Neither call is right",
                      talus_percent(advice->odds.tie, 1));
    talus_report_fact(report, "balance", "Higher, leaving out ties",
                      talus_percent(simple->balance, 1));
    talus_hilo_add_chance(report, "win_if_higher", "You win by calling higher",
                          advice->win_if_higher);
    talus_hilo_add_chance(report, "win_if_lower", "You win by calling lower",
                          advice->win_if_lower);
    draw_calls(talus_report_plot(report, "calls", "Being right, and winning"), advice);
}

static talus_hilo_advice simple_advice(const talus_hilo_simple *simple)
{
    const double higher = simple->win_if_higher;
    const double lower = simple->win_if_lower;
    return (talus_hilo_advice){.odds = simple->odds,
                               .call_higher = simple->call_higher,
                               .win_if_higher = {higher, higher, higher},
                               .win_if_lower = {lower, lower, lower}};
}

static void explain_simple(talus_report *report, const talus_hilo_simple *simple,
                           talus_hilo_turn turn)
{
    talus_report_note(report,
                      "The simple model shares the prize equally among those who are "
                      "right. With you and the calls seen, %u would share it on higher "
                      "and %u on lower. "
                      "The calls are as good when %.3g of the %u players call higher.",
                      turn.higher + 1, turn.lower + 1, simple->balance * turn.players,
                      turn.players);
    const unsigned unseen = turn.players - 1 - turn.higher - turn.lower;
    if (unseen > 0) {
        talus_report_note(
            report,
            "That leaves out %u rival%s yet to call, so the chances are too "
            "high. Give the number who called each way.",
            unseen, talus_plural(unseen));
    }
}

static void explain_play(talus_report *report, const talus_hilo_advice *advice,
                         talus_hilo_play play, talus_hilo_turn turn)
{
    const unsigned seen = turn.higher + turn.lower;
    const double lean = advice->odds.higher - advice->odds.lower;
    const bool avoids_crowd =
        (advice->call_higher == 1 && lean < 0) || (advice->call_higher == 0 && lean > 0);
    const char *reason =
        avoids_crowd ? "This is the less likely side, but it leaves fewer rivals. " : "";
    if (play == TALUS_HILO_IN_TURN) {
        talus_report_note(report,
                          "%sYou are seat %u of %u. From here everyone calls in turn and "
                          "perfectly, and the survivors keep their order.",
                          reason, seen + 1, turn.players);
    } else if (play == TALUS_HILO_AT_ONCE) {
        talus_report_note(report, "%s%s", reason,
                          seen == 0
                              ? "Everyone calls at once, and plays as well as can be."
                              : "Any rivals yet to call play their best without "
                                "seeing the calls, and later rounds are called at once.");
        if (seen > 0) {
            talus_report_hint(report, "If all can see the earlier calls, add --in-turn.");
        }
    } else {
        talus_report_note(report,
                          "%sThis is the best reply to the crowd if, in later rounds, "
                          "you call %s.",
                          reason,
                          play == TALUS_HILO_REPLY ? "without seeing it" : "last");
    }
}

talus_status talus_hilo_add_advice(double *call_higher, talus_report *report,
                                   const talus_hilo_setup *setup, talus_hilo_turn turn,
                                   talus_call *call, talus_ctx *ctx)
{
    bool is_simple = false;
    talus_hilo_simple simple;
    TALUS_TRY(talus_hilo_arg_model(&is_simple, call, ctx));
    TALUS_TRY(talus_hilo_simple_model(&simple, turn, &setup->rules, &setup->seen, ctx));
    talus_hilo_advice advice = simple_advice(&simple);
    if (is_simple) {
        add_facts(report, &advice, &simple, turn, &setup->rules);
        explain_simple(report, &simple, turn);
        *call_higher = advice.call_higher;
        return TALUS_OK;
    }
    const talus_hilo_game *game = NULL;
    TALUS_TRY(talus_hilo_solve_for(&game, report, setup, ctx));
    const talus_hilo_sampling sampling = talus_hilo_sampling_for(game, call);
    talus_status status = talus_hilo_advise(&advice, game, turn, sampling, ctx);
    if (status == TALUS_OK) {
        add_facts(report, &advice, &simple, turn, &setup->rules);
        explain_play(report, &advice, setup->play, turn);
        if (sampling.games > 0 && advice.win_if_higher.low <= advice.win_if_lower.high &&
            advice.win_if_lower.low <= advice.win_if_higher.high) {
            talus_report_note(
                report, "The samples cannot tell the two calls apart; more games may.");
        }
        talus_hilo_add_method(report, game, sampling);
        *call_higher = advice.call_higher;
    }
    return status;
}

static talus_status run_advise(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_hilo_setup setup;
    talus_hilo_turn turn;
    double call_higher = 0;
    talus_status status = talus_hilo_arg_setup(&setup, call, ctx);
    TALUS_THEN(status, talus_hilo_arg_turn(&turn, &setup, call, ctx));
    TALUS_THEN(status,
               talus_hilo_add_advice(&call_higher, report, &setup, turn, call, ctx));
    if (status == TALUS_OK) {
        talus_hilo_add_rules(report, &setup);
    }
    return status;
}

static const talus_param params[] = {
    {
        .name = "card",
        .help = "The card that shows: 2 to 10, J, Q, K or A",
        .type = TALUS_PARAM_TEXT,
        .positional = true,
        .required = true,
    },
    TALUS_HILO_PLAYERS_PARAM(.help = "The players left, counting you",
                             .max = TALUS_HILO_MAX_PLAYERS, .required = true),
    TALUS_HILO_CALLS_PARAM(higher),
    TALUS_HILO_CALLS_PARAM(lower),
    TALUS_HILO_MODEL_PARAM,
    TALUS_HILO_SAMPLING_PARAMS,
};

const talus_command talus_command_hilo_advise = {
    .name = "hilo advise",
    .summary = "The best call on a card, and the chance of winning by each",
    .details = "--seen lists the earlier cards, without the one that shows. To follow a "
               "whole game, use: talus hilo live",
    .example = "talus hilo advise 5 --players 15 --higher 12 --lower 2",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hilo_game_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_advise,
};
