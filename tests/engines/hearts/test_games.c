#include "base/buffer.h"
#include "positions.h"
#include "support/testing.h"

static const talus_hearts_player at_random = {
    .method = TALUS_HEARTS_RANDOM, .level = 2, .aggression = 0.25};

static talus_hearts_game *finished_game(talus_hearts_scoring scoring, uint64_t seed)
{
    talus_hearts_game *game = game_of(scoring, seed, false);
    while (!talus_hearts_game_winners(game)) {
        move_as(game, &at_random);
    }
    return game;
}

static char *text_of(talus_hearts_game *game)
{
    talus_ctx ctx = {0};
    char *text = NULL;
    assert_ok(
        talus_hearts_record_format(&text, &(talus_hearts_record){game, at_random}, &ctx),
        &ctx);
    return text;
}

static void assert_reads_as(const char *text, const char *clean)
{
    talus_ctx ctx = {0};
    talus_hearts_record record;
    char *again = NULL;
    assert_ok(talus_hearts_record_parse(&record, text, strlen(text), &ctx), &ctx);
    assert_ok(talus_hearts_record_format(&again, &record, &ctx), &ctx);
    assert_string_equal(again, clean);
    free(again);
    talus_hearts_game_free(record.game);
}

static void records_and_letters_give_the_game_back(void **state)
{
    (void)state;
    unsigned moons = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        talus_ctx ctx = {0};
        const talus_hearts_scoring scoring = (talus_hearts_scoring)(seed % 4 == 0);
        talus_hearts_game *game = finished_game(scoring, seed);
        talus_hearts_game *copy = game_of(scoring, seed, false);
        char *text = text_of(game);
        char *letters = NULL;
        moons += strstr(text, "\nmoon ") != NULL;
        assert_reads_as(text, text);
        assert_ok(talus_hearts_moves_format(&letters, game, SIZE_MAX, &ctx), &ctx);
        assert_ok(talus_hearts_moves_parse(copy, letters, &ctx), &ctx);
        char *copied = text_of(copy);
        assert_string_equal(copied, text);
        free(copied);
        free(letters);
        free(text);
        talus_hearts_game_free(copy);
        talus_hearts_game_free(game);
    }
    assert_true(moons > 0);
}

static void a_record_survives_an_editor(void **state)
{
    (void)state;
    talus_hearts_game *game = finished_game(TALUS_HEARTS_STANDARD, 1);
    char *text = text_of(game);
    talus_buffer edited = {0};
    talus_buffer_add_text(&edited, "\xEF\xBB\xBF# Friday night\r\n\r\n");
    for (const char *letter = text; *letter; letter++) {
        talus_buffer_add_text(&edited, *letter == '\n'  ? " \r"
                                       : *letter == ' ' ? "\t"
                                                        : "");
        talus_buffer_add_char(
            &edited,
            (char)(*letter >= 'a' && *letter <= 'z' ? *letter - 'a' + 'A' : *letter));
    }
    assert_reads_as(talus_buffer_text(&edited), text);
    talus_buffer_clear(&edited);
    free(text);
    talus_hearts_game_free(game);
}

static void bad_records_name_the_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "the record is empty"},
        {"name,score\n", "line 1: this is not a record"},
        {"talus-hearts-record 3\n", "newer version"},
        {"talus-hearts-record 1\n", "no seed"},
        {"talus-hearts-record 1\nseed 99999999999999999999\n", "line 2: the seed"},
        {"talus-hearts-record 1\nrules goal=0\n", "line 2: the rule goal cannot be"},
        {"talus-hearts-record 1\nopponents talus 9 0\n", "line 2: the opponents"},
        {"talus-hearts-record 1\nseed 1\n\nplay 2C\n", "line 4: \"pass\" is due"},
        {"talus-hearts-record 1\nseed 1\npass TC 3D AS\n",
         "line 3: AS is not in the hand"},
        {"talus-hearts-record 1\nseed 1\npass TC 3D 4D\nseed 2\n",
         "line 4: \"seed\" is not a move"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_hearts_record record;
        assert_int_equal(
            talus_hearts_record_parse(&record, cases[i][0], strlen(cases[i][0]), &ctx),
            TALUS_ERR_INPUT);
        assert_contains(ctx.message, cases[i][1]);
    }
}

