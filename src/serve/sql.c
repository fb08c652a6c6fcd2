#include "serve/sql.h"

#include <assert.h>
#include <stdarg.h>

static talus_statement *prepare(talus_sql *sql, const char *text)
{
    for (size_t i = 0; i < sql->statement_count; i++) {
        if (sql->statements[i].text == text) {
            return &sql->statements[i];
        }
    }
    assert(sql->statement_count < TALUS_MOST_STATEMENTS);
    sqlite3_stmt *prepared = NULL;
    sql->failure = sqlite3_prepare_v2(sql->connection, text, -1, &prepared, NULL);
    if (!prepared) {
        return NULL;
    }
    sql->statements[sql->statement_count] =
        (talus_statement){.text = text, .prepared = prepared};
    return &sql->statements[sql->statement_count++];
}

static void bind_values(sqlite3_stmt *statement, const json_t *values)
{
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *value = json_array_get(values, i);
        if (json_is_string(value)) {
            sqlite3_bind_text(statement, (int)i + 1, json_string_value(value), -1,
                              SQLITE_STATIC);
        } else if (json_is_integer(value)) {
            sqlite3_bind_int64(statement, (int)i + 1, json_integer_value(value));
        }
    }
}

static json_t *read_row(sqlite3_stmt *statement)
{
    json_t *row = json_object();
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        const int type = sqlite3_column_type(statement, i);
        json_t *value =
            type == SQLITE_NULL ? json_null()
            : type == SQLITE_INTEGER
                ? json_integer(sqlite3_column_int64(statement, i))
                : json_string((const char *)sqlite3_column_text(statement, i));
        if (json_object_set_new_nocheck(row, sqlite3_column_name(statement, i), value) !=
            0) {
            json_decref(row);
            return NULL;
        }
    }
    return row;
}

static json_t *run(talus_sql *sql, sqlite3_stmt *statement, const json_t *values)
{
    sql->results = sql->results ? sql->results : json_array();
    json_t *rows = json_array();
    int step = json_array_append_new(sql->results, rows) == 0 ? SQLITE_ROW : SQLITE_NOMEM;
    bind_values(statement, values);
    while (step == SQLITE_ROW && (step = sqlite3_step(statement)) == SQLITE_ROW) {
        if (json_array_append_new(rows, read_row(statement)) != 0) {
            step = SQLITE_NOMEM;
        }
    }
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    sql->failure = step == SQLITE_DONE ? SQLITE_OK : step;
    return sql->failure ? NULL : rows;
}

static void remember(talus_statement *statement, json_t *values, json_t *rows)
{
    json_decref(statement->last_values);
    json_decref(statement->last_rows);
    statement->last_values = json_incref(rows ? values : NULL);
    statement->last_rows = json_incref(rows);
}

static json_t *recall_or_run(talus_sql *sql, talus_statement *statement, json_t *values)
{
    if (json_equal(values, statement->last_values)) {
        sql->failure = json_array_append(sql->results, statement->last_rows) == 0
                           ? SQLITE_OK
                           : SQLITE_NOMEM;
        return sql->failure ? NULL : statement->last_rows;
    }
    json_t *rows = run(sql, statement->prepared, values);
    if (sql->is_reading) {
        remember(statement, values, rows);
    }
    return rows;
}

json_t *talus_sql_rows(talus_sql *sql, const char *statement, const char *shape, ...)
{
    va_list arguments;
    va_start(arguments, shape);
    /* NULL for text that is not UTF-8, which can equal nothing that is stored. */
    json_t *values = json_vpack_ex(NULL, 0, shape, arguments);
    va_end(arguments);
    talus_statement *known = sql->failure ? NULL : prepare(sql, statement);
    if (known && !values && !sqlite3_stmt_readonly(known->prepared)) {
        sql->failure = SQLITE_NOMEM;
    }
    json_t *rows = known && values ? recall_or_run(sql, known, values) : NULL;
    json_decref(values);
    return rows;
}

void talus_sql_begin_reading(talus_sql *sql)
{
    talus_sql_rows(sql, "BEGIN", "[]");
    sql->is_reading = true;
}

void talus_sql_end_reading(talus_sql *sql)
{
    sql->is_reading = false;
    for (size_t i = 0; i < sql->statement_count; i++) {
        remember(&sql->statements[i], NULL, NULL);
    }
    talus_sql_rows(sql, "ROLLBACK", "[]");
    talus_sql_forget(sql);
}

void talus_sql_forget(talus_sql *sql)
{
    json_array_clear(sql->results);
    sql->failure = SQLITE_OK;
}

void talus_sql_close(talus_sql *sql)
{
    for (size_t i = 0; i < sql->statement_count; i++) {
        sqlite3_finalize(sql->statements[i].prepared);
    }
    sqlite3_close(sql->connection);
    json_decref(sql->results);
    *sql = (talus_sql){0};
}

json_int_t talus_row_int(const json_t *row, const char *column)
{
    return json_integer_value(json_object_get(row, column));
}

const char *talus_row_text(const json_t *row, const char *column)
{
    const char *text = json_string_value(json_object_get(row, column));
    return text ? text : "";
}
