/* What teachers add around their counts must neither be counted nor hide them. */
#include <talus/pigs.h>
#include <talus/tables.h>

#include "base/buffer.h"
#include "engines/pigs/tally_cases.h"
#include "support/testing.h"

#define POSITIONS "Dot,No Dot,Razorback,Trotter,Snouter\n"
#define RED ",30,35,22,9,3\n"
#define BLUE ",27,33,20,7,4\n"
#define SUM ",57,68,42,16,7\n"
#define TEAMS "Team," POSITIONS "Red" RED "Blue" BLUE
#define BOTH "57 68 42 16 7 0 0"
#define FEW "5 4 1 0 0 0 0"
#define SCORES "inc.score,all,+1,+5,+10,+15,+20,+40,+60,other value\n"

static void notes_and_totals_are_not_counted(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"final scores", TEAMS "\nFinal scores\nRed,104\nBlue,87\n", BOTH},
        {"final scores with no names", POSITIONS "5,4,1\n\nFinal scores\n104,87\n", FEW},
        {"us and them", TEAMS "Us:,104,Them:,87\n", BOTH},
        {"a note with a number", TEAMS "Number of pupils,24\n", BOTH},
        {"an absent team", TEAMS "Green,absent\n", BOTH},
        {"subtotals", TEAMS "Morning" SUM "Green" RED "Gold" BLUE "Afternoon" SUM,
         "114 136 84 32 14 0 0"},
        {"a stale total by any name", TEAMS "Whole class,57,67,42,16,7\n",
         "!the total is 67, but the counts add up to 68"},
        {"the largest of each", TEAMS "Max,30,35,22,9,4\n", BOTH " ?"},
        {"a copy", TEAMS "\n" TEAMS, BOTH},
        {"a key",
         TEAMS
         "\nPosition,Points\nSider,1\nRazorback,5\nTrotter,5\nSnouter,10\nPig Out,0\n",
         BOTH},
        {"marks and figures",
         "Position,Tally,Frequency\nDot,|||| |,5\nNo Dot,||||,4\nRazorback,|,1\n", FEW},
        {"the same among spaces", "Dot  |||| |  5\nNo Dot  ||||  4\nRazorback  |  1\n",
         FEW},
        {"a prediction",
         "Position,Prediction,Actual\nDot,3,5\nNo Dot,3,4\nRazorback,4,1\n", FEW},
        {"a pie chart's angles",
         "Position,Count,Angle\nDot,5,180\nNo Dot,4,144\nRazorback,1,36\n", FEW},
        {"percentages by their title", "Percent of rolls\nDot,50\nNo Dot,50\n",
         "0.5 0.5 0 0 0 0 0 ?"},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

static void odd_teams_and_marks_are_counted(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"a pupil called Max", "Name," POSITIONS "Max" RED "Ann" BLUE, BOTH},
        {"us and them", "," POSITIONS "Us" RED "Them" BLUE, BOTH},
        {"the same, down", "Position,Us,Them\nDot,2,3\nNo Dot,3,1\nRazorback,0,1\n", FEW},
        {"a cross in each box", POSITIONS "x,x,x\nx,x\nx,x\nX,X\nx\n", FEW},
        {"rows of crosses", "Dot,xxxxx\nNo Dot,XX XX\nRazorback,x\n", FEW},
        {"a long dash", POSITIONS "5,4,1,\342\200\223,\342\200\224\n", FEW},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

static void worked_figures_are_not_counted(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"unnamed percentages", TEAMS ",30,36,22,8,4\n", BOTH},
        {"the same, down", "Dot,5,50\nNo Dot,4,40\nRazorback,1,10\n", FEW},
        {"out of 100", TEAMS "Out of 100,30,36,22,8,4\n", BOTH},
        {"a team of 100 pigs", TEAMS "Green,30,36,22,8,4\n", "87 104 64 24 11 0 0 ?"},
        {"cumulative counts", "Outcome,f,cf\nDot,5,5\nNo Dot,4,9\nRazorback,1,10\n", FEW},
        {"a share beside each count",
         "Team,Dot,Dot %,No Dot,No Dot %,Razorback,Razorback %\nRed,5,50,4,40,1,10\n",
         FEW},
        {"a pivot table's subtotals",
         "Period,Team," POSITIONS "1,Red" RED "Morning Total," RED "2,Blue" BLUE
         "Period 2 Total," BLUE "Grand Total," SUM,
         BOTH},
        {"one group and its class", "Position,Ours,Whole class\nDot,5,50\nNo Dot,4,47\n",
         "50 47 0 0 0 0 0 ?"},
        {"games by number",
         TEAMS "\nFinal scores\nGame,Team,Score\n1,Red,60\n2,Blue,40\n", BOTH},
        {"games are no codes", "Game,Ann,Bo\n1,104,67\n2,88,101\n", "!line 2, column 1"},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

static void everyday_headings_and_marks_are_read(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"a pivot table",
         "Row Labels,Sum of Dot,Sum of No Dot,Sum of Razorback\nRed,5,4,1\n", FEW},
        {"a form",
         "Timestamp,How many times did you roll Dot?,Chart I [No "
         "Dot],razorback_count\n5/6/2019 10:31:07,5,4,1\n",
         FEW},
        {"unknown headings",
         "Team,Punkt,Ohne,Ruecken,Beine,Nase\nRed,31,36,22,9,4\nBlue,28,33,25,7,3\n",
         "!\"Punkt\" is no known position"},
        {"letters for strokes", "Position,Tally\nDot,IIIII\nNo Dot,llll\nRazorback,I\n",
         FEW},
        {"words for a blank", POSITIONS "5,4,1,n/a,NA\n", FEW},
        {"counts headed as results", "Position,Result\nDot,5\nNo Dot,4\nRazorback,1\n",
         FEW},
        {"counts under another heading", "Position,Value\nDot,5\nNo Dot,4\nRazorback,1\n",
         FEW " ?"},
        {"plural rolls", "Number of Pig Outs,12\nSiders,11\n", "|12 11 0 0 0 0 0 0 0 ?"},
        {"bullets", "Our results:\n- Dot: 5\n- No Dot: 4\n- Razorback: 1\n", FEW},
        {"x and f", "x,f\n0,12\n1,11\n5,21\n10,2\n", "|12 11 21 2 0 0 0 0 0"},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

