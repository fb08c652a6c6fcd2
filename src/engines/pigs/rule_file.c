/* Rule files: see docs/rule-files.md. */
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <talus/tables.h>

#include "base/context.h"
#include "base/embedded.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/pigs/rulebook.h"

#define FORMAT 1
#define MAX_FILE_BYTES 100000
#define MAX_LINE_BYTES 190 /* what inih can hold */
#define MAX_DOUBLES 100

/* Cuts the next item off a list, in place and without its spaces; NULL at the end. */
static char *next_item(char **list, const char *separators)
{
    if (!*list) {
        return NULL;
    }
    char *item = *list + strspn(*list, " ");
    char *end = item + strcspn(item, separators);
    *list = *end ? end + 1 : NULL;
    while (end > item && end[-1] == ' ') {
        end--;
    }
    *end = '\0';
    return item;
}

static bool read_number(double *number, const char *text)
{
    return talus_table_number(number, &(talus_sheet){.separator = ','}, text);
}

static talus_status read_whole(unsigned *whole, const char *what, const char *text,
                               unsigned low, unsigned high, talus_ctx *ctx)
{
    double number = 0;
    if (!read_number(&number, text) || number < low || number > high ||
        number != (unsigned)number) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%s must be a whole number from %u to %s, not \"%.40s\"", what,
                          low, talus_count_format(high).text, text);
    }
    *whole = (unsigned)number;
    return TALUS_OK;
}

static talus_status read_outcome(talus_pigs_outcome *outcome, const char *text,
                                 talus_ctx *ctx)
{
    static const char *const effects[] = {[TALUS_PIGS_BUST] = "bust",
                                          [TALUS_PIGS_LOSE_EVERYTHING] = "loseeverything",
                                          [TALUS_PIGS_REROLL] = "reroll"};
    for (size_t effect = TALUS_PIGS_BUST; effect < TALUS_COUNT(effects); effect++) {
        if (strcmp(talus_pigs_key_of(text).text, effects[effect]) == 0) {
            *outcome = (talus_pigs_outcome){.effect = (talus_pigs_effect)effect};
            return TALUS_OK;
        }
    }
    double number = 0;
    if (!read_number(&number, text)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "\"%.40s\" is not a number of points, \"bust\", \"reroll\" or "
                          "\"lose everything\"",
                          text);
    }
    outcome->effect = TALUS_PIGS_SCORE;
    return read_whole(&outcome->points, "points", text, 0, TALUS_PIGS_MAX_POINTS, ctx);
}

static talus_status read_trait(talus_pigs_face *face, const char *trait, talus_ctx *ctx)
{
    if (talus_text_equal_folded(trait, "together")) {
        face->together = true;
        return TALUS_OK;
    }
    if (strncmp(talus_pigs_key_of(trait).text, "weight", 6) != 0) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "\"%.40s\" is not \"together\" or a weight such as \"weight 3\"", trait);
    }
    const char *number = trait + 6 + strspn(trait + 6, " =:");
    if (!read_number(&face->weight, number) || face->weight < 0 || face->weight > 1e15) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a weight must be a number from 0 to 10^15, not \"%.40s\"",
                          number);
    }
    return TALUS_OK;
}

/* `value` is such as "5", "bust, weight 2" or "reroll, together". */
static talus_status describe_face(talus_pigs_face *face, char *value, talus_ctx *ctx)
{
    talus_status status = read_outcome(&face->value, next_item(&value, ","), ctx);
    while (value && status == TALUS_OK) {
        status = read_trait(face, next_item(&value, ","), ctx);
    }
    return status;
}

/* "Leaning Jowler" gives "leaning_jowler". */
static const char *machine_name(talus_arena *arena, const char *title)
{
    char name[TALUS_PIGS_MAX_NAME_LENGTH + 1] = "";
    for (size_t i = 0; title[i] && i < TALUS_PIGS_MAX_NAME_LENGTH; i++) {
        const char letter = talus_pigs_key_of((char[]){title[i], '\0'}).text[0];
        name[i] = (char)(letter ? letter : '_');
    }
    return talus_arena_text(arena, name);
}

