/* Plays games with real draws, and sets each solved chance beside its interval. */
#include <math.h>

#include "base/text.h"
#include "commands/hilo/hilo.h"

/* The chance that any interval of a run misses a figure that is right. */
#define FALSE_ALARM 0.001

typedef struct {
    talus_report *report;
    const talus_hilo_setup *setup;
    const talus_hilo_game *game;
    talus_hilo_sampling sampling;
    talus_report_table *table;
    unsigned figures;
    unsigned misses;
} audit;

/* `solved` is NaN where the deck is too large to solve. */
static void add_figure(audit *run, const char *name, double solved,
                       talus_hilo_chance sampled)
{
    const double rounding = 1e-12;
    const bool agrees =
        solved >= sampled.low - rounding && solved <= sampled.high + rounding;
    const bool is_solved = !isnan(solved);
    run->figures += is_solved;
    run->misses += is_solved && !agrees;
    talus_add_row(
        run->table, talus_text(name), is_solved ? talus_percent(solved, 2) : talus_none(),
        talus_percent(sampled.value, 2), talus_percent(sampled.low, 2),
        talus_percent(sampled.high, 2), is_solved ? talus_bool(agrees) : talus_none());
}

static unsigned count_seats(const talus_hilo_setup *setup)
{
    return setup->play == TALUS_HILO_IN_TURN ? setup->players : 1;
}

static talus_status check_game(audit *run, talus_ctx *ctx)
{
    const unsigned players = run->setup->players;
    const unsigned seats = count_seats(run->setup);
    const bool is_exact = talus_hilo_is_exact(run->game);
    talus_hilo_chance solved[TALUS_HILO_MAX_SEATS];
    talus_hilo_chance sampled[TALUS_HILO_MAX_SEATS];
    talus_status status =
        talus_hilo_simulate(sampled, run->game, players, run->sampling, ctx);
    if (status == TALUS_OK && is_exact) {
        status = talus_hilo_chances(solved, run->game, players, run->sampling, ctx);
    }
    for (unsigned seat = 0; status == TALUS_OK && seat < seats; seat++) {
        const char *name =
            seats > 1 ? talus_arena_printf(&run->report->arena, "Seat %u wins", seat + 1)
                      : "You win";
        add_figure(run, name, is_exact ? solved[seat].value : NAN, sampled[seat]);
    }
    return status;
}

static talus_status check_turn(audit *run, talus_hilo_turn turn, talus_ctx *ctx)
{
    talus_hilo_advice advice;
    talus_status status =
        talus_hilo_advise(&advice, run->game, turn, (talus_hilo_sampling){0}, ctx);
    for (int side = 0; status == TALUS_OK && side < 2; side++) {
        const bool is_higher = side == 0;
        talus_hilo_chance sampled;
        status = talus_hilo_simulate_call(&sampled, run->game, turn, is_higher,
                                          run->sampling, ctx);
        if (status == TALUS_OK) {
            const char *name = talus_arena_printf(
                &run->report->arena, "%s on the %s", is_higher ? "Higher" : "Lower",
                talus_hilo_card_format(turn.card, &run->setup->rules).text);
            add_figure(run, name,
                       is_higher ? advice.win_if_higher.value : advice.win_if_lower.value,
                       sampled);
        }
    }
    return status;
}

/* The cards share the games between them. */
static talus_status check_cards(audit *run, talus_ctx *ctx)
{
    const uint64_t games = run->sampling.games;
    const unsigned levels = run->setup->rules.levels;
    run->sampling.games = (games + levels - 1) / levels;
    talus_status status = TALUS_OK;
    for (unsigned card = 1; status == TALUS_OK && card <= levels; card++) {
        if (talus_hilo_can_show(card, run->setup)) {
            status = check_turn(
                run, (talus_hilo_turn){.card = card, .players = run->setup->players},
                ctx);
        }
    }
    run->sampling.games = games;
    return status;
}

static talus_status check_bet(audit *run, talus_hilo_bet bet, talus_ctx *ctx)
{
    const unsigned players = run->setup->players;
    double solved[] = {talus_hilo_bet_value(bet, run->setup->rules.levels), NAN};
    talus_status status = TALUS_OK;
    if (talus_hilo_is_exact(run->game)) {
        talus_hilo_chance playing = {0};
        status = talus_hilo_bet_declined(&playing, run->game, players, bet, run->sampling,
                                         ctx);
        solved[1] = playing.value;
    }
    for (size_t i = 0; status == TALUS_OK && i < TALUS_COUNT(solved); i++) {
        talus_hilo_chance sampled;
        status = talus_hilo_simulate_bet(&sampled, run->game, players, bet, i == 0,
                                         run->sampling, ctx);
        if (status == TALUS_OK) {
            add_figure(run, i == 0 ? "You take the side bet" : "You decline it",
                       solved[i], sampled);
        }
    }
    return status;
}

