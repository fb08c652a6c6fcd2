#include "lesson.h"

#include <stdio.h>

#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static void assert_totals(const talus_test_lesson *lesson, int score, int turn, int rolls)
{
    assert_near(talus_test_number(lesson->client.json, "score"), score, 0);
    assert_near(talus_test_number(lesson->client.json, "turn"), turn, 0);
    assert_near(talus_test_number(lesson->client.json, "rolls"), rolls, 0);
}

/* The points are the worksheet's. */
static void the_server_keeps_a_teams_score(void **state)
{
    static const struct {
        const char *move;
        const char *outcome;
        int score, turn, rolls;
    } moves[] = {
        {"{\"pig1\": \"dot\", \"pig2\": \"dot\"}", "points", 0, 1, 1},
        {"{\"pig1\": \"snouter\", \"pig2\": \"trotter\"}", "points", 0, 16, 2},
        {"{\"pig1\": \"other\", \"pig2\": \"dot\"}", "reroll", 0, 16, 3},
        {"{\"hold\": true}", "hold", 16, 0, 3},
        {"{\"pig1\": \"razorback\", \"pig2\": \"razorback\"}", "points", 16, 20, 4},
        {"{\"pig1\": \"dot\", \"pig2\": \"no_dot\"}", "bust", 16, 0, 5},
        {"{\"pig1\": \"snouter\", \"pig2\": \"snouter\"}", "points", 16, 40, 6},
        {"{\"pig1\": \"leaning_jowler\", \"pig2\": \"leaning_jowler\"}", "goal", 116, 0,
         7},
        {"{\"pig1\": \"trotter\", \"pig2\": \"dot\"}", "points", 0, 5, 8},
    };
    talus_test_lesson *lesson = *state;
    const talus_test_member team = talus_test_join(lesson, "Reds");
    assert_reply(lesson, 409, team.key, "{\"hold\": true}", "PUT %s/moves/early",
                 team.path);
    for (size_t i = 0; i < TALUS_COUNT(moves); i++) {
        assert_reply(lesson, 200, team.key, moves[i].move, "PUT %s/moves/%zu", team.path,
                     i);
        assert_string_equal(talus_test_text(lesson->client.json, "outcome"),
                            moves[i].outcome);
        assert_totals(lesson, moves[i].score, moves[i].turn, moves[i].rolls);
    }
    assert_near(talus_test_number(lesson->client.json, "games"), 1, 0);
    assert_int_equal(talus_test_roll(lesson, &team, 20, "dot", "snoutr"), 422);
    assert_string_equal(talus_test_text(lesson->client.json, "field"), "pig2");
    assert_int_equal(talus_test_roll(lesson, &team, 20, "touching", "dot"), 422);
}

static void a_retry_counts_once_even_after_an_undo(void **state)
{
    talus_test_lesson *lesson = *state;
    const talus_test_member team = talus_test_join(lesson, "Reds");
    assert_int_equal(talus_test_roll(lesson, &team, 1, "dot", "trotter"), 200);
    for (int attempt = 0; attempt < 2; attempt++) {
        assert_int_equal(talus_test_roll(lesson, &team, 2, "dot", "snouter"), 200);
        assert_totals(lesson, 0, 15, 2);
    }
    assert_reply(lesson, 409, team.key, "", "DELETE %s/moves/1", team.path);
    for (int attempt = 0; attempt < 2; attempt++) {
        assert_reply(lesson, 200, team.key, "", "DELETE %s/moves/2", team.path);
        assert_totals(lesson, 0, 5, 1);
    }
    assert_int_equal(talus_test_roll(lesson, &team, 2, "dot", "snouter"), 200);
    assert_totals(lesson, 0, 5, 1);

    char rejoin[128];
    snprintf(rejoin, sizeof rejoin, "{\"name\": \"Reds\", \"key\": \"%s\"}", team.key);
    assert_reply(lesson, 201, NULL, rejoin, "POST %s/teams", lesson->class.path);
    assert_reply(lesson, 409, NULL, "{\"name\": \" reds\"}", "POST %s/teams",
                 lesson->class.path);
    assert_reply(lesson, 200, NULL, "", "GET %s", lesson->class.path);
    assert_int_equal(json_array_size(json_object_get(lesson->client.json, "teams")), 1);
}

