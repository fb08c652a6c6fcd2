/*
 * Teams post rolls to a server of our own on loopback, each on its own connection and
 * each sending the next as soon as the last is acknowledged: far faster than pigs can be
 * rolled. Then the same phones play Higher or Lower: each waits for the card as the page
 * does, and calls the moment that it shows.
 */
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "math/statistics.h"
#include "serve/sql.h"
#include "support/measure.h"
#include "support/server.h"
#include "system/machine.h"
#include "system/threads.h"

/* Long enough for every phone to be waiting, and to stay within the rate of one address.
 */
#define SECONDS_BETWEEN_CARDS 0.8

enum {
    TEAMS = 300,
    ROLLS_EACH = 20,
    ROLLS_ALONE = 500,
    CARDS = ROLLS_EACH,
    MOST_SECONDS = 30
};

typedef struct {
    talus_test_client client;
    char path[64];
    char key[40];
    int rolls;
    int acknowledged;
    double *waits;
    double *heard; /* when each card reached it */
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

static team teams[TEAMS];
static double all_waits[TEAMS * ROLLS_EACH];
static char teacher_key[40];

static double percentile_ms(double *seconds, size_t count, size_t percent)
{
    talus_sort_reals(seconds, count);
    return seconds[count * percent / 100] * 1000;
}

/* Returns the 99th percentile of the waits, in milliseconds. */
static double run_class(unsigned port, char class[32], int team_count, int rolls)
{
    talus_test_client teacher = {.port = port};
    expect(talus_test_send(&teacher, NULL, "{\"name\":\"Bench\"}",
                           "POST /api/v1/classes") == 201,
           "open a class");
    snprintf(class, 32, "/api/v1/classes/%s", talus_row_text(teacher.json, "code"));
    snprintf(teacher_key, sizeof teacher_key, "%s", talus_row_text(teacher.json, "key"));
    talus_test_client_clear(&teacher);
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, (unsigned)team_count);
    for (int i = 0; i < team_count; i++) {
        teams[i] = (team){.client.port = port,
                          .rolls = rolls,
                          .waits = all_waits + i * rolls,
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
    const double slow = percentile_ms(all_waits, count, 99);
    talus_bench_line(team_count == 1 ? "one team alone" : "300 teams at once",
                     "%d of %zu acknowledged; median %.2f ms, 99th percentile %.2f ms",
                     acknowledged, count, percentile_ms(all_waits, count, 50), slow);
    return slow;
}

static void *call_cards(void *state)
{
    team *us = state;
    for (int card = 0; card < CARDS; card++) {
        expect(talus_test_send(&us->client, us->key, "", "GET %s/news", us->path) == 200,
               "follow");
        const int pace = (int)talus_row_int(us->client.json, "pace");
        pthread_barrier_wait(us->start);
        expect(talus_test_send(&us->client, us->key, "", "GET %s/news?after=%d", us->path,
                               pace) == 200,
               "follow");
        us->heard[card] = talus_machine_seconds();
        const int round =
            (int)talus_row_int(json_object_get(us->client.json, "live"), "id");
        const bool is_stored =
            talus_test_send(&us->client, us->key, "{\"call\":\"higher\"}",
                            "PUT %s/calls/%d", us->path, round) == 200;
        us->acknowledged += is_stored;
        us->waits[card] =
            is_stored ? talus_machine_seconds() - us->heard[card] : INFINITY;
        pthread_barrier_wait(us->start);
    }
    talus_test_client_clear(&us->client);
    return NULL;
}

/* The teacher's and the projected screen, which ask again a quarter second after each
 * answer. */
typedef struct {
    talus_test_client client;
    const char *class;
    pthread_t thread;
} screen;

static void *follow_class(void *state)
{
    screen *shown = state;
    while (talus_test_send(&shown->client, NULL, "", "GET %s?after=%d", shown->class,
                           (int)talus_row_int(shown->client.json, "version")) == 200) {
        talus_sleep(0.25);
    }
    talus_test_client_clear(&shown->client);
    return NULL;
}

/* Every card is an 8, so nobody leaves. Kills the server after the last call. */
static double run_live_game(talus_test_server *server, const char *class)
{
    static double heard[TEAMS * CARDS];
    talus_test_client teacher = {.port = server->port};
    expect(talus_test_send(&teacher, teacher_key, "{\"game\":\"hilo\"}", "POST %s/rounds",
                           class) == 200,
           "start the game");
    screen screens[2];
    for (size_t i = 0; i < TALUS_COUNT(screens); i++) {
        screens[i] = (screen){.client.port = server->port, .class = class};
        expect(pthread_create(&screens[i].thread, NULL, follow_class, &screens[i]) == 0,
               "start a thread");
    }
    pthread_barrier_t step;
    pthread_barrier_init(&step, NULL, TEAMS + 1);
    for (int i = 0; i < TEAMS; i++) {
        teams[i].acknowledged = 0;
        teams[i].heard = heard + i * CARDS;
        teams[i].start = &step;
        expect(pthread_create(&teams[i].thread, NULL, call_cards, &teams[i]) == 0,
               "start a thread");
    }
    for (int card = 0; card < CARDS; card++) {
        pthread_barrier_wait(&step);
        talus_sleep(SECONDS_BETWEEN_CARDS);
        const int round = (int)talus_row_int(json_object_get(teacher.json, "live"), "id");
        const double turned = talus_machine_seconds();
        expect(talus_test_send(&teacher, teacher_key, "{\"draw\":\"8\"}",
                               "PUT %s/rounds/%d/draw", class, round) == 200,
               "turn a card");
        pthread_barrier_wait(&step);
        for (int i = 0; i < TEAMS; i++) {
            teams[i].heard[card] -= turned;
        }
    }
    talus_test_server_stop(server, SIGKILL);
    int acknowledged = 0;
    for (int i = 0; i < TEAMS; i++) {
        pthread_join(teams[i].thread, NULL);
        acknowledged += teams[i].acknowledged;
    }
    for (size_t i = 0; i < TALUS_COUNT(screens); i++) {
        pthread_join(screens[i].thread, NULL);
    }
    pthread_barrier_destroy(&step);
    talus_test_client_clear(&teacher);
    const size_t count = TALUS_COUNT(heard);
    talus_bench_line("300 phones calling at once",
                     "%d of %zu acknowledged; median %.2f ms, 99th percentile %.2f ms",
                     acknowledged, count, percentile_ms(all_waits, count, 50),
                     percentile_ms(all_waits, count, 99));
    talus_bench_line("from the teacher's card to a phone", "median %.2f ms",
                     percentile_ms(heard, count, 50));
    talus_bench_at_most("the slowest card to reach a phone, in ms",
                        heard[count - 1] * 1000, 1000);
    return percentile_ms(all_waits, count, 99);
}

/* Settles the last round, and adds up the download. */
static int stored_calls(unsigned port, const char *class)
{
    talus_test_client teacher = {.port = port};
    expect(talus_test_send(&teacher, NULL, "", "GET %s", class) == 200 &&
               talus_test_send(&teacher, teacher_key, "", "PUT %s/rounds/%d/draw", class,
                               (int)talus_row_int(json_object_get(teacher.json, "live"),
                                                  "id")) == 200 &&
               talus_test_send(&teacher, NULL, "", "GET %s/rounds.csv", class) == 200,
           "read the rounds");
    int calls = 0;
    for (const char *line = teacher.body; (line = strstr(line, "\n1,8,")); line++) {
        calls += (int)strtol(line + strlen("\n1,8,"), NULL, 10);
    }
    talus_test_client_clear(&teacher);
    return calls;
}

static json_int_t stored_rolls(unsigned port, const char *class)
{
    talus_test_client teacher = {.port = port};
    expect(talus_test_send(&teacher, NULL, "", "GET %s", class) == 200, "read the class");
    const json_t *stored = json_object_get(teacher.json, "teams");
    json_int_t rolls = 0;
    for (size_t i = 0; i < json_array_size(stored); i++) {
        rolls += talus_row_int(json_array_get(stored, i), "rolls");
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
    talus_bench_heading(
        "The classroom: time for a roll or a call to be on disk and acknowledged");
    char class[32];
    const double alone = run_class(server.port, class, 1, ROLLS_ALONE);
    const double together = run_class(server.port, class, TEAMS, ROLLS_EACH);

    talus_test_server_stop(&server, SIGKILL);
    server = talus_test_server_start("exec 2>/dev/null", database);
    const json_int_t lost =
        (json_int_t)TEAMS * ROLLS_EACH - stored_rolls(server.port, class);
    for (int i = 0; i < TEAMS; i++) {
        teams[i].client.port = server.port;
    }
    const double calling = run_live_game(&server, class);
    server = talus_test_server_start("exec 2>/dev/null", database);
    const int lost_calls = TEAMS * CARDS - stored_calls(server.port, class);
    talus_test_server_stop(&server, SIGTERM);
    unlink(database);
    talus_bench_at_most("rolls lost, counted after kill -9", (double)lost, 0);
    talus_bench_line("99th percentile, 300 teams over one", "%.1f times",
                     together / alone);
    talus_bench_at_most("99th percentile in ms, against 100 or 5 times one team's",
                        together, fmax(100, 5 * alone));
    talus_bench_at_most("calls lost, counted after kill -9", lost_calls, 0);
    talus_bench_at_most("99th percentile of the calls in ms", calling, 100);
    return lost == 0 && lost_calls == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
