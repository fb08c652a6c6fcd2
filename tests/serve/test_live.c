/* The live games. Who is out, and every score, is worked by hand from the rules. */
#include "lesson.h"

#include <signal.h>
#include <stdio.h>

#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"
#include "system/threads.h"

enum {
    CROWD = 40
};

typedef struct {
    talus_test_lesson *lesson;
    talus_test_member players[CROWD];
    int round;
} table;

static void begin_game(table *at, talus_test_lesson *lesson, const char *game,
                       int players)
{
    char text[64];
    at->lesson = lesson;
    for (int i = 0; i < players; i++) {
        snprintf(text, sizeof text, "Player %d", i);
        at->players[i] = talus_test_join(lesson, text);
    }
    snprintf(text, sizeof text, "{\"game\": \"%s\"}", game);
    assert_reply(lesson, 200, lesson->class.key, text, "POST %s/rounds",
                 lesson->class.path);
    at->round = talus_test_at(lesson, "live.id");
}

static int call(table *at, int player, const char *word)
{
    char body[64];
    snprintf(body, sizeof body, "{\"call\": \"%s\"}", word);
    return talus_test_send(&at->lesson->client, at->players[player].key, body,
                           "PUT %s/calls/%d", at->players[player].path, at->round);
}

/* A letter for each player: h, l, s(tand), d (sit down), or "." for no call. */
static void play(table *at, const char *calls, const char *draw)
{
    for (int i = 0; calls[i]; i++) {
        const char *word = calls[i] == 'h'   ? "higher"
                           : calls[i] == 'l' ? "lower"
                           : calls[i] == 's' ? "stand"
                                             : "sit";
        require(calls[i] == '.' || call(at, i, word) == 200, "%s",
                at->lesson->client.body);
    }
    char body[64];
    snprintf(body, sizeof body, "{\"draw\": \"%s\"}", draw);
    talus_test_lesson *lesson = at->lesson;
    assert_reply(lesson, 200, lesson->class.key, body, "PUT %s/rounds/%d/draw",
                 lesson->class.path, at->round);
    at->round = talus_test_at(lesson, "live.id");
}

static void the_wrong_callers_are_out_and_the_last_one_wins(void **state)
{
    talus_test_lesson *lesson = *state;
    const char *class = lesson->class.path;
    table at;
    begin_game(&at, lesson, "hilo", 6);
    assert_int_equal(call(&at, 0, "higher"), 409);
    play(&at, "", "five");
    play(&at, "hhhhl.", "9");
    assert_int_equal(talus_test_at(lesson, "live.playing"), 4);
    assert_int_equal(call(&at, 4, "higher"), 409);
    assert_int_equal(call(&at, 0, "sit"), 422);
    play(&at, "hhll", "9"); /* a tie makes all wrong, so nobody leaves */
    assert_int_equal(talus_test_at(lesson, "live.playing"), 4);
    assert_reply(lesson, 409, NULL, "", "GET %s/review", class);
    play(&at, "lllh", "A");
    assert_true(talus_test_at(lesson, "live.over"));
    assert_true(talus_test_at(lesson, "live.players.3.plays"));
    assert_reply(lesson, 409, lesson->class.key, "", "PUT %s/rounds/%d/draw", class,
                 at.round);

    assert_reply(lesson, 200, NULL, "", "GET %s/rounds.csv", class);
    assert_string_equal(lesson->client.body,
                        "game,card,higher,lower,next\n1,5,4,1,9\n1,9,2,2,9\n1,9,1,3,A\n");
    const char *rounds = talus_test_scratch("rounds.csv");
    talus_test_write(rounds, lesson->client.body);
    assert_near(
        talus_test_number(talus_test_json("talus hilo fit %s --json", rounds), "calls"),
        13, 0);

    assert_reply(lesson, 200, NULL, "", "GET %s/review", class);
    const json_t *best =
        talus_test_json("talus hilo solve --players 6 --crowd %s --json", rounds);
    assert_near(talus_test_number(lesson->client.json, "best_reply_wins"),
                talus_test_number(best, "win"), 1e-12);
    const json_t *first = talus_test_row(lesson->client.json, "rounds", 0);
    assert_near(talus_test_number(first, "equilibrium"), 0.88812,
                1e-5); /* as docs/hilo.md has it */
    /* Higher is right 9 times in 13 and leaves 4; lower 3 times and leaves 2; a tie
     * leaves 5. */
    assert_near(talus_test_number(first, "win_with_crowd"), 9.0 / 13 / 4 + 1.0 / 13 / 5,
                1e-9);
    assert_near(talus_test_number(first, "win_against_crowd"),
                3.0 / 13 / 2 + 1.0 / 13 / 5, 1e-9);
}