static void a_retry_is_acknowledged_after_the_class_has_closed(void **state)
{
    talus_test_lesson *lesson = *state;
    const talus_test_member *class = &lesson->class;
    const talus_test_member team = talus_test_join(lesson, "Reds");
    assert_int_equal(talus_test_roll(lesson, &team, 1, "dot", "trotter"), 200);
    assert_int_equal(talus_test_roll(lesson, &team, 2, "dot", "snouter"), 200);
    assert_reply(lesson, 200, team.key, "", "DELETE %s/moves/2", team.path);
    assert_reply(lesson, 200, class->key, "{\"open\": false}", "PATCH %s", class->path);

    assert_int_equal(talus_test_roll(lesson, &team, 1, "dot", "trotter"), 200);
    assert_reply(lesson, 200, team.key, "", "DELETE %s/moves/2", team.path);
    char rejoin[128];
    snprintf(rejoin, sizeof rejoin, "{\"name\": \"Reds\", \"key\": \"%s\"}", team.key);
    assert_reply(lesson, 201, NULL, rejoin, "POST %s/teams", class->path);

    assert_int_equal(talus_test_roll(lesson, &team, 3, "dot", "trotter"), 409);
    assert_reply(lesson, 409, team.key, "", "DELETE %s/moves/1", team.path);
    assert_reply(lesson, 409, team.key, "{\"rule\": \"hold:9\"}", "PUT %s/rule",
                 team.path);
    assert_reply(lesson, 409, NULL, "{\"name\": \"Blues\"}", "POST %s/teams",
                 class->path);
    assert_contains(lesson->client.body, "closed");
    assert_reply(lesson, 200, NULL, "", "GET %s", team.path);
    assert_totals(lesson, 0, 5, 1);
}

static int enter_hold_at(talus_test_lesson *lesson, const talus_test_member *team,
                         int total)
{
    char body[64];
    snprintf(body, sizeof body, "{\"rule\": \"hold:%d\"}", total);
    return talus_test_send(&lesson->client, team->key, body, "PUT %s/rule", team->path);
}

static void a_rule_too_many_is_refused_and_the_round_robin_goes_on(void **state)
{
    talus_test_lesson *lesson = *state;
    talus_test_member team = {0};
    for (int total = 1; total <= 38; total++) {
        char name[16];
        snprintf(name, sizeof name, "%d", total);
        team = talus_test_join(lesson, name);
        assert_int_equal(enter_hold_at(lesson, &team, total), 200);
    }
    assert_int_equal(enter_hold_at(lesson, &team, 39), 200); /* in place of its own */
    team = talus_test_join(lesson, "Late");
    assert_int_equal(enter_hold_at(lesson, &team, 40), 422);
    assert_contains(lesson->client.body, "38 different rules");
    assert_int_equal(talus_test_roll(lesson, &team, 1, "dot", "no_dot"), 200);
    assert_true(json_is_null(json_object_get(lesson->client.json, "rule")));
    assert_int_equal(enter_hold_at(lesson, &team, 20), 200);
    assert_reply(lesson, 200, NULL, "", "GET %s/reports/tournament", lesson->class.path);
    assert_contains(lesson->client.body, "Late");
}

static void each_key_opens_only_its_own_door(void **state)
{
    talus_test_lesson *lesson = *state;
    const talus_test_member *class = &lesson->class;
    const talus_test_member reds = talus_test_join(lesson, "Reds");
    const talus_test_member blues = talus_test_join(lesson, "Blues");
    assert_int_equal(talus_test_roll(lesson, &reds, 1, "dot", "dot"), 200);
    const char *const wrong_keys[] = {NULL, "", blues.key};
    for (size_t i = 0; i < TALUS_COUNT(wrong_keys); i++) {
        const char *key = wrong_keys[i];
        assert_reply(lesson, 403, key, "{\"hold\": true}", "PUT %s/moves/2", reds.path);
        assert_reply(lesson, 403, key, "", "DELETE %s/moves/1", reds.path);
        assert_reply(lesson, 403, key, "{\"rule\": \"hold:9\"}", "PUT %s/rule",
                     reds.path);
        assert_reply(lesson, 403, key, "", "DELETE %s", reds.path);
        assert_reply(lesson, 403, key, "{\"open\": false}", "PATCH %s", class->path);
        assert_reply(lesson, 403, key, "{}", "POST %s/tallies", class->path);
        assert_reply(lesson, 403, key, "", "DELETE %s", class->path);
    }
    assert_reply(lesson, 200, NULL, "", "GET %s", class->path);
    assert_null(strstr(lesson->client.body, class->key));
    assert_null(strstr(lesson->client.body, reds.key));

    assert_reply(lesson, 200, class->key, "{\"open\": false}", "PATCH %s", class->path);
    assert_int_equal(talus_test_roll(lesson, &reds, 2, "dot", "dot"), 409);
    assert_reply(lesson, 200, class->key, "", "DELETE %s", reds.path);
    assert_reply(lesson, 404, NULL, "", "GET %s", reds.path);
    assert_reply(lesson, 200, class->key, "", "DELETE %s", class->path);
    assert_reply(lesson, 404, NULL, "", "GET %s", class->path);
}

