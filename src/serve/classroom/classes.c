#include <string.h>

#include "serve/classroom/access.h"
#include "serve/classroom/classroom.h"
#include "serve/classroom/invitation.h"
#include "serve/classroom/live.h"
#include "serve/classroom/teams.h"

enum {
    CODE_LENGTH = 6,
    LONGEST_NAME = 60
};

/* No vowels, so that a code spells nothing; and nothing that reads as another sign. */
static const char code_alphabet[] = "BCDFGHJKMNPQRSTVWXZ3469";

/* The body's, or else `usual`. NULL with a reply. */
static const char *read_stage(talus_exchange *exchange, const char *usual)
{
    const char *stage = json_object_get(exchange->input, "stage")
                            ? talus_row_text(exchange->input, "stage")
                            : usual;
    if (strcmp(stage, "collect") != 0 && strcmp(stage, "guess") != 0 &&
        strcmp(stage, "reveal") != 0) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, "stage",
                          "the stage must be collect, guess or reveal");
        return NULL;
    }
    return stage;
}

static const char *read_rules(talus_exchange *exchange)
{
    const char *rules = json_object_get(exchange->input, "rules")
                            ? talus_row_text(exchange->input, "rules")
                            : "worksheet";
    if (!talus_class_game_named(&exchange->server->games, rules)) {
        talus_reply_error(
            &exchange->reply, TALUS_HTTP_REFUSED, "rules",
            "a class cannot play \"%.40s\"; choose a built-in game of roll or hold",
            rules);
        return NULL;
    }
    return rules;
}

static void add_class(talus_exchange *exchange, talus_sql *sql, const char *name,
                      const char *key)
{
    const char *stage = read_stage(exchange, "reveal");
    const char *rules = read_rules(exchange);
    if (!stage || !rules) {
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
    talus_sql_rows(sql,
                   "INSERT INTO classes (code, key, name, rules, stage, pass)"
                   " VALUES (?, ?, ?, ?, ?, lower(hex(randomblob(8))))",
                   "[sssss]", code, key, name, rules, stage);
}

static json_t *class_with_key(talus_sql *sql, const char *key)
{
    return talus_sql_row(sql, "SELECT code, key, name FROM classes WHERE key = ?", "[s]",
                         key);
}

void talus_open_class(talus_exchange *exchange, talus_sql *sql)
{
    char made[TALUS_KEY_LENGTH + 1];
    const char *name = talus_exchange_line(exchange, "name", LONGEST_NAME);
    const char *key = name ? talus_choose_key(made, exchange) : NULL;
    if (key && !class_with_key(sql, key)) {
        add_class(exchange, sql, name, key);
    }
    if (!exchange->reply.status) {
        talus_reply_json(&exchange->reply, TALUS_HTTP_CREATED,
                         json_incref(class_with_key(sql, key)));
    }
}

void talus_list_classes(talus_exchange *exchange, talus_sql *sql)
{
    if (!talus_keys_match(exchange->key, exchange->server->owner_key)) {
        talus_reply_error(
            &exchange->reply, TALUS_HTTP_FORBIDDEN, "key",
            "that link is out of date; talus shows a new one each time it starts");
        return;
    }
    talus_reply_json(
        &exchange->reply, TALUS_HTTP_OK,
        json_pack("{s:O}", "classes",
                  talus_sql_rows(sql, "SELECT code, key, name FROM classes ORDER BY id",
                                 "[]")));
}

void talus_show_class(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_ANYONE);
    if (!class || talus_exchange_has_seen(exchange, talus_row_int(class, "version"))) {
        return;
    }
    const json_int_t id = talus_row_int(class, "id");
    const char *code = talus_row_text(class, "code");
    const talus_invitation invitation = talus_invite(exchange, code);
    json_t *shown = json_pack(
        "{s:s, s:s, s:b, s:I, s:s, s:b, s:O, s:O, s:s, s:o, s:o}", "code", code, "name",
        talus_row_text(class, "name"), "open", talus_row_int(class, "open") != 0,
        "version", talus_row_int(class, "version"), "join_url", invitation.url,
        "phones_can_join", invitation.reaches_phones, "teams",
        talus_describe_teams(sql, id), "tallies",
        talus_sql_rows(sql, "SELECT id, name FROM tallies WHERE class = ?", "[I]", id),
        "stage", talus_row_text(class, "stage"), "game",
        json_deep_copy(talus_game_of_class(exchange, class)->description), "live",
        talus_describe_live_class(sql, class));
    if (talus_keys_match(exchange->key, talus_row_text(class, "key"))) {
        json_object_set(shown, "pass", json_object_get(class, "pass"));
        json_object_set(shown, "claims", talus_describe_claims(sql, id));
    }
    talus_reply_json(&exchange->reply, TALUS_HTTP_OK, shown);
}

void talus_change_class(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_THE_TEACHER);
    bool is_open = talus_row_int(class, "open");
    if (!class || !talus_exchange_flag(&is_open, exchange, "open")) {
        return;
    }
    const char *stage = read_stage(exchange, talus_row_text(class, "stage"));
    const char *name = json_object_get(exchange->input, "name")
                           ? talus_exchange_line(exchange, "name", LONGEST_NAME)
                           : talus_row_text(class, "name");
    if (name && stage) {
        const bool is_live =
            talus_row_int(class, "is_live") && !json_object_get(exchange->input, "stage");
        talus_sql_rows(
            sql,
            "UPDATE classes SET name = ?, open = ?, stage = ?, is_live = ? WHERE id = ?",
            "[sisiI]", name, is_open, stage, is_live, talus_row_int(class, "id"));
        talus_class_has_changed(exchange, sql, talus_row_int(class, "id"),
                                TALUS_NEWS_FOR_ALL);
        talus_show_class(exchange, sql);
    }
}

void talus_delete_class(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_THE_TEACHER);
    if (class) {
        talus_sql_rows(sql, "DELETE FROM classes WHERE id = ?", "[I]",
                       talus_row_int(class, "id"));
        exchange->audience = TALUS_NEWS_FOR_ALL;
        exchange->has_erased = true;
        talus_reply_json(&exchange->reply, TALUS_HTTP_OK, json_object());
    }
}
