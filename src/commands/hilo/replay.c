/* The questions of `hilo live` with no dialogue, for a caller that keeps the answers. */
#include <string.h>

#include "commands/hilo/sitting.h"

static talus_status take_answers(talus_hilo_sitting *now, const char *answers,
                                 talus_report *report, const talus_hilo_setup *setup,
                                 talus_ctx *ctx)
{
    for (size_t number = 1; answers && *answers; number++) {
        const size_t length = strcspn(answers, ";");
        const size_t indent = strspn(answers, " ");
        const char *reply = talus_arena_printf(&report->arena, "%.*s",
                                               (int)(length - indent), answers + indent);
        const talus_status status =
            now->stage == TALUS_HILO_OVER
                ? talus_fail(ctx, TALUS_ERR_INPUT, "the game is already over")
                : talus_hilo_sitting_answer(now, reply, setup, ctx);
        answers += length + (answers[length] == ';');
        if (status != TALUS_OK) {
            if (*answers) {
                talus_place_message(ctx, "answer %zu", number);
            }
            return status;
        }
    }
    return TALUS_OK;
}

/* For the stages that have no advice to give. */
static void add_standing(talus_report *report, const talus_hilo_sitting *now,
                         const talus_hilo_rules *rules)
{
    const char *card =
        now->turn.card ? talus_hilo_card_name(report, now->turn.card, rules) : NULL;
    if (now->ending) {
        talus_report_answer(report, "%s", now->ending);
    } else if (!card) {
        talus_report_answer(report, "%u players are waiting for the first card.",
                            now->turn.players);
    } else {
        talus_report_answer(report, "You called %s on the %s.",
                            now->calls_higher ? "higher" : "lower", card);
    }
    talus_report_fact(report, "card", NULL, talus_text(card));
    talus_report_fact(report, "players", NULL, talus_int(now->turn.players));
}

static talus_status run_replay(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    static const char *const questions[TALUS_HILO_OVER + 1] = {
        [TALUS_HILO_FIRST_CARD] = "first_card", [TALUS_HILO_CALLS_SEEN] = "calls_seen",
        [TALUS_HILO_YOUR_CALL] = "your_call",   [TALUS_HILO_ALL_CALLS] = "all_calls",
        [TALUS_HILO_NEXT_CARD] = "next_card",
    };
    talus_hilo_setup setup;
    TALUS_TRY(talus_hilo_arg_setup(&setup, call, ctx));
    talus_hilo_sitting now = talus_hilo_sitting_begin(&setup);
    TALUS_TRY(talus_blame(
        call, "answers",
        take_answers(&now, talus_arg_text(call, "answers"), report, &setup, ctx)));
    if (now.stage == TALUS_HILO_CALLS_SEEN || now.stage == TALUS_HILO_YOUR_CALL) {
        TALUS_TRY(talus_hilo_sitting_advise(&now, report, &setup, call, ctx));
    } else {
        add_standing(report, &now, &setup.rules);
    }
    talus_report_fact(report, "question", NULL, talus_text(questions[now.stage]));
    talus_report_fact(report, "round", NULL, talus_int(now.round));
    talus_report_fact(report, "seen_higher", NULL, talus_int(now.turn.higher));
    talus_report_fact(report, "seen_lower", NULL, talus_int(now.turn.lower));
    talus_hilo_add_rules(report, &setup);
    return TALUS_OK;
}

static const talus_param params[] = {
    TALUS_HILO_CLASS_PARAM,
    {
        .name = "answers",
        .help = "The answers to the questions of hilo live so far, parted by semicolons",
        .type = TALUS_PARAM_TEXT,
        .value_name = "LIST",
    },
    TALUS_HILO_MODEL_PARAM,
    TALUS_HILO_SAMPLING_PARAMS,
};

const talus_command talus_command_hilo_replay = {
    .name = "hilo replay",
    .summary = "Where a game at the table stands after some answers, with advice",
    .details =
        "The first answer is a card. Then each round has the calls seen, your call, "
        "how many rivals called higher if you did not see them all, and the next card.",
    .example = "talus hilo replay --players 15 --answers '5; 12 2; lower; 3'",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hilo_game_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_replay,
};
