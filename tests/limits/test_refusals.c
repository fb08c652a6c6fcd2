/* Just past each limit of docs/limits.md, the refusal comes within 1 GB and names the
 * limit. */
#include "support/shell.h"
#include "support/testing.h"

/* A sanitizer reserves far more address space than any cap allows. */
#ifdef TALUS_SANITIZED
#define MEMORY_CAP ""
#else
#define MEMORY_CAP "ulimit -v 1000000; "
#endif

/* `many N TEXT` prints the text N times. */
#define MANY "many() { yes -- \"$2\" | head -n $1 | tr -d '\\n'; }; "

static void past_a_limit_is_a_refusal(void **state)
{
    (void)state;
    static const struct {
        const char *line;
        const char *cause;
    } cases[] = {
        {"talus pigs solve --goal 2001", "2,000"},
        {"talus pigs solve --players 3 --goal 301", "300"},
        {"talus pigs solve --players 4 --goal 101", "100"},
        {"talus pigs solve --uncertainty --goal 301", "300"},
        {"talus pigs solve --policy /dev/null --goal 301", "300"},
        {"talus pigs compare \"$(many 65 '(')1\" optimal", "64"},
        {"talus pigs tournament $(many 41 '--strategy 20 ')", "40"},
        {"talus pigs simulate 20 20 --games 10000000001", "10,000,000,000"},
        {"head -c 70000000 /dev/zero | talus pigs estimate -", "limit"},
        {"yes dot | head -n 1100001 | talus pigs estimate -", "1,100,000"},
        {"many 16385 dot, | talus pigs estimate -", "16,384"},
        {"printf 'dot,1000000000000001\\n' | talus pigs estimate -", "limit"},
        {"yes '# x' | head -c 200000 | talus pigs solve --rules -", "100 kB"},
        {"talus dice roll $(many 10000 1,)1", "10,000"},
        {"talus dice roll 1,2 --times 10000000001", "10,000,000,000"},
        {"talus toads solve T^1001", "1,000"},
        {"talus toads census 33", "32"},
        {"talus cgt eval 2305843009213693952", "2^61"},
        {"many 4001 { | talus cgt eval", "4,000"},
        {"talus cgt eval 'domineering(33x32)'", "1,024"},
        {"talus cgt eval 'domineering(8x8)' --effort 1", "effort"},
        {"talus trees count 1000001", "1,000,000"},
        {"talus trees count 10001 --level 2", "10,000"},
        {"talus trees list 21", "24,466,267,020"},
        {"talus trees sample 10000001", "10,000,000"},
        {"talus trees unrank 100001 0", "100,000"},
        {"talus trees sample 16 --check", "1,000,000 games"},
        {"seq 100001 | talus seq guess", "100,000"},
        {"talus seq prove 'y = x^201; 0' 'y = x; 0'", "200"},
        {"talus hearts score $(many 501 QS)", "1 kB"},
        {"talus hearts match --hands 4000001", "4,000,000"},
        {"head -c 3000000 /dev/zero | talus hearts review -", "limit"},
        {"talus hilo solve 10001", "10,000"},
        {"talus hilo solve 301 --in-turn", "300"},
        {"talus hilo solve --levels 101", "100"},
        {"talus juggle check '{1000}'", "999"},
        {"talus juggle check '(3^10001)'", "10,000"},
        {"talus juggle states --balls 20 --max-throw 40", "200,000"},
        {"talus juggle animate '{101}'", "100"},
        {"echo 1001 1 | talus olympiad blocks", "1,000"},
        {"echo 10000001 | talus olympiad blocks --count", "10,000,000"},
        {"echo 1001 10 | talus olympiad river", "1,000"},
        {"echo 1000001 2 | talus olympiad cave", "1,000,000"},
        {"seq -f '%.0f 0' 2000001 | talus olympiad triangulate -", "2,000,000"},
        {"talus judge squares examples/olympiad/squares.c --stress --cases 100001",
         "100,000"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_test_refused(1, cases[i].cause, MEMORY_CAP MANY "%s", cases[i].line);
    }
}

static void a_job_that_cannot_fit_is_a_refusal(void **state)
{
    (void)state;
    if (MEMORY_CAP[0] == '\0') {
        skip();
    }
    talus_test_refused(1, "memory", MEMORY_CAP "talus pigs solve --players 4 --goal 100");
    talus_test_refused(1, "memory", MEMORY_CAP "talus toads census 26");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(past_a_limit_is_a_refusal),
        cmocka_unit_test(a_job_that_cannot_fit_is_a_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