static talus_status check_one_turn(audit *run, talus_call *call, talus_ctx *ctx)
{
    talus_hilo_turn turn;
    const talus_status status = talus_hilo_arg_turn(&turn, run->setup, call, ctx);
    run->sampling.confidence = 1 - FALSE_ALARM / 2;
    return status == TALUS_OK ? check_turn(run, turn, ctx) : status;
}

static talus_status check_all(audit *run, talus_call *call, talus_ctx *ctx)
{
    if (talus_arg_int(call, "higher") + talus_arg_int(call, "lower") > 0) {
        talus_set_message(ctx, "the calls seen need their card, in %s",
                          talus_arg_title(call, "card").text);
        return talus_blame(call, "card", TALUS_ERR_USAGE);
    }
    const bool has_bet =
        !talus_arg_given(call, "seen") || talus_arg_given(call, "others");
    talus_hilo_bet bet = {0};
    talus_status status =
        has_bet ? talus_hilo_arg_bet(&bet, run->setup, call, ctx) : TALUS_OK;
    const unsigned intervals = count_seats(run->setup) + 2 * run->setup->rules.levels + 2;
    run->sampling.confidence = 1 - FALSE_ALARM / intervals;
    TALUS_THEN(status, check_game(run, ctx));
    TALUS_THEN(status, check_cards(run, ctx));
    return status == TALUS_OK && has_bet ? check_bet(run, bet, ctx) : status;
}

static void add_answer(const audit *run, bool is_one_turn)
{
    talus_report *report = run->report;
    if (!talus_hilo_is_exact(run->game) && run->misses == 0) {
        talus_report_answer(report,
                            "The deck is too large to solve, so the game's chances are "
                            "only sampled.");
    } else if (run->misses == 0) {
        talus_report_answer(report, "Simulation confirms all %u solved chances.",
                            run->figures);
    } else {
        talus_report_answer(report,
                            "Simulation disagrees with %u of the %u solved chances.",
                            run->misses, run->figures);
    }
    report->answers_no = run->misses > 0;
    talus_report_fact(report, "confirmed", NULL, talus_bool(run->misses == 0));
    talus_report_note(
        report,
        "%s %s games%s. The intervals are wide enough that all hold together "
        "in %.1f%% of runs.",
        is_one_turn ? "Each call was played in" : "Each figure had",
        talus_count_format(run->sampling.games).text,
        is_one_turn ? "" : ", which the cards shared", 100 * (1 - FALSE_ALARM));
}

static talus_status run_simulate(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    static const talus_column columns[] = {
        {"figure", "Chance"}, {"solved", "Solved"}, {"sampled", "Sampled"},
        {"low", "Low"},       {"high", "High"},     {"agrees", "Agrees"},
    };
    talus_hilo_setup setup;
    audit run = {.report = report, .setup = &setup};
    TALUS_TRY(talus_hilo_arg_setup(&setup, call, ctx));
    TALUS_TRY(talus_hilo_solve_for(&run.game, report, &setup, ctx));
    run.sampling = talus_hilo_arg_sampling(call);
    run.table = talus_report_add_table(report, "figures", "Solved and sampled", columns,
                                       TALUS_COUNT(columns));
    const bool is_one_turn = talus_arg_given(call, "card");
    talus_status status =
        is_one_turn ? check_one_turn(&run, call, ctx) : check_all(&run, call, ctx);
    add_answer(&run, is_one_turn);
    talus_hilo_add_rules(report, &setup);
    return status;
}

static const talus_param params[] = {
    TALUS_HILO_CLASS_PARAM,
    {
        .name = "card",
        .help = "Check only the advice on this card",
        .type = TALUS_PARAM_TEXT,
        .value_name = "CARD",
    },
    TALUS_HILO_CALLS_PARAM(higher),
    TALUS_HILO_CALLS_PARAM(lower),
    TALUS_HILO_BET_PARAMS,
    TALUS_HILO_SAMPLING_PARAMS,
};

const talus_command talus_command_hilo_simulate = {
    .name = "hilo simulate",
    .summary = "Confirm the solved chances by playing many games",
    .example = "talus hilo simulate --players 15 --crowd likelier --seed 1",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hilo_game_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_simulate,
};
