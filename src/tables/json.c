/*
 * JSON as notebooks and scripts save a table. A member or an element is a row; records
 * get a header of their keys; and an object of lists that are not numbers is columns.
 */
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "tables/builder.h"

#define BYTES_PER_BYTE 20 /* that a parsed document takes, roughly */

typedef struct {
    talus_table_builder *builder;
    size_t line;
} json_reader;

static void add_text(json_reader *reader, size_t column, const char *text)
{
    talus_builder_add_cell(reader->builder, column, text, strlen(text), 0);
}

static void add_value(json_reader *reader, size_t column, const json_t *value)
{
    char text[64] = "";
    if (json_is_array(value) || json_is_object(value)) {
        TALUS_THEN(reader->builder->status,
                   talus_fail(reader->builder->ctx, TALUS_ERR_INPUT,
                              "the JSON is nested too deeply to be a table"));
    } else if (json_is_number(value)) {
        json_dumpb(value, text, sizeof text - 1,
                   JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    }
    add_text(reader, column, json_is_string(value) ? json_string_value(value) : text);
}

static void end_row(json_reader *reader)
{
    talus_builder_end_row(reader->builder, ++reader->line);
}

static bool is_nested(const json_t *value)
{
    return json_is_array(value) || json_is_object(value);
}

/* Of an array or an object, in order; `key` is NULL in an array. */
typedef struct {
    json_t *whole;
    size_t index;
    void *member;
    const char *key;
    json_t *value;
} cursor;

static bool advance(cursor *at)
{
    at->member = at->index == 0 ? json_object_iter(at->whole)
                                : json_object_iter_next(at->whole, at->member);
    at->key = json_object_iter_key(at->member);
    at->value = at->member ? json_object_iter_value(at->member)
                           : json_array_get(at->whole, at->index);
    at->index++;
    return at->value != NULL;
}

/* Adds the header of all the records' keys, and returns the column of each. */
static json_t *add_header(json_reader *reader, json_t *records)
{
    json_t *columns = json_object();
    const size_t first = json_is_object(records);
    for (cursor row = {.whole = records};
         advance(&row) && reader->builder->status == TALUS_OK;) {
        for (cursor cell = {.whole = row.value};
             json_is_object(row.value) && advance(&cell);) {
            const size_t column = first + json_object_size(columns);
            if (!json_object_get(columns, cell.key)) {
                add_text(reader, column, cell.key);
                if (json_object_set_new(columns, cell.key,
                                        json_integer((json_int_t)column)) != 0) {
                    reader->builder->status =
                        talus_fail_memory(reader->builder->ctx, "the table");
                }
            }
        }
    }
    reader->line += json_object_size(columns) > 0;
    talus_builder_end_row(reader->builder, reader->line);
    return columns;
}

static void add_rows(json_reader *reader, json_t *table)
{
    json_t *columns = add_header(reader, table);
    for (cursor row = {.whole = table};
         advance(&row) && reader->builder->status == TALUS_OK;) {
        const size_t first = row.key != NULL;
        add_text(reader, 0, row.key ? row.key : "");
        if (!is_nested(row.value)) {
            add_value(reader, first, row.value);
        }
        for (cursor cell = {.whole = row.value}; advance(&cell);) {
            const size_t column =
                cell.key ? (size_t)json_integer_value(json_object_get(columns, cell.key))
                         : first + cell.index - 1;
            add_value(reader, column, cell.value);
        }
        end_row(reader);
    }
    json_decref(columns);
}

static void add_columns(json_reader *reader, json_t *table)
{
    size_t height = 0;
    for (cursor column = {.whole = table}; advance(&column);) {
        add_text(reader, column.index - 1, column.key);
        height = json_array_size(column.value) > height ? json_array_size(column.value)
                                                        : height;
    }
    end_row(reader);
    for (size_t i = 0; i < height && reader->builder->status == TALUS_OK; i++) {
        for (cursor column = {.whole = table}; advance(&column);) {
            add_value(reader, column.index - 1, json_array_get(column.value, i));
        }
        end_row(reader);
        talus_builder_plan(reader->builder, json_object_size(table));
    }
}

static void add_table(json_reader *reader, json_t *table)
{
    size_t lists = 0;
    for (cursor at = {.whole = table}; json_is_object(table) && advance(&at);) {
        lists += json_is_array(at.value);
    }
    const bool is_columns = lists > 0 && lists == json_object_size(table);
    (is_columns ? add_columns : add_rows)(reader, table);
}

/* Whether an object only wraps tables, as {"class": "3C", "rolls": [["dot", "dot"]]}
 * does. */
static bool wraps_tables(json_t *root)
{
    size_t tables = 0;
    bool is_deep = false;
    for (cursor at = {.whole = root}; json_is_object(root) && advance(&at);) {
        cursor first = {.whole = at.value};
        tables += is_nested(at.value);
        is_deep |= advance(&first) && is_nested(first.value);
    }
    return is_deep || tables == 1;
}

/* Python prints a dict or a Counter as JSON, but for its quotation marks. */
static json_t *parse(const char *text, bool is_enclosed, json_error_t *error)
{
    talus_buffer copy = {0};
    const bool is_python = !strchr(text, '"');
    for (const char *at = text; is_python && *at; at++) {
        talus_buffer_add_char(&copy, (char)(*at == '\'' ? '"' : *at));
    }
    json_t *root = json_loads(
        is_python ? talus_buffer_text(&copy) : text,
        JSON_REJECT_DUPLICATES | (is_enclosed ? JSON_DISABLE_EOF_CHECK : 0), error);
    talus_buffer_clear(&copy);
    return root;
}

bool talus_tables_read_json(talus_table_builder *builder, const char *text)
{
    const char *start = talus_skip_spaces(text);
    start += strncmp(start, "Counter(", 8) == 0 ? 8 : 0;
    if (*start != '{' && *start != '[') {
        return false;
    }
    talus_builder_plan(builder, strlen(text) * BYTES_PER_BYTE);
    json_error_t error;
    json_t *root = builder->status == TALUS_OK
                       ? parse(start, start > text && start[-1] == '(', &error)
                       : NULL;
    if (!root && builder->status == TALUS_OK && *start == '{' &&
        *talus_skip_spaces(start + 1) == '"') {
        builder->status = talus_fail(builder->ctx, TALUS_ERR_INPUT,
                                     "line %d, column %d: the JSON is broken: %s",
                                     error.line, error.column, error.text);
    }
    if (!root) {
        return builder->status != TALUS_OK;
    }
    json_reader reader = {.builder = builder};
    talus_builder_begin_sheet(builder, "", ',', false);
    const bool is_wrapper = wraps_tables(root);
    for (cursor at = {.whole = root}; is_wrapper && advance(&at);) {
        if (is_nested(at.value)) {
            builder->after_gap = true;
            add_table(&reader, at.value);
        }
    }
    if (!is_wrapper) {
        add_table(&reader, root);
    }
    json_decref(root);
    return true;
}
