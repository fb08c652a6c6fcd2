/* The same counts in every layout, and the mistakes that must not pass. */
#include "engines/pigs/tally_cases.h"
#include "support/testing.h"

#define CHART_I "30 35 22 9 3 1 0"
#define CHART_II "|21 22 39 8 3 6 0 1 0"

static void chart_one_reads_in_any_layout(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"teams in rows, with totals",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning Jowler,Total\n"
         "A,10,15,12,4,1,1,43\nB,20,20,10,5,2,0,57\n"
         "Total,30,35,22,9,3,1,100\n",
         CHART_I},
        {"one row",
         "Dot,No Dot,Razorback,Trotter,Snouter,Leaning Jowler\n"
         "30,35,22,9,3,1\n",
         CHART_I},
        {"unnamed totals, and teams named like positions",
         ",Dot,No Dot,Razorback,Trotter,Snouter,Leaning Jowler,\n"
         "Trotters,10,15,12,4,1,1,43\nRazorbacks,20,20,10,5,2,,57\n"
         ",30,35,22,9,3,1,100\n",
         CHART_I},
        {"teams in columns",
         "Position,Team 1,Team 2,Total\nDot,10,20,30\nNo Dot,15,20,35\n"
         "Razorback,12,10,22\nTrotter,4,5,9\nSnouter,1,2,3\n"
         "Leaning Jowler,1,0,1\nTotal,43,57,100\n",
         CHART_I},
        {"numbered teams",
         ",1,2\nDot,10,20\nNo Dot,15,20\nRazorback,12,10\nTrotter,4,5\n"
         "Snouter,1,2\nLeaning Jowler,1,0\n",
         CHART_I},
        {"unknown headings",
         "Lage,Ann,Bo\nDot,10,20\nNo Dot,15,20\nRazorback,12,10\n"
         "Trotter,4,5\nSnouter,1,2\nLeaning Jowler,1,0\n",
         CHART_I},
        {"no header",
         "Dot,30\nNo Dot,35\nRazorback,22\nTrotter,9\nSnouter,3\n"
         "Leaning Jowler,1\n",
         CHART_I},
        {"colons",
         "Dot: 30\nNo Dot: 35\nRazorback: 22\nTrotter: 9\nSnouter: 3\n"
         "Leaning Jowler: 1\n",
         CHART_I},
        {"equals signs",
         "Dot = 30\nNo Dot = 35\nRazorback = 22\nTrotter = 9\nSnouter = 3\n"
         "Leaning Jowler = 1\n",
         CHART_I},
        {"counts first",
         "     30 dot\n     35 no dot\n     22 razorback\n      9 trotter\n"
         "      3 snouter\n      1 leaning jowler\n",
         CHART_I},
        {"the worksheet's Chart I",
         "Chart I: Histogram of Rolls\n"
         "DotSide NoDotSide Razorback T rotter Snouter LeaningJowler Other\n"
         "30 35 22 9 3 1 0\n",
         CHART_I},
        {"aligned text",
         "Period 3, May 6 2019\n\n"
         "Team        Dot  No Dot  Razorback  Trotter  Snouter  Leaning Jowler\n"
         "Red Team     10      15         12        4        1               1\n"
         "Team 2       20      20         10        5        2\n"
         "Total        30      35         22        9        3               1\n",
         CHART_I},
        {"aligned, with a blank and no corner",
         "            Dot  No Dot  Razorback  Trotter  Snouter  Leaning Jowler\n"
         "Ann and Bo   10      15         12                 1               1\n"
         "Room 2       20      20         10        9        2               0\n",
         CHART_I},
        {"aligned, teams in columns",
         "                Team 1  Team 2  Total\nDot   10  20  30\n"
         "No Dot 15 20 35\nRazorback 12 10 22\nTrotter 4 5 9\n"
         "Snouter 1 2 3\nLeaning Jowler 1 0 1\n",
         CHART_I},
        {"codes", "position,count\n1,30\n2,35\n3,9\n4,22\n5,3\n6,1\n", CHART_I},
        {"codes with no header", "1,30\n2,35\n3,9\n4,22\n5,3\n6,1\n", CHART_I},
        {"codes across", "team,1,2,3,4,5,6\nA,30,35,9,22,3,1\n", CHART_I},
        {"a team column",
         "team,position,count\nA,dot,10\nA,no dot,35\nA,razorback,22\n"
         "B,dot,20\nB,trotter,9\nB,snouter,3\nB,jowler,1\n",
         CHART_I},
        {"Markdown",
         "| Position | Count |\n|---|---|\n| Dot | 30 |\n| No Dot | 35 |\n"
         "| Razorback | 22 |\n| Trotter | 9 |\n| Snouter | 3 |\n"
         "| Leaning Jowler | 1 |\n",
         CHART_I},
        {"percentages beside counts",
         "Position,Count,Percent\nDot,30,30%\nNo Dot,35,35%\n"
         "Razorback,22,22%\nTrotter,9,9%\nSnouter,3,3%\n"
         "Leaning Jowler,1,1%\nTotal,100,100%\n",
         CHART_I},
        {"titles and footnotes",
         "Our class\nDate:,6 May\nPeriod,3\n\nPosition,Count\nDot,30\n"
         "No Dot,35\n\nRazorback,22\nTrotter,9\nSnouter,3\nLeaning Jowler,1\n"
         "\nSource:,Ms Lee\nRolled on the carpet\n",
         CHART_I},
        {"a block for each team, and one of totals",
         "Team A\nDot,10\nNo Dot,15\nRazorback,22\n\nTeam B\nDot,20\n"
         "No Dot,20\nTrotter,9\nSnouter,3\nJowler,1\n\nTotal\nDot,30\n"
         "No Dot,35\nRazorback,22\nTrotter,9\nSnouter,3\nJowler,1\n",
         CHART_I},
        {"columns in reverse", "Total,Ann,Bo,Position\n30,10,20,Dot\n35,15,20,No Dot\n",
         "30 35 0 0 0 0 0 ?"},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

