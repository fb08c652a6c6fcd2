#include "commands/check.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "commands/numbers.h"
#include "commands/table.h"
#include "system/file.h"

static bool takes_file(const talus_param *param)
{
    return param->type == TALUS_PARAM_FILE || param->type == TALUS_PARAM_CHOICE_OR_FILE ||
           param->or_file;
}

/* The most bytes that a TEXT or FILE parameter takes. */
static size_t size_limit_of(const talus_param *param)
{
    if (param->max > 0) {
        return (size_t)param->max;
    }
    return takes_file(param) ? 64000000 : 64000;
}

static talus_status check_number(talus_argument *argument, const char *title,
                                 talus_ctx *ctx)
{
    const talus_param *param = argument->param;
    const bool is_real = param->type == TALUS_PARAM_REAL;
    const talus_number_reading reading =
        is_real ? talus_read_real(&argument->real, argument->text)
                : talus_read_integer(&argument->integer, argument->text);
    if (reading == TALUS_NOT_A_NUMBER) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "%s needs a %s, not \"%.80s\"", title,
                          is_real ? "number" : "whole number", argument->text);
    }
    const bool in_range =
        is_real
            ? argument->real >= (double)param->min && argument->real <= (double)param->max
            : argument->integer >= param->min && argument->integer <= param->max;
    if (reading == TALUS_NUMBER_TOO_LARGE || !in_range) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "%s cannot be %.80s; choose from %" PRId64 " to %s", title,
                          argument->text, param->min,
                          talus_count_format((uint64_t)param->max).text);
    }
    return TALUS_OK;
}

static bool match_choice(talus_argument *argument)
{
    const char *const *choices = argument->param->choices;
    for (int64_t i = 0; choices[i]; i++) {
        if (talus_text_equal_folded(argument->text, choices[i])) {
            argument->text = choices[i];
            argument->integer = i;
            return true;
        }
    }
    return false;
}

static talus_status refuse_choice(const talus_argument *argument, const char *title,
                                  talus_ctx *ctx)
{
    const talus_param *param = argument->param;
    talus_suggestion suggestion = {.word = argument->text};
    talus_buffer list = {0};
    for (const char *const *choice = param->choices; *choice; choice++) {
        talus_suggestion_offer(&suggestion, *choice);
        talus_buffer_printf(&list, "%s%s", list.length ? ", " : "", *choice);
    }
    talus_buffer_add_text(&list, takes_file(param) ? " or a file" : "");
    if (talus_suggestion_is_close(&suggestion)) {
        talus_buffer_printf(&list, " (did you mean %s?)", suggestion.nearest);
    }
    talus_set_message(ctx, "%s cannot be \"%.80s\"; choose from %s", title,
                      argument->text, talus_buffer_text(&list));
    talus_buffer_clear(&list);
    return takes_file(param) ? TALUS_ERR_INPUT : TALUS_ERR_USAGE;
}

static talus_status check_size(const talus_param *param, size_t size, const char *title,
                               talus_ctx *ctx)
{
    const size_t limit = size_limit_of(param);
    if (size > limit) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "%s is larger than the limit of %s",
                          title, talus_bytes_format((double)limit).text);
    }
    return TALUS_OK;
}

static talus_status load_file(talus_argument *argument, talus_arena *arena,
                              talus_ctx *ctx)
{
    talus_buffer contents = {0};
    const talus_status status =
        talus_file_read(&contents, argument->text, size_limit_of(argument->param), ctx);
    if (status == TALUS_OK) {
        const bool is_piped = strcmp(argument->text, "-") == 0;
        argument->path = is_piped ? "/dev/stdin" : argument->text;
        argument->file = (talus_input){
            .name = is_piped ? "standard input" : argument->text,
            .bytes = talus_arena_copy(arena, contents.bytes, contents.length),
            .size = contents.length,
        };
    }
    talus_buffer_clear(&contents);
    return status;
}

talus_status talus_check_argument(talus_argument *argument, talus_call *call,
                                  talus_ctx *ctx)
{
    const talus_param *param = argument->param;
    const bool may_use_paths = call->may_use_paths;
    const talus_short_text name = talus_arg_title(call, param->name);
    const char *title = name.text;
    if (argument->file.bytes && param->or_table) {
        return check_size(&(talus_param){.type = TALUS_PARAM_FILE}, argument->file.size,
                          title, ctx);
    }
    if (argument->file.bytes) {
        return takes_file(param)
                   ? check_size(param, argument->file.size, title, ctx)
                   : talus_fail(ctx, TALUS_ERR_USAGE, "%s takes no file", title);
    }
    switch (param->type) {
    case TALUS_PARAM_FLAG:
        return TALUS_OK;
    case TALUS_PARAM_INT:
    case TALUS_PARAM_REAL:
    case TALUS_PARAM_SEED:
    case TALUS_PARAM_THREADS:
        return check_number(argument, title, ctx);
    case TALUS_PARAM_TEXT:
        if (param->or_file && may_use_paths &&
            (strcmp(argument->text, "-") == 0 || talus_file_exists(argument->text))) {
            break;
        }
        if (param->or_file) {
            argument->file = (talus_input){NULL, argument->text, strlen(argument->text)};
        }
        return check_size(param, strlen(argument->text), title, ctx);
    case TALUS_PARAM_CHOICE:
    case TALUS_PARAM_CHOICE_OR_FILE:
        if (match_choice(argument)) {
            return TALUS_OK;
        }
        if (!takes_file(param) || !may_use_paths ||
            (strcmp(argument->text, "-") != 0 && !talus_file_exists(argument->text))) {
            return refuse_choice(argument, title, ctx);
        }
        break;
    case TALUS_PARAM_FILE:
    case TALUS_PARAM_PATH:
    case TALUS_PARAM_OUTPUT:
        break;
    }
    if (!may_use_paths) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "%s: %s", title,
                          takes_file(param) ? "send a file's contents, not its path"
                                            : "only the command line takes a path");
    }
    if (!call->at_terminal && strcmp(argument->text, "-") == 0) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "%s: \"-\" names no file", title);
    }
    return takes_file(param) ? load_file(argument, &call->report->arena, ctx) : TALUS_OK;
}
