/* The calculator as a dialogue. A mistake ends its line, not the session. */
#include "commands/cgt/cgt.h"

#include <string.h>

#include "base/text.h"
#include "render/wrap.h"

typedef struct {
    talus_cgt_desk desk;
    talus_call *call;
} dialogue;

static talus_status say_result(const talus_cgt_result *result, void *user, talus_ctx *ctx)
{
    const dialogue *session = user;
    const char *text = result->verdict;
    if (result->has_value) {
        TALUS_TRY(talus_cgt_desk_text(&text, &session->desk, result->value, ctx));
    }
    if (text && result->variable) {
        talus_say(session->call, TALUS_PLAIN, "%s = %s", result->variable, text);
    } else if (text) {
        talus_say(session->call, TALUS_PLAIN, "%s", text);
    }
    const talus_cgt_details *details = talus_cgt_result_details(result);
    if (details->kind == TALUS_CGT_KIND_LOOPY && details->outcome_class &&
        !result->variable) {
        talus_say(session->call, TALUS_INFO, "  %s: %s.", details->outcome_class,
                  talus_cgt_class_meaning(details->outcome_class));
    }
    if (!result->has_outcome || result->variable) {
        return TALUS_OK;
    }
    talus_say(session->call, TALUS_INFO, "  %s: %s.",
              talus_cgt_outcome_name(result->outcome),
              talus_cgt_outcome_meaning(result->outcome));
    for (talus_cgt_side side = TALUS_CGT_LEFT; side <= TALUS_CGT_RIGHT; side++) {
        const talus_cgt_move move = result->winning_move[side];
        if (move.from) {
            talus_say(session->call, TALUS_INFO, "  %s wins by %s -> %s",
                      side == TALUS_CGT_LEFT ? "Left" : "Right", move.from, move.to);
        }
    }
    return TALUS_OK;
}

static talus_status say_remark(const talus_cgt_remark *remark, void *user, talus_ctx *ctx)
{
    (void)ctx;
    const dialogue *session = user;
    talus_say(session->call, remark->status == TALUS_OK ? TALUS_NOTICE : TALUS_IMPORTANT,
              "%s", remark->message);
    return TALUS_OK;
}

static void say_help(talus_call *call)
{
    talus_buffer text = {0};
    talus_add_wrapped(&text, TALUS_CGT_LANGUAGE " The last game is ans. Leave with quit.",
                      0);
    talus_say(call, TALUS_INFO, "%.*s", text.length ? (int)text.length - 1 : 0,
              talus_buffer_text(&text));
    talus_buffer_clear(&text);
}

talus_status talus_cgt_converse(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    dialogue session = {.call = call};
    TALUS_TRY(talus_cgt_desk_open_for_values(&session.desk, report, call, ctx));
    const talus_cgt_listener listener = {
        .take = say_result, .user = &session, .outcome_only = session.desk.outcome_only};
    talus_say(call, TALUS_INFO, "Type a game such as {2|1} + *, or help, or quit.");
    for (const char *line = NULL; (line = talus_ask(call, "cgt>"));) {
        if (talus_text_equal_folded(line, "quit") ||
            talus_text_equal_folded(line, "exit")) {
            break;
        }
        if (talus_text_equal_folded(line, "help") || strcmp(line, "?") == 0) {
            say_help(call);
        } else if (talus_cgt_run_all(session.desk.cgt, line, strlen(line), &listener,
                                     say_remark, ctx) != TALUS_OK &&
                   !talus_cancelled(ctx)) {
            talus_say(call, TALUS_IMPORTANT, "%s", ctx->message);
        }
    }
    return talus_poll(ctx);
}

const talus_command talus_command_cgt_prompt = {
    .name = "cgt prompt",
    .summary = "The calculator as a prompt, with history and variables",
    .details = TALUS_CGT_LANGUAGE,
    .example = "talus cgt prompt",
    .shared = &talus_cgt_value_params,
    .offered_on = TALUS_ON_CLI,
    .run = talus_cgt_converse,
};
