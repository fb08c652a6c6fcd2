/* Each kind of evidence, and a sheet on either side of each of the reader's thresholds.
 */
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
         "|1 1 3 0 0 0 0 0 0"},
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
        {"turn numbers", "turn,roll\n1,3\n1,5\n1,1\n2,6\n", "1 0 1 0 1 1"},
        {"small counts", "Roll,Frequency\n1,4\n2,3\n3,5\n4,2\n5,3\n6,3\n", "4 3 5 2 3 3"},
        {"six numbered rolls", "Trial,Result\n1,4\n2,3\n3,5\n4,2\n5,3\n6,3\n",
         "0 1 3 1 1 0"},
        {"eight, with no header", "1,3\n2,5\n3,4\n4,3\n5,2\n6,5\n7,4\n8,1\n",
         "1 1 2 2 2 0"},
    };
    talus_test_tallies("pig", of_a_die, TALUS_COUNT(of_a_die));
}

/* These come in pairs that differ in one number, which ends the row's title. */
static void each_threshold_lies_where_it_was_set(void **state)
{
    (void)state;
    static const talus_test_tally of_pigs[] = {
        {"too few Dots: 3",
         "Lage,Ann\nDot,3\nNo Dot,38\nRazorback,24\nTrotter,7\nSnouter,3\nLeaning "
         "Jowler,1\n",
         "3 38 24 7 3 1 0 ?"},
        {"too few Dots: 4",
         "Lage,Ann\nDot,4\nNo Dot,38\nRazorback,24\nTrotter,7\nSnouter,3\nLeaning "
         "Jowler,1\n",
         "4 38 24 7 3 1 0"},
        {"too many Dots: 7500",
         "Lage,Ann\nDot,7500\nNo "
         "Dot,3800\nRazorback,2400\nTrotter,700\nSnouter,300\nLeaning Jowler,60\n",
         "7500 3800 2400 700 300 60 0"},
        {"too many Dots: 7600",
         "Lage,Ann\nDot,7600\nNo "
         "Dot,3800\nRazorback,2400\nTrotter,700\nSnouter,300\nLeaning Jowler,60\n",
         "7600 3800 2400 700 300 60 0 ?"},
        {"an odd column: 21",
         "Lage,Ann,Bo\nDot,27,21\nNo "
         "Dot,38,24\nRazorback,24,16\nTrotter,7,21\nSnouter,3,2\nLeaning Jowler,1,0\n",
         "48 62 40 28 5 1 0"},
        {"an odd column: 22",
         "Lage,Ann,Bo\nDot,27,21\nNo "
         "Dot,38,24\nRazorback,24,16\nTrotter,7,22\nSnouter,3,2\nLeaning Jowler,1,0\n",
         "!unlike the counts"},
        {"an odd column: 28",
         "Lage,Ann,Bo\nDot,27,21\nNo "
         "Dot,38,24\nRazorback,24,16\nTrotter,7,28\nSnouter,3,2\nLeaning Jowler,1,0\n",
         "!unlike the counts"},
        {"an odd column: 29",
         "Lage,Ann,Bo\nDot,27,21\nNo "
         "Dot,38,24\nRazorback,24,16\nTrotter,7,29\nSnouter,3,2\nLeaning Jowler,1,0\n",
         "27 38 24 7 3 1 0 ?"},
        {"shares that add up: 7",
         "Lage,Ann\nDot,30.5\nNo Dot,35.5\nRazorback,22\nTrotter,9\nSnouter,7\n",
         "!is no count"},
        {"percentages that add up: 34",
         "Dot,30%\nNo Dot,34%\nRazorback,22%\nTrotter,9%\n", "!add up to"},
        {"percentages that add up: 44",
         "Dot,30%\nNo Dot,44%\nRazorback,22%\nTrotter,9%\n", "!add up to"},
        {"a copy: 6", "Lage,Ann,Bo\nDot,9,9\nNo Dot,11,11\nRazorback,6,6\nTrotter,3,3\n",
         "18 22 12 6 0 0 0"},
        {"a copy: 7", "Lage,Ann,Bo\nDot,9,9\nNo Dot,11,11\nRazorback,7,7\nTrotter,3,3\n",
         "9 11 7 3 0 0 0 ?"},
        {"one team far above another: 37",
         "Lage,Ann,Bo\nDot,8,31\nNo "
         "Dot,9,37\nRazorback,6,21\nTrotter,2,10\nSnouter,1,3\nLeaning Jowler,0,1\n",
         "39 46 27 12 4 1 0"},
        {"one team far above another: 38",
         "Lage,Ann,Bo\nDot,8,31\nNo "
         "Dot,9,38\nRazorback,6,21\nTrotter,2,10\nSnouter,1,3\nLeaning Jowler,0,1\n",
         "39 47 27 12 4 1 0 ?"},
        {"running totals: 8",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning "
         "Jowler\nIda,15,18,11,4,2,0\nJo,31,35,22,8,3,1\nKim,54,44,35,12,4,1\n",
         "!may include"},
        {"running totals: 9",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning "
         "Jowler\nIda,15,18,11,4,2,0\nJo,31,35,22,8,3,1\nKim,55,43,35,12,4,1\n",
         "101 96 68 24 9 2 0 ?"},
        {"a stale sum: -8",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning "
         "Jowler\nIda,27,38,24,7,3,1\nJo,33,31,20,11,4,0\nKim,26,37,25,9,2,0\nLu,72,92,"
         "66,25,8,2\n",
         "158 198 135 52 17 3 0"},
        {"a stale sum: -6",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning "
         "Jowler\nIda,27,38,24,7,3,1\nJo,33,31,20,11,4,0\nKim,26,37,25,9,2,0\nLu,74,94,"
         "66,25,8,2\n",
         "!may include"},
        {"a stale sum: -2",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning "
         "Jowler\nIda,27,38,24,7,3,1\nJo,33,31,20,11,4,0\nKim,26,37,25,9,2,0\nLu,78,98,"
         "66,25,8,2\n",
         "!may include"},
        {"a stale sum: 0",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning "
         "Jowler\nIda,27,38,24,7,3,1\nJo,33,31,20,11,4,0\nKim,26,37,25,9,2,0\nLu,80,100,"
         "66,25,8,2\n",
         "86 106 69 27 9 1 0 ?"},
        {"a stale sum: 4",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning "
         "Jowler\nIda,27,38,24,7,3,1\nJo,33,31,20,11,4,0\nKim,26,37,25,9,2,0\nLu,84,104,"
         "66,25,8,2\n",
         "86 106 69 27 9 1 0 ?"},
        {"a stale sum: 6",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning "
         "Jowler\nIda,27,38,24,7,3,1\nJo,33,31,20,11,4,0\nKim,26,37,25,9,2,0\nLu,86,106,"
         "66,25,8,2\n",
         "!may include"},
        {"a stale sum: 22",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning "
         "Jowler\nIda,27,38,24,7,3,1\nJo,33,31,20,11,4,0\nKim,26,37,25,9,2,0\nLu,102,122,"
         "66,25,8,2\n",
         "!may include"},
        {"a stale sum: 24",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning "
         "Jowler\nIda,27,38,24,7,3,1\nJo,33,31,20,11,4,0\nKim,26,37,25,9,2,0\nLu,104,124,"
         "66,25,8,2\n",
         "190 230 135 52 17 3 0"},
        {"a sum with slips: 0",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning "
         "Jowler\nIda,27,38,24,7,3,1\nJo,33,31,20,11,4,0\nKim,60,69,44,18,7,1\n",
         "60 69 44 18 7 1 0"},
        {"a sum with slips: 1",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning "
         "Jowler\nIda,27,38,24,7,3,1\nJo,33,31,20,11,4,0\nKim,60,69,44,17,7,1\n",
         "!the total is"},
        {"a sum with slips: 3",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning "
         "Jowler\nIda,27,38,24,7,3,1\nJo,33,31,20,11,4,0\nKim,60,69,44,17,6,0\n",
         "!the total is"},
        {"a sum with slips: 4",
         "Team,Dot,No Dot,Razorback,Trotter,Snouter,Leaning "
         "Jowler\nIda,27,38,24,7,3,1\nJo,33,31,20,11,4,0\nKim,60,69,43,17,6,0\n",
         "120 138 87 35 13 1 0"},
        {"a small sum: 1", "Team,Dot,No Dot,Razorback\nIda,1,1,0\nJo,0,1,1\nKim,1,2,1\n",
         "2 4 2 0 0 0 0"},
        {"a small sum: 2", "Team,Dot,No Dot,Razorback\nIda,1,1,0\nJo,0,2,1\nKim,1,3,1\n",
         "1 3 1 0 0 0 0"},
        {"an unknown name: 11",
         "Lage,Ann\nDot,27\nNo Dot,38\nRazorback,24\nTrotter,7\nSnouter,3\nLeaning "
         "Jowler,1\nWobble,11\n",
         "27 38 24 7 3 1 0 ?"},
        {"an unknown name: 12",
         "Lage,Ann\nDot,27\nNo Dot,38\nRazorback,24\nTrotter,7\nSnouter,3\nLeaning "
         "Jowler,1\nWobble,12\n",
         "27 38 24 7 3 1 0"},
        {"an unknown name for a missing one: 11",
         "Lage,Ann\nDot,27\nNo Dot,38\nRazorback,24\nTrotter,7\nWobble,11\n",
         "!no known position"},
        {"an unknown name for a missing one: 12",
         "Lage,Ann\nDot,27\nNo Dot,38\nRazorback,24\nTrotter,7\nWobble,12\n",
         "27 38 24 7 0 0 0 ?"},
        {"an unknown name for a missing one: 41",
         "Lage,Ann\nDot,27\nNo Dot,38\nRazorback,24\nTrotter,7\nWobble,41\n",
         "27 38 24 7 0 0 0 ?"},
        {"an unknown name for a missing one: 42",
         "Lage,Ann\nDot,27\nNo Dot,38\nRazorback,24\nTrotter,7\nWobble,42\n",
         "27 38 24 7 0 0 0"},
        {"a sum under Number: 79",
         "Lage,Ann\nDot,27\nNo Dot,38\nRazorback,24\nTrotter,7\nSnouter,3\nLeaning "
         "Jowler,1\nNumber,79\n",
         "27 38 24 7 3 1 0"},
        {"a sum under Number: 80",
         "Lage,Ann\nDot,27\nNo Dot,38\nRazorback,24\nTrotter,7\nSnouter,3\nLeaning "
         "Jowler,1\nNumber,80\n",
         "!the total is"},
        {"a total that far outweighs: 39",
         "Lage,Ann,Total\nDot,20,28\nNo Dot,25,39\nRazorback,15,22\n", "!the total is"},
        {"a total that far outweighs: 40",
         "Lage,Ann,Total\nDot,20,28\nNo Dot,25,40\nRazorback,15,22\n",
         "28 40 22 0 0 0 0 ?"},
        {"a total that far outweighs: 42",
         "Lage,Ann,Total\nDot,20,28\nNo Dot,25,42\nRazorback,15,22\n",
         "28 42 22 0 0 0 0 ?"},
        {"a total that far outweighs: 43",
         "Lage,Ann,Total\nDot,20,28\nNo Dot,25,43\nRazorback,15,22\n", "!may include"},
        {"round numbers: 0",
         "Lage,Ann,Bo\nDot,33,30\nNo "
         "Dot,31,30\nRazorback,20,25\nTrotter,11,15\nSnouter,4,0\nLeaning Jowler,0,0\n",
         "63 61 45 26 4 0 0"},
        {"round numbers: 5",
         "Lage,Ann,Bo\nDot,33,30\nNo "
         "Dot,31,30\nRazorback,20,25\nTrotter,11,10\nSnouter,4,5\nLeaning Jowler,0,0\n",
         "63 61 45 21 9 0 0 ?"},
        {"what theory expects: 1",
         "Lage,Ann,Bo\nDot,33,61\nNo "
         "Dot,31,69\nRazorback,20,45\nTrotter,11,18\nSnouter,4,6\nLeaning Jowler,0,1\n",
         "33 31 20 11 4 0 0 ?"},
        {"what theory expects: 2",
         "Lage,Ann,Bo\nDot,33,62\nNo "
         "Dot,31,68\nRazorback,20,45\nTrotter,11,18\nSnouter,4,6\nLeaning Jowler,0,1\n",
         "95 99 65 29 10 1 0"},
        {"worked out from few counts: 0",
         "Lage,Ann,Bo\nDot,20,40\nNo Dot,30,60\nRazorback,0,0\n", "60 90 0 0 0 0 0 ?"},
        {"worked out from few counts: 1",
         "Lage,Ann,Bo\nDot,20,40\nNo Dot,25,50\nRazorback,5,10\n", "20 25 5 0 0 0 0"},
        {"a constant: 3", "Lage,Ann,Bo\nDot,5,2\nNo Dot,6,2\nRazorback,4,2\n",
         "7 8 6 0 0 0 0"},
        {"a constant: 4",
         "Lage,Ann,Bo\nDot,5,2\nNo Dot,6,2\nRazorback,4,2\nTrotter,2,2\n",
         "5 6 4 2 0 0 0"},
        {"mixed rolls: 24", "Pig Out,24\nSider,20\nS.Razor,30\nOther Value,15\n",
         "!looks like a score"},
        {"mixed rolls: 25", "Pig Out,25\nSider,20\nS.Razor,30\nOther Value,15\n",
         "|25 20 30 0 0 0 0 0 0"},
        {"rows that mark rolls: 2", "Dot,No Dot,Razorback\n1,1,0\n0,1,1\n",
         "1 2 1 0 0 0 0"},
        {"rows that mark rolls: 3", "Dot,No Dot,Razorback\n1,1,0\n0,1,1\n2,0,0\n",
         "3 2 1 0 0 0 0|1 1 1 0 0 0 0 0 0"},
        {"a list of rolls with points: 4",
         "Roll,Points\nPig Out,0\nSider,1\nRazorback,5\nTrotter,5\n",
         "|1 1 2 0 0 0 0 0 0"},
        {"a list of rolls with points: 5",
         "Roll,Points\nPig Out,0\nSider,1\nRazorback,5\nTrotter,5\nSnouter,10\n",
         "!no counts were"},
        {"a list of pairs: 5", "pig1,pig2,wie\nd,n,21\nd,d,9\nn,n,12\nd,r,13\nn,r,16\n",
         "4 4 2 0 0 0 0|1 2 2 0 0 0 0 0 0 ?"},
        {"a list of pairs: 6",
         "pig1,pig2,wie\nd,n,21\nd,d,9\nn,n,12\nd,r,13\nn,r,16\nr,r,4\n",
         "52 61 37 0 0 0 0|21 21 29 0 0 4 0 0 0"},
        {"a word of letters: 19", "dnrtdnnrdnrsdnndrdn\n", "!no rolls or counts"},
        {"a word of letters: 20", "dnrtdnnrdnrsdnndrdnr\n", "6 7 5 1 1 0 0"},
        {"a column that repeats the scores: 2", "5,5\n1,1\n",
         "2 0 0 0 2 0 0|0 1 0 0 0 0 0 1 0"},
        {"a column that repeats the scores: 3", "5,5\n1,1\n10,10\n",
         "|0 2 2 2 0 0 0 0 0"},
        {"a column that repeats the scores: 4", "5,5\n1,1\n10,10\n5,5\n",
         "|0 1 2 1 0 0 0 0 0"},
        {"a log beside unknown numbers: 19",
         "Wa,Wb,Wc,Wd\n5,70,80,90\n0,77,85,93\n1,73,90,96\n5,80,82,92\n10,76,87,95\n5,72,"
         "92,91\n0,79,84,94\n1,75,89,90\n5,71,81,93\n10,78,86,96\n5,74,91,92\n0,70,83,"
         "95\n1,77,88,91\n5,73,80,94\n10,80,85,90\n5,76,90,93\n0,72,82,96\n1,79,87,92\n5,"
         "75,92,95\n",
         "!no known position"},
        {"a log beside unknown numbers: 20",
         "Wa,Wb,Wc,Wd\n5,70,80,90\n0,77,85,93\n1,73,90,96\n5,80,82,92\n10,76,87,95\n5,72,"
         "92,91\n0,79,84,94\n1,75,89,90\n5,71,81,93\n10,78,86,96\n5,74,91,92\n0,70,83,"
         "95\n1,77,88,91\n5,73,80,94\n10,80,85,90\n5,76,90,93\n0,72,82,96\n1,79,87,92\n5,"
         "75,92,95\n10,71,84,91\n",
         "|4 4 8 4 0 0 0 0 0"},
    };
    static const talus_test_tally of_a_die[] = {
        {"a loaded die: 600", "1,100\n2,101\n3,99\n4,102\n5,98\n6,600\n",
         "100 101 99 102 98 600"},
        {"a loaded die: 620", "1,100\n2,101\n3,99\n4,102\n5,98\n6,620\n",
         "100 101 99 102 98 620 ?"},
        {"numbers that only grow: 20",
         "Face,Ann,Bo\n1,9,5\n2,12,8\n3,8,10\n4,11,13\n5,10,15\n6,13,20\n",
         "14 20 18 24 25 33"},
        {"numbers that only grow: 21",
         "Face,Ann,Bo\n1,9,5\n2,12,8\n3,8,10\n4,11,13\n5,10,15\n6,13,21\n",
         "9 12 8 11 10 13"},
        {"a counter beside a die: 7", "Wa,Wb\n1,4\n1,1\n2,6\n2,1\n3,3\n3,5\n4,1\n",
         "5 2 3 2 1 1 ?"},
        {"a counter beside a die: 8", "Wa,Wb\n1,4\n1,1\n2,6\n2,1\n3,3\n3,5\n4,1\n4,2\n",
         "3 1 1 1 1 1"},
    };
    talus_test_tallies("worksheet", of_pigs, TALUS_COUNT(of_pigs));
    talus_test_tallies("pig", of_a_die, TALUS_COUNT(of_a_die));
}

