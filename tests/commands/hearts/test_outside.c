#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

#define MATCH "talus hearts match --hands 8 --seed 1 --json --players "

static void an_outside_player_plays_alike_on_any_threads(void **state)
{
    (void)state;
    const json_t *one = talus_test_json(
        MATCH "'first=sh examples/first-card.sh,cascade,random,random' --threads 1");
    const json_t *two = talus_test_json(
        MATCH "'first=sh examples/first-card.sh,cascade,random,random' --threads 2");
    assert_true(json_equal(one, two));
    const json_t *first = talus_test_row(one, "players", 0);
    assert_string_equal(talus_test_text(first, "name"), "first");
    assert_true(talus_test_number(first, "low") < talus_test_number(first, "high"));
}

static void it_hears_the_whole_protocol(void **state)
{
    (void)state;
    const char *log = talus_test_scratch("heard");
    talus_test_json(
        MATCH "'x=tee %s | sh examples/first-card.sh,random,random,random' --threads 1",
        log);
    assert_string_equal(talus_test_shell("grep -c '^played [0-3] ..$' %s", log)->out,
                        "416\n");
    assert_string_equal(
        talus_test_shell("cut -d ' ' -f 1 %s | LC_ALL=C sort -u | grep -v moon | xargs",
                         log)
            ->out,
        "deal hearts pass? play? played quit received rules? scores seed\n");
}

static void a_bad_player_is_reported_by_name(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"s/echo \"play $first\"/exit 3/", "player 2 (bad): died with exit status 3"},
        {"s/echo \"play $first\"/:/", "player 2 (bad): hung"},
        {"s/play $first/play 2C/", "player 2 (bad): made an illegal move"},
        {"s/play $first/hello/", "player 2 (bad): answered \"hello\""},
        {"s/echo ok/echo unsupported jack/",
         "player 2 (bad): does not support the rule jack"},
    };
    const char *path = talus_test_scratch("bad.sh");
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_test_shell("sed '%s' examples/first-card.sh >%s", cases[i][0], path);
        talus_test_refused(1, cases[i][1],
                           MATCH "'random,bad=sh %s,random,random' --patience %d", path,
                           strstr(cases[i][1], "hung") ? 1 : 60);
    }
    talus_test_refused(1, "there is no player \"cascad\"",
                       MATCH "talus,cascad,random,random");
    talus_test_refused(1, "takes four players", MATCH "talus,random");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outside_player_plays_alike_on_any_threads),
        cmocka_unit_test(it_hears_the_whole_protocol),
        cmocka_unit_test(a_bad_player_is_reported_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
