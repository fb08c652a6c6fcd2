#include "commands/pigs/table_talk.h"

#include "base/text.h"

static bool is_word(const char *reply, const char *word, const char *short_word)
{
    return talus_text_equal_folded(reply, word) ||
           talus_text_equal_folded(reply, short_word);
}

static talus_status obey(const talus_pigs_talk *talk, talus_call *call, const char *reply,
                         talus_ctx *ctx)
{
    if (is_word(reply, "undo", "u")) {
        talus_say(call, TALUS_NOTICE,
                  talk->undo(talk->game) ? "Undone." : "There is nothing to undo.");
        return TALUS_OK;
    }
    if (is_word(reply, "help", "?")) {
        talk->explain(talk->game);
        return TALUS_OK;
    }
    if (is_word(reply, "advice", "a")) {
        return talk->advise(talk->game, ctx);
    }
    const talus_status status = talk->move(talk->game, reply, ctx);
    if (status == TALUS_ERR_INPUT) {
        talus_say(call, TALUS_NOTICE, "Not taken: %s.", ctx->message);
        return TALUS_OK;
    }
    return status;
}

/* NULL once there is no more to do. A last roll that was typed may have been mistyped. */
static const char *ask(const talus_pigs_talk *talk, talus_call *call)
{
    const char *prompt = talk->prompt(talk->game);
    if (!prompt) {
        const char *reply =
            talk->is_simulated ? NULL
                               : talus_ask(call, "Press Enter to finish, or type undo: ");
        return reply && is_word(reply, "undo", "u") ? reply : NULL;
    }
    const char *reply = talus_ask(call, "%s> ", prompt);
    return reply && !is_word(reply, "quit", "q") ? reply : NULL;
}

talus_status talus_pigs_talk_through(const talus_pigs_talk *talk, talus_call *call,
                                     talus_ctx *ctx)
{
    talk->explain(talk->game);
    TALUS_TRY(talk->catch_up(talk->game, ctx));
    for (const char *reply = ask(talk, call); reply; reply = ask(talk, call)) {
        TALUS_TRY(obey(talk, call, reply, ctx));
        TALUS_TRY(talk->catch_up(talk->game, ctx));
    }
    return TALUS_OK;
}
