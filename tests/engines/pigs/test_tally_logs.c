/* The same few rolls in every kind of log; the counts were worked out by hand. */
#include "engines/pigs/tally_cases.h"
#include "support/testing.h"

#define FOUR_ROLLS "3 2 2 1 0 0 0|1 1 1 1 0 0 0 0 0"
#define NINE_SCORES "|2 2 3 1 0 1 0 0 0"
#define FOUR_SCORES "|1 1 1 1 0 0 0 0 0"

static void logs_read_in_any_layout(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"names", "dot,no dot\ndot,dot\nno dot,razorback\nrazorback,trotter\n",
         FOUR_ROLLS},
        {"names among spaces",
         "dot no dot\ndot dot\nno dot razorback\nrazorback trotter\n", FOUR_ROLLS},
        {"initials", "d n\nd d\nn r\nr t\n", FOUR_ROLLS},
        {"both pigs in one cell",
         "dot+no dot\ndot+dot\nno dot + razorback\nrazorback/trotter\n", FOUR_ROLLS},
        {"codes", "1 2\n1 1\n2 4\n4 3\n", FOUR_ROLLS},
        {"numbered and scored, with no header", "1 1 2 0\n2 1 1 1\n3 2 4 5\n4 4 3 10\n",
         FOUR_ROLLS},
        {"teams named like totals, formulas and comments",
         "team,pig1,pig2\nTotal,dot,no_dot\n'=1+1,dot,dot\n"
         "Trotters,no_dot,razorback\n# x,razorback,trotter\n"
         "\"a,\"\"b\",touching,touching\n",
         FOUR_ROLLS},
        {"teams named like headings",
         "team,pig1,pig2\nScore,dot,no_dot\nPosition,dot,dot\n"
         "Snouter,no_dot,razorback\n12,razorback,trotter\n",
         FOUR_ROLLS},
        {"separators in a name",
         "team,pig1,pig2\na;b;c,dot,no_dot\na;b;c,dot,dot\n"
         "a;b;c,no_dot,razorback\na;b;c,razorback,trotter\n",
         FOUR_ROLLS},
        {"a team named like a fence", "team,pig1,pig2\n```,dot,dot\n",
         "2 0 0 0 0 0 0|0 1 0 0 0 0 0 0 0"},
        {"teams named like rolls",
         "team,pig1,pig2\nSider,dot,no_dot\nPig Out,dot,dot\n"
         "Snouter,no_dot,razorback\nSnouter,razorback,trotter\n",
         FOUR_ROLLS},
        {"a running total",
         "Roll #,Pig 1,Pig 2,Score,Running total\n1,dot,no dot,0,0\n"
         "2,dot,dot,1,1\n3,no dot,razorback,5,6\n"
         "4,razorback,trotter,10,16\n",
         FOUR_ROLLS},
        {"headings among spaces",
         "Roll Pig 1 Pig 2 Score\n1 dot nodot 0\n2 dot dot 1\n"
         "3 no dot razorback 5\n4 razorback trotter 10\n",
         FOUR_ROLLS},
        {"pairs with counts",
         "pig1,pig2,count\ndot,no_dot,1\ndot,dot,1\nno_dot,razorback,1\n"
         "razorback,trotter,1\nother,dot,0\n",
         FOUR_ROLLS},
        {"pairs with counts, and no header", "dot,no_dot,2\ndot,dot,7\n",
         "16 2 0 0 0 0 0|2 7 0 0 0 0 0 0 0 ?"},
        {"one pig against the other",
         ",Dot,No Dot,Razorback,Trotter,Total\nDot,1,1,0,0,2\n"
         "No Dot,0,0,1,0,1\nRazorback,0,0,0,1,1\nTrotter,0,0,0,0,0\n"
         "Total,1,1,1,1,4\n",
         FOUR_ROLLS},
        {"the same by codes",
         "black\\pink,1,2,3,4\n1,1,1,0,0\n2,0,0,0,1\n3,0,0,0,0\n4,0,0,1,0\n", FOUR_ROLLS},
        {"the same, aligned",
         "           Dot  No Dot  Razorback  Trotter\n"
         "Dot          1       1\nNo Dot                          1\n"
         "Razorback                                1\n",
         FOUR_ROLLS},
        {"the same, with a corner",
         "Pig 1 / Pig 2,Dot,No Dot,Razorback,Trotter\nDot,1,1,0,0\n"
         "No Dot,0,0,1,0\nRazorback,0,0,0,1\n",
         FOUR_ROLLS},
        {"scores", "0\n1\n5\n10\n", FOUR_SCORES},
        {"scores by name or number", "score\nPig Out\n1\n+5\n10\n", FOUR_SCORES},
        {"numbered scores", "roll,score\n1,0\n2,1\n3,5\n4,10\n", FOUR_SCORES},
        {"teams' scores", "team,score\nA,0\nA,1\nB,5\nB,10\n", FOUR_SCORES},
        {"rolls by name", "Pig Out\nsider\nrazorback\nsnouter\n", FOUR_SCORES},
        {"numbered scores with no header", "1,0\n2,1\n3,5\n4,10\n", FOUR_SCORES},
        {"scores that could be codes", "1,5\n2,1\n3,5\n4,5\n5,1\n6,5\n7,5\n8,1\n",
         "|0 3 5 0 0 0 0 0 0"},
        {"single pigs", "dot\nno dot\ndot\nrazorback\n", "2 1 1 0 0 0 0"},
        {"tally marks", "Dot,|||| |\nNo Dot,|||\nRazorback,|\n", "5 3 1 0 0 0 0"},
        {"a cross table in reverse",
         "Total,Razorback,No Dot,Dot,\n2,0,1,1,Dot\n1,1,0,0,No Dot\n",
         "3 2 1 0 0 0 0|1 1 1 0 0 0 0 0 0"},
        {"other and touching are rolled again",
         "team,pig1,pig2\nA,other,dot\nA,touching,touching\nA,dot,dot\n",
         "3 0 0 0 0 0 1|0 1 0 0 0 0 0 0 0"},
        {"a log with its own summary",
         "pig1,pig2\ndot,dot\ndot,no dot\n\nposition,count\ndot,3\nno dot,1\n",
         "3 1 0 0 0 0 0|1 1 0 0 0 0 0 0 0 ?"},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