static talus_status add_face(talus_pigs_rulebook *book, char *title, char *value,
                             talus_ctx *ctx)
{
    talus_pigs_rules *rules = &book->rules;
    if (rules->face_count == TALUS_PIGS_MAX_FACES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a die may have at most %d faces",
                          TALUS_PIGS_MAX_FACES);
    }
    const talus_pigs_name name = {.text = title, .roll = {{(uint8_t)rules->face_count}}};
    const talus_status status = talus_pigs_add_name(book, name, ctx);
    if (status != TALUS_OK) {
        return status;
    }
    book->face_lines[rules->face_count] = book->line;
    talus_pigs_face *face = &rules->faces[rules->face_count++];
    *face = (talus_pigs_face){
        .name = machine_name(&book->arena, title),
        .title = talus_arena_text(&book->arena, title),
        .weight = rules->counts ? 0 : 1,
    };
    return describe_face(face, value, ctx);
}

/* "Dot + No Dot" */
static talus_status read_roll(talus_pigs_roll *roll, const talus_pigs_rules *rules,
                              char *text, talus_ctx *ctx)
{
    size_t faces[TALUS_PIGS_MAX_DICE] = {0};
    size_t count = 0;
    for (; text && count < rules->dice; count++) {
        const talus_status status =
            talus_pigs_rules_face(&faces[count], rules, next_item(&text, "+"), ctx);
        if (status != TALUS_OK) {
            return status;
        }
    }
    if (text || count < rules->dice) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "a roll needs %u face%s, joined by +",
                          rules->dice, talus_plural(rules->dice));
    }
    *roll = talus_pigs_roll_of(rules, faces);
    return TALUS_OK;
}

static talus_status add_special(talus_pigs_rulebook *book, char *roll, char *value,
                                talus_ctx *ctx)
{
    if (book->special_count == TALUS_PIGS_MAX_SPECIALS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "rules may list at most %s rolls",
                          talus_count_format(TALUS_PIGS_MAX_SPECIALS).text);
    }
    talus_pigs_special *special = &book->specials[book->special_count];
    const talus_status status = read_roll(&special->roll, &book->rules, roll, ctx);
    if (status != TALUS_OK) {
        return status;
    }
    for (size_t die = 0; die < book->rules.dice; die++) {
        if (book->rules.faces[special->roll.faces[die]].together) {
            return talus_fail(
                ctx, TALUS_ERR_INPUT,
                "a \"together\" face is a whole roll; score it under [faces]");
        }
    }
    for (size_t i = 0; i < book->special_count; i++) {
        if (memcmp(&book->specials[i].roll, &special->roll, sizeof special->roll) == 0) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "this roll is listed twice");
        }
    }
    book->special_count++;
    const talus_status scored = read_outcome(&special->outcome, value, ctx);
    if (scored == TALUS_OK && special->outcome.effect == TALUS_PIGS_SCORE &&
        special->outcome.points == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a roll cannot score 0; make it a bust or a reroll");
    }
    return scored;
}

static talus_status add_names(talus_pigs_rulebook *book, char *meaning, char *names,
                              talus_ctx *ctx)
{
    talus_pigs_name name = {.is_roll = strchr(meaning, '+') != NULL};
    size_t face = 0;
    talus_status status = name.is_roll
                              ? read_roll(&name.roll, &book->rules, meaning, ctx)
                              : talus_pigs_rules_face(&face, &book->rules, meaning, ctx);
    if (!name.is_roll) {
        name.roll.faces[0] = (uint8_t)face;
    }
    while (names && status == TALUS_OK) {
        name.text = next_item(&names, ",");
        status = talus_pigs_add_name(book, name, ctx);
    }
    return status;
}

static talus_status check_counts(const char *name, talus_ctx *ctx)
{
    char path[MAX_LINE_BYTES + 16];
    snprintf(path, sizeof path, "tallies/%s.csv", name);
    if (!talus_embedded_find(talus_data_files, path)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "there are no built-in counts \"%.40s\"; there is \"kern\"",
                          name);
    }
    return TALUS_OK;
}

