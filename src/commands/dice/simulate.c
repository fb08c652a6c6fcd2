#include "commands/dice/contest.h"
#include "commands/dice/verbs.h"

static talus_status send_games(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    const talus_dice_contest *contest = state;
    const bool is_duel = contest->meeting == TALUS_DICE_DUEL;
    for (size_t game = 0; game < contest->games; game++) {
        const talus_value number = talus_int((int64_t)game + 1);
        for (size_t i = 0; i < (is_duel ? 1 : contest->count); i++) {
            const talus_value name = talus_text(contest->names[i]);
            if (contest->scores) {
                TALUS_TRY(talus_sink_row(
                    sink, ctx, number, name, talus_none(),
                    talus_int(contest->scores[game * contest->count + i]), talus_none(),
                    talus_int(contest->input.rules->game.rounds), talus_none()));
                continue;
            }
            const talus_dice_record *record =
                &contest->records[i * contest->games + game];
            TALUS_TRY(
                talus_sink_row(sink, ctx, number, name,
                               is_duel ? talus_bool(record->a_starts) : talus_none(),
                               talus_int(record->scores[0]),
                               is_duel ? talus_int(record->scores[1]) : talus_none(),
                               talus_int(record->rounds), talus_real(record->result)));
        }
    }
    return TALUS_OK;
}

static talus_status run_simulate(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_dice_contest *contest = NULL;
    TALUS_TRY(talus_dice_contest_read(&contest, report, call, ctx));
    const bool is_duel = contest->meeting == TALUS_DICE_DUEL;
    const talus_column columns[] = {
        {"game", "Game"},
        {"strategy", "Strategy"},
        {"started", is_duel ? "Started" : NULL},
        {"score", "Score"},
        {"their_score", is_duel ? "Theirs" : NULL},
        {"rounds", "Rounds"},
        {"result", contest->meeting == TALUS_DICE_CLASS ? NULL : "Result"}};
    /* When it is asked for it comes first, so that it is what a spreadsheet gets. */
    const bool is_wanted = talus_arg_given(call, "each-game");
    TALUS_TRY(is_wanted ? TALUS_OK : talus_dice_contest_report(contest, true, ctx));
    talus_report_table *table = talus_report_add_table(report, "each_game", "Each game",
                                                       columns, TALUS_COUNT(columns));
    table->stream = send_games;
    table->state = contest;
    table->on_request = !is_wanted;
    return is_wanted ? talus_dice_contest_report(contest, true, ctx) : TALUS_OK;
}

static const talus_param params[] = {
    TALUS_DICE_CONTEST_PARAMS("How many to play; two players start in turn"),
    {.name = "each-game", .help = "Add a row for each game", .type = TALUS_PARAM_FLAG},
};

const talus_command talus_command_dice_simulate = {
    .name = "dice simulate",
    .summary = "Play many games, throw by throw, beside the exact answer",
    .details = TALUS_DICE_STRATEGY_HELP " A seat left empty is taken by optimal.",
    .example = "talus dice simulate optimal hold:20 --rules skunk --players 1 --games "
               "1000 --seed 1",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_dice_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_simulate,
};