static void chart_two_is_not_misread(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"counts one column early", SCORES "11,12,19,4,1,2,0,0,1\n",
         "!line 2, column 1: a number is under"},
        {"a score under Other Value", SCORES ",11,12,19,4,1,2,0,0,25\n",
         "!column 10: \"25\" looks like a score"},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

static void a_count_may_carry_its_percentage(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"down",
         "Position,n (%)\nDot,5 (50%)\nNo Dot,4 (40.0%)\nRazorback,1(10 %)\nTotal,10 "
         "(100%)\n",
         FEW},
        {"decimal commas", "Dot;5 (50,0%)\nNo Dot;4 (40,0%)\nRazorback;1 (10,0%)\n", FEW},
        {"across, among spaces",
         "Dot      NoDot    Razorback\n5 (50%)  4 (40%)  1 (10%)\n", FEW},
        {"no log of scores", "0 (25%)\n1 (25%)\n5 (50%)\n", "!line 1"},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

#define PAIRS                                                                            \
    "dot,dot,9\ndot,no dot,21\ndot,trotter,6\nno dot,no dot,12\nno "                     \
    "dot,trotter,7\ntrotter,trotter,2\n"

static void no_column_of_counts_is_passed_over(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"counts headed Score",
         "Position,Score\nDot,31\nNo Dot,36\nRazorback,22\nTrotter,9\nSnouter,4\n",
         "31 36 22 9 4 0 0 ?"},
        {"one equals its points", "Position,Value\nDot,8\nNo Dot,9\nRazorback,5\n",
         "8 9 5 0 0 0 0 ?"},
        {"a row of them", "Position," POSITIONS "Score" RED, "30 35 22 9 3 0 0 ?"},
        {"Chart II", "Roll,Value\nPigOut,21\nSider,23\nS.Razor,28\n",
         "|21 23 28 0 0 0 0 0 0 ?"},
        {"by team",
         "team,position,value\nA,dot,5\nA,no dot,4\nA,trotter,1\nB,dot,6\nB,no "
         "dot,7\nB,trotter,2\n",
         "11 11 0 3 0 0 0 ?"},
        {"pairs", "pig1,pig2,seen\n" PAIRS, "45 52 0 17 0 0 0|21 21 13 0 0 2 0 0 0 ?"},
        {"pairs under Total", "pig1,pig2,Total\n" PAIRS,
         "45 52 0 17 0 0 0|21 21 13 0 0 2 0 0 0 ?"},
        {"a short log with its points", "Outcome,Score\nSider,1\nPig Out,0\nS.Razor,5\n",
         "|1 1 1 0 0 0 0 0 0"},
        {"two logs side by side", "Roll,Score,,Roll,Score\n1,5,,3,0\n2,1,,4,20\n",
         "|1 1 1 0 0 1 0 0 0"},
        {"classes by ordinal",
         "Position,First period,Second period,Third period\nDot,3,1,1\nNo "
         "Dot,1,1,2\nRazorback,0,1,0\n",
         FEW},
        {"headings of two words among spaces",
         "Position   Black  Black %  Pink  Pink %\nDot        3      60.0     2     "
         "40.0\nNo Dot     2      40.0     2     40.0\nRazorback  0      0.0      1     "
         "20.0\n",
         FEW},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

static void the_memory_limit_is_kept(void **state)
{
    (void)state;
    talus_buffer log = {0};
    for (int i = 0; i < 20000; i++) {
        talus_buffer_add_text(&log, "dot,snouter\n");
    }
    talus_ctx ctx = {.memory_limit = 1000000};
    talus_workbook *workbook = NULL;
    assert_int_equal(talus_workbook_read(&workbook, log.bytes, log.length, &ctx),
                     TALUS_ERR_LIMIT);
    talus_pigs_rules *rules = NULL;
    assert_ok(talus_pigs_rules_builtin(&rules, "worksheet", &ctx), &ctx);
    /* The first has room for the cells, but not for what they mean. */
    static const uint64_t limits[] = {4000000, 20000000};
    for (size_t i = 0; i < TALUS_COUNT(limits); i++) {
        ctx.memory_limit = limits[i];
        talus_pigs_tally *tally = NULL;
        assert_ok(talus_pigs_tally_new(&tally, rules, &ctx), &ctx);
        assert_int_equal(talus_pigs_tally_read(tally, "t", log.bytes, log.length, &ctx),
                         i == 0 ? TALUS_ERR_LIMIT : TALUS_OK);
        talus_pigs_tally_free(tally);
    }
    talus_pigs_rules_free(rules);
    talus_buffer_clear(&log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notes_and_totals_are_not_counted),
        cmocka_unit_test(odd_teams_and_marks_are_counted),
        cmocka_unit_test(worked_figures_are_not_counted),
        cmocka_unit_test(everyday_headings_and_marks_are_read),
        cmocka_unit_test(chart_two_is_not_misread),
        cmocka_unit_test(a_count_may_carry_its_percentage),
        cmocka_unit_test(no_column_of_counts_is_passed_over),
        cmocka_unit_test(the_memory_limit_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
