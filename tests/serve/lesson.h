/* A running server with one class, for the tests in this folder. */
#ifndef TALUS_TESTS_SERVE_LESSON_H
#define TALUS_TESTS_SERVE_LESSON_H

#include "support/server.h"

typedef struct {
    char path[64];
    char key[40];
} talus_test_member;

typedef struct {
    const char *database;
    talus_test_server server;
    talus_test_client client;
    talus_test_member class;
} talus_test_lesson;

/* cmocka's setup and teardown. The teardown fails unless the server exits cleanly. */
int talus_test_lesson_begin(void **state);
int talus_test_lesson_end(void **state);

#define lesson_test(test)                                                                \
    cmocka_unit_test_setup_teardown(test, talus_test_lesson_begin, talus_test_lesson_end)

/* Stops the server by that signal, and starts another on the same database. */
void talus_test_lesson_restart(talus_test_lesson *lesson, int signal_number,
                               const char *setup);

talus_test_member talus_test_join(talus_test_lesson *lesson, const char *name);

/* Joins with more in the body, such as ", \"sides\": 2". */
talus_test_member talus_test_join_with(talus_test_lesson *lesson, const char *name,
                                       const char *more);

/* Makes a new class the lesson's. */
void talus_test_open_class(talus_test_lesson *lesson, const char *body);

/* A whole number in the last reply, by a path such as "live.players.0.score"; true is 1.
 */
int talus_test_at(const talus_test_lesson *lesson, const char *path);

/* Returns the HTTP status. */
int talus_test_roll(talus_test_lesson *lesson, const talus_test_member *team, int id,
                    const char *pig1, const char *pig2);

/* Asserts the status of a request, showing the reply if it is another. */
#define assert_reply(lesson, status, ...)                                                \
    require(talus_test_send(&(lesson)->client, __VA_ARGS__) == (status), "not %d: %s",   \
            (status), talus_buffer_text(&(lesson)->client.reply))

#endif
