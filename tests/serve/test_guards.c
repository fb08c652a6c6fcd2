/* Every request here goes to the test's own server; other names appear only in headers.
 */
#include "lesson.h"

#include <netinet/in.h>
#include <stdio.h>

#include <sys/socket.h>
#include <unistd.h>

#include "serve/rates.h"
#include "support/shell.h"
#include "support/testing.h"

static void only_its_own_host_and_origin_are_served(void **state)
{
    static const struct {
        const char *headers;
        int status;
    } cases[] = {
        {"Host: localhost:1", 200},
        {"Host: [::1]:1\r\nOrigin: http://[::1]:1", 200},
        {"Host: elsewhere.example", 403},
        {"Host: localhost.example", 403},
        {"Host: 127.0.0.1.example", 403},
        {"Host: localhost:1/x", 403},
        {"Host: localhost:1\r\nOrigin: http://localhost:2", 403},
        {"Host: localhost:1\r\nOrigin: null", 403},
    };
    talus_test_lesson *lesson = *state;
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        char request[256];
        snprintf(request, sizeof request, "GET / HTTP/1.1\r\n%s\r\n\r\n",
                 cases[i].headers);
        require(talus_test_send_raw(&lesson->client, request) == cases[i].status, "%s",
                cases[i].headers);
        assert_contains(lesson->client.reply.bytes,
                        "Content-Security-Policy: default-src");
        assert_contains(lesson->client.reply.bytes, "frame-ancestors 'none'");
    }
}

static void commands_take_contents_and_never_paths(void **state)
{
    static const struct {
        const char *route;
        const char *body;
        int status;
        const char *reply;
    } cases[] = {
        {"pigs/solve", "{\"rules\": \"pig\"}", 200,
         "0.53059272"}, /* Neller and Presser */
        {"pigs/solve?format=svg", "{\"goal\": 20}", 200, "<svg"},
        {"pigs/estimate?format=csv", "{\"file\": {\"text\": \"dot 7\\nno dot 9\"}}", 200,
         "dot,Dot,7,"},
        {"pigs/solve", "{\"file\": \"examples/class-tally.csv\"}", 400, "not its path"},
        {"pigs/solve", "{\"rules\": \"data/rules/pig.ini\"}", 422, "choose from"},
        {"pigs/solve", "{\"policy\": \"policy.csv\"}", 400, "only the command line"},
        {"pigs/solve", "{\"plot\": \"plot.svg\"}", 400, "no parameter"},
        {"pigs/solve", "{\"goal\": 0}", 422, "\"field\":\"goal\""},
        {"pigs/solve?format=view", "{\"goal\": \"x\"}", 200, "\"field\":\"goal\""},
        {"pigs/solve", "{\"file\": {\"base64\": \"!\"}}", 400, "base64"},
        {"pigs/solve", "{\"goal\": 0.1}", 400, "not \\\"0.1\\\""},
        {"pigs/solve", "[1]", 400, "one JSON object"},
        {"pigs/solve?format=pdf", "", 400, "the format must be"},
        {"pigs/play", "", 404, "only on the command line"},
        {"judge/export", "", 404, "only on the command line"},
        {"pigs/slove", "", 404, "did you mean"},
    };
    talus_test_lesson *lesson = *state;
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        assert_reply(lesson, cases[i].status, NULL, cases[i].body,
                     "POST /api/v1/commands/%s", cases[i].route);
        assert_contains(lesson->client.body, cases[i].reply);
    }
    assert_reply(lesson, 200, NULL, "", "GET /api/v1/commands");
    assert_contains(lesson->client.body, "pigs solve");
    assert_null(strstr(lesson->client.body, "\"judge"));
    assert_reply(lesson, 404, NULL, "", "GET /../CMakeLists.txt");
    assert_reply(lesson, 405, NULL, "", "PUT /api/v1/commands");
    assert_reply(lesson, 404, NULL, "", "GET /api/v1/classes/%%FF");
}

