/* Rule files: see docs/rule-files.md. */
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/embedded.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/pigs/rule_entries.h"

#define MAX_FILE_BYTES 100000

/* Each builds on those before it, so the file is read once for each, in this order. */
static const struct {
    const char *name;
    talus_pigs_entry_taker *take;
} sections[] = {
    {"game", talus_pigs_take_option},
    {"faces", talus_pigs_take_face},
    {"names", talus_pigs_take_names},
    {"rolls", talus_pigs_take_special},
};

typedef struct {
    talus_pigs_rulebook *book;
    size_t section;
    const char *next;
    const char *end;
    int line;
    talus_status status;
    talus_ctx *ctx;
} rule_reader;

/* Drops the indent, which inih would take to continue the line before. */
static char *read_line(char *line, int capacity, void *state)
{
    rule_reader *reader = state;
    if (reader->next >= reader->end || reader->status != TALUS_OK) {
        return NULL;
    }
    reader->line++;
    const char *start = reader->next;
    const char *stop = start;
    while (stop < reader->end && *stop != '\n' && *stop != '\r') {
        stop++;
    }
    const bool is_crlf = reader->end - stop > 1 && stop[0] == '\r' && stop[1] == '\n';
    reader->next = stop + (stop < reader->end) + is_crlf;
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
    char *comment = strstr(line, " #");
    if (comment) {
        *comment = '\0';
    }
    talus_text_make_printable(line);
    return line;
}

static int take_entry(void *state, const char *section, const char *key,
                      const char *value)
{
    rule_reader *reader = state;
    size_t index = 0;
    while (index < TALUS_COUNT(sections) &&
           !talus_text_equal_folded(section, sections[index].name)) {
        index++;
    }
    if (index == TALUS_COUNT(sections)) {
        reader->status =
            talus_fail(reader->ctx, TALUS_ERR_INPUT,
                       "this line must come under [game], [faces], [rolls] or "
                       "[names]%s%.40s%s",
                       *section ? ", not [" : "", section, *section ? "]" : "");
    } else if (index == reader->section) {
        char key_copy[TALUS_PIGS_MAX_LINE + 1];
        char value_copy[TALUS_PIGS_MAX_LINE + 1];
        snprintf(key_copy, sizeof key_copy, "%s", key);
        snprintf(value_copy, sizeof value_copy, "%s", value ? value : "");
        reader->book->line = reader->line;
        reader->status =
            sections[index].take(reader->book, key_copy, value_copy, reader->ctx);
    }
    return reader->status == TALUS_OK;
}

static talus_status read_sections(talus_pigs_rulebook *book, const char *text,
                                  size_t size, talus_ctx *ctx)
{
    for (size_t section = 0; section < TALUS_COUNT(sections); section++) {
        rule_reader reader = {.book = book,
                              .section = section,
                              .next = text,
                              .end = text + size,
                              .ctx = ctx};
        const int bad_line = ini_parse_stream(read_line, &reader, take_entry, &reader);
        if (bad_line > 0 && (reader.status == TALUS_OK || bad_line < reader.line)) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "line %d: expected \"name = value\" or a [section]",
                              bad_line);
        }
        if (reader.status != TALUS_OK) {
            talus_place_message(ctx, "line %d", reader.line);
            return reader.status;
        }
    }
    return TALUS_OK;
}

talus_status talus_pigs_rules_parse(talus_pigs_rules **rules, const char *text,
                                    size_t size, talus_ctx *ctx)
{
    if (size > MAX_FILE_BYTES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a rule file may have at most %s",
                          talus_bytes_format(MAX_FILE_BYTES).text);
    }
    if (memchr(text, '\0', size)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a rule file must be plain text in UTF-8");
    }
    talus_pigs_rulebook *book = calloc(1, sizeof *book);
    if (!book) {
        return talus_fail_memory(ctx, "the rules");
    }
    book->doubles = 1;
    book->rules = (talus_pigs_rules){
        .title = "Your game", .bust_title = "Bust", .dice = 1, .goal = 100};
    const size_t mark = talus_bom_length(text, size);
    book->rules.piece = "die";
    talus_status status = read_sections(book, text + mark, size - mark, ctx);
    if (!book->rules.pieces) {
        book->rules.pieces =
            strcmp(book->rules.piece, "die") == 0
                ? "dice"
                : talus_arena_printf(&book->arena, "%ss", book->rules.piece);
    }
    TALUS_THEN(status, talus_pigs_finish_rules(book, ctx));
    if (status != TALUS_OK) {
        talus_pigs_rules_free(&book->rules);
        return status;
    }
    *rules = &book->rules;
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
