#include "cli/options.h"

#include <string.h>

#include "base/letters.h"
#include "commands/table.h"

static const talus_param output_params[] = {
    {.name = "json", .help = "Print one JSON object"},
    {.name = "csv", .help = "Print a table as CSV"},
    {.name = "html", .help = "Print one self-contained page"},
    {
        .name = "table",
        .help = "Print only this table; with --csv, \"facts\" is one too",
        .type = TALUS_PARAM_TEXT,
        .value_name = "NAME",
    },
    {.name = "plot",
     .help = "Draw the answer in an SVG or GIF file",
     .type = TALUS_PARAM_OUTPUT},
    {
        .name = "figure",
        .help = "Draw this plot, if there are several",
        .type = TALUS_PARAM_TEXT,
        .value_name = "NAME",
    },
    {.name = "output",
     .help = "Write to a file, not the screen",
     .type = TALUS_PARAM_OUTPUT},
    {.name = "progress", .help = "Log progress, even when not on a terminal"},
};

const talus_param_list talus_output_params = {output_params, TALUS_COUNT(output_params)};

/* The output options go through the same checker, as a command of their own. */
static const talus_command output_command = {.name = "talus",
                                             .shared = &talus_output_params};

static talus_status refuse_option(const talus_command *command, const char *name,
                                  talus_ctx *ctx)
{
    talus_suggestion suggestion = {.word = name};
    const talus_command *const owners[] = {command, &output_command};
    for (size_t owner = 0; owner < TALUS_COUNT(owners); owner++) {
        const talus_param *param = NULL;
        for (size_t i = 0; (param = talus_param_at(owners[owner], i)); i++) {
            talus_suggestion_offer(&suggestion, param->name);
        }
    }
    if (talus_suggestion_is_close(&suggestion)) {
        return talus_fail(ctx, TALUS_ERR_USAGE,
                          "%s has no option --%.80s; did you mean --%s?", command->name,
                          name, suggestion.nearest);
    }
    return talus_fail(ctx, TALUS_ERR_USAGE,
                      "%s has no option --%.80s; see talus %s --help", command->name,
                      name, command->name);
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] == '-' && talus_is_letter(word[2]);
}

/* Gives the option at `words[*at]`, moving `*at` on if the next word is its value. */
static talus_status give_option(talus_call *call, talus_call *output,
                                const char *const *words, size_t count, size_t *at,
                                talus_ctx *ctx)
{
    const char *word = words[*at] + 2;
    const char *equals = strchr(word, '=');
    const char *name =
        talus_arena_printf(&call->report->arena, "%.*s", (int)strcspn(word, "="), word);
    talus_call *owner = talus_param_named(call->command, name) ? call : output;
    const talus_param *param = talus_param_named(owner->command, name);
    if (!param) {
        return refuse_option(call->command, name, ctx);
    }
    if (param->type == TALUS_PARAM_FLAG) {
        return equals ? talus_fail(ctx, TALUS_ERR_USAGE, "--%s takes no value", name)
                      : talus_call_give(owner, param, NULL, ctx);
    }
    if (!equals && (*at + 1 == count || is_option(words[*at + 1]))) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "--%s needs a value: --%s %s", name, name,
                          talus_param_value_name(param).text);
    }
    return talus_call_give(owner, param, equals ? equals + 1 : words[++*at], ctx);
}

/* SVG under the name of another picture format would open nowhere. */
static talus_status choose_picture_format(talus_format *format, const char *path,
                                          talus_ctx *ctx)
{
    static const char *const others[] = {".png", ".jpg", ".jpeg", ".pdf"};
    const char *ending = path ? strrchr(path, '.') : NULL;
    for (size_t i = 0; ending && i < TALUS_COUNT(others); i++) {
        if (talus_text_equal_folded(ending, others[i])) {
            return talus_fail(
                ctx, TALUS_ERR_USAGE,
                "plots are SVG or GIF: end the name in .svg or .gif, not %s", ending);
        }
    }
    *format = ending && talus_text_equal_folded(ending, ".gif") ? TALUS_FORMAT_GIF
                                                                : TALUS_FORMAT_SVG;
    return TALUS_OK;
}

static talus_status choose_output(talus_cli_options *options, talus_call *call,
                                  const talus_call *output, talus_ctx *ctx)
{
    *options = (talus_cli_options){
        .render = {.format = call->command->format,
                   .table = talus_arg_text(output, "table"),
                   .figure = talus_arg_text(output, "figure")},
        .output_path = talus_arg_text(output, "output"),
        .plot_path = talus_arg_text(output, "plot"),
        .logs_progress = talus_arg_given(output, "progress"),
    };
    static const char *const flags[] = {[TALUS_FORMAT_JSON] = "json",
                                        [TALUS_FORMAT_CSV] = "csv",
                                        [TALUS_FORMAT_HTML] = "html"};
    size_t chosen = 0;
    for (talus_format format = TALUS_FORMAT_JSON; format <= TALUS_FORMAT_HTML; format++) {
        if (talus_arg_given(output, flags[format])) {
            options->render.format = format;
            chosen++;
        }
    }
    if (chosen > 1) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "choose one of --json, --csv and --html");
    }
    /* A command whose answer is a picture says it in words once the picture has a file.
     */
    if (options->render.format == TALUS_FORMAT_SVG && options->plot_path) {
        options->render.format = TALUS_FORMAT_TEXT;
    }
    if (options->plot_path) {
        TALUS_TRY(choose_picture_format(&options->plot_format, options->plot_path, ctx));
        TALUS_TRY(talus_claim_output(call, options->plot_path,
                                     (talus_successor){.format = options->plot_format},
                                     ctx));
    }
    if (options->render.format == TALUS_FORMAT_SVG) {
        TALUS_TRY(
            choose_picture_format(&options->render.format, options->output_path, ctx));
    }
    return options->output_path
               ? talus_claim_output(call, options->output_path,
                                    (talus_successor){.format = options->render.format},
                                    ctx)
               : TALUS_OK;
}

talus_status talus_cli_read_options(talus_cli_options *options, talus_call *call,
                                    const char *const *words, size_t count,
                                    talus_ctx *ctx)
{
    talus_call output = {.command = &output_command,
                         .report = call->report,
                         .may_use_paths = true,
                         .at_terminal = true};
    const char **unnamed =
        talus_arena_allocate(&call->report->arena, count, sizeof *unnamed);
    if (!unnamed) {
        return talus_fail_memory(ctx, "the arguments");
    }
    size_t unnamed_count = 0;
    bool options_ended = false;
    talus_status status = TALUS_OK;
    for (size_t at = 0; at < count && status == TALUS_OK; at++) {
        if (!options_ended && strcmp(words[at], "--") == 0) {
            options_ended = true;
        } else if (!options_ended && is_option(words[at])) {
            status = give_option(call, &output, words, count, &at, ctx);
        } else {
            unnamed[unnamed_count++] = words[at];
        }
    }
    TALUS_THEN(status, talus_call_give_words(call, unnamed, unnamed_count, ctx));
    TALUS_THEN(status, talus_call_complete(call, ctx));
    return status == TALUS_OK ? choose_output(options, call, &output, ctx) : status;
}