static void chart_two_reads_in_any_layout(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"the worksheet's Chart II",
         "PigOut,Sider,S.Razor,S.Trot,S.Snout,S.Lean,D.Raz,D.Trot.,D.Sn,D.Lean.,"
         "OtherValue\n21,22,30,9,8,3,5,1,1,0,0\n",
         CHART_II},
        {"with its line of points",
         ",PigOut,Sider,S.Razor,S.Trot,S.Snout,S.Lean,D.Raz,D.Trot.,D.Sn,"
         "D.Lean.,OtherValue\n"
         "inc.score,all,+1,+5,+5,+10,+15,+20,+20,+40,+60,various\n"
         "count,21,22,30,9,8,3,5,1,1,0,0\n",
         CHART_II},
        {"as copied from the PDF",
         "P igOut Sider S.Razor S.T rot S.Snout S.Lean D.Raz D.T rot. D.Sn "
         "D.Lean. OtherV alue\n"
         "inc.score all +1 +5 +5 +10 +15 +20 +20 +40 +60 various\n"
         "21 22 30 9 8 3 5 1 1 0 0\n",
         CHART_II},
        {"by score",
         "inc.score,all,+1,+5,+10,+15,+20,+40,+60,other value\n"
         "count,21,22,39,8,3,6,1,0,0\n",
         CHART_II},
        {"by score, among spaces",
         "inc.score all +1 +5 +10 +15 +20 +40 +60 other value\n"
         "count 21 22 39 8 3 6 1 0 0\n",
         CHART_II},
        {"bare scores across", "0,1,5,10,15,20,40\n21,22,39,8,3,6,1\n", CHART_II},
        {"bare scores down", "0,21\n1,22\n5,39\n10,8\n15,3\n20,6\n40,1\n", CHART_II},
        {"the box's names",
         "Roll,Points,Count\nPig Out,0,21\nSider,1,22\nRazorback,5,30\n"
         "Trotter,5,9\nSnouter,10,8\nLeaning Jowler,15,3\n"
         "Double Razorback,20,5\nDouble Trotter,20,1\n"
         "Double Snouter,40,1\nMixed Combo,,0\n",
         CHART_II},
        {"the box's names, among spaces",
         "Pig Out 21\nSider 22\nSingle Razorback 30\nTrotter 9\nSnouter 8\n"
         "Leaning Jowler 3\nDouble Razorback 5\nDouble Trotter 1\n"
         "Double Snouter 1\n",
         CHART_II},
        {"one chart under the other",
         "Chart I\nDot,No Dot,Razorback,Trotter,Snouter,Leaning Jowler\n"
         "30,35,22,9,3,1\n\nChart II\n"
         "PigOut,Sider,S.Razor,S.Trot,S.Snout,S.Lean,D.Raz,D.Trot.,D.Sn,D.Lean.,"
         "OtherValue\n21,22,30,9,8,3,5,1,1,0,0\n",
         CHART_I CHART_II},
        {"both charts in one row",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning Jowler,PigOut,Sider,"
         "S.Razor,S.Trot,S.Snout,S.Lean,D.Raz,D.Trot.,D.Sn,D.Lean.,OtherValue\n"
         "A,30,35,22,9,3,1,21,22,30,9,8,3,5,1,1,0,0\n",
         CHART_I CHART_II},
        {"side by side",
         "Position,Count,,Score,Count\nDot,30,,Pig Out,21\n"
         "No Dot,35,,Sider,22\nRazorback,22,,5,39\nTrotter,9,,10,8\n"
         "Snouter,3,,15,3\nJowler,1,,20,6\n,,,40,1\n",
         CHART_I CHART_II},
        {"side by side, with no gap",
         "Position,Count,Score,Count\nDot,30,0,21\nNo Dot,35,1,22\n"
         "Razorback,22,5,39\nTrotter,9,10,8\nSnouter,3,15,3\n"
         "Jowler,1,20,6\n,,40,1\n",
         CHART_I CHART_II},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