static void the_export_stays_text_and_gives_the_classs_answer(void **state)
{
    talus_test_lesson *lesson = *state;
    static const char *const names[] = {"=1+1", "<script>", "a, \\\"b\\\"", "Total",
                                        "dot"};
    for (size_t i = 0; i < TALUS_COUNT(names); i++) {
        const talus_test_member team = talus_test_join(lesson, names[i]);
        assert_int_equal(talus_test_roll(lesson, &team, 1, "dot", "no_dot"), 200);
        assert_int_equal(talus_test_roll(lesson, &team, 2, "razorback", "dot"), 200);
        assert_int_equal(talus_test_roll(lesson, &team, 3, "touching", "touching"), 200);
        assert_reply(lesson, 200, team.key,
                     "{\"hold\": false, \"pig1\": \"other\", "
                     "\"pig2\": \"trotter\"}",
                     "PUT %s/moves/4", team.path);
    }
    assert_reply(lesson, 200, NULL, "", "GET %s/rolls.csv", lesson->class.path);
    assert_contains(lesson->client.body, "team,pig1,pig2\n'=1+1,dot,no_dot\n");
    assert_contains(lesson->client.body, "\n\"a, \"\"b\"\"\",razorback,dot\n");
    const char *export = talus_test_scratch("rolls.csv");
    talus_test_write(export, lesson->client.body);
    const json_t *from_file = talus_test_json("talus pigs solve %s --json", export);
    assert_reply(lesson, 200, NULL, "", "GET %s/reports/solve", lesson->class.path);
    assert_near(talus_test_number(lesson->client.json, "first_player_wins"),
                talus_test_number(from_file, "first_player_wins"), 1e-15);
    assert_reply(lesson, 200, NULL, "", "GET %s/reports/worksheet?format=html",
                 lesson->class.path);
    assert_null(strstr(lesson->client.body, "<script>"));
}

static void tallies_and_rules_are_tried_before_they_are_stored(void **state)
{
    /* "dot,no dot,razorback\n30,35,22\n" and "dot,wombat\n1,2\n" */
    static const char good[] =
        "{\"name\": \"a.csv\", \"base64\": \"ZG90LG5vIGRvdCxyYXpvcmJhY2sKMzAsMzUsMjIK\"}";
    static const char bad[] =
        "{\"name\": \"b.csv\", \"base64\": \"ZG90LHdvbWJhdAoxLDIK\"}";
    talus_test_lesson *lesson = *state;
    const talus_test_member *class = &lesson->class;
    assert_reply(lesson, 409, NULL, "", "GET %s/reports/solve", class->path);
    assert_reply(lesson, 422, class->key, bad, "POST %s/tallies?format=view",
                 class->path);
    assert_contains(lesson->client.body, "wombat");
    assert_reply(lesson, 201, class->key, good, "POST %s/tallies", class->path);
    assert_reply(lesson, 409, class->key, good, "POST %s/tallies", class->path);
    assert_reply(lesson, 200, NULL, "", "GET %s/reports/estimate", class->path);
    assert_near(
        talus_test_number(talus_test_row(lesson->client.json, "positions", 0), "count"),
        30, 0);

    const talus_test_member team = talus_test_join(lesson, "Reds");
    assert_reply(lesson, 422, team.key, "{\"rule\": \"turn >=\"}", "PUT %s/rule",
                 team.path);
    assert_string_equal(talus_test_text(lesson->client.json, "field"), "rule");
    assert_null(strstr(lesson->client.body, "entrant"));
    assert_reply(lesson, 200, team.key, "{\"rule\": \"turn >= 25\"}", "PUT %s/rule",
                 team.path);
    assert_reply(lesson, 200, NULL, "", "GET %s/reports/tournament", class->path);
    assert_contains(lesson->client.body, "Reds");

    assert_reply(lesson, 200, class->key, "", "GET %s/tallies/1", class->path);
    assert_contains(good, talus_test_text(lesson->client.json, "base64"));
    assert_reply(lesson, 200, class->key, "", "DELETE %s/tallies/1", class->path);
    assert_reply(lesson, 409, NULL, "", "GET %s/reports/solve", class->path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lesson_test(the_server_keeps_a_teams_score),
        lesson_test(a_retry_counts_once_even_after_an_undo),
        lesson_test(a_retry_is_acknowledged_after_the_class_has_closed),
        lesson_test(a_rule_too_many_is_refused_and_the_round_robin_goes_on),
        lesson_test(each_key_opens_only_its_own_door),
        lesson_test(the_export_stays_text_and_gives_the_classs_answer),
        lesson_test(tallies_and_rules_are_tried_before_they_are_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