static void a_line_may_hold_several_scores(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"one line", "5, 1, 0, 10\n", FOUR_SCORES},
        {"two to a line", "5, 0\n1, 10\n", FOUR_SCORES},
        {"a line for each turn", "5 1 0\n5 5 10 1\n20 0\n", NINE_SCORES},
        {"a first turn that ascends", "0,1,5,20\n5,1,0,5,10\n", NINE_SCORES},
        {"names", "Red: 5, 1, 0\nBlue: 5, 5, 10, 1\nRed: 20, 0\n", NINE_SCORES},
        {"numbered", "Game 1\nTurn 1: 5 1 0\nTurn 2: 5 5 10 1\nTurn 3: 20 0\n",
         NINE_SCORES},
        {"words", "5, 1, pig out\n5, 5, 10, 1, hold\n20, pig out\n", NINE_SCORES},
        {"headed", "Turn,Roll 1,Roll 2,Roll 3,Roll 4\n1,5,1,0\n2,5,5,10,1\n3,20,0\n",
         NINE_SCORES},
        {"names with no colon", "May 6, 2019\nRed 5, 1, 0\nBlue 5, 5, 10, 1\nRed 20, 0\n",
         NINE_SCORES},
        {"a Pig Out first", "pig out,5,1\n5,5,10,1\n20,0\n", NINE_SCORES},
        {"each turn's total",
         "Player,Roll 1,Roll 2,Roll 3,Roll "
         "4,Total\nAnn,5,1,0,,0\nBo,5,5,10,1,21\nAnn,20,0,,,0\n",
         NINE_SCORES},
        {"under Chart I", "Dot,3\nNo Dot,4\n\nScores\n5,1,0\n5,5,10,1\n20,0\n",
         "3 4 0 0 0 0 0" NINE_SCORES " ?"},
        {"a short chart", "0,5\n1,5\n5,10\n", "|5 5 10 0 0 0 0 0 0 ?"},
        {"a chart with a score twice", ",0,1,5,5,10\nRed,5,5,5,5,1\n",
         "|5 5 10 1 0 0 0 0 0"},
        {"a column for each side", "Us,Them\n5,1\n0,5\n5,10\n1,20\n0,\n", NINE_SCORES},
        {"a chart whose counts could be scores", "0,5\n1,5\n5,10\n10,1\n",
         "|5 5 10 1 0 0 0 0 0 ?"},
        {"the same, across", "0,1,5,10\n5,5,10,1\n", "|5 5 10 1 0 0 0 0 0"},
        {"codes that could be scores", "1,5\n1,1\n", "3 0 0 0 1 0 0|0 1 0 1 0 0 0 0 0 ?"},
        {"a running total", "Score,Total\n5,5\n1,6\n0,0\n10,10\n", FOUR_SCORES},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