static talus_status set_option(talus_pigs_rulebook *book, char *key, char *value,
                               talus_ctx *ctx)
{
    talus_pigs_rules *rules = &book->rules;
    unsigned format = 0;
    double later = 0;
    if (talus_text_equal_folded(key, "format") && read_number(&later, value) &&
        later > FORMAT) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "this file is of a later format, and needs a newer talus");
    }
    const struct {
        const char *key;
        const char **text;
        unsigned *number;
        unsigned most;
    } options[] = {
        {"title", .text = &rules->title},
        {"piece", .text = &rules->piece},
        {"pieces", .text = &rules->pieces},
        {"bust", .text = &rules->bust_title},
        {"counts", .text = &rules->counts},
        {"format", .number = &format, .most = FORMAT},
        {"dice", .number = &rules->dice, .most = TALUS_PIGS_MAX_DICE},
        {"goal", .number = &rules->goal, .most = TALUS_PIGS_MAX_GOAL},
        {"doubles", .number = &book->doubles, .most = MAX_DOUBLES},
    };
    talus_suggestion suggestion = {.word = key};
    for (size_t i = 0; i < TALUS_COUNT(options); i++) {
        if (!talus_text_equal_folded(key, options[i].key)) {
            talus_suggestion_offer(&suggestion, options[i].key);
        } else if (options[i].number) {
            return read_whole(options[i].number, key, value, 1, options[i].most, ctx);
        } else if (!*value) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "%s has no value", key);
        } else {
            *options[i].text = talus_arena_text(&book->arena, value);
            return options[i].text == &rules->counts ? check_counts(value, ctx)
                                                     : TALUS_OK;
        }
    }
    return talus_fail(ctx, TALUS_ERR_INPUT,
                      "[game] has no setting \"%.40s\"; the nearest is \"%s\"", key,
                      suggestion.nearest);
}

/* Each builds on those before it, so the file is read once for each, in this order. */
static const struct {
    const char *name;
    talus_status (*take)(talus_pigs_rulebook *book, char *key, char *value,
                         talus_ctx *ctx);
} sections[] = {
    {"game", set_option},
    {"faces", add_face},
    {"names", add_names},
    {"rolls", add_special},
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
    if (length > MAX_LINE_BYTES || length >= capacity) {
        reader->status = talus_fail(reader->ctx, TALUS_ERR_LIMIT,
                                    "a line may have at most %d bytes", MAX_LINE_BYTES);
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
        char key_copy[MAX_LINE_BYTES + 1];
        char value_copy[MAX_LINE_BYTES + 1];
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

static talus_status finish(talus_pigs_rulebook *book, talus_ctx *ctx)
{
    return book->arena.failed ? talus_fail_memory(ctx, "the rules")
                              : talus_pigs_list_rolls(book, ctx);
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
    if (status == TALUS_OK) {
        status = finish(book, ctx);
    }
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

talus_status talus_pigs_rules_set_face(talus_pigs_rules *rules, const char *definition,
                                       talus_ctx *ctx)
{
    if (!strchr(definition, '=') || strlen(definition) > MAX_LINE_BYTES) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "\"%.60s\" should be a name and a score, such as \"Belly Flop=25\"",
            definition);
    }
    char copy[MAX_LINE_BYTES + 1];
    snprintf(copy, sizeof copy, "%s", definition);
    talus_text_make_printable(copy);
    char *value = copy;
    char *title = next_item(&value, "=");
    talus_pigs_rulebook *book = (talus_pigs_rulebook *)rules;
    memset(book->face_lines, 0, sizeof book->face_lines);
    book->line = 0;
    const talus_pigs_name *known =
        talus_pigs_find_name(rules, talus_pigs_key_of(title).text);
    const talus_status status =
        known && !known->is_roll
            ? describe_face(&rules->faces[known->roll.faces[0]], value, ctx)
            : add_face(book, title, value, ctx);
    return status == TALUS_OK ? finish(book, ctx) : status;
}
