/* Cards, crowds and observed rounds, as people write them. */
#include <talus/hilo.h>

#include "base/buffer.h"
#include "support/testing.h"

static const talus_hilo_rules usual = {.levels = 13};

static void cards_are_read_in_many_spellings(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        unsigned ace_high;
        unsigned ace_low;
    } cases[] = {{"2", 1, 2},    {" t ", 9, 10}, {"10h", 9, 10},       {"Queen", 11, 12},
                 {"K♠", 12, 13}, {"AS", 13, 1},  {"4 of Spades", 3, 4}};
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        unsigned card = 0;
        assert_ok(talus_hilo_card_parse(&card, cases[i].text, &usual, &ctx), &ctx);
        assert_int_equal(card, cases[i].ace_high);
        const talus_hilo_rules ace_low = {.levels = 13, .ace_low = true};
        assert_ok(talus_hilo_card_parse(&card, cases[i].text, &ace_low, &ctx), &ctx);
        assert_int_equal(card, cases[i].ace_low);
    }
}

static void mixes_are_read_in_either_order(void **state)
{
    (void)state;
    static const char *const texts[] = {"likelier=3,random=1",
                                        "75% Likelier + 25% random",
                                        "random:0.25 likelier:0.75 matching:0"};
    talus_ctx ctx = {0};
    talus_hilo_crowd crowd;
    for (size_t i = 0; i < TALUS_COUNT(texts); i++) {
        assert_ok(talus_hilo_crowd_parse(&crowd, texts[i], &ctx), &ctx);
        assert_near(crowd.shares[TALUS_HILO_LIKELIER], 0.75, 1e-15);
        assert_near(crowd.shares[TALUS_HILO_RANDOM], 0.25, 1e-15);
    }
    static const char *const wrong[] = {
        "", "smart", "random=0", "random=-1", "random,random", "likelier=3,random"};
    for (size_t i = 0; i < TALUS_COUNT(wrong); i++) {
        assert_int_equal(talus_hilo_crowd_parse(&crowd, wrong[i], &ctx), TALUS_ERR_INPUT);
    }
}

/* Each file holds 2 higher and 1 lower on the 5, and 1 lower on the king. */
static void rounds_are_read_in_many_layouts(void **state)
{
    (void)state;
    static const char *const files[] = {
        "card,higher,lower\n5,2,1\nK,0,1\n",
        "\xEF\xBB\xBFHigher or Lower, 9B\r\n\r\ncard;higher;lower\r\n5;2;1\r\nK;0;1\r\n",
        "Round,Next card,Card shown,Said LOWER,Said Higher\n1,K,5h,1,2\n2,2,king,1,\n",
        "game,card,higher,lower\n#REF!,5,2,1\n1,K,0,1\n,Total,2,2\n",
        "level\thigher\tlower\n4\t1\t1\n12\t-\t1\n4\t1\t0\n",
        "Card  Players  Higher\n5     3        2\nK     1        0\n",
        "name,card,higher or lower?\nA,5,H\nB,5,higher\nC,5,Lo\nD,5,\nA,K,down\n",
        "# no headings\n5,2,1\nK,0,1\n",
        "card,players,higher,lower\n5,3,2,\nK,1,0,\n",
        "card,call,higher,lower\n5,h,,\n5,h,,\n5,l,,\nK,l,,\n",
        "card,higher,lower\n5,2,1\nK,,1\ncard,higher,lower\n7,,\n",
        "5 h\n5 h\n5 l\nk l\n",
        "card,# higher,# lower,% higher\n5,2,1,66.7%\ncard,lower,higher\nK,1,0\n",
    };
    for (size_t i = 0; i < TALUS_COUNT(files); i++) {
        talus_ctx ctx = {0};
        talus_hilo_crowd crowd;
        assert_ok(talus_hilo_crowd_fit(&crowd, files[i], strlen(files[i]), &usual, &ctx),
                  &ctx);
        require(crowd.higher[3] == 2 && crowd.lower[3] == 1 && crowd.lower[11] == 1 &&
                    talus_hilo_observed_calls(&crowd) == 4,
                "file %zu was misread", i);
    }
}

static void faults_in_rounds_are_placed(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"card,higher,lower\n5,2,1\nX,1,1\n", "line 3, column 1: \"X\" is not a card"},
        {"card,higher,lower\n5,-2,1\n", "line 2, column 2: \"-2\" is not a whole number"},
        {"card,higher,lower\n5,2,1.5\n", "column 3"},
        {"card,higher,lower\n5,80%,20%\n", "\"80%\" is not a whole number"},
        {"level,higher,lower\n14,2,1\n", "\"14\" is not a level"},
        {"card,players,higher\n5,3,4\n", "4 calls cannot come from 3 players"},
        {"card,higher,lower\n5,9,\nK,3,\nTotal,12,0\n",
         "line 1, column 3: no row gives the number of lower calls"},
        {"card,players,higher\n5,9,\n", "no row gives the number of higher calls"},
        {"card,players,higher\n5,,4\n", "no row gives the number of players"},
        {"card,call\n5,maybe\n", "\"maybe\" is not a call"},
        {"card,higher,lower\n", "no calls were found"},
        {"game,card,higher\n2,5,3\n", "head the columns"},
        {"a,b,c,d\n1,2,3,4\n", "head the columns"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_hilo_crowd crowd;
        assert_int_equal(
            talus_hilo_crowd_fit(&crowd, cases[i][0], strlen(cases[i][0]), &usual, &ctx),
            TALUS_ERR_INPUT);
        assert_contains(ctx.message, cases[i][1]);
    }
}

/* The counts are what each mix expects of 1,200 calls a card, worked from its definition.
 */
static void a_fit_recovers_the_mix(void **state)
{
    (void)state;
    static const int percents[][3] = {
        {60, 30, 10}, {100, 0, 0}, {0, 100, 0}, {0, 0, 100}, {50, 0, 50}};
    for (size_t i = 0; i < TALUS_COUNT(percents); i++) {
        talus_buffer file = {0};
        talus_buffer_add_text(&file, "level,higher,lower\n");
        for (int level = 1; level <= 13; level++) {
            const int likelier = 6 + 6 * ((level < 7) - (level > 7));
            const int higher = percents[i][0] * likelier + percents[i][1] * (13 - level) +
                               percents[i][2] * 6;
            talus_buffer_printf(&file, "%d,%d,%d\n", level, higher, 1200 - higher);
        }
        talus_ctx ctx = {0};
        talus_hilo_crowd crowd;
        assert_ok(talus_hilo_crowd_fit(&crowd, file.bytes, file.length, &usual, &ctx),
                  &ctx);
        talus_buffer_clear(&file);
        for (size_t style = 0; style < TALUS_HILO_STYLE_COUNT; style++) {
            assert_near(crowd.shares[style], percents[i][style] / 100.0, 5e-4);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cards_are_read_in_many_spellings),
        cmocka_unit_test(mixes_are_read_in_either_order),
        cmocka_unit_test(rounds_are_read_in_many_layouts),
        cmocka_unit_test(faults_in_rounds_are_placed),
        cmocka_unit_test(a_fit_recovers_the_mix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