static void guesses_and_summaries_are_told_from_counts(void **state)
{
    (void)state;
    static const talus_test_tally cases[] = {
        {"a team named like a guess",
         "Team," POSITIONS "\nAnn,15,18,11,0\nBo,12,21,9,4\nBest Guess,17,13,16,3\n",
         "!may be a team"},
        {"a guess under the teams",
         "Team," POSITIONS "\nAnn,15,18,11,0\nBo,15,18,11,2\nGuess,31,33,24,12\n",
         "30 36 22 2 0 0 0"},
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
         "30 36 22 0 0 0 0"},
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
         "32 31 22 3 0 0 0"},
        {"Bank", "Position,Bank,Bo\nDot,15,13\nNo Dot,18,19\nRazorback,11,9\n",
         "28 37 20 0 0 0 0"},
        {"Bank beside the counts",
         "Position,Bank,Count\nDot,13,15\nNo Dot,19,18\nRazorback,9,11\n", FIRST_SET},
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
         "28 37 20 0 0 0 0"},
        {"a final count", "Position,Final count\nDot,15\nNo Dot,18\nRazorback,11\n",
         FIRST_SET},
        {"a first and a final count",
         "Position,First count,Final count\nDot,13,31\nNo "
         "Dot,17,41\nRazorback,7,22\nTrotter,7,12\n",
         "!may include"},
        {"an example", "Team," POSITIONS "\nExample,3,4,2,1\nAnn,15,18,11,0\n",
         FIRST_SET},
        {"only an example", "Team," POSITIONS "\nExample,15,18,11,0\n", FIRST_SET},
        {"an example in a log", "team,pig1,pig2\nExample,r,r\nAnn,d,n\n",
         "1 1 0 0 0 0 0|1 0 0 0 0 0 0 0 0"},
        {"percentages among counts",
         "Team," POSITIONS "\nAnn,13,17,7,7\nBo,29,39,24,8\nCy,16,16,4,2\n",
         "58 72 35 17 0 0 0 ?"},
        {"percentages of 50",
         "Team," POSITIONS "\nAnn,15,19,9,7\nBo,28,40,24,8\nCy,18,16,12,4\n",
         "61 75 45 19 0 0 0 ?"},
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
         "2 2 2 0 2 3"},
        {"six turns", "Turn,Rolls\n1,3,3,6,2\n2,6,2,1\n3,1\n4,6,5,5\n5,4,1\n6,2,2,6,5\n",
         "3 4 2 1 3 4"},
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
        {"a slip under Roll", "Roll,Ann,Bo\n1,6,6\n2,5,1\n3,4,5\n4,6,6\n5,5,3\n6,12,4\n",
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
        cmocka_unit_test(each_threshold_lies_where_it_was_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
