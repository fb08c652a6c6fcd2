/* SQL with JSON on both sides. Values are always bound, never written into a statement.
 */
#ifndef TALUS_SERVE_SQL_H
#define TALUS_SERVE_SQL_H

#include <jansson.h>
#include <sqlite3.h>
#include <talus/base.h>

enum {
    TALUS_MOST_STATEMENTS = 128
};

typedef struct {
    const char *text;
    sqlite3_stmt *prepared;
    json_t *last_values; /* and their rows, while reading */
    json_t *last_rows;
} talus_statement;

typedef struct {
    sqlite3 *connection;
    int failure; /* the first error since talus_sql_forget; later queries do nothing */
    json_t *results; /* owns every result since then */
    bool is_reading;
    size_t statement_count;
    talus_statement statements[TALUS_MOST_STATEMENTS];
} talus_sql;

/*
 * Runs the literal `statement` and returns its rows as an array of objects, or NULL on
 * failure. Its values follow `shape`, which is a json_pack format for an array: "[Is]".
 */
json_t *talus_sql_rows(talus_sql *sql, const char *statement, const char *shape, ...);

/* The first row, or NULL. */
#define talus_sql_row(...) json_array_get(talus_sql_rows(__VA_ARGS__), 0)

/*
 * Between these two nothing may be written, and no result changed. A query that is
 * repeated then gives its last result again, as when 300 phones ask after one class.
 */
void talus_sql_begin_reading(talus_sql *sql);
void talus_sql_end_reading(talus_sql *sql);

/* Frees the results so far and clears the failure. */
void talus_sql_forget(talus_sql *sql);

void talus_sql_close(talus_sql *sql);

/* Members of a row, or of NULL; 0 and "" where there is none. */
json_int_t talus_row_int(const json_t *row, const char *column);
const char *talus_row_text(const json_t *row, const char *column);

#endif
