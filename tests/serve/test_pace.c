/* The lesson of dice: two sides, the teacher's stages, news, and getting one's place
 * back. */
#include "lesson.h"

#include <signal.h>
#include <stdio.h>

#include "serve/names.h"
#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"
#include "system/machine.h"
#include "system/threads.h"

#define TWO_SIDES ", \"sides\": 2"
#define NEW_KEY "abc00000000000000000000000000000"

/* The points are the worksheet's; `pigs replay` on the same rolls is the check on the
 * costs. */
static void us_and_them_take_turns_and_the_game_is_reviewed(void **state)
{
    static const struct {
        const char *move;
        int us, them, turn, mover;
    } moves[] = {
        {"{\"pig1\": \"dot\", \"pig2\": \"trotter\", \"starts\": \"them\"}", 0, 0, 5, 1},
        {"{\"hold\": true}", 0, 5, 0, 0},
        {"{\"pig1\": \"snouter\", \"pig2\": \"snouter\", \"starts\": \"them\"}", 0, 5, 40,
         0},
        {"{\"hold\": true}", 40, 5, 0, 1},
        {"{\"pig1\": \"dot\", \"pig2\": \"no_dot\"}", 40, 5, 0, 0},
        {"{\"pig1\": \"leaning_jowler\", \"pig2\": \"leaning_jowler\"}", 100, 5, 0, 0},
        {"{\"pig1\": \"dot\", \"pig2\": \"dot\"}", 0, 0, 1, 0},
    };
    talus_test_lesson *lesson = *state;
    talus_test_open_class(lesson, "{\"name\": \"7A\", \"stage\": \"collect\"}");
    const talus_test_member team = talus_test_join_with(lesson, "Reds", TWO_SIDES);
    for (size_t i = 0; i < TALUS_COUNT(moves); i++) {
        assert_reply(lesson, 200, team.key, moves[i].move, "PUT %s/moves/%zu", team.path,
                     i);
        assert_int_equal(talus_test_at(lesson, "score"), moves[i].us);
        assert_int_equal(talus_test_at(lesson, "them"), moves[i].them);
        assert_int_equal(talus_test_at(lesson, "turn"), moves[i].turn);
        assert_int_equal(talus_test_at(lesson, "mover"), moves[i].mover);
    }
    assert_reply(lesson, 409, NULL, "", "GET %s/games/2", team.path);
    assert_reply(lesson, 409, NULL, "", "GET %s/games/x", team.path);
    assert_reply(lesson, 200, NULL, "", "GET %s/games/1", team.path);
    assert_int_equal(talus_test_at(lesson, "players.1.score"), 100);
    assert_true(json_is_null(json_object_get(lesson->client.json, "decisions")));

    assert_reply(lesson, 200, lesson->class.key, "{\"stage\": \"reveal\"}", "PATCH %s",
                 lesson->class.path);
    assert_reply(lesson, 200, NULL, "", "GET %s/games/1", team.path);
    const json_t *replay =
        talus_test_json("printf 'pig1,pig2\\nd,t\\ns,s\\nd,n\\nj,j\\nd,d\\n' | talus "
                        "pigs replay - --player B --player A "
                        "--events d+t,hold,s+s,hold,d+n,j+j --json");
    assert_int_equal(json_array_size(json_object_get(lesson->client.json, "decisions")),
                     2);
    for (size_t i = 0; i < 2; i++) {
        assert_near(talus_test_number(talus_test_row(lesson->client.json, "decisions", i),
                                      "cost"),
                    talus_test_number(talus_test_row(replay, "decisions", i), "cost"),
                    1e-12);
    }
}

