#include "serve/classroom/access.h"
#include "serve/classroom/classroom.h"
#include "serve/classroom/invitation.h"
#include "serve/classroom/teams.h"

enum {
    CODE_LENGTH = 6,
    LONGEST_NAME = 60
};

/* No vowels, so that a code spells nothing; and nothing that reads as another sign. */
static const char code_alphabet[] = "BCDFGHJKMNPQRSTVWXZ3469";

void talus_open_class(talus_exchange *exchange, talus_sql *sql)
{
    const char *name = talus_exchange_line(exchange, "name", LONGEST_NAME);
    char key[TALUS_KEY_LENGTH + 1];
    if (!name || !talus_make_key(key, exchange)) {
        return;
    }
    if (talus_row_int(talus_sql_row(sql, "SELECT count(*) AS count FROM classes", "[]"),
                      "count") >= TALUS_MOST_CLASSES) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, NULL,
                          "the database has its limit of %d classes; delete one",
                          TALUS_MOST_CLASSES);
        return;
    }
    char code[CODE_LENGTH + 1];
    do {
        if (!talus_make_secret(code, CODE_LENGTH, code_alphabet, exchange)) {
            return;
        }
    } while (talus_sql_row(sql, "SELECT id FROM classes WHERE code = ?", "[s]", code));
    talus_sql_rows(sql, "INSERT INTO classes (code, key, name) VALUES (?, ?, ?)", "[sss]",
                   code, key, name);
    talus_reply_json(
        &exchange->reply, TALUS_HTTP_CREATED,
        json_pack("{s:s, s:s, s:s}", "code", code, "key", key, "name", name));
}

void talus_show_class(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_ANYONE);
    if (!class) {
        return;
    }
    const json_int_t id = talus_row_int(class, "id");
    const char *code = talus_row_text(class, "code");
    const talus_invitation invitation = talus_invite(exchange, code);
    json_t *teams = talus_describe_teams(sql, id);
    json_t *tallies =
        talus_sql_rows(sql, "SELECT id, name FROM tallies WHERE class = ?", "[I]", id);
    talus_reply_json(&exchange->reply, TALUS_HTTP_OK,
                     json_pack("{s:s, s:s, s:b, s:I, s:s, s:b, s:O, s:O}", "code", code,
                               "name", talus_row_text(class, "name"), "open",
                               talus_row_int(class, "open") != 0, "version",
                               talus_row_int(class, "version"), "join_url",
                               invitation.url, "phones_can_join",
                               invitation.reaches_phones, "teams", teams, "tallies",
                               tallies));
}

void talus_change_class(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_THE_TEACHER);
    if (!class) {
        return;
    }
    const json_t *open = json_object_get(exchange->input, "open");
    if (open && !json_is_boolean(open)) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, "open",
                          "open must be true or false");
        return;
    }
    const char *name = json_object_get(exchange->input, "name")
                           ? talus_exchange_line(exchange, "name", LONGEST_NAME)
                           : talus_row_text(class, "name");
    if (name) {
        talus_sql_rows(
            sql, "UPDATE classes SET name = ?, open = ? WHERE id = ?", "[sII]", name,
            open ? (json_int_t)json_is_true(open) : talus_row_int(class, "open"),
            talus_row_int(class, "id"));
        talus_class_has_changed(sql, talus_row_int(class, "id"));
        talus_show_class(exchange, sql);
    }
}

void talus_delete_class(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_THE_TEACHER);
    if (class) {
        talus_sql_rows(sql, "DELETE FROM classes WHERE id = ?", "[I]",
                       talus_row_int(class, "id"));
        talus_reply_json(&exchange->reply, TALUS_HTTP_OK, json_object());
    }
}
