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
        {"the largest of each", TEAMS "Max,30,35,22,9,4\n", BOTH},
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
         "0.5 0.5 0 0 0 0 0"},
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

static void chart_two_is_not_misread(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"counts one column early", SCORES "11,12,19,4,1,2,0,0,1\n",
         "!line 2, column 1: 11 is under"},
        {"a score under Other Value", SCORES ",11,12,19,4,1,2,0,0,25\n",
         "!column 10: 25 looks like a score"},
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
        cmocka_unit_test(chart_two_is_not_misread),
        cmocka_unit_test(the_memory_limit_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