static void its_own_logs_read_back_whatever_was_rolled(void **state)
{
    (void)state;
    static const talus_test_tally of_pigs[] = {
        {"each face in turn",
         "team,pig1,pig2\nA,dot,dot\nA,no_dot,dot\nA,razorback,dot\nA,trotter,dot\nA,"
         "snouter,dot\n",
         "6 1 1 1 1 0 0|1 1 2 1 0 0 0 0 0"}};
    talus_test_tallies("worksheet", of_pigs, TALUS_COUNT(of_pigs));
    static const talus_test_tally of_a_die[] = {
        {"two rolls", "team,die1\nReds,6\nReds,1\n", "1 0 0 0 0 1|1 0 0 0 0 1"},
        {"teams numbered like the faces", "team,die1\n1,2\n2,3\n3,2\n4,1\n5,4\n6,2\n",
         "1 3 1 1 0 0|1 3 1 1 0 0"},
        {"summed up", "team,die1,count\nReds,1,2\nReds,6,1\n", "2 0 0 0 0 1|2 0 0 0 0 1"},
        {"a team called Total", "team,die1,count\nTotal,1,2\nTotal,5,1\n",
         "2 0 0 0 1 0|2 0 0 0 1 0"},
        {"a game",
         "player,die1,action,value\n,,format,1\n,,rules,pig\n,,goal,100\n7,,seat,1\n8,,"
         "seat,2\n7,2,roll,2\n7,,hold,2\n8,1,roll,0\n",
         "1 1 0 0 0 0|1 1 0 0 0 0"}};
    talus_test_tallies("pig", of_a_die, TALUS_COUNT(of_a_die));
}

static void touching_loses_everything_by_the_box(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"scores", "-1\n---\n0\n5\n", "|2 1 0 1 0 0 0 0 0 0"},
    };
    talus_test_tallies("retail", cases, TALUS_COUNT(cases));
}

static void mistakes_are_refused_by_their_cell(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"no such score", "5\n5\n7\n1\n", "!line 3, column 1: 7 is no score"},
        {"half a roll", "pig1,pig2\ndot,dot\ndot,\n",
         "!line 3, column 2: the cell is empty"},
        {"a slip", "dot,dto\ndot,dot\n", "!line 1, column 2: \"dto\""},
        {"slips where a header would be", "dto,dto\ndot,dot\n",
         "!line 1, column 1: \"dto\""},
        {"slips by the team Total", "team,pig1,pig2\nTotal,dto,dto\nA,dot,dot\n",
         "!line 2, column 2"},
        {"a word at the end", "5\n1\nfoo\n", "!line 3"},
        {"a slip among many pigs", "dot,dot,snoutr,dot\n", "!column 3: \"snoutr\""},
        {"no such score among several", "5,1,0\n5,7,10,1\n",
         "!line 2, column 2: 7 is no score"},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(logs_read_in_any_layout),
        cmocka_unit_test(a_line_may_hold_several_scores),
        cmocka_unit_test(its_own_logs_read_back_whatever_was_rolled),
        cmocka_unit_test(touching_loses_everything_by_the_box),
        cmocka_unit_test(mistakes_are_refused_by_their_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
