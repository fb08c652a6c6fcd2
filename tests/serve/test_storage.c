#include "lesson.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static void assert_rolls(talus_test_lesson *lesson, const talus_test_member *team,
                         int rolls)
{
    assert_reply(lesson, 200, NULL, "", "GET %s", team->path);
    assert_near(talus_test_number(lesson->client.json, "rolls"), rolls, 0);
}

static void an_acknowledged_roll_survives_a_kill(void **state)
{
    talus_test_lesson *lesson = *state;
    const talus_test_member team = talus_test_join(lesson, "Reds");
    for (int roll = 1; roll <= 3; roll++) {
        assert_int_equal(talus_test_roll(lesson, &team, roll, "dot", "dot"), 200);
        talus_test_lesson_restart(lesson, SIGKILL, "");
        assert_int_equal(talus_test_roll(lesson, &team, roll, "dot", "dot"), 200);
        assert_rolls(lesson, &team, roll);
        talus_test_lesson_restart(lesson, SIGKILL, "");
        assert_rolls(lesson, &team, roll);
    }
}

/* A limit on the size of files fails a write as a full disk does. */
static void a_full_disk_refuses_the_roll_and_harms_nothing(void **state)
{
    talus_test_lesson *lesson = *state;
    const talus_test_member team = talus_test_join(lesson, "Reds");
    talus_test_lesson_restart(lesson, SIGTERM, "ulimit -f 170");
    int stored = 0;
    int status = 0;
    while (stored < 1999 &&
           (status = talus_test_roll(lesson, &team, stored, "dot", "dot")) == 200) {
        stored++;
    }
    assert_int_equal(status, 507);
    assert_contains(lesson->client.body, "not saved");
    assert_true(stored > 100); /* the log alone would have filled it after 10 */
    assert_rolls(lesson, &team, stored);
    talus_test_lesson_restart(lesson, SIGKILL, "");
    assert_rolls(lesson, &team, stored);
    assert_int_equal(talus_test_roll(lesson, &team, stored, "dot", "dot"), 200);
    assert_rolls(lesson, &team, stored + 1);
}

static void assert_refused_untouched(const char *path, const char *cause)
{
    const char *digest = talus_test_shell("cksum <%s", path)->out;
    talus_test_refused(1, cause, "timeout 60 talus serve --port 0 --database %s", path);
    assert_string_equal(talus_test_shell("cksum <%s", path)->out, digest);
}

