/* Questions that a command puts to its calculator, in the calculator's own language. */
#include "commands/cgt/cgt.h"

#include <stdarg.h>
#include <string.h>

#include "base/buffer.h"
#include "base/context.h"

typedef struct {
    talus_arena *arena;
    talus_cgt_details details;
} reply;

static talus_status keep_details(const talus_cgt_result *result, void *user,
                                 talus_ctx *ctx)
{
    reply *kept = user;
    const talus_cgt_details *details = talus_cgt_result_details(result);
    const char **items =
        talus_arena_allocate(kept->arena, details->item_count + 1, sizeof *items);
    for (size_t i = 0; items && i < details->item_count; i++) {
        items[i] = talus_arena_text(kept->arena, details->items[i]);
    }
    kept->details = *details;
    kept->details.items = items;
    return kept->arena->failed ? talus_fail_memory(ctx, "the answer") : TALUS_OK;
}

talus_status talus_cgt_desk_ask(talus_cgt_details *details, const talus_cgt_desk *desk,
                                talus_ctx *ctx, const char *format, ...)
{
    talus_buffer script = {0};
    va_list arguments;
    va_start(arguments, format);
    talus_buffer_vprintf(&script, format, arguments);
    va_end(arguments);
    reply kept = {.arena = &desk->report->arena, .details.kind = TALUS_CGT_KIND_OTHER};
    const talus_cgt_listener listener = {keep_details, &kept, .outcome_only = true};
    const talus_status status = script.failed
                                    ? talus_fail_memory(ctx, "the question")
                                    : talus_cgt_run(desk->cgt, talus_buffer_text(&script),
                                                    script.length, &listener, ctx);
    talus_buffer_clear(&script);
    *details = kept.details;
    return status;
}

talus_status talus_cgt_desk_read(const talus_cgt_desk *desk, const char *text,
                                 bool wants_ruleset, talus_ctx *ctx)
{
    talus_cgt_details read;
    /* Alone first, so that a mistake is placed in the user's own text. */
    if (talus_cgt_desk_ask(&read, desk, ctx, TALUS_CGT_SUBJECT " := %s\n0", text) !=
        TALUS_OK) {
        TALUS_TRY(talus_cgt_desk_ask(&read, desk, ctx, "%s", text));
        TALUS_TRY(
            talus_cgt_desk_ask(&read, desk, ctx, TALUS_CGT_SUBJECT " := %s\n0", text));
    }
    if (strpbrk(text, "\n") || strstr(text, ":=")) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "give one expression, and not a script");
    }
    if (wants_ruleset) {
        TALUS_TRY(talus_cgt_desk_ask(&read, desk, ctx, TALUS_CGT_SUBJECT));
    }
    return !wants_ruleset || read.kind == TALUS_CGT_KIND_RULESET
               ? TALUS_OK
               : talus_fail(ctx, TALUS_ERR_INPUT,
                            "give a ruleset with no board, such as clobber or "
                            "rewrite(\"T. -> .T\", \".F -> F.\")");
}

void talus_cgt_drop_place(talus_ctx *ctx)
{
    const char *cause = strstr(ctx->message, ": ");
    if (cause && strncmp(ctx->message, "column ", strlen("column ")) == 0) {
        memmove(ctx->message, cause + 2, strlen(cause + 2) + 1);
    }
}

static const struct {
    const char *name;
    talus_cgt_result_of_move first[2];
    const char *meaning;
} classes[] = {
    {"P", {TALUS_CGT_LOSES, TALUS_CGT_LOSES}, "whoever moves second wins"},
    {"L", {TALUS_CGT_WINS, TALUS_CGT_LOSES}, "Left wins, whoever starts"},
    {"R", {TALUS_CGT_LOSES, TALUS_CGT_WINS}, "Right wins, whoever starts"},
    {"N", {TALUS_CGT_WINS, TALUS_CGT_WINS}, "whoever moves first wins"},
    {"NHat",
     {TALUS_CGT_WINS, TALUS_CGT_DRAWS},
     "Left wins if she starts, and else it is a draw"},
    {"PHat",
     {TALUS_CGT_DRAWS, TALUS_CGT_LOSES},
     "Left wins if Right starts, and else it is a draw"},
    {"NCheck",
     {TALUS_CGT_DRAWS, TALUS_CGT_WINS},
     "Right wins if he starts, and else it is a draw"},
    {"PCheck",
     {TALUS_CGT_LOSES, TALUS_CGT_DRAWS},
     "Right wins if Left starts, and else it is a draw"},
    {"D", {TALUS_CGT_DRAWS, TALUS_CGT_DRAWS}, "it is a draw, whoever starts"},
};

static size_t find_class(const char *name)
{
    size_t i = 0;
    while (i + 1 < TALUS_COUNT(classes) && strcmp(name, classes[i].name) != 0) {
        i++;
    }
    return i;
}

const char *talus_cgt_outcome_meaning(talus_cgt_outcome outcome)
{
    return classes[outcome].meaning;
}

const char *talus_cgt_class_meaning(const char *outcome_class)
{
    return classes[find_class(outcome_class)].meaning;
}

talus_cgt_result_of_move talus_cgt_class_result(const char *outcome_class,
                                                talus_cgt_side first)
{
    return classes[find_class(outcome_class)].first[first];
}
