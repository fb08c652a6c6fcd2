/* Rule files: see docs/rule-files.md. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/embedded.h"
#include "base/ini.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/pigs/rule_entries.h"

#define MAX_FILE_BYTES 100000

typedef struct {
    const talus_pigs_rule_text *file;
    const char *section;
    talus_pigs_entry_taker *take;
    const char *next;
    int line;
    talus_status status;
    talus_ctx *ctx;
} rule_reader;

/* Drops the indent, which inih would take to continue the line before. */
static char *read_line(char *line, int capacity, void *state)
{
    rule_reader *reader = state;
    const char *end = reader->file->text + reader->file->size;
    if (reader->next >= end || reader->status != TALUS_OK) {
        return NULL;
    }
    reader->line++;
    const char *start = reader->next;
    const char *stop = start;
    while (stop < end && *stop != '\n' && *stop != '\r') {
        stop++;
    }
    const bool is_crlf = end - stop > 1 && stop[0] == '\r' && stop[1] == '\n';
    reader->next = stop + (stop < end) + is_crlf;
    while (start < stop && (*start == ' ' || *start == '\t')) {
        start++;
    }
    const int length =
        start < stop && (*start == '#' || *start == ';') ? 0 : (int)(stop - start);
    if (length > TALUS_PIGS_MAX_LINE || length >= capacity) {
        reader->status =
            talus_fail(reader->ctx, TALUS_ERR_LIMIT, "a line may have at most %d bytes",
                       TALUS_PIGS_MAX_LINE);
        return NULL;
    }
    snprintf(line, (size_t)capacity, "%.*s", length, start);
    talus_text_make_printable(line); /* which makes a tab a space */
    char *comment = strstr(line, " #");
    if (comment) {
        *comment = '\0';
    }
    return line;
}

static talus_status check_section(const char *const *sections, const char *section,
                                  talus_ctx *ctx)
{
    char known[200] = "";
    for (const char *const *name = sections; *name; name++) {
        if (talus_text_equal_folded(section, *name)) {
            return TALUS_OK;
        }
        const size_t length = strlen(known);
        snprintf(known + length, sizeof known - length, "%s[%s]",
                 name == sections ? ""
                 : name[1]        ? ", "
                                  : " or ",
                 *name);
    }
    return talus_fail(ctx, TALUS_ERR_INPUT, "this line must come under %s%s%.40s%s",
                      known, *section ? ", not [" : "", section, *section ? "]" : "");
}

static int take_entry(void *state, const char *section, const char *key,
                      const char *value)
{
    rule_reader *reader = state;
    reader->status = check_section(reader->file->sections, section, reader->ctx);
    if (reader->status == TALUS_OK && talus_text_equal_folded(section, reader->section)) {
        char key_copy[TALUS_PIGS_MAX_LINE + 1];
        char value_copy[TALUS_PIGS_MAX_LINE + 1];
        snprintf(key_copy, sizeof key_copy, "%s", key);
        snprintf(value_copy, sizeof value_copy, "%s", value ? value : "");
        reader->file->book->line = reader->line;
        reader->status =
            reader->take(reader->file->book, key_copy, value_copy, reader->ctx);
    }
    return reader->status == TALUS_OK;
}

talus_status talus_pigs_read_section(const talus_pigs_rule_text *file,
                                     const char *section, talus_pigs_entry_taker *take,
                                     talus_ctx *ctx)
{
    rule_reader reader = {.file = file,
                          .section = section,
                          .take = take,
                          .next = file->text + talus_bom_length(file->text, file->size),
                          .ctx = ctx};
    const int bad_line = talus_ini_read(read_line, &reader, take_entry, &reader);
    if (bad_line > 0 && (reader.status == TALUS_OK || bad_line < reader.line)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "line %d: expected \"name = value\" or a [section]", bad_line);
    }
    if (reader.status != TALUS_OK) {
        talus_place_message(ctx, "line %d", reader.line);
    }
    return reader.status;
}

talus_status talus_pigs_begin_rules(talus_pigs_rule_text *file, talus_ctx *ctx)
{
    if (file->size > MAX_FILE_BYTES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a rule file may have at most %s",
                          talus_bytes_format(MAX_FILE_BYTES).text);
    }
    if (memchr(file->text, '\0', file->size)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a rule file must be plain text in UTF-8");
    }
    file->book = calloc(1, sizeof *file->book);
    if (!file->book) {
        return talus_fail_memory(ctx, "the rules");
    }
    file->book->doubles = 1;
    file->book->rules = (talus_pigs_rules){.title = "Your game",
                                           .piece = "die",
                                           .bust_title = "Bust",
                                           .dice = 1,
                                           .goal = 100};
    return TALUS_OK;
}

talus_status talus_pigs_rules_parse(talus_pigs_rules **rules, const char *text,
                                    size_t size, talus_ctx *ctx)
{
    static const char *const sections[] = {"game", "faces", "rolls", "names", NULL};
    talus_pigs_rule_text file = {.text = text, .size = size, .sections = sections};
    TALUS_TRY(talus_pigs_begin_rules(&file, ctx));
    /* Each section builds on those before it, so the file is read once for each. */
    talus_status status =
        talus_pigs_read_section(&file, "game", talus_pigs_take_option, ctx);
    TALUS_THEN(status,
               talus_pigs_read_section(&file, "faces", talus_pigs_take_face, ctx));
    TALUS_THEN(status,
               talus_pigs_read_section(&file, "names", talus_pigs_take_names, ctx));
    TALUS_THEN(status,
               talus_pigs_read_section(&file, "rolls", talus_pigs_take_special, ctx));
    TALUS_THEN(status, talus_pigs_finish_rules(file.book, ctx));
    if (status != TALUS_OK) {
        talus_pigs_rules_free(&file.book->rules);
        return status;
    }
    *rules = &file.book->rules;
    return TALUS_OK;
}

talus_status talus_pigs_rules_builtin(talus_pigs_rules **rules, const char *name,
                                      talus_ctx *ctx)
{
    char path[80];
    snprintf(path, sizeof path, "rules/%.60s.ini", name);
    const talus_embedded_file *file = talus_embedded_find(talus_data_files, path);
    if (!file) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "there are no built-in rules \"%.60s\"",
                          name);
    }
    return talus_pigs_rules_parse(rules, file->bytes, file->size, ctx);
}

void talus_pigs_rules_free(talus_pigs_rules *rules)
{
    if (rules) {
        talus_pigs_rulebook *book = (talus_pigs_rulebook *)rules;
        talus_arena_clear(&book->arena);
        free(book);
    }
}