static void run_sql(const char *path, const char *statement)
{
    sqlite3 *connection = NULL;
    assert_int_equal(sqlite3_open(path, &connection), SQLITE_OK);
    assert_int_equal(sqlite3_exec(connection, statement, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(connection);
}

static void a_newer_or_foreign_file_is_refused_untouched(void **state)
{
    (void)state;
    const char *newer = talus_test_scratch("newer.db");
    talus_test_shell("cp tests/promises/files/classes-1.db %s", newer);
    run_sql(newer, "PRAGMA user_version = 99");
    assert_refused_untouched(newer, "format 99");

    const char *foreign = talus_test_scratch("foreign.db");
    run_sql(foreign, "CREATE TABLE marks (pupil, mark)");
    assert_refused_untouched(foreign, "another program's");

    const char *sheet = talus_test_scratch("sheet.csv");
    talus_test_write(sheet, "dot,no dot\n30,35\n");
    assert_refused_untouched(sheet, "not a database");
}

static void a_database_of_format_1_opens_whole(void **state)
{
    talus_test_lesson *lesson = *state;
    lesson->database = talus_test_scratch("stored.db");
    talus_test_shell("cp tests/promises/files/classes-1.db %s", lesson->database);
    talus_test_lesson_restart(lesson, SIGTERM, "");
    assert_reply(lesson, 200, NULL, "", "GET /api/v1/classes/VPQDB3");
    const json_t *leader = talus_test_row(lesson->client.json, "teams", 0);
    assert_string_equal(talus_test_text(leader, "rule"), "turn >= 25");
    assert_near(talus_test_number(leader, "score"), 15, 0);
    assert_string_equal(
        talus_test_text(talus_test_row(lesson->client.json, "tallies", 0), "name"),
        "last-year.csv");
    assert_reply(lesson, 200, NULL, "", "GET /api/v1/classes/VPQDB3/rolls.csv");
    assert_string_equal(lesson->client.body,
                        "team,pig1,pig2\nReds,snouter,trotter\nBlues,dot,no_dot\n");
    assert_reply(lesson, 200, "9d852d0ba64c11c2979a60e8030c2fda", "{}",
                 "PATCH /api/v1/classes/VPQDB3");
}

/* Whether `now` has all that `before` had; objects may have gained members. */
static bool includes(const json_t *now, const json_t *before)
{
    bool has_all = json_is_array(before) ? json_array_size(now) == json_array_size(before)
                   : json_is_object(before) ? json_is_object(now)
                                            : json_equal(now, before);
    for (size_t i = 0; i < json_array_size(before); i++) {
        has_all = has_all && includes(json_array_get(now, i), json_array_get(before, i));
    }
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach((json_t *)before, key, value)
    {
        has_all = has_all && includes(json_object_get(now, key), value);
    }
    return has_all;
}

/* The first release wrote classes-1-full.db, and gave the answers in the .json. */
static void every_answer_about_a_stored_class_stays_the_same(void **state)
{
    talus_test_lesson *lesson = *state;
    lesson->database = talus_test_scratch("full.db");
    talus_test_shell("cp tests/promises/files/classes-1-full.db %s", lesson->database);
    json_t *answers = json_load_file("tests/promises/files/classes-1-full.json", 0, NULL);
    assert_true(json_array_size(answers) > 5);
    for (int opening = 0; opening < 2; opening++) {
        talus_test_lesson_restart(lesson, SIGKILL, "");
        for (size_t i = 0; i < json_array_size(answers); i++) {
            const json_t *asked = json_array_get(answers, i);
            const json_t *answer = json_object_get(asked, "answer");
            assert_reply(lesson, (int)talus_test_number(asked, "status"),
                         talus_test_text(asked, "key"), talus_test_text(asked, "body"),
                         "%s", talus_test_text(asked, "request"));
            require(json_is_string(answer)
                        ? strcmp(json_string_value(answer), lesson->client.body) == 0
                        : includes(lesson->client.json, answer),
                    "%s gave %s", talus_test_text(asked, "request"), lesson->client.body);
        }
    }
    json_decref(answers);
}

static void a_deleted_name_leaves_no_copy_and_the_log_stays_small(void **state)
{
    talus_test_lesson *lesson = *state;
    const char *path = lesson->database;
    const talus_test_member team = talus_test_join(lesson, "Zebedee");
    for (int roll = 0; roll < 150; roll++) {
        assert_int_equal(talus_test_roll(lesson, &team, roll, "dot", "dot"), 200);
    }
    assert_in_range(strtol(talus_test_shell("wc -c <%s-wal", path)->out, NULL, 10), 1,
                    500000);
    assert_string_not_equal(talus_test_shell("cat %s* | grep -ac Zebedee", path)->out,
                            "0\n");
    assert_reply(lesson, 200, lesson->class.key, "", "DELETE %s", team.path);
    assert_string_equal(talus_test_shell("cat %s* | grep -ac Zebedee", path)->out, "0\n");
    talus_test_join(lesson, "Zebedee");
    assert_reply(lesson, 200, lesson->class.key, "", "DELETE %s", lesson->class.path);
    assert_string_equal(talus_test_shell("cat %s* | grep -ac Zebedee", path)->out, "0\n");
}

static void a_busy_database_says_to_try_again(void **state)
{
    talus_test_lesson *lesson = *state;
    const talus_test_member team = talus_test_join(lesson, "Reds");
    sqlite3 *other = NULL;
    assert_int_equal(sqlite3_open(lesson->database, &other), SQLITE_OK);
    assert_int_equal(sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    assert_int_equal(talus_test_roll(lesson, &team, 1, "dot", "dot"), 503);
    assert_contains(lesson->client.reply.bytes, "Retry-After");
    assert_rolls(lesson, &team, 0);
    sqlite3_close(other);
    assert_int_equal(talus_test_roll(lesson, &team, 1, "dot", "dot"), 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lesson_test(an_acknowledged_roll_survives_a_kill),
        lesson_test(a_full_disk_refuses_the_roll_and_harms_nothing),
        cmocka_unit_test(a_newer_or_foreign_file_is_refused_untouched),
        lesson_test(a_database_of_format_1_opens_whole),
        lesson_test(every_answer_about_a_stored_class_stays_the_same),
        lesson_test(a_deleted_name_leaves_no_copy_and_the_log_stays_small),
        lesson_test(a_busy_database_says_to_try_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
