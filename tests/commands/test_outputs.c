/* No command destroys a user's file. */
#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

/* A fresh folder with a file of each kind, as a prefix for a line of sh. */
#define IN_A_FOLDER                                                                      \
    "root=$PWD; rm -rf %s; mkdir %s; cd %s; "                                            \
    "cp \"$root\"/examples/class-tally.csv tally.csv; cp tally.csv tally; "              \
    "cp \"$root\"/tests/promises/files/pigs-log-v1.csv log.txt; "                        \
    "cp \"$root\"/examples/game.hearts game; cp \"$root\"/examples/pins.ini rules; "     \
    "cp \"$root\"/examples/oeis/* \"$root\"/examples/hilo-rounds.csv .; "                \
    "printf 'Lage;Anzahl\\nHaxe;12\\nRuecken;30\\n' >german.csv; "                       \
    "printf 'position,count,share\\ndot,30,0.333333333333333\\nno "                      \
    "dot,35,0.388888888888889\\n"                                                        \
    "razorback,18,0.2\\ntrotter,7,0.0777777777777778\\n' >from-r.csv; "                  \
    "echo 'print(1)' >a.py; ln -s tally.csv link; "

static void a_name_that_would_lose_something_is_refused(void **state)
{
    (void)state;
    static const struct {
        const char *line;
        const char *cause;
    } cases[] = {
        {"pigs solve --plot tally.csv", "holds a tally"},
        {"pigs solve --policy tally.csv", "holds a tally"},
        {"pigs solve --output tally", "holds a tally"},
        {"pigs solve --csv --output link", "holds a tally"},
        {"pigs solve --goal 9 --policy from-r.csv", "holds a tally"},
        {"pigs solve --plot german.csv", "holds a sheet"},
        {"hilo solve --csv --output hilo-rounds.csv", "would be lost"},
        {"pigs solve tally.csv --output ./link", "is an input"},
        {"pigs solve - --output tally.csv <tally.csv", "is an input"},
        {"trees count 3 --output log.txt", "holds a log"},
        {"trees count 3 --output game", "holds a game of Hearts"},
        {"trees count 3 --output rules", "holds a game's rules"},
        {"pigs play --output pigs-log.csv", "is an input"},
        {"hearts play g --output ./g", "two outputs"},
        {"hearts play game --output game", "two outputs"},
        {"hearts train tally.csv", "holds a tally"},
        {"toads census 10 --checkpoint c --output c", "is an input"},
        {"judge squares a.py --stress --save a.py", "is an input"},
        {"seq import stripped names --copy names", "is an input"},
        {"seq import stripped --copy tally.csv", "holds a tally"},
        {"pigs solve --plot both --output both", "two outputs"},
        {"pigs solve --policy both --plot ./both", "two outputs"},
        /* A census of this length takes days. */
        {"toads census 26 --output nowhere/census.txt", "cannot write"},
        {"toads census 26 --output .", "cannot write"},
        {"toads census 26 --csv --output tally.csv", "holds a tally"},
    };
    const char *folder = talus_test_scratch("files");
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_test_refused(1, cases[i].cause,
                           IN_A_FOLDER
                           "before=$(cksum ./*); talus %s; code=$?; test \"$before\" = "
                           "\"$(cksum ./*)\" && exit $code; exit 9",
                           folder, folder, folder, cases[i].line);
    }
    talus_test_refused(2, "SVG or GIF", "talus toads census 26 --plot census.png");
}

static void an_earlier_output_is_replaced(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "pigs estimate tally.csv --output out.txt",
        "pigs estimate tally.csv --csv --output out.csv",
        "pigs estimate tally.csv --json --output out.json",
        "pigs expect tally.csv --output out.txt",
        "pigs turn 20 --rules pig --csv --output out.csv",
        "pigs solve --goal 20 --policy out.csv --plot out.svg --html --output out.html",
        "pigs solve --goal 9 --players 3 --policy out.csv",
        "dice roll 1,1,1,1,1,1 --times 600 --seed 1 --output out.txt",
        "dice roll 1,1,1,1,1,1 --times 600 --seed 1 --csv --output out.csv",
        "trees count 6 --csv --output out.csv",
        "trees count 6 --output out.txt",
        "olympiad squares \"$root\"/examples/olympiad/squares.in --output out.txt",
        "hearts play game",
        "seq import stripped names --copy out.txt",
    };
    const char *folder = talus_test_scratch("again");
    for (size_t i = 0; i < TALUS_COUNT(lines); i++) {
        const talus_test_result *result =
            talus_test_shell(IN_A_FOLDER "echo old >out.txt; talus %s && talus %s",
                             folder, folder, folder, lines[i], lines[i]);
        if (result->exit_code != 0) {
            fail_msg("%s: %s", lines[i], result->err);
        }
    }
}

/* The second game moves while the first waits for its user. */
static void two_games_on_one_file_lose_no_move(void **state)
{
    (void)state;
    static const char *const games[][2] = {{"pigs play --log g", "d r"},
                                           {"hearts play g --level 1 --seed 1", "auto"}};
    const char *folder = talus_test_scratch("two");
    for (size_t i = 0; i < TALUS_COUNT(games); i++) {
        talus_test_refused(
            1, "was changed by another",
            IN_A_FOLDER
            "play() { talus %s; }; move() { echo '%s'; }; move | play >/dev/null; "
            "(until test -s opened; do sleep 0.05; done; move | play >/dev/null; cp g "
            "kept; move) | play >opened; "
            "code=$?; cmp g kept && exit $code; exit 9",
            folder, folder, folder, games[i][0], games[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_that_would_lose_something_is_refused),
        cmocka_unit_test(an_earlier_output_is_replaced),
        cmocka_unit_test(two_games_on_one_file_lose_no_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