static void the_strategy_is_hidden_until_the_teacher_reveals_it(void **state)
{
    talus_test_lesson *lesson = *state;
    const talus_test_member *class = &lesson->class;
    talus_test_open_class(lesson, "{\"name\": \"7A\", \"stage\": \"guess\"}");
    const talus_test_member team = talus_test_join(lesson, "Reds");
    assert_int_equal(talus_test_roll(lesson, &team, 1, "dot", "no_dot"), 200);
    assert_reply(lesson, 200, NULL, "", "GET %s/reports/estimate", class->path);
    static const char *const hidden[] = {"expect", "solve",           "tournament",
                                         "lesson", "worksheet?pass=", "solve?pass=0"};
    for (size_t i = 0; i < TALUS_COUNT(hidden); i++) {
        assert_reply(lesson, 403, team.key, "", "GET %s/reports/%s", class->path,
                     hidden[i]);
    }
    assert_reply(lesson, 200, team.key, "", "GET %s", class->path);
    assert_null(json_object_get(lesson->client.json, "pass"));
    assert_reply(lesson, 200, class->key, "", "GET %s", class->path);
    assert_reply(lesson, 200, NULL, "", "GET %s/reports/expect?pass=%s", class->path,
                 talus_test_text(lesson->client.json, "pass"));
    assert_reply(lesson, 403, team.key, "{\"stage\": \"reveal\"}", "PATCH %s",
                 class->path);
    assert_reply(lesson, 422, class->key, "{\"stage\": \"later\"}", "PATCH %s",
                 class->path);
    assert_reply(lesson, 200, class->key, "{\"stage\": \"reveal\"}", "PATCH %s",
                 class->path);
    assert_reply(lesson, 200, NULL, "", "GET %s/reports/expect", class->path);
    assert_reply(lesson, 200, NULL, "", "GET %s/reports/lesson", class->path);
}

static void a_class_plays_any_game_of_roll_or_hold(void **state)
{
    static const struct {
        const char *rules, *scores, *loses, *outcome, *csv;
        int points, left;
    } games[] = {
        {"pig", "6\"", "1\"", "bust", "team,die1\nReds,6\nReds,1\n", 6, 6},
        {"piglet", "h\"", "t\"", "bust", "team,die1\nReds,heads\nReds,tails\n", 1, 1},
        {"big-pig", "1\", \"pig2\": \"1\"", "1\", \"pig2\": \"2\"", "bust",
         "team,die1,die2\nReds,1,1\nReds,1,2\n", 25, 25},
        {"two-dice-pig", "3\", \"pig2\": \"4\"", "1\", \"pig2\": \"1\"",
         "lose_everything", "team,die1,die2\nReds,3,4\nReds,1,1\n", 7, 0},
        {"retail", "t\", \"pig2\": \"t\"", "x\", \"pig2\": \"x\"", "lose_everything",
         "team,pig1,pig2\nReds,trotter,trotter\nReds,touching,touching\n", 20, 0},
    };
    talus_test_lesson *lesson = *state;
    char body[128];
    for (size_t i = 0; i < TALUS_COUNT(games); i++) {
        snprintf(body, sizeof body, "{\"name\": \"7A\", \"rules\": \"%s\"}",
                 games[i].rules);
        talus_test_open_class(lesson, body);
        const talus_test_member team = talus_test_join(lesson, "Reds");
        snprintf(body, sizeof body, "{\"pig1\": \"%s}", games[i].scores);
        assert_reply(lesson, 200, team.key, body, "PUT %s/moves/1", team.path);
        assert_reply(lesson, 200, team.key, "{\"hold\": true}", "PUT %s/moves/2",
                     team.path);
        assert_int_equal(talus_test_at(lesson, "score"), games[i].points);
        snprintf(body, sizeof body, "{\"pig1\": \"%s}", games[i].loses);
        assert_reply(lesson, 200, team.key, body, "PUT %s/moves/3", team.path);
        assert_string_equal(talus_test_text(lesson->client.json, "outcome"),
                            games[i].outcome);
        assert_int_equal(talus_test_at(lesson, "score"), games[i].left);
        assert_reply(lesson, 200, NULL, "", "GET %s/rolls.csv", lesson->class.path);
        assert_string_equal(lesson->client.body, games[i].csv);
        assert_reply(lesson, 200, NULL, "", "GET %s/reports/estimate",
                     lesson->class.path);
        assert_int_equal(talus_test_at(lesson, "rolls"), 2);
    }
    assert_reply(lesson, 422, NULL, "{\"name\": \"7A\", \"rules\": \"farkle\"}",
                 "POST /api/v1/classes");
}

static void upload(talus_test_lesson *lesson, int status, const char *name,
                   const char *csv, const char *more)
{
    const char *path = talus_test_scratch("upload.csv");
    talus_test_write(path, csv);
    talus_buffer body = {0};
    talus_buffer_printf(&body, "{\"name\": \"%s\", \"base64\": \"%s\"%s}", name,
                        talus_test_shell("base64 -w0 <%s", path)->out, more);
    assert_reply(lesson, status, lesson->class.key, body.bytes, "POST %s/tallies",
                 lesson->class.path);
    talus_buffer_clear(&body);
}

