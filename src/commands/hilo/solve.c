#include "base/text.h"
#include "commands/hilo/solution.h"

static talus_status answer_at_once(talus_report *report,
                                   const talus_hilo_solution *solution, talus_ctx *ctx)
{
    talus_report_answer(report,
                        "When %u players call at once, each wins %s of games by calling "
                        "higher as often as the table says.",
                        solution->setup.players,
                        talus_hilo_chance_text(report, solution->wins[0]));
    talus_hilo_add_chance(report, "win", "Each player wins", solution->wins[0]);
    if (!talus_hilo_is_exact(solution->game)) {
        return TALUS_OK;
    }
    double gain = 0;
    const talus_status status = talus_hilo_deviation_gain(&gain, solution->game, ctx);
    talus_report_fact(report, "deviation_gain", "The most to gain by playing otherwise",
                      talus_percent(gain, 2));
    return status;
}

static void add_waiting_worth(talus_report *report, const talus_hilo_solution *solution,
                              double worth)
{
    talus_report_fact(report, "waiting_worth", "Waiting until last is worth",
                      talus_percent(worth, talus_hilo_is_exact(solution->game) ? 2 : 1));
}

static void answer_in_turn(talus_report *report, const talus_hilo_solution *solution)
{
    const unsigned players = solution->setup.players;
    const talus_hilo_chance *wins = solution->wins;
    unsigned best = 0;
    for (unsigned seat = 1; seat < players; seat++) {
        best = wins[seat].value > wins[best].value + 1e-12 ? seat : best;
    }
    talus_report_answer(
        report,
        "When %u players call in turn, the first wins %s of games and the "
        "last %s, where 1/%u is %.3g%%.",
        players, talus_hilo_chance_text(report, wins[0]),
        talus_hilo_chance_text(report, wins[players - 1]), players, 100.0 / players);
    talus_hilo_add_chance(report, "win_first_seat", "The first seat wins", wins[0]);
    talus_hilo_add_chance(report, "win_last_seat", "The last seat wins",
                          wins[players - 1]);
    add_waiting_worth(report, solution, wins[players - 1].value - wins[0].value);
    talus_report_fact(report, "best_seat", "The best seat", talus_int(best + 1));
}

/* Solves the reply again with the other view of the calls. */
static talus_status add_waiting(talus_report *report, const talus_hilo_solution *solution,
                                talus_ctx *ctx)
{
    talus_hilo_setup setup = solution->setup;
    const bool calls_last = setup.play == TALUS_HILO_REPLY_LAST;
    setup.play = calls_last ? TALUS_HILO_REPLY : TALUS_HILO_REPLY_LAST;
    talus_hilo_game *game = NULL;
    talus_hilo_chance other;
    talus_status status = talus_hilo_game_new(&game, &setup, ctx);
    TALUS_THEN(status,
               talus_hilo_chances(&other, game, setup.players, solution->sampling, ctx));
    talus_hilo_game_free(game);
    if (status == TALUS_OK) {
        const double own = solution->wins[0].value;
        talus_hilo_add_chance(
            report, calls_last ? "win_unseen" : "win_calling_last",
            calls_last ? "Without seeing the calls" : "Calling last, it wins", other);
        add_waiting_worth(report, solution,
                          calls_last ? own - other.value : other.value - own);
    }
    return status;
}

static void answer_reply(talus_report *report, const talus_hilo_solution *solution)
{
    const unsigned players = solution->setup.players;
    talus_report_answer(
        report,
        "Against %u rival%s of this crowd the best reply%s wins %s of games, where "
        "1/%u is %.3g%%.",
        players - 1, talus_plural(players - 1),
        solution->setup.play == TALUS_HILO_REPLY_LAST ? ", calling last," : "",
        talus_hilo_chance_text(report, solution->wins[0]), players, 100.0 / players);
    talus_hilo_add_chance(report, "win", "The best reply wins", solution->wins[0]);
}

static talus_status solve_simply(talus_report *report, talus_hilo_solution *solution,
                                 talus_ctx *ctx)
{
    const unsigned players = solution->setup.players;
    const double share = 1.0 / players;
    solution->wins[0] = (talus_hilo_chance){share, share, share};
    talus_report_answer(
        report,
        "In the simple model each of %u players wins 1/%u of games, and the "
        "calls are as good when the share calling higher is the chance of a higher card, "
        "leaving out ties.",
        players, players);
    talus_hilo_add_chance(report, "win", NULL, solution->wins[0]);
    return talus_hilo_add_cards(report, solution, ctx);
}

static talus_status solve_fully(talus_report *report, talus_hilo_solution *solution,
                                talus_call *call, talus_ctx *ctx)
{
    const talus_hilo_setup *setup = &solution->setup;
    talus_status status = talus_hilo_solve_for(&solution->game, report, setup, ctx);
    if (status == TALUS_OK) {
        solution->sampling = talus_hilo_sampling_for(solution->game, call);
        status = talus_hilo_chances(solution->wins, solution->game, setup->players,
                                    solution->sampling, ctx);
    }
    if (status != TALUS_OK) {
        return status;
    }
    if (setup->play == TALUS_HILO_AT_ONCE) {
        status = answer_at_once(report, solution, ctx);
    } else if (setup->play == TALUS_HILO_IN_TURN) {
        answer_in_turn(report, solution);
        talus_hilo_add_seats(report, solution);
    } else {
        answer_reply(report, solution);
        status = add_waiting(report, solution, ctx);
    }
    TALUS_THEN(status, talus_hilo_add_cards(report, solution, ctx));
    TALUS_THEN(status, talus_hilo_add_sizes(report, solution, ctx));
    if (setup->play == TALUS_HILO_IN_TURN) {
        talus_report_note(
            report, "The figures by card are means over the seats. Survivors keep their "
                    "order. An early caller can take the better side and leave the other "
                    "to those who follow, so among perfect players waiting may cost.");
    }
    talus_hilo_add_method(report, solution->game, solution->sampling);
    return status;
}

static talus_status run_solve(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_hilo_solution *solution =
        talus_arena_allocate(&report->arena, 1, sizeof *solution);
    if (!solution) {
        return talus_fail_memory(ctx, "the solution");
    }
    bool is_simple = false;
    TALUS_TRY(talus_hilo_arg_model(&is_simple, call, ctx));
    TALUS_TRY(talus_hilo_arg_setup(&solution->setup, call, ctx));
    talus_report_fact(report, "players", NULL, talus_int(solution->setup.players));
    talus_status status = is_simple ? solve_simply(report, solution, ctx)
                                    : solve_fully(report, solution, call, ctx);
    talus_hilo_add_rules(report, &solution->setup);
    return status;
}

static const talus_param params[] = {
    TALUS_HILO_CLASS_PARAM,
    TALUS_HILO_MODEL_PARAM,
    TALUS_HILO_SAMPLING_PARAMS,
};

const talus_command talus_command_hilo_solve = {
    .name = "hilo solve",
    .summary = "The equilibrium, each seat's chance, or the best reply to a crowd",
    .details =
        "--table sizes and --figure sizes give the chance of winning by class size. "
        "With --in-turn, --table strategy lists every call of the first round.",
    .example = "talus hilo solve --players 15 --crowd likelier",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hilo_game_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_solve,
};
