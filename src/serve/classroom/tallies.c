/* Files that the teacher adds to a class, kept exactly as they were sent. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "serve/classroom/classroom.h"
#include "serve/classroom/data.h"
#include "serve/classroom/repeats.h"

enum {
    MOST_CORRECTIONS = 200, /* of each kind */
    LONGEST_CORRECTION = 500
};

static bool is_list_of_lines(const json_t *list)
{
    bool is_list = json_is_array(list) && json_array_size(list) <= MOST_CORRECTIONS;
    for (size_t i = 0; is_list && i < json_array_size(list); i++) {
        const size_t length = json_string_length(json_array_get(list, i));
        is_list = length > 0 && length <= LONGEST_CORRECTION;
    }
    return is_list;
}

/* The body's options for reading its tally, as a new object. NULL with a reply. */
static json_t *read_corrections(talus_exchange *exchange)
{
    static const char *const options[] = {"sheet", "role", "alias"};
    json_t *corrections = json_object();
    for (size_t i = 0; i < TALUS_COUNT(options); i++) {
        json_t *values = json_object_get(exchange->input, options[i]);
        if (values && !is_list_of_lines(values)) {
            talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, options[i],
                              "%s must be a list of at most %d short texts", options[i],
                              MOST_CORRECTIONS);
            json_decref(corrections);
            return NULL;
        }
        if (json_array_size(values) > 0) {
            json_object_set(corrections, options[i], values);
        }
    }
    return corrections;
}

/* The tally is tried with the class's data, so that none is stored that would spoil a
 * report. */
void talus_gather_with_tally(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_THE_TEACHER);
    bool is_meant = false;
    if (!class || !talus_exchange_line(exchange, "name", 200) ||
        !talus_exchange_flag(&is_meant, exchange, "anyway")) {
        return;
    }
    json_t *corrections = read_corrections(exchange);
    if (exchange->reply.status) {
        return;
    }
    const json_int_t id = talus_row_int(class, "id");
    const talus_class_game *game = talus_game_of_class(exchange, class);
    json_t *arguments = talus_class_data(sql, id, game, false);
    talus_add_tally(arguments, exchange->input, corrections);
    json_decref(corrections);
    /* A roll still to come must pool with it too, which percentages would not. */
    const talus_pigs_rules *rules = game->rules;
    talus_buffer roll = {0};
    talus_buffer_printf(&roll, "%s,count\n", talus_dice_headings(rules));
    for (unsigned die = 0; die < rules->dice; die++) {
        talus_buffer_printf(&roll, "%s,", rules->faces[die].name);
    }
    talus_buffer_add_text(&roll, "1\n");
    talus_add_rolls(arguments, sql, &roll);
    talus_set_plain_job(exchange, "estimate", arguments, "file");
    exchange->findings = is_meant ? NULL : talus_recall_rolls(sql, id);
}

void talus_try_tally(talus_exchange *exchange)
{
    talus_compute_for_class(exchange);
    const size_t repeats =
        talus_reply_is_error(&exchange->reply)
            ? 0
            : talus_count_repeats(exchange->findings,
                                  talus_row_text(exchange->input, "base64"));
    if (repeats > 0) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, "anyway",
                          "this looks like the class's own download: %s of its rolls are "
                          "here already, and would count twice",
                          talus_count_format(repeats).text);
    }
}

void talus_store_tally(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_THE_TEACHER);
    if (!class) {
        return;
    }
    const json_int_t id = talus_row_int(class, "id");
    const char *contents = talus_row_text(exchange->input, "base64");
    bool is_trial = false;
    if (!talus_exchange_flag(&is_trial, exchange, "trial")) {
        return;
    }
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
    } else if (is_trial) {
        talus_reply_json(&exchange->reply, TALUS_HTTP_OK, json_object());
    } else {
        json_t *corrections = read_corrections(exchange);
        char *text = json_dumps(corrections, JSON_COMPACT);
        talus_sql_rows(
            sql,
            "INSERT INTO tallies (class, name, base64, corrections) VALUES (?, ?, ?, ?)",
            "[Isss]", id, talus_row_text(exchange->input, "name"), contents, text);
        free(text);
        json_decref(corrections);
        json_t *stored = talus_sql_row(
            sql, "SELECT id, name FROM tallies WHERE id = last_insert_rowid()", "[]");
        talus_class_has_changed(exchange, sql, id, TALUS_NEWS_FOR_SCREENS);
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
        talus_class_has_changed(exchange, sql, talus_row_int(class, "id"),
                                TALUS_NEWS_FOR_SCREENS);
        exchange->has_erased = true;
        talus_reply_json(&exchange->reply, TALUS_HTTP_OK, json_object());
    }
}