static void mistakes_are_refused_by_their_cell(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"a slip", "Dot,30\nRazorbak,22\n",
         "!t: line 2, column 1: \"Razorbak\" is no known position; the nearest is "
         "\"Razorback\""},
        {"a slip on the first line", "Dott,30\nNo Dot,35\n",
         "!line 1, column 1: \"Dott\""},
        {"a slip in a header", "Team,Dot,No Dot,Razorbak,Trotter\nA,1,2,3,4\n",
         "!line 1, column 4: \"Razorbak\""},
        {"a new position", "Dot 30\nBelly Flop 2\n",
         "!\"Belly Flop\" is no known position"},
        {"negative", "Dot,30\nNo Dot,-35\n", "!line 2, column 2: \"-35\" is no count"},
        {"fractional", "Dot,30.5\nNo Dot,35\n", "!\"30.5\""},
        {"no number at all", "Dot,NaN\nNo Dot,NaN\n", "!\"NaN\""},
        {"too large", "Dot,1e30\nNo Dot,3\n", "!limit of 10^15"},
        {"a formula never worked out", "Dot,=1+1\nNo Dot,3\n", "!no saved value"},
        {"a wrong total", "Dot,30\nNo Dot,35\nTotal,66\n",
         "!the total is 66, but the counts add up to 65"},
        {"a wrong total of teams",
         "Team,Dot,No Dot,Trotter\nA,1,2,3\nB,4,5,6\nTotal,5,8,9\n", "!line 4, column 3"},
        {"percentages missing", "Dot,50%\nNo Dot,20%\n", "!add up to 70"},
        {"only a header", "position,count\n", "!no rolls or counts"},
    };
    talus_test_tallies("worksheet", cases, TALUS_COUNT(cases));
}

static void a_die_has_a_chart_too(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"faces down", "1,5\n2,4\n3,3\n4,2\n5,1\n6,6\n", "5 4 3 2 1 6"},
        {"faces across", "1,2,3,4,5,6\n9,8,7,9,8,7\n", "9 8 7 9 8 7"},
        {"a log", "1\n6\n3\n3\n", "1 0 2 0 0 1"},
    };
    talus_test_tallies("pig", cases, TALUS_COUNT(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chart_one_reads_in_any_layout),
        cmocka_unit_test(chart_two_reads_in_any_layout),
        cmocka_unit_test(mistakes_are_refused_by_their_cell),
        cmocka_unit_test(a_die_has_a_chart_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
