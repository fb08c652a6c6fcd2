/* Many requests at once, bounded in count. ThreadSanitizer runs this too. */
#include "lesson.h"

#include <pthread.h>

#include "support/shell.h"
#include "support/testing.h"

enum {
    PHONES = 24,
    ROLLS = 10
};

typedef struct {
    talus_test_client client;
    const talus_test_member *team;
    const char *class;
    int acknowledged;
    pthread_t thread;
} phone;

static void *post_rolls(void *state)
{
    phone *mine = state;
    for (int roll = 0; roll < ROLLS; roll++) {
        mine->acknowledged +=
            talus_test_send(&mine->client, mine->team->key,
                            "{\"pig1\": \"dot\", \"pig2\": \"dot\"}", "PUT %s/moves/%d",
                            mine->team->path, roll) == 200;
        /* A refused write among the good ones must not undo them. */
        talus_test_send(&mine->client, "wrong", "", "DELETE %s", mine->class);
    }
    talus_test_send(&mine->client, NULL, "", "GET %s/reports/expect", mine->class);
    talus_test_client_clear(&mine->client);
    return NULL;
}

/* Two phones to a team send the same moves, as a retry that overtakes its original would.
 */
static void rolls_sent_at_once_and_twice_count_once(void **state)
{
    talus_test_lesson *lesson = *state;
    talus_test_member teams[PHONES / 2];
    phone phones[PHONES];
    for (size_t i = 0; i < TALUS_COUNT(teams); i++) {
        teams[i] = talus_test_join(lesson, (char[]){(char)('A' + i), '\0'});
    }
    for (size_t i = 0; i < PHONES; i++) {
        phones[i] = (phone){.client.port = lesson->server.port,
                            .team = &teams[i / 2],
                            .class = lesson->class.path};
        assert_int_equal(pthread_create(&phones[i].thread, NULL, post_rolls, &phones[i]),
                         0);
    }
    for (size_t i = 0; i < PHONES; i++) {
        pthread_join(phones[i].thread, NULL);
    }
    assert_reply(lesson, 200, NULL, "", "GET %s", lesson->class.path);
    for (size_t i = 0; i < PHONES; i++) {
        assert_int_equal(phones[i].acknowledged, ROLLS);
        const json_t *team = talus_test_row(lesson->client.json, "teams", i / 2);
        assert_near(talus_test_number(team, "rolls"), ROLLS, 0);
        assert_near(talus_test_number(team, "turn"), ROLLS, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lesson_test(rolls_sent_at_once_and_twice_count_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
