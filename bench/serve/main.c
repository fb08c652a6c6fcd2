/*
 * Teams post rolls to a server of our own on loopback, each on its own connection and
 * each sending the next as soon as the last is acknowledged: far faster than pigs can be
 * rolled.
 */
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "math/statistics.h"
#include "serve/sql.h"
#include "support/measure.h"
#include "support/server.h"
#include "system/machine.h"

enum {
    TEAMS = 300,
    ROLLS_EACH = 20,
    ROLLS_ALONE = 500,
    MOST_SECONDS = 30
};

typedef struct {
    talus_test_client client;
    char path[64];
    char key[40];
    int rolls;
    int acknowledged;
    double *waits;
    pthread_barrier_t *start;
    pthread_t thread;
} team;

static void expect(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "bench: could not %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static void *post_rolls(void *state)
{
    team *us = state;
    pthread_barrier_wait(us->start);
    const double deadline = talus_machine_seconds() + MOST_SECONDS;
    for (int roll = 0; roll < us->rolls; roll++) {
        const double sent = talus_machine_seconds();
        const bool is_stored =
            sent < deadline &&
            talus_test_send(&us->client, us->key,
                            "{\"pig1\":\"dot\",\"pig2\":\"razorback\"}",
                            "PUT %s/moves/%d", us->path, roll) == 200;
        us->acknowledged += is_stored;
        us->waits[roll] = is_stored ? talus_machine_seconds() - sent : INFINITY;
    }
    return NULL;
}

static void join(team *us, const char *class, int number)
{
    char body[32];
    snprintf(body, sizeof body, "{\"name\":\"Team %d\"}", number);
    expect(talus_test_send(&us->client, NULL, body, "POST %s/teams", class) == 201,
           "join");
    snprintf(us->path, sizeof us->path, "%s/teams/%d", class,
             (int)talus_row_int(us->client.json, "id"));
    snprintf(us->key, sizeof us->key, "%s", talus_row_text(us->client.json, "key"));
}

/* Returns the 99th percentile of the waits, in milliseconds. */
static double run_class(unsigned port, char class[32], int team_count, int rolls)
{
    static team teams[TEAMS];
    static double waits[TEAMS * ROLLS_EACH];
    talus_test_client teacher = {.port = port};
    expect(talus_test_send(&teacher, NULL, "{\"name\":\"Bench\"}",
                           "POST /api/v1/classes") == 201,
           "open a class");
    snprintf(class, 32, "/api/v1/classes/%s", talus_row_text(teacher.json, "code"));
    talus_test_client_clear(&teacher);
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, (unsigned)team_count);
    for (int i = 0; i < team_count; i++) {
        teams[i] = (team){.client.port = port,
                          .rolls = rolls,
                          .waits = waits + i * rolls,
                          .start = &start};
        join(&teams[i], class, i + 1);
        expect(pthread_create(&teams[i].thread, NULL, post_rolls, &teams[i]) == 0,
               "start a thread");
    }
    int acknowledged = 0;
    for (int i = 0; i < team_count; i++) {
        pthread_join(teams[i].thread, NULL);
        acknowledged += teams[i].acknowledged;
        talus_test_client_clear(&teams[i].client);
    }
    pthread_barrier_destroy(&start);
    const size_t count = (size_t)team_count * (size_t)rolls;
    talus_sort_reals(waits, count);
    const double slow = waits[count * 99 / 100] * 1000;
    talus_bench_line(team_count == 1 ? "one team alone" : "300 teams at once",
                     "%d of %zu acknowledged; median %.2f ms, 99th percentile %.2f ms",
                     acknowledged, count, waits[count / 2] * 1000, slow);
    return slow;
}

static json_int_t stored_rolls(unsigned port, const char *class)
{
    talus_test_client teacher = {.port = port};
    expect(talus_test_send(&teacher, NULL, "", "GET %s", class) == 200, "read the class");
    const json_t *teams = json_object_get(teacher.json, "teams");
    json_int_t rolls = 0;
    for (size_t i = 0; i < json_array_size(teams); i++) {
        rolls += talus_row_int(json_array_get(teams, i), "rolls");
    }
    talus_test_client_clear(&teacher);
    return rolls;
}

int main(void)
{
    /* Not in /tmp, which may be memory: waiting for the disk is part of the job. */
    char database[] = TALUS_BUILD_DIR "/bench/classes-XXXXXX";
    expect(close(mkstemp(database)) == 0, "make the database");
    talus_test_server server = talus_test_server_start("exec 2>/dev/null", database);
    expect(server.port != 0, "start the server");
    talus_bench_heading("The classroom: time for a roll to be on disk and acknowledged");
    char class[32];
    const double alone = run_class(server.port, class, 1, ROLLS_ALONE);
    const double together = run_class(server.port, class, TEAMS, ROLLS_EACH);

    talus_test_server_stop(&server, SIGKILL);
    server = talus_test_server_start("exec 2>/dev/null", database);
    const json_int_t lost =
        (json_int_t)TEAMS * ROLLS_EACH - stored_rolls(server.port, class);
    talus_test_server_stop(&server, SIGTERM);
    unlink(database);
    talus_bench_at_most("rolls lost, counted after kill -9", (double)lost, 0);
    talus_bench_line("99th percentile, 300 teams over one", "%.1f times",
                     together / alone);
    talus_bench_at_most("99th percentile in ms, against 100 or 5 times one team's",
                        together, fmax(100, 5 * alone));
    return lost == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
