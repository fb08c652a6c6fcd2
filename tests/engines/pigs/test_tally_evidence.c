/* Each kind of evidence that the reader weighs. */
#include <string.h>
#include <talus/pigs/tally.h>

#include "engines/pigs/tally_cases.h"
#include "support/testing.h"

#define POSITIONS "Dot,No Dot,Razorback,Trotter"
#define TWO_SETS "Position,Ann,Bo\nDot,15,13\nNo Dot,18,19\nRazorback,11,9\n"
#define FIRST_SET "15 18 11 0 0 0 0"

static void what_the_user_says_comes_first(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"a column by name", "@role bo=ignore\n" TWO_SETS, FIRST_SET},
        {"by number", "@role column 3=total\n" TWO_SETS, FIRST_SET},
        {"by letter", "@role t:table 1 column C=ignore\n" TWO_SETS, FIRST_SET},
        {"a row", "@role row 4=ignore\n" TWO_SETS, "28 37 0 0 0 0 0 ?"},
        {"a table", "@role table 2=ignore\nDot,15\nNo Dot,18\nRazorback,11\n\n" TWO_SETS,
         FIRST_SET},
        {"a team in a log", "@role Bo=ignore\nteam,pig1,pig2\nAnn,d,n\nBo,r,r\n",
         "1 1 0 0 0 0 0|1 0 0 0 0 0 0 0 0"},
        {"counts named like a guess",
         "@role Guess=counts\nPosition,Count,Guess\nDot,2,3\nNo Dot,3,1\n",
         "5 4 0 0 0 0 0"},
        {"scores that could be a chart", "@role column 2=scores\n0,5\n1,5\n5,10\n",
         "|0 0 2 1 0 0 0 0 0"},
        {"a chart that could be a log", "@role column 1=positions\n5,1\n0,5\n",
         "|5 0 1 0 0 0 0 0 0"},
        {"other numbers for positions",
         "@alias 3=Razorback\n@alias 4=Trotter\nposition,count\n1,30\n2,35\n3,22\n4,3\n",
         "30 35 22 3 0 0 0"},
        {"a name for a roll", "@alias Saubloed=Pig Out\nSaubloed,4\nSider,3\nTrotter,9\n",
         "|4 3 9 0 0 0 0 0 0"},
        {"names within a pair", "@alias b=Dot\nb+n\n", "1 1 0 0 0 0 0|1 0 0 0 0 0 0 0 0"},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

static void arithmetic_outweighs_a_heading(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"a total called All", "Dot,15\nNo Dot,18\nRazorback,11\nAll,44\n", FIRST_SET},
        {"a sample size called n", "Team," POSITIONS ",n\nRed,15,18,11,0,44\n",
         FIRST_SET},
        {"a running total", "Result,Turn total\nRazorback,5\nSider,6\nPig Out,0\n",
         "|1 1 1 0 0 0 0 0 0"},
        {"what a turn banked", "Turn,Roll 1,Roll 2,Kept\n1,5,0,0\n2,5,5,10\n3,1,,1\n",
         "|1 1 3 0 0 0 0 0 0 ?"},
        {"cumulative counts alone",
         "Position,Cumulative\nDot,30\nNo Dot,65\nRazorback,87\nTrotter,96\nSnouter,99\n",
         "!no counts were found"},
        {"shares that only just add up", "Dot,30%\nNo Dot,30%\nRazorback,36%\n",
         "0.3125 0.3125 0.375 0 0 0 0 ?"},
        {"and only just not too much", "Dot,39%\nNo Dot,39%\nRazorback,26%\n",
         "0.375 0.375 0.25 0 0 0 0"},
        {"unmarked shares", "Dot,0.3\nNo Dot,0.3\nRazorback,0.36\n",
         "!\"0.3\" is no count"},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