static void undo_walks_back_to_the_deal(void **state)
{
    (void)state;
    talus_hearts_game *game = finished_game(TALUS_HEARTS_COMPLEX, 2);
    char *before = text_of(game);
    while (talus_hearts_game_undo(game)) {
        talus_hearts_view view;
        talus_hearts_game_view(&view, game, 0);
        assert_int_equal(view.turn, 0);
    }
    size_t count = 1;
    talus_hearts_game_steps(&count, game);
    assert_int_equal(count, 0);
    while (!talus_hearts_game_winners(game)) {
        move_as(game, &at_random);
    }
    char *after = text_of(game);
    assert_string_equal(after, before);
    free(after);
    free(before);
    talus_hearts_game_free(game);
}

/* What the person in seat 0 of `dealt` would type next at a real table. */
static talus_hearts_move typed_for(const talus_hearts_view *real,
                                   talus_hearts_game *dealt)
{
    talus_hearts_view seen;
    talus_hearts_game_view(&seen, dealt, 0);
    if (real->phase == TALUS_HEARTS_DEAL || real->phase == TALUS_HEARTS_LEAD) {
        return real->phase == TALUS_HEARTS_DEAL ? seen.hand : seen.turn;
    }
    if (real->phase != TALUS_HEARTS_RECEIVE) {
        return move_as(dealt, &at_random);
    }
    for (; seen.phase == TALUS_HEARTS_PASS; talus_hearts_game_view(&seen, dealt, 0)) {
        move_as(dealt, &at_random);
    }
    return seen.received;
}

static void a_real_table_accepts_every_true_history(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 20; seed++) {
        talus_ctx ctx = {0};
        talus_hearts_game *dealt = game_of(TALUS_HEARTS_COMPLEX, seed, false);
        talus_hearts_game *real = game_of(TALUS_HEARTS_COMPLEX, seed, true);
        talus_hearts_view view;
        for (talus_hearts_game_view(&view, real, 0); view.phase != TALUS_HEARTS_OVER;
             talus_hearts_game_view(&view, real, 0)) {
            assert_ok(talus_hearts_game_move(real, typed_for(&view, dealt), &ctx), &ctx);
        }
        assert_int_equal(talus_hearts_game_winners(real),
                         talus_hearts_game_winners(dealt));
        assert_memory_equal(view.totals, talus_hearts_game_totals(dealt, view.hands_done),
                            sizeof view.totals);
        char *text = text_of(real);
        assert_reads_as(text, text);
        free(text);
        talus_hearts_game_free(real);
        talus_hearts_game_free(dealt);
    }
}

static void a_review_finds_the_blunder(void **state)
{
    (void)state;
    static const char text[] =
        "talus-hearts-record 1\nrules scoring=standard passing=off\ntable real\n"
        "deal 5C 6C 7C 9C 3D KD 4H 8H JH 2S 6S 9S TS\nlead right\n"
        "play 2C 9C AC 3C\nplay 8D QS 5D KD\n";
    talus_ctx ctx = {0};
    talus_hearts_record record;
    assert_ok(talus_hearts_record_parse(&record, text, strlen(text), &ctx), &ctx);
    const talus_hearts_player judge =
        talus_player(&talus_hearts_game_setup(record.game)->rules, 2);
    talus_hearts_verdict *verdicts = NULL;
    size_t count = 0;
    assert_ok(talus_hearts_review(&verdicts, &count, record.game, 0, &judge, 1, &ctx),
              &ctx);
    assert_int_equal(count, 2);
    assert_int_equal(verdicts[0].chosen, cards_of("KD"));
    assert_int_equal(verdicts[0].best, cards_of("3D"));
    assert_true(verdicts[0].loss.low > 0.05);
    assert_int_equal(
        talus_hearts_review(&verdicts, &count, record.game, 1, &judge, 1, &ctx),
        TALUS_ERR_INPUT);
    free(verdicts);
    talus_hearts_game_free(record.game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_and_letters_give_the_game_back),
        cmocka_unit_test(a_record_survives_an_editor),
        cmocka_unit_test(bad_records_name_the_line),
        cmocka_unit_test(undo_walks_back_to_the_deal),
        cmocka_unit_test(a_real_table_accepts_every_true_history),
        cmocka_unit_test(a_review_finds_the_blunder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
