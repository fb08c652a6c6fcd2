#include "lesson.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static void start(talus_test_lesson *lesson, const char *setup)
{
    lesson->server = talus_test_server_start(setup, lesson->database);
    require(lesson->server.port, "the server did not start");
    talus_test_client_clear(&lesson->client);
    lesson->client.port = lesson->server.port;
}

void talus_test_open_class(talus_test_lesson *lesson, const char *body)
{
    assert_reply(lesson, 201, NULL, body, "POST /api/v1/classes");
    snprintf(lesson->class.path, sizeof lesson->class.path, "/api/v1/classes/%s",
             talus_test_text(lesson->client.json, "code"));
    snprintf(lesson->class.key, sizeof lesson->class.key, "%s",
             talus_test_text(lesson->client.json, "key"));
}

int talus_test_lesson_begin(void **state)
{
    static talus_test_lesson lesson;
    static int lessons_begun;
    char name[32];
    snprintf(name, sizeof name, "lesson-%d.db", ++lessons_begun);
    lesson = (talus_test_lesson){.database = talus_test_scratch(name)};
    start(&lesson, "");
    talus_test_open_class(&lesson, "{\"name\": \"6B\"}");
    *state = &lesson;
    return 0;
}

int talus_test_lesson_end(void **state)
{
    talus_test_lesson *lesson = *state;
    talus_test_client_clear(&lesson->client);
    return talus_test_server_stop(&lesson->server, SIGTERM);
}

void talus_test_lesson_restart(talus_test_lesson *lesson, int signal_number,
                               const char *setup)
{
    talus_test_server_stop(&lesson->server, signal_number);
    start(lesson, setup);
}

talus_test_member talus_test_join(talus_test_lesson *lesson, const char *name)
{
    return talus_test_join_with(lesson, name, "");
}

int talus_test_at(const talus_test_lesson *lesson, const char *path)
{
    const json_t *value = lesson->client.json;
    for (const char *part = path; *part;) {
        const size_t length = strcspn(part, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(part, NULL, 10))
                                     : json_object_getn(value, part, length);
        part += length + (part[length] == '.');
    }
    require(json_is_integer(value) || json_is_boolean(value), "no %s in %s", path,
            lesson->client.body);
    return json_is_true(value) + (int)json_integer_value(value);
}

talus_test_member talus_test_join_with(talus_test_lesson *lesson, const char *name,
                                       const char *more)
{
    char body[128];
    snprintf(body, sizeof body, "{\"name\": \"%s\"%s}", name, more);
    assert_reply(lesson, 201, NULL, body, "POST %s/teams", lesson->class.path);
    talus_test_member team;
    snprintf(team.path, sizeof team.path, "%.30s/teams/%d", lesson->class.path,
             (int)talus_test_number(lesson->client.json, "id"));
    snprintf(team.key, sizeof team.key, "%s",
             talus_test_text(lesson->client.json, "key"));
    return team;
}

int talus_test_roll(talus_test_lesson *lesson, const talus_test_member *team, int id,
                    const char *pig1, const char *pig2)
{
    char body[128];
    snprintf(body, sizeof body, "{\"pig1\": \"%s\", \"pig2\": \"%s\"}", pig1, pig2);
    return talus_test_send(&lesson->client, team->key, body, "PUT %s/moves/%d",
                           team->path, id);
}