static void everyday_shapes_are_read(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"one line", "Dot: 15, No Dot: 18, Razorback: 11\n", FIRST_SET},
        {"the pink side", "Pink,18\nBlack dot side,15\nr (Razorback),11\n", FIRST_SET},
        {"counts in brackets",
         "Dot = 34% (15)\nNo Dot = 41% (18)\nRazorback = 25% (11)\n", FIRST_SET},
        {"four identical comments",
         "Dot,15\n# ok\n# ok\n# ok\n# ok\nNo Dot,18\nRazorback,11\n", FIRST_SET},
        {"both sides as one", "Side,33\nRazorback,11\nTrotter,0\n", FIRST_SET " ?"},
        {"a side unnamed", "pig1,pig2\nside,back\n", "!does not say which side"},
        {"a hold", "Team,Result\nRed,Sider\nRed,Hold\nBlue,Pig Out\nRed,Pass\n",
         "|1 1 0 0 0 0 0 0 0"},
        {"two blocks", "Toss,Pig 1,Pig 2,Toss,Pig 1,Pig 2\n1,d,n,2,r,d\n",
         "2 1 1 0 0 0 0|1 0 1 0 0 0 0 0 0"},
        {"a first turn of one roll", "Ann,0\nBo,5,1\nAnn,5,5,0\n", "|2 1 3 0 0 0 0 0 0"},
        {"the worksheet's numbers", "1,30\n2,35\n3,22\n4,9\n", "30 35 9 22 0 0 0 ?"},
        {"scores of turns", "Round,Us,Them\n1,20,0\n2,0,25\n3,15,20\n4,20,10\n",
         "!whole turns"},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
    static const talus_test_tally of_a_die[] = {
        {"turn numbers", "turn,roll\n1,3\n1,5\n1,1\n2,6\n", "1 0 1 0 1 1 ?"},
        {"small counts", "Roll,Frequency\n1,4\n2,3\n3,5\n4,2\n5,3\n6,3\n", "4 3 5 2 3 3"},
        {"six numbered rolls", "Trial,Result\n1,4\n2,3\n3,5\n4,2\n5,3\n6,3\n",
         "0 1 3 1 1 0 ?"},
        {"eight, with no header", "1,3\n2,5\n3,4\n4,3\n5,2\n6,5\n7,4\n8,1\n",
         "1 1 2 2 2 0"},
    };
    talus_test_tallies("pig", of_a_die, TALUS_COUNT(of_a_die));
}

static void guesses_and_summaries_are_told_from_counts(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"a team named like a guess",
         "Team," POSITIONS "\nAnn,15,18,11,0\nBo,12,21,9,4\nBest Guess,17,13,16,3\n",
         "!may be a guess"},
        {"a guess under the teams",
         "Team," POSITIONS "\nAnn,15,18,11,0\nBo,15,18,11,2\nGuess,31,33,24,12\n",
         "30 36 22 2 0 0 0 ?"},
        {"a guess in German",
         "Lage;Sch\xC3\xA4tzung;Anzahl\nDot;14;15\nNo Dot;17;18\nRazorback;13;11\n",
         FIRST_SET},
        {"a guess in a phrase",
         ",What we think,What we got\nDot,14,15\nNo Dot,17,18\nRazorback,13,11\n",
         FIRST_SET},
        {"a guess beside the name",
         "Team,Type," POSITIONS "\nAnn,Predicted,14,17,10,3\nAnn,Actual,15,18,11,0\n",
         FIRST_SET},
        {"a guess over the names",
         ",Predicted,,Actual,\nPosition,Ann,Bo,Ann,Bo\nDot,14,16,15,13\nNo Dot,17,15,18,"
         "19\nRazorback,13,12,11,9\n",
         "28 37 20 0 0 0 0"},
        {"running totals that end at 100",
         "Position,After 20,After 50,After 100\nDot,8,17,33\nNo Dot,6,20,33\nRazorback,4,"
         "8,21\nTrotter,1,3,7\nSnouter,1,2,6\n",
         "!may include the other counts"},
        {"two like teams, when told to count one",
         "@role Bo=counts\nPosition,Ann,Bo\nDot,15,15\nNo Dot,18,18\nRazorback,11,11\n",
         "30 36 22 0 0 0 0 ?"},
        {"codes that may be pairs with counts",
         "1,1,3\n1,2,6\n2,2,4\n1,4,5\n2,4,4\n4,4,2\n", "4 5 6 1 1 1 0 ?"},
        {"results that climb like a counter",
         "Trial,Result\n1,2\n2,1\n3,2\n4,1\n5,1\n6,2\n7,2\n8,3\n9,1\n10,2\n11,1\n12,1\n",
         "6 5 0 1 0 0 0"},
        {"the best of a log", "Roll,Score\n1,5\n2,0\n3,1\n4,10\nBest,10\n",
         "|1 1 1 1 0 0 0 0 0"},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