static void bodies_and_answers_have_limits(void **state)
{
    talus_test_lesson *lesson = *state;
    assert_int_equal(
        talus_test_send_raw(&lesson->client,
                            "POST /api/v1/commands/pigs/solve HTTP/1.1\r\n"
                            "Host: localhost\r\nContent-Length: 6000001\r\n\r\n"),
        413);
    talus_buffer chunked = {0};
    talus_buffer_add_text(&chunked, "POST /api/v1/classes HTTP/1.1\r\nHost: localhost\r\n"
                                    "Transfer-Encoding: chunked\r\n\r\n2000\r\n");
    talus_buffer_repeat(&chunked, ' ', 0x2000);
    talus_buffer_add_text(&chunked, "\r\n0\r\n\r\n");
    assert_int_equal(talus_test_send_raw(&lesson->client, talus_buffer_text(&chunked)),
                     413);
    talus_buffer_clear(&chunked);
    assert_reply(lesson, 422, NULL, "{\"size\": 15}", "POST /api/v1/commands/trees/list");
    assert_contains(lesson->client.body, "the command line has no such limit");
}

static void opening_classes_too_fast_is_refused_and_rolls_go_on(void **state)
{
    talus_test_lesson *lesson = *state;
    int status = 0;
    for (int i = 0; i < 60 && status != 429; i++) {
        status = talus_test_send(&lesson->client, NULL, "{\"name\": \"x\"}",
                                 "POST /api/v1/classes");
    }
    assert_int_equal(status, 429);
    const talus_test_member team = talus_test_join(lesson, "Reds");
    assert_int_equal(talus_test_roll(lesson, &team, 1, "dot", "dot"), 200);
}

static void a_class_behind_one_address_fits_the_rate(void **state)
{
    (void)state;
    static talus_rates rates;
    talus_rates_init(&rates);
    for (int second = 0; second < 600; second++) {
        for (int move = 0; move < 300 * 3; move++) {
            assert_true(talus_rates_allow(&rates, "a", TALUS_RATE_TEAMS, 100.0 + second));
        }
    }
    int allowed = 0;
    for (int move = 0; move < 20000; move++) {
        allowed += talus_rates_allow(&rates, "a", TALUS_RATE_TEAMS, 1000);
    }
    assert_int_equal(allowed, 10000);
    assert_true(talus_rates_allow(&rates, "b", TALUS_RATE_TEAMS, 1000));
    assert_true(talus_rates_allow(&rates, "a", TALUS_RATE_TEAMS, 1000.01));
}

/* Sends all of a large upload but its end, to the test's own server. */
static int stall_upload(unsigned port)
{
    enum {
        SENT = 5500000
    };
    const struct sockaddr_in own = {.sin_family = AF_INET,
                                    .sin_port = htons((uint16_t)port),
                                    .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int line = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(line, (const struct sockaddr *)&own, sizeof own), 0);
    talus_buffer request = {0};
    talus_buffer_add_text(&request,
                          "POST /api/v1/commands/pigs/estimate HTTP/1.1\r\nHost: "
                          "localhost\r\nContent-Length: 5900000\r\n\r\n");
    talus_buffer_repeat(&request, ' ', SENT);
    assert_int_equal(send(line, request.bytes, request.length, MSG_NOSIGNAL),
                     request.length);
    talus_buffer_clear(&request);
    return line;
}

static void stalled_uploads_hold_up_only_large_requests(void **state)
{
    talus_test_lesson *lesson = *state;
    int lines[40];
    for (size_t i = 0; i < TALUS_COUNT(lines); i++) {
        lines[i] = stall_upload(lesson->server.port);
    }
    talus_buffer large = {0};
    talus_buffer_add_text(&large, "{}");
    talus_buffer_repeat(&large, ' ', 100000);
    int status = 0;
    for (int attempt = 0; attempt < 100 && status != 503;
         attempt++) { /* until all have been read */
        status = talus_test_send(&lesson->client, NULL, large.bytes,
                                 "POST /api/v1/commands/pigs/expect");
    }
    talus_buffer_clear(&large);
    assert_int_equal(status, 503);
    assert_reply(lesson, 200, NULL, "{\"goal\": 20}", "POST /api/v1/commands/pigs/solve");
    for (size_t i = 0; i < TALUS_COUNT(lines); i++) {
        close(lines[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lesson_test(only_its_own_host_and_origin_are_served),
        lesson_test(commands_take_contents_and_never_paths),
        lesson_test(bodies_and_answers_have_limits),
        lesson_test(stalled_uploads_hold_up_only_large_requests),
        lesson_test(opening_classes_too_fast_is_refused_and_rolls_go_on),
        cmocka_unit_test(a_class_behind_one_address_fits_the_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
