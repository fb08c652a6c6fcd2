/* JSON, workbooks, answers in words and other encodings as plain lines. */
#include "engines/seq/grid.h"

#include <jansson.h>
#include <string.h>
#include <talus/tables.h>

#include "base/context.h"
#include "base/letters.h"
#include "tables/builder.h"

enum {
    MOST_JSON_VALUES = 2000000
};

static void add_cell(talus_buffer *text, const char *cell, bool is_last)
{
    talus_buffer_add_text(text, *cell ? "" : "-");
    for (; *cell; cell++) {
        talus_buffer_add(text, strchr("\t\n\r\"", *cell) ? " " : cell, 1);
    }
    talus_buffer_add_char(text, is_last ? '\n' : '\t');
}

static talus_status add_workbook(talus_buffer *text, const char *bytes, size_t size,
                                 talus_ctx *ctx)
{
    talus_workbook *workbook = NULL;
    const talus_status status = talus_workbook_read(&workbook, bytes, size, ctx);
    for (size_t i = 0; status == TALUS_OK && i < workbook->sheets->row_count; i++) {
        const talus_table_row *row = &workbook->sheets->rows[i];
        size_t first = 0;
        while (!*talus_table_text(row, first) && first + 1 < row->cell_count) {
            first++;
        }
        for (size_t j = first; j < row->cell_count; j++) {
            add_cell(text, talus_table_text(row, j), j + 1 == row->cell_count);
        }
    }
    talus_workbook_free(workbook);
    return status;
}

static void add_json_cell(talus_buffer *text, const json_t *value, bool is_last)
{
    if (json_is_integer(value)) {
        talus_buffer_printf(text, "%" JSON_INTEGER_FORMAT "%c", json_integer_value(value),
                            is_last ? '\n' : '\t');
    } else if (json_is_real(value)) {
        talus_buffer_printf(text, "%#g%c", json_real_value(value), is_last ? '\n' : '\t');
    } else {
        add_cell(text, json_is_string(value) ? json_string_value(value) : "", is_last);
    }
}

/* Rows that are objects take their columns from the first. */
static void add_json_rows(talus_buffer *text, const json_t *rows)
{
    json_t *first = json_array_get(rows, 0);
    const char *key = NULL;
    json_t *value = NULL;
    size_t left = json_object_size(first);
    json_object_foreach(first, key, value)
    {
        add_cell(text, key, --left == 0);
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        left = json_object_size(first);
        if (left == 0) {
            add_json_cell(text, row, true);
        }
        json_object_foreach(first, key, value)
        {
            add_json_cell(text, json_object_get(row, key), --left == 0);
        }
    }
}

static bool starts_with_integer(json_t *row)
{
    const json_t *cell =
        json_is_object(row) ? json_object_iter_value(json_object_iter(row)) : row;
    return json_is_integer(cell) ||
           (json_is_string(cell) && talus_seq_is_integer(json_string_value(cell)));
}

/* Its first array of numbers or of numbered rows; else its `count`, as one term. */
static bool add_json_report(talus_buffer *text, json_t *report, bool is_alone)
{
    const json_t *count = json_object_get(report, "count");
    const json_t *rows = json_is_array(report) ? report : NULL;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(report, key, value)
    {
        rows = !rows && starts_with_integer(json_array_get(value, 0)) ? value : rows;
    }
    if (rows && (is_alone || !count)) {
        add_json_rows(text, rows);
    } else if (count) {
        add_json_cell(text, count, true);
    }
    return rows || count;
}