static void teams_are_kept_and_examples_are_not(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"Lucky Guess", "Team," POSITIONS "\nAnn,15,18,11,0\nLucky Guess,17,13,11,3\n",
         "!may be a guess"},
        {"Bank", "Position,Bank,Bo\nDot,15,13\nNo Dot,18,19\nRazorback,11,9\n",
         "28 37 20 0 0 0 0"},
        {"Bank beside the counts",
         "Position,Bank,Count\nDot,13,15\nNo Dot,19,18\nRazorback,9,11\n",
         FIRST_SET " ?"},
        {"two small teams that agree",
         "Position,Ann,Bo,Cy\nDot,10,10,9\nNo Dot,13,13,12\nRazorback,7,7,9\n",
         "29 38 23 0 0 0 0"},
        {"two large teams that agree",
         "Position,Ann,Bo,Cy\nDot,21,21,19\nNo Dot,26,26,24\nRazorback,14,14,18\n",
         "61 76 46 0 0 0 0 ?"},
        {"a team that is the mean of two",
         "Team," POSITIONS
         "\nAnn,20,17,17,3\nBo,22,19,11,5\nCy,21,18,14,4\nDi,16,23,12,6\n",
         "79 77 54 18 0 0 0"},
        {"heights",
         "Position,Low,Medium,High\nDot,13,18,16\nNo Dot,17,24,16\nRazorback,7,15,9\n",
         "47 57 31 0 0 0 0"},
        {"the most of two teams",
         "Position,Ann,Bo,High\nDot,15,13,15\nNo Dot,18,19,19\nRazorback,11,9,11\n",
         "28 37 20 0 0 0 0 ?"},
        {"a final count", "Position,Final count\nDot,15\nNo Dot,18\nRazorback,11\n",
         FIRST_SET},
        {"a first and a final count",
         "Position,First count,Final count\nDot,13,31\nNo "
         "Dot,17,41\nRazorback,7,22\nTrotter,7,12\n",
         "!may include"},
        {"subtotals named like teams",
         "Team," POSITIONS "\nAnn,15,18,11,4\nBo,13,20,10,6\nClass "
         "A,28,38,21,10\nCy,17,14,13,3\nDi,12,19,14,5\nClass "
         "B,29,33,27,8\nSchool,57,71,48,18\n",
         "57 71 48 18 0 0 0"},
        {"a team of 100 that is the mean of the others",
         "Position,Ann,Bo,Cy\nDot,30,31,28\nNo "
         "Dot,35,34,36\nRazorback,22,21,24\nTrotter,9,10,8\nSnouter,3,3,3\nJowler,1,1,"
         "1\n",
         "89 105 67 27 9 3 0 ?"},
        {"the range of the teams",
         "Lage,Ann,Bo,Cy,Weite\nDot,32,27,29,5\nNo "
         "Dot,34,38,31,7\nRazorback,18,24,25,7\nTrotter,13,7,11,6\nSnouter,2,4,3,2\n",
         "88 103 67 31 9 0 0"},
        {"points beside each pig",
         "Pig 1,Points,Pig 2,Points\nd,0,r,5\nd,0,n,0\nr,5,n,0\nn,0,n,0\nt,5,s,10\n",
         "2 4 2 1 1 0 0|1 1 2 0 1 0 0 0 0"},
        {"a pair, their sum and their class",
         "Position,Me,Partner,Both,Class\nDot,13,18,31,111\nNo "
         "Dot,17,24,41,112\nRazorback,7,15,22,66\nTrotter,7,5,12,30\nSnouter,2,0,2,7\n",
         "111 112 66 30 7 0 0 ?"},
        {"a team called Oinkers",
         ",Oinkers,Bo,Expected\nDot,15,13,30\nNo Dot,18,19,29\nRazorback,11,9,26\n",
         "28 37 20 0 0 0 0"},
        {"a sum that is no running total",
         "Team," POSITIONS
         "\nWa,45,46,32,7\nWb,58,70,42,16\nWc,103,116,74,23\nExpected,111,125,80,25\n",
         "103 116 74 23 0 0 0"},
        {"a first turn in one cell", "5,5,10,0\n0\n0\n1\n", "!line 1"},
        {"an example", "Team," POSITIONS "\nExample,3,4,2,1\nAnn,15,18,11,0\n",
         FIRST_SET},
        {"only an example", "Team," POSITIONS "\nExample,15,18,11,0\n", FIRST_SET " ?"},
        {"an example in a log", "team,pig1,pig2\nExample,r,r\nAnn,d,n\n",
         "1 1 0 0 0 0 0|1 0 0 0 0 0 0 0 0"},
        {"percentages among counts",
         "Team," POSITIONS "\nAnn,13,17,7,7\nBo,29,39,24,8\nCy,16,16,4,2\n",
         "58 72 35 17 0 0 0 ?"},
        {"percentages of 50",
         "Team," POSITIONS "\nAnn,15,19,9,7\nBo,28,40,24,8\nCy,18,16,12,4\n",
         "61 75 45 19 0 0 0"},
        {"no percentages of 50",
         "Team," POSITIONS "\nAnn,15,19,9,7\nBo,29,39,24,8\nCy,18,16,12,4\n",
         "62 74 45 19 0 0 0"},
        {"a call before each landing",
         "Roll,My call,Landed\n1,Dot,No Dot\n2,Trotter,Dot\n3,Dot,No Dot\n",
         "1 2 0 0 0 0 0"},
        {"a question beside the scores",
         "Roll,Score,Pig out?\n1,5,0\n2,0,1\n3,5,0\n4,1,0\n", "|1 1 2 0 0 0 0 0 0"},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
    static const talus_test_tally of_a_die[] = {
        {"a turn on each row", "Turn,Rolls\n1,3,3,6,2\n2,6,2,1\n3,1\n4,6,5,5\n",
         "2 2 2 0 2 3 ?"},
        {"six turns", "Turn,Rolls\n1,3,3,6,2\n2,6,2,1\n3,1\n4,6,5,5\n5,4,1\n6,2,2,6,5\n",
         "3 4 2 1 3 4 ?"},
        {"a form",
         "Timestamp,Table,What did you roll?\n3/4/2026 9:00:00,1,2\n3/4/2026 "
         "9:01:00,3,1\n3/4/2026 9:02:00,3,6\n",
         "1 1 0 0 0 1"},
        {"a column for each pupil",
         "Roll,Ann,Bo\n1,3,3\n2,2,4\n3,2,6\n4,4,6\n5,6,3\n6,1,5\n7,5,5\n", "1 2 3 2 3 3"},
        {"a tiny grid", "6,6,2,1,4\n4,1,2,3,1\n3,6,3,6,6\n1,5,5,2,1\n", "5 3 3 2 2 5"},
    };
    talus_test_tallies("pig", of_a_die, TALUS_COUNT(of_a_die));
}