static void calls_are_secret_then_final_and_a_draw_can_be_taken_back(void **state)
{
    talus_test_lesson *lesson = *state;
    const talus_test_member *class = &lesson->class;
    table at;
    begin_game(&at, lesson, "hilo", 3);
    assert_reply(lesson, 403, at.players[0].key, "", "PUT %s/rounds/%d/draw", class->path,
                 at.round);
    assert_reply(lesson, 422, class->key, "{\"draw\": \"joker\"}",
                 "PUT %s/rounds/%d/draw", class->path, at.round);
    play(&at, "", "8");
    const int round = at.round;
    assert_int_equal(call(&at, 0, "lower"), 200);
    assert_int_equal(call(&at, 0, "higher"), 200);
    assert_int_equal(call(&at, 1, "lower"), 200);
    assert_reply(lesson, 200, NULL, "", "GET %s", class->path);
    assert_true(json_is_null(
        json_object_get(json_object_get(lesson->client.json, "live"), "calls")));
    assert_reply(lesson, 200, at.players[1].key, "", "GET %s/news", at.players[0].path);
    assert_null(strstr(lesson->client.body, "\"call\":\"higher\""));

    assert_reply(lesson, 200, class->key, "{\"locked\": true}", "PATCH %s/rounds/%d",
                 class->path, round);
    assert_int_equal(talus_test_at(lesson, "live.calls.higher"), 1);
    assert_int_equal(call(&at, 2, "higher"), 409);
    assert_int_equal(call(&at, 0, "higher"), 200); /* a retry */
    play(&at, "", "K");
    assert_true(talus_test_at(lesson, "live.players.0.plays"));
    assert_reply(lesson, 200, class->key, "", "PUT %s/rounds/%d/draw", class->path,
                 round); /* a retry */
    assert_int_equal(talus_test_at(lesson, "live.id"), at.round);
    for (int attempt = 0; attempt < 2; attempt++) {
        assert_reply(lesson, 200, class->key, "", "DELETE %s/rounds/%d/draw", class->path,
                     round);
        assert_int_equal(talus_test_at(lesson, "live.playing"), 3);
    }
    at.round = round;
    assert_int_equal(call(&at, 0, "lower"), 409);
    play(&at, "", "2");
    assert_true(talus_test_at(lesson, "live.players.1.plays"));
    assert_false(talus_test_at(lesson, "live.players.0.plays"));
}

static void assert_scores(const talus_test_lesson *lesson, int first, int second,
                          int third)
{
    assert_int_equal(talus_test_at(lesson, "live.players.0.score"), first);
    assert_int_equal(talus_test_at(lesson, "live.players.1.score"), second);
    assert_int_equal(talus_test_at(lesson, "live.players.2.score"), third);
}

static void skunk_keeps_what_was_sat_on_and_shows_the_best_play(void **state)
{
    talus_test_lesson *lesson = *state;
    table at;
    begin_game(&at, lesson, "skunk", 3);
    assert_reply(lesson, 422, lesson->class.key, "{\"draw\": \"7+1\"}",
                 "PUT %s/rounds/%d/draw", lesson->class.path, at.round);
    play(&at, "", "6+6");
    play(&at, "ds.", "6+5"); /* whoever makes no call stands */
    assert_int_equal(call(&at, 0, "stand"), 409);
    play(&at, ".d.", "1+4");
    assert_scores(lesson, 12, 23, 0);
    assert_int_equal(call(&at, 0, "sit"), 409); /* a round begins with a roll */
    play(&at, "", "2+2");
    play(&at, "sdd", "1+1");
    assert_scores(lesson, 0, 27, 4);
    play(&at, "", "3+1");
    play(&at, "", "6+6");
    play(&at, "sss", "6+6");
    play(&at, "ddd", "1+1"); /* nobody stands, so this roll is not made */
    assert_scores(lesson, 24, 51, 28);
    assert_false(talus_test_at(lesson, "live.over"));
    play(&at, "", "5+5");
    play(&at, "dss", "4+6");
    play(&at, ".sd", "1+2");
    assert_scores(lesson, 34, 51, 48);
    assert_true(talus_test_at(lesson, "live.over"));

    assert_reply(lesson, 200, NULL, "", "GET %s/review", lesson->class.path);
    assert_near(talus_test_number(lesson->client.json, "class_mean"),
                (34 + 51 + 48) / 3.0, 1e-12);
    assert_near(talus_test_number(lesson->client.json, "best_mean"), 36.29153314, 1e-6);
    /* It sits on 23, is wiped out on 4, sits on 24, and sits on 20. */
    assert_int_equal(talus_test_at(lesson, "best_on_these_rolls"), 44);
    /* A last roll gains 200/36, and risks 11/36 of the stake and 1/36 of what is kept. */
    assert_int_equal(talus_test_at(lesson, "crib.4.kept_0"), 19);
    assert_int_equal(talus_test_at(lesson, "crib.4.kept_50"), 14);
    assert_int_equal(talus_test_at(lesson, "crib.4.kept_100"), 10);
    assert_int_equal(talus_test_at(lesson, "choices.0.should_stand"), 3);
    assert_int_equal(talus_test_at(lesson, "choices.1.should_stand"), 0);
}

