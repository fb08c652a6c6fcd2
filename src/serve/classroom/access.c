#include "serve/classroom/access.h"

#include <string.h>

#include "system/machine.h"

bool talus_take_random_bits(uint64_t *bits, talus_exchange *exchange)
{
    const bool has_bits = talus_machine_random(bits, sizeof *bits);
    if (!has_bits) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_FAILED, NULL,
                          "the system has no random numbers");
    }
    return has_bits;
}

bool talus_make_secret(char *text, size_t length, const char *alphabet,
                       talus_exchange *exchange)
{
    for (size_t i = 0; i < length; i++) {
        uint64_t draw = 0;
        if (!talus_take_random_bits(&draw, exchange)) {
            return false;
        }
        text[i] = alphabet[draw % strlen(alphabet)];
    }
    text[length] = '\0';
    return true;
}

bool talus_make_key(char key[TALUS_KEY_LENGTH + 1], talus_exchange *exchange)
{
    return talus_make_secret(key, TALUS_KEY_LENGTH, "0123456789abcdef", exchange);
}

const char *talus_choose_key(char made[TALUS_KEY_LENGTH + 1], talus_exchange *exchange)
{
    if (!json_object_get(exchange->input, "key")) {
        return talus_make_key(made, exchange) ? made : NULL;
    }
    const char *key = talus_row_text(exchange->input, "key");
    if (strlen(key) != TALUS_KEY_LENGTH || key[strspn(key, "0123456789abcdef")]) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, "key",
                          "a key is %d lower-case hexadecimal digits", TALUS_KEY_LENGTH);
        return NULL;
    }
    return key;
}

bool talus_keys_match(const char *given, const char *stored)
{
    const size_t length = strlen(stored);
    if (length == 0 || strlen(given) != length) {
        return false;
    }
    unsigned difference = 0;
    for (size_t i = 0; i < length; i++) {
        difference |= (unsigned)(given[i] ^ stored[i]);
    }
    return difference == 0;
}

static bool holds_key(talus_exchange *exchange, const json_t *owner, const char *whose)
{
    if (talus_keys_match(exchange->key, talus_row_text(owner, "key"))) {
        return true;
    }
    talus_reply_error(&exchange->reply, TALUS_HTTP_FORBIDDEN, "key",
                      "this needs the %s key", whose);
    return false;
}

bool talus_class_is_open(talus_exchange *exchange, const json_t *row)
{
    if (!talus_row_int(row, "open")) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, "code",
                          "the teacher has closed this class");
    }
    return talus_row_int(row, "open");
}

const json_t *talus_find_class(talus_exchange *exchange, talus_sql *sql,
                               talus_access access)
{
    const json_t *class = talus_sql_row(
        sql, "SELECT * FROM classes WHERE code = upper(?)", "[s]", exchange->parts[0]);
    if (!class) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_NOT_FOUND, "code",
                          "no class has the code %s", exchange->parts[0]);
        return NULL;
    }
    return access != TALUS_THE_TEACHER || holds_key(exchange, class, "teacher's") ? class
                                                                                  : NULL;
}

const json_t *talus_find_team(talus_exchange *exchange, talus_sql *sql,
                              talus_access access)
{
    if (access == TALUS_THE_TEACHER && !talus_find_class(exchange, sql, access)) {
        return NULL;
    }
    const json_t *team = talus_sql_row(
        sql,
        "SELECT teams.*, open, rules, stage, is_live, pace FROM teams JOIN classes"
        " ON class = classes.id WHERE code = upper(?) AND teams.id = ?",
        "[ss]", exchange->parts[0], exchange->parts[1]);
    if (!team) {
        if (talus_find_class(exchange, sql, TALUS_ANYONE)) {
            talus_reply_error(&exchange->reply, TALUS_HTTP_NOT_FOUND, NULL,
                              "this team is no longer in the class");
        }
        return NULL;
    }
    if (access == TALUS_ANYONE || access == TALUS_THE_TEACHER) {
        return team;
    }
    const bool is_allowed =
        holds_key(exchange, team, "team's") &&
        (access == TALUS_THE_TEAM || talus_class_is_open(exchange, team));
    return is_allowed ? team : NULL;
}

void talus_class_has_changed(talus_exchange *exchange, talus_sql *sql, json_int_t class,
                             talus_audience audience)
{
    talus_sql_rows(
        sql, "UPDATE classes SET version = version + 1, pace = pace + ? WHERE id = ?",
        "[iI]", audience == TALUS_NEWS_FOR_ALL, class);
    exchange->audience = audience;
}

const talus_class_game *talus_game_of_class(const talus_exchange *exchange,
                                            const json_t *row)
{
    const talus_class_games *games = &exchange->server->games;
    const talus_class_game *game =
        talus_class_game_named(games, talus_row_text(row, "rules"));
    return game ? game : games->all;
}

bool talus_class_is_revealed(const json_t *row)
{
    return strcmp(talus_row_text(row, "stage"), "reveal") == 0;
}