static void a_file_given_twice_counts_once(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        const char *second_name;
        double dots;
    } cases[] = {
        {"Dot,10\nNo Dot,13\nRazorback,7\n", "copy", 10},
        {"Dot,10\nNo Dot,12\nRazorback,7\n", "copy", 20},
        {"Dot,10\nNo Dot,12\nRazorback,7\n", "first", 10},
    };
    talus_ctx ctx = {0};
    talus_pigs_rules *rules = NULL;
    assert_ok(talus_pigs_rules_builtin(&rules, "worksheet", &ctx), &ctx);
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const char *text = cases[i].text;
        talus_pigs_tally *tally = NULL;
        assert_ok(talus_pigs_tally_new(&tally, rules, &ctx), &ctx);
        assert_ok(talus_pigs_tally_read(tally, "first", text, strlen(text), &ctx), &ctx);
        assert_ok(
            talus_pigs_tally_read(tally, cases[i].second_name, text, strlen(text), &ctx),
            &ctx);
        assert_true(tally->counts.faces[0] == cases[i].dots);
        assert_int_equal(talus_pigs_tally_reading(tally).doubt_count,
                         cases[i].dots == 10);
        talus_pigs_tally_free(tally);
    }
    talus_pigs_rules_free(rules);
}

static void a_class_with_a_die_is_read(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"counts called Results", "Face,1,2,3,4,5,6\nResults,11,7,9,11,10,12\n",
         "11 7 9 11 10 12"},
        {"faces called Number",
         "Number,Ann,Bo\n1,3,6\n2,10,7\n3,4,6\n4,3,2\n5,8,6\n6,2,3\n", "9 17 10 5 14 5"},
        {"a first line that ascends",
         "Number,Ann,Bo,Cy\n1,3,5,6\n2,5,4,4\n3,4,4,7\n4,8,6,6\n5,5,5,5\n6,5,6,2\n",
         "14 13 15 20 15 13"},
        {"counts under Roll", "Roll,Ann,Bo\n1,6,6\n2,5,10\n3,4,5\n4,6,6\n5,5,3\n6,12,4\n",
         "12 15 9 12 8 16"},
        {"a slip under Roll",
         "Roll,Ann,Bo\n1,6,6\n2,5,1\n3,4,5\n4,6,6\n5,5,3\n6,12,4\n7,2,1\n8,1,3\n",
         "!12 is no score"},
        {"a team that looks like ranks",
         "Name,1,2,3,4,5,6\nAnn,4,5,4,2,3,2\nBo,5,3,2,5,1,4\nCy,1,5,3,5,2,4\nDi,2,3,4,2,"
         "6,3\nEd,1,5,9,2,0,3\nFlo,7,3,3,3,0,4\n",
         "20 24 25 19 12 20"},
        {"numbered teams and no corner",
         ",1,2,3,4\n1,4,5,6,5\n2,6,5,3,4\n3,5,8,4,7\n4,7,2,5,2\n5,3,6,7,9\n6,5,4,5,3\n",
         "20 18 24 16 25 17"},
        {"faces in the plural",
         "Team,Ones,Twos,Threes,4s,5s,6s\nAnn,3,10,4,3,8,2\nBo,6,7,6,2,6,3\n",
         "9 17 10 5 14 5"},
        {"rolls that often agree by chance", "3,3,6\n6,6,1\n2,2,3\n5,1,6\n6,5,2\n5,5,3\n",
         "2 3 4 0 4 5"},
        {"rolls under numbers",
         "Name,1,2,3,4,5,6\nAnn,3,3,6,2,2,6\nBo,2,4,2,1,6,6\nCy,1,1,6,5,5,5\n",
         "6 8 14 8 13 17 ?"},
        {"small counts of one size",
         "Name,1,2,3,4,5,6\nAnn,3,3,4,2,2,6\nBo,2,4,2,1,6,5\nCy,1,3,6,5,2,3\n",
         "6 10 12 8 10 14"},
    };
    talus_test_tallies("pig", cases, TALUS_COUNT(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_user_says_comes_first),
        cmocka_unit_test(arithmetic_outweighs_a_heading),
        cmocka_unit_test(everyday_shapes_are_read),
        cmocka_unit_test(guesses_and_summaries_are_told_from_counts),
        cmocka_unit_test(teams_are_kept_and_examples_are_not),
        cmocka_unit_test(a_file_given_twice_counts_once),
        cmocka_unit_test(a_class_with_a_die_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