static void greedy_pig_is_dealt_to_its_end(void **state)
{
    talus_test_lesson *lesson = *state;
    table at;
    begin_game(&at, lesson, "greedy-pig", 1);
    int kept = 0;
    while (!talus_test_at(lesson, "live.over")) {
        const int stake = talus_test_at(lesson, "live.stake");
        if (stake >= 20) {
            assert_int_equal(call(&at, 0, "sit"), 200);
            kept += stake;
        }
        assert_reply(lesson, 200, lesson->class.key, "", "PUT %s/rounds/%d/draw",
                     lesson->class.path, at.round);
        at.round = talus_test_at(lesson, "live.id");
    }
    assert_int_equal(talus_test_at(lesson, "live.leg"), 10);
    assert_int_equal(talus_test_at(lesson, "live.players.0.score"), kept);
    /* Sitting at 20 is the best play. */
    assert_reply(lesson, 200, NULL, "", "GET %s/review", lesson->class.path);
    assert_int_equal(talus_test_at(lesson, "best_on_these_rolls"), kept);
    assert_near(talus_test_number(lesson->client.json, "points_lost"), 0, 0);
}

typedef struct {
    talus_test_client client;
    const talus_test_member *player;
    int round;
    bool is_acknowledged;
    talus_thread thread;
} caller;

static void *call_higher(void *state)
{
    caller *phone = state;
    phone->is_acknowledged =
        talus_test_send(&phone->client, phone->player->key, "{\"call\": \"higher\"}",
                        "PUT %s/calls/%d", phone->player->path, phone->round) == 200;
    talus_test_client_clear(&phone->client);
    return NULL;
}

static void
a_kill_in_the_middle_of_the_calls_loses_none_that_was_acknowledged(void **state)
{
    talus_test_lesson *lesson = *state;
    table at;
    begin_game(&at, lesson, "hilo", CROWD);
    play(&at, "", "8");
    caller phones[CROWD];
    for (int i = 0; i < CROWD; i++) {
        phones[i] = (caller){.client.port = lesson->server.port,
                             .player = &at.players[i],
                             .round = at.round};
        assert_true(talus_thread_start(&phones[i].thread, call_higher, &phones[i]));
    }
    talus_thread_join(phones[0].thread);
    kill(lesson->server.process, SIGKILL);
    for (int i = 1; i < CROWD; i++) {
        talus_thread_join(phones[i].thread);
    }
    assert_true(phones[0].is_acknowledged);
    talus_test_lesson_restart(lesson, SIGKILL, "");
    for (int i = 0; i < CROWD; i++) {
        assert_true(phones[i].is_acknowledged || call(&at, i, "higher") == 200);
    }
    play(&at, "", "9");
    assert_int_equal(talus_test_at(lesson, "live.playing"), CROWD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lesson_test(the_wrong_callers_are_out_and_the_last_one_wins),
        lesson_test(calls_are_secret_then_final_and_a_draw_can_be_taken_back),
        lesson_test(skunk_keeps_what_was_sat_on_and_shows_the_best_play),
        lesson_test(greedy_pig_is_dealt_to_its_end),
        lesson_test(a_kill_in_the_middle_of_the_calls_loses_none_that_was_acknowledged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