/* Several reports may follow one another, as a shell loop prints them. */
static talus_status add_json(talus_buffer *text, const char *json, talus_ctx *ctx)
{
    size_t values = 0;
    for (const char *at = json; *at; at++) {
        values += *at == ',' || *at == '{' || *at == '[';
    }
    if (values > MOST_JSON_VALUES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "the JSON has more than %d values",
                          MOST_JSON_VALUES);
    }
    const char *end = json + strlen(json);
    for (bool is_first = true; json < end; is_first = false) {
        json_error_t error;
        json_t *report =
            json_loadb(json, (size_t)(end - json), JSON_DISABLE_EOF_CHECK, &error);
        if (!report) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "line %d of the JSON: %s%s",
                              error.line, error.text,
                              json_error_code(&error) == json_error_numeric_overflow
                                  ? "; write large terms as strings"
                                  : "");
        }
        json += error.position;
        json += strspn(json, " \t\n");
        const bool has_terms = add_json_report(text, report, is_first && json == end);
        json_decref(report);
        if (!has_terms) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "the JSON has no list of numbers, table or count");
        }
    }
    return TALUS_OK;
}

/* "{1, 2, 5}" is a list as Mathematica writes it, and "[1, 2, 5]" is read as one too. */
static bool is_json(const char *text)
{
    const char *object = text + strspn(text, "[ \t\n");
    return *object == '{' && object[1 + strspn(object + 1, " \t\n")] == '"';
}

/* The number in an answer such as "There are 1,024 patterns.", or NULL. */
static const char *find_count(const char *line)
{
    static const char *const openings[] = {"There is ", "There are "};
    for (size_t i = 0; i < TALUS_COUNT(openings); i++) {
        if (strncmp(line, openings[i], strlen(openings[i])) == 0) {
            line += strlen(openings[i]);
            return strncmp(line, "no ", 3) == 0 ? "0"
                   : talus_is_digit(*line)      ? line
                                                : NULL;
        }
    }
    return NULL;
}

/* Reports as text that each give one exact count, and hold no table of numbers. */
static bool is_answers(const char *text)
{
    const char *line = text;
    while (*line && !talus_is_digit(line[strspn(line, " ")]) &&
           (strncmp(line, "There ", 6) != 0 || find_count(line))) {
        line = strchr(line, '\n') + 1;
    }
    return !*line && find_count(text);
}

static void add_counts(talus_buffer *text, const char *answers)
{
    for (const char *line = answers; *line; line = strchr(line, '\n') + 1) {
        const char *digit = find_count(line);
        for (; digit && (talus_is_digit(*digit) || *digit == ','); digit++) {
            talus_buffer_add(text, digit, *digit != ',');
        }
        talus_buffer_add_char(text, '\n');
    }
}

/* Typeset text has its own minus, spaces and dots. */
static void add_plain(talus_buffer *text, const char *typeset)
{
    static const char *const changes[][2] = {
        {"\u2212", "-"}, {"\u2013", "-"}, {"\u00A0", " "}, {"\u2026", "..."}};
    while (*typeset) {
        size_t length = strcspn(typeset + 1, "\xC2\xE2") + 1;
        size_t i = 0;
        while (i < TALUS_COUNT(changes) &&
               strncmp(typeset, changes[i][0], strlen(changes[i][0])) != 0) {
            i++;
        }
        if (i < TALUS_COUNT(changes)) {
            talus_buffer_add_text(text, changes[i][1]);
            length = strlen(changes[i][0]);
        } else {
            talus_buffer_add(text, typeset, length);
        }
        typeset += length;
    }
}

talus_status talus_seq_flatten(talus_buffer *text, const char *bytes, size_t size,
                               talus_ctx *ctx)
{
    talus_buffer decoded = {0};
    talus_status status = TALUS_OK;
    if (size >= 4 && memcmp(bytes, "PK\3\4", 4) == 0) {
        status = add_workbook(text, bytes, size, ctx);
    } else {
        status = talus_tables_decode(&decoded, (const unsigned char *)bytes, size, ctx);
    }
    if (status == TALUS_OK && is_json(talus_buffer_text(&decoded))) {
        status = add_json(text, talus_buffer_text(&decoded), ctx);
    } else if (status == TALUS_OK && is_answers(talus_buffer_text(&decoded))) {
        add_counts(text, talus_buffer_text(&decoded));
    } else if (status == TALUS_OK) {
        add_plain(text, talus_buffer_text(&decoded));
    }
    talus_buffer_clear(&decoded);
    return status == TALUS_OK && text->failed ? talus_fail_memory(ctx, "the terms")
                                              : status;
}