static void corrections_touch_only_their_own_tally(void **state)
{
    talus_test_lesson *lesson = *state;
    upload(lesson, 422, "a:b.csv", "Dot,No Dot,Haxe\n30,35,9\n", "");
    upload(lesson, 422, "a:b.csv", "Dot,No Dot,Haxe\n30,35,9\n", ", \"alias\": [7]");
    upload(lesson, 201, "a:b.csv", "Dot,No Dot,Haxe\n30,35,9\n",
           ", \"alias\": [\"Haxe=Trotter\"]");
    upload(lesson, 200, "a:b.csv", "Dot,No Dot,Haxe\n31,35,22\n",
           ", \"alias\": [\"Haxe=Razorback\"], \"trial\": true");
    upload(lesson, 201, "a:b.csv", "Dot,No Dot,Haxe\n31,35,22\n",
           ", \"alias\": [\"Haxe=Razorback\"]");
    talus_test_lesson_restart(lesson, SIGTERM, "");
    assert_reply(lesson, 200, NULL, "", "GET %s/reports/estimate", lesson->class.path);
    assert_int_equal(talus_test_at(lesson, "positions.2.count"), 22);
    assert_int_equal(talus_test_at(lesson, "positions.3.count"), 9);
}

static void its_own_download_is_pooled_only_if_the_teacher_insists(void **state)
{
    talus_test_lesson *lesson = *state;
    const talus_test_member team = talus_test_join(lesson, "=Reds");
    assert_int_equal(talus_test_roll(lesson, &team, 1, "dot", "no_dot"), 200);
    assert_int_equal(talus_test_roll(lesson, &team, 2, "dot", "trotter"), 200);
    assert_reply(lesson, 200, NULL, "", "GET %s/rolls.csv", lesson->class.path);
    char download[200];
    snprintf(download, sizeof download, "%s", lesson->client.body);
    assert_int_equal(talus_test_roll(lesson, &team, 3, "dot", "dot"), 200);
    upload(lesson, 409, "rolls.csv", download, "");
    assert_contains(lesson->client.body, "2 of its rolls are here already");
    upload(lesson, 201, "last year.csv",
           "team,pig1,pig2\n'=Reds,dot,no_dot\n'=Reds,dot,dot\n'=Reds,dot,razorback\n",
           "");
    upload(lesson, 201, "rolls.csv", download, ", \"anyway\": true");
}

static void a_new_phone_gets_the_team_when_the_teacher_allows(void **state)
{
    talus_test_lesson *lesson = *state;
    const talus_test_member *class = &lesson->class;
    const talus_test_member team = talus_test_join(lesson, "Émile");
    assert_int_equal(talus_test_roll(lesson, &team, 1, "dot", "trotter"), 200);
    static const char asking[] = "{\"name\": \"émile\", \"key\": \"" NEW_KEY "\"}";
    assert_reply(lesson, 409, NULL, asking, "POST %s/teams", class->path);
    assert_reply(lesson, 200, NULL, asking, "POST %s/claims", class->path);
    assert_null(strstr(lesson->client.body, team.key));
    assert_reply(lesson, 403, NEW_KEY, "{\"hold\": true}", "PUT %s/moves/2", team.path);
    assert_reply(lesson, 403, NEW_KEY, "{\"tag\": \"ABC\"}", "PUT %s/claim", team.path);
    assert_reply(lesson, 409, class->key, "{\"tag\": \"ABD\"}", "PUT %s/claim",
                 team.path);
    for (int attempt = 0; attempt < 2; attempt++) {
        assert_reply(lesson, 200, class->key, "{\"tag\": \"ABC\"}", "PUT %s/claim",
                     team.path);
    }
    assert_reply(lesson, 200, NEW_KEY, "{\"hold\": true}", "PUT %s/moves/2", team.path);
    assert_int_equal(talus_test_at(lesson, "score"), 5);
    assert_int_equal(talus_test_roll(lesson, &team, 3, "dot", "dot"), 403);
    assert_reply(lesson, 403, class->key, "", "GET /api/v1/classes");
    assert_reply(lesson, 403, NULL, "", "GET /api/v1/classes");
}

