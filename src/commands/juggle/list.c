/* JML files: `juggle list`, and the choice of one entry for the other verbs. */
#include <string.h>

#include "commands/juggle/juggle.h"
#include "commands/numbers.h"

static const talus_param pattern_params[] = {
    {
        .name = "pattern",
        .help =
            "A siteswap, a trick, a pattern=...;hands=... string, a link or a JML file",
        .type = TALUS_PARAM_TEXT,
        .max = TALUS_JUGGLE_MAX_JML,
        .positional = true,
        .required = true,
        .joined = true,
        .or_file = true,
    },
    {
        .name = "entry",
        .help = "Of a JML list, the pattern with this number or name",
        .type = TALUS_PARAM_TEXT,
    },
};

const talus_param_list talus_juggle_pattern_params = {pattern_params,
                                                      TALUS_COUNT(pattern_params)};

static void release_library(void *library)
{
    talus_juggle_library_free(library);
}

static talus_status open_library(talus_juggle_library **library, talus_report *report,
                                 const talus_input *file, talus_ctx *ctx)
{
    const talus_status status =
        talus_juggle_library_new(library, file->bytes, file->size, ctx);
    if (status != TALUS_OK) {
        if (file->name) {
            talus_place_message(ctx, "%.120s", file->name);
        }
        return status;
    }
    talus_report_keep(report, *library, release_library);
    return report->arena.failed ? talus_fail_memory(ctx, "the list") : TALUS_OK;
}

/* Many patterns are called by a number, such as 531, but a number in the list comes
 * first. */
static talus_status choose_entry(const char **text, const talus_juggle_library *library,
                                 const char *wanted, talus_ctx *ctx)
{
    int64_t number = 0;
    if (talus_read_integer(&number, wanted) == TALUS_NUMBER_READ && number >= 1 &&
        (uint64_t)number <= library->entry_count) {
        *text = library->entries[number - 1].text;
        return TALUS_OK;
    }
    talus_suggestion suggestion = {.word = wanted};
    for (size_t i = 0; i < library->entry_count; i++) {
        if (talus_text_equal_folded(wanted, library->entries[i].name)) {
            *text = library->entries[i].text;
            return TALUS_OK;
        }
        talus_suggestion_offer(&suggestion, library->entries[i].name);
    }
    const bool is_close = talus_suggestion_is_close(&suggestion);
    return talus_fail(ctx, TALUS_ERR_INPUT,
                      "none of the list's %zu patterns is \"%.60s\"%s%.60s",
                      library->entry_count, wanted, is_close ? "; the nearest is " : "",
                      is_close ? suggestion.nearest : "");
}

talus_status talus_juggle_arg_pattern(const char **text, talus_report *report,
                                      talus_call *call, talus_ctx *ctx)
{
    const talus_input *file = talus_arg_file(call, "pattern", 0);
    const char *wanted = talus_arg_text(call, "entry");
    const char *typed = talus_arg_text(call, "pattern");
    const size_t length = strlen(file->bytes);
    *text = file->bytes;
    if (!file->name && length > 4 &&
        talus_text_equal_folded(*text + length - 4, ".jml") && !strchr(*text, '=')) {
        return talus_blame(
            call, "pattern",
            talus_fail(ctx, TALUS_ERR_INPUT, "there is no file %.200s", *text));
    }
    if (!wanted && !strstr(*text, "<patternlist") && length == file->size) {
        /* A file that happens to be called 531 or Cascade does not hide that pattern. */
        const bool is_chance = file->name && typed && strcmp(typed, file->name) == 0 &&
                               !strpbrk(typed, "./") && !strstr(*text, "pattern");
        *text = is_chance ? typed : *text;
        return TALUS_OK;
    }
    talus_juggle_library *library = NULL;
    TALUS_TRY(talus_blame(call, "pattern", open_library(&library, report, file, ctx)));
    if (!wanted && library->entry_count != 1) {
        talus_set_message(ctx, "this is a list of %zu patterns; choose one with %s",
                          library->entry_count, talus_arg_title(call, "entry").text);
        talus_hint(call, "talus juggle list shows their numbers and names");
        return talus_blame(call, "pattern", TALUS_ERR_USAGE);
    }
    return talus_blame(call, "entry",
                       choose_entry(text, library, wanted ? wanted : "1", ctx));
}

static talus_status run_list(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    static const talus_column columns[] = {{"number", "Number"},
                                           {"name", "Name"},
                                           {"notation", "Notation"},
                                           {"heading", "Under"},
                                           {"text", NULL}};
    talus_juggle_library *library = NULL;
    TALUS_TRY(talus_blame(
        call, "file",
        open_library(&library, report, talus_arg_file(call, "file", 0), ctx)));
    talus_report_answer(report, "%s has %zu pattern%s.",
                        *library->title ? library->title : "The file",
                        library->entry_count, talus_plural(library->entry_count));
    talus_report_table *table = talus_report_add_table(report, "entries", "Patterns",
                                                       columns, TALUS_COUNT(columns));
    for (size_t i = 0; i < library->entry_count; i++) {
        const talus_juggle_entry *entry = &library->entries[i];
        talus_add_row(table, talus_int((int64_t)i + 1), talus_text(entry->name),
                      talus_text(entry->is_jml ? "JML" : "siteswap"),
                      talus_text(entry->heading), talus_text(entry->text));
    }
    return TALUS_OK;
}

static const talus_param list_params[] = {
    {
        .name = "file",
        .help = "A JML file, as Juggling Lab saves it",
        .type = TALUS_PARAM_FILE,
        .max = TALUS_JUGGLE_MAX_JML,
        .positional = true,
        .required = true,
    },
};

const talus_command talus_command_juggle_list = {
    .name = "juggle list",
    .summary = "The patterns in a JML file",
    .example = "talus juggle list examples/juggle/practice.jml",
    .params = list_params,
    .param_count = TALUS_COUNT(list_params),
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_list,
};
