#include "commands/hearts/outside.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/context.h"
#include "system/line_process.h"

typedef struct {
    talus_line_process process;
    bool knows_deal;
    bool knows_gift;
    unsigned cards_told;
} conversation;

struct talus_hearts_outsider {
    const char *command;
    double patience;
    conversation conversations[TALUS_MAX_THREADS];
};

talus_hearts_outsider *talus_hearts_outsider_new(const char *command, double patience)
{
    talus_hearts_outsider *outsider = calloc(1, sizeof *outsider);
    if (outsider) {
        outsider->command = command;
        outsider->patience = patience;
    }
    return outsider;
}

void talus_hearts_outsider_free(talus_hearts_outsider *outsider)
{
    for (size_t i = 0; outsider && i < TALUS_COUNT(outsider->conversations); i++) {
        talus_line_process_stop(&outsider->conversations[i].process, "quit\n");
    }
    free(outsider);
}

/* Sends and clears `lines`. */
static talus_status tell(conversation *talk, talus_buffer *lines, talus_ctx *ctx)
{
    const talus_status status =
        lines->failed
            ? talus_fail_memory(ctx, "a message")
            : talus_line_process_send(&talk->process, talus_buffer_text(lines), ctx);
    talus_buffer_clear(lines);
    return status;
}

/* The reply must start with the word `expected`. */
static talus_status ask(char reply[TALUS_MAX_LINE], conversation *talk,
                        talus_buffer *lines, const char *expected, talus_ctx *ctx)
{
    TALUS_TRY(tell(talk, lines, ctx));
    TALUS_TRY(talus_line_process_receive(reply, &talk->process, ctx));
    const size_t length = strcspn(reply, " \t");
    if (length == strlen(expected) && strncmp(reply, expected, length) == 0) {
        return TALUS_OK;
    }
    if (strncmp(reply, "unsupported ", length + 1) == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "does not support the rule %.40s",
                          reply + length + 1);
    }
    return talus_fail(ctx, TALUS_ERR_INPUT, "answered \"%.60s\" where \"%s\" was due",
                      reply, expected);
}

static talus_status greet(conversation *talk, const talus_hearts_outsider *outsider,
                          const talus_hearts_rules *rules, talus_ctx *ctx)
{
    char reply[TALUS_MAX_LINE];
    talus_buffer lines = {0};
    talus_status status = talus_line_process_start(&talk->process, outsider->command,
                                                   outsider->patience, ctx);
    if (status == TALUS_OK) {
        talus_buffer_add_text(&lines, "hearts 1\n");
        status = ask(reply, talk, &lines, "ready", ctx);
    }
    if (status == TALUS_OK) {
        talus_buffer_printf(&lines, "rules? %s\n", talus_hearts_rules_format(rules).text);
        status = ask(reply, talk, &lines, "ok", ctx);
    }
    return status;
}

static void add_deal(talus_buffer *lines, const talus_hearts_view *view, uint64_t seed)
{
    /* A seed that any language can hold, and too short to work the hidden cards out from.
     */
    talus_buffer_printf(lines, "seed %" PRIu64 "\nscores", seed >> 33);
    for (unsigned seat = 0; seat < TALUS_HEARTS_SEATS; seat++) {
        talus_buffer_printf(lines, " %d", view->totals[seat].re);
        if (view->rules.scoring == TALUS_HEARTS_COMPLEX) {
            talus_buffer_printf(lines, "%+di", view->totals[seat].im);
        }
    }
    talus_buffer_printf(lines, "\ndeal %u %u %s\n", view->seat, view->pass_offset,
                        talus_hearts_cards_format(view->hand).text);
}

/* What has happened since the player was last spoken to. */
static void add_news(talus_buffer *lines, conversation *talk,
                     const talus_hearts_view *view, const talus_hearts_summary *summary,
                     uint64_t seed)
{
    if (!talk->knows_deal) {
        add_deal(lines, view, seed);
        talk->knows_gift = false;
        talk->cards_told = 0;
    }
    if (view->received && !talk->knows_gift) {
        talus_buffer_printf(lines, "received %s\n",
                            talus_hearts_cards_format(view->received).text);
        talk->knows_gift = true;
    }
    for (; talk->cards_told < view->played_count; talk->cards_told++) {
        talus_buffer_printf(
            lines, "played %u %s\n", summary->played_by[talk->cards_told],
            talus_hearts_card_format(view->played[talk->cards_told]).text);
    }
    talk->knows_deal = view->phase != TALUS_HEARTS_OVER;
}

talus_status talus_hearts_enter_outsider(talus_hearts_move *move,
                                         const talus_hearts_view *view, uint64_t seed,
                                         unsigned worker, void *outsider, talus_ctx *ctx)
{
    talus_hearts_outsider *self = outsider;
    conversation *talk = &self->conversations[worker];
    talus_hearts_summary summary;
    talus_status status = talus_hearts_summarise(&summary, view, ctx);
    if (status == TALUS_OK && !talk->process.id) {
        status = greet(talk, self, &view->rules, ctx);
    }
    if (status != TALUS_OK) {
        return status;
    }
    talus_buffer lines = {0};
    add_news(&lines, talk, view, &summary, seed);
    if (view->phase == TALUS_HEARTS_OVER) {
        return tell(talk, &lines, ctx);
    }
    const bool plays = view->phase == TALUS_HEARTS_PLAY;
    const char *word = plays                              ? "play"
                       : view->phase == TALUS_HEARTS_PASS ? "pass"
                                                          : "moon";
    talus_buffer_printf(&lines, "%s?%s%s\n", word, plays ? " " : "",
                        talus_hearts_cards_format(plays ? summary.legal : 0).text);
    char reply[TALUS_MAX_LINE];
    TALUS_TRY(ask(reply, talk, &lines, word, ctx));
    return talus_hearts_move_parse(move, view->phase, reply + strlen(word), ctx);
}