static void names_are_the_same_in_any_letter_case(void **state)
{
    (void)state;
    static const char *const same[][2] = {{"Émile", "éMILE"}, {"ŁÓDŹ  ŠŸ", "łódź šÿ"},
                                          {"ΣΟΦΌΣ", "σοφός"}, {"ЁЖИКИ", "ёжики"},
                                          {"VIỆT", "việt"},   {"猪", "猪"}};
    static const char *const different[][2] = {{"Émile", "Emile"}, {"a b", "ab"},
                                               {"Red", "Reds"},    {"×", "÷"},
                                               {"ā", "Ă"},         {"\xC3", "\xC4"}};
    for (size_t i = 0; i < TALUS_COUNT(same); i++) {
        require(talus_is_same_name(same[i][0], same[i][1]), "%s", same[i][0]);
        require(!talus_is_same_name(different[i][0], different[i][1]), "%s",
                different[i][0]);
    }
}

static void opening_a_class_twice_with_one_key_opens_one(void **state)
{
    talus_test_lesson *lesson = *state;
    talus_test_open_class(lesson, "{\"name\": \"7A\", \"key\": \"" NEW_KEY "\"}");
    const talus_test_member first = lesson->class;
    talus_test_open_class(lesson, "{\"name\": \"7A\", \"key\": \"" NEW_KEY "\"}");
    assert_string_equal(lesson->class.path, first.path);
}

typedef struct {
    talus_test_client client;
    const talus_test_member *team;
    int pace;
    int status;
    talus_thread thread;
} follower;

static void *await_news(void *state)
{
    follower *phone = state;
    phone->status =
        talus_test_send(&phone->client, phone->team->key, "", "GET %s/news?after=%d",
                        phone->team->path, phone->pace);
    return NULL;
}

static void start_following(follower *phone, talus_test_lesson *lesson,
                            const talus_test_member *team)
{
    assert_reply(lesson, 200, team->key, "", "GET %s/news", team->path);
    *phone = (follower){.client.port = lesson->server.port,
                        .team = team,
                        .pace = talus_test_at(lesson, "pace")};
    assert_true(talus_thread_start(&phone->thread, await_news, phone));
    talus_sleep(0.1);
}

static void a_phone_sleeps_through_rolls_and_wakes_for_the_teacher(void **state)
{
    talus_test_lesson *lesson = *state;
    const talus_test_member team = talus_test_join(lesson, "Reds");
    follower phone;
    start_following(&phone, lesson, &team);
    assert_int_equal(talus_test_roll(lesson, &team, 1, "dot", "dot"), 200);
    talus_test_join(lesson, "Blues");
    assert_reply(lesson, 200, lesson->class.key, "{\"open\": false}", "PATCH %s",
                 lesson->class.path);
    talus_thread_join(phone.thread);
    assert_contains(phone.client.body, "\"open\":false");
    talus_test_client_clear(&phone.client);

    /* A server that waited for its followers would take 25 seconds to stop. */
    start_following(&phone, lesson, &team);
    const double began = talus_machine_seconds();
    talus_test_lesson_restart(lesson, SIGTERM, "");
    talus_thread_join(phone.thread);
    talus_test_client_clear(&phone.client);
    assert_true(talus_machine_seconds() < began + 20);

    start_following(&phone, lesson, &team);
    assert_reply(lesson, 200, lesson->class.key, "", "DELETE %s", team.path);
    talus_thread_join(phone.thread);
    assert_int_equal(phone.status, 404);
    talus_test_client_clear(&phone.client);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lesson_test(us_and_them_take_turns_and_the_game_is_reviewed),
        lesson_test(the_strategy_is_hidden_until_the_teacher_reveals_it),
        lesson_test(a_class_plays_any_game_of_roll_or_hold),
        lesson_test(corrections_touch_only_their_own_tally),
        lesson_test(its_own_download_is_pooled_only_if_the_teacher_insists),
        lesson_test(a_new_phone_gets_the_team_when_the_teacher_allows),
        cmocka_unit_test(names_are_the_same_in_any_letter_case),
        lesson_test(opening_a_class_twice_with_one_key_opens_one),
        lesson_test(a_phone_sleeps_through_rolls_and_wakes_for_the_teacher),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
