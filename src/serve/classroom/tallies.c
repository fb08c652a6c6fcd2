/* Files that the teacher adds to a class, kept exactly as they were sent. */
#include <string.h>

#include "serve/classroom/access.h"
#include "serve/classroom/classroom.h"

void talus_store_tally(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_THE_TEACHER);
    if (!class) {
        return;
    }
    const json_int_t id = talus_row_int(class, "id");
    const char *contents = talus_row_text(exchange->input, "base64");
    const json_t *held = talus_sql_row(
        sql,
        "SELECT count(*) AS count, sum(length(base64)) AS size, sum(base64 = ?) AS copies"
        " FROM tallies WHERE class = ?",
        "[sI]", contents, id);
    if (talus_row_int(held, "copies") > 0) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, "file",
                          "the class has this tally already");
    } else if (talus_row_int(held, "count") >= TALUS_MOST_TALLIES ||
               (size_t)talus_row_int(held, "size") + strlen(contents) >
                   TALUS_MOST_TALLY_BYTES) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, "file",
                          "a class holds at most %d tallies, of 4.5 MB together",
                          TALUS_MOST_TALLIES);
    } else {
        talus_sql_rows(sql, "INSERT INTO tallies (class, name, base64) VALUES (?, ?, ?)",
                       "[Iss]", id, talus_row_text(exchange->input, "name"), contents);
        json_t *stored = talus_sql_row(
            sql, "SELECT id, name FROM tallies WHERE id = last_insert_rowid()", "[]");
        talus_class_has_changed(sql, id);
        talus_reply_json(&exchange->reply, TALUS_HTTP_CREATED, json_incref(stored));
    }
}

static json_t *find_tally(talus_exchange *exchange, talus_sql *sql, const json_t *class)
{
    json_t *tally = talus_sql_row(
        sql, "SELECT id, name, base64 FROM tallies WHERE class = ? AND id = ?", "[Is]",
        talus_row_int(class, "id"), exchange->parts[1]);
    if (!tally) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_NOT_FOUND, NULL,
                          "the class has no such tally");
    }
    return tally;
}

void talus_show_tally(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_THE_TEACHER);
    json_t *tally = class ? find_tally(exchange, sql, class) : NULL;
    if (tally) {
        talus_reply_json(&exchange->reply, TALUS_HTTP_OK, json_incref(tally));
    }
}

void talus_delete_tally(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_THE_TEACHER);
    const json_t *tally = class ? find_tally(exchange, sql, class) : NULL;
    if (tally) {
        talus_sql_rows(sql, "DELETE FROM tallies WHERE id = ?", "[I]",
                       talus_row_int(tally, "id"));
        talus_class_has_changed(sql, talus_row_int(class, "id"));
        talus_reply_json(&exchange->reply, TALUS_HTTP_OK, json_object());
    }
}
