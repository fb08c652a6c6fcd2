/* A game with no memory: each call brings the moves so far. The page plays through it. */
#include "commands/hearts/hearts.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

#define SEPARATORS " \t\r\n,;"

/* The length of the next `count` words, with the separators before each. */
static size_t span_of_words(const char *text, unsigned count)
{
    const char *end = text;
    for (; count > 0; count--) {
        end += strspn(end, SEPARATORS);
        end += strcspn(end, SEPARATORS);
    }
    return (size_t)(end - text);
}

/* Makes the moves of seat 0, each followed by the opponents' replies. */
static talus_status play_moves(talus_hearts_record *record, const char *text,
                               talus_arena *arena, talus_ctx *ctx)
{
    talus_status status =
        talus_hearts_game_advance(record->game, &record->opponents, ctx);
    for (size_t number = 1; status == TALUS_OK && text[strspn(text, SEPARATORS)];
         number++) {
        talus_hearts_view view;
        talus_hearts_move move = 0;
        talus_hearts_game_view(&view, record->game, 0);
        text += strspn(text, SEPARATORS);
        const size_t length =
            span_of_words(text, view.phase == TALUS_HEARTS_PASS ? 3 : 1);
        status = talus_hearts_move_parse(
            &move, view.phase, talus_arena_printf(arena, "%.*s", (int)length, text), ctx);
        text += length;
        TALUS_THEN(status, talus_hearts_game_move(record->game, move, ctx));
        if (status != TALUS_OK && (number > 1 || text[strspn(text, SEPARATORS)])) {
            talus_place_message(ctx, "move %zu", number);
        }
        TALUS_THEN(status,
                   talus_hearts_game_advance(record->game, &record->opponents, ctx));
    }
    return status;
}

/* At a real table the moves are everyone's, a line for each thing that happens. */
static talus_status enter_lines(talus_report *report, talus_hearts_game *game,
                                const char *text, talus_ctx *ctx)
{
    const char *notice = NULL;
    for (const char *line = talus_hearts_next_line(&text, &report->arena); line;
         line = talus_hearts_next_line(&text, &report->arena)) {
        TALUS_TRY(talus_hearts_enter_line(&notice, game, line, &report->arena, ctx));
    }
    talus_report_fact(report, "corrected", notice ? "Corrected" : NULL,
                      talus_text(notice));
    return TALUS_OK;
}

/* Every card of this hand so far. */
static void report_played(talus_report *report, const talus_hearts_view *view,
                          const talus_hearts_summary *summary)
{
    static const talus_column columns[] = {{"seat", NULL}, {"card", NULL}};
    talus_report_table *table =
        talus_report_add_table(report, "played", NULL, columns, TALUS_COUNT(columns));
    for (unsigned i = 0; i < view->played_count; i++) {
        talus_add_row(table, talus_int(summary->played_by[i]),
                      talus_text(talus_hearts_card_format(view->played[i]).text));
    }
}

/* The piles of the last finished hand, if they are known. Returns its shooter, or -1. */
static int last_piles(talus_hearts_cards taken[SEATS], const talus_hearts_game *game,
                      const talus_hearts_view *view)
{
    size_t end = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&end, game);
    while (end > 0 && steps[end - 1].hand == view->hands_done) {
        end--;
    }
    return end ? talus_hearts_piles_at(taken, game, end - 1) : -1;
}

static void report_trick(talus_report *report, const char *key, const char *title,
                         const talus_hearts_game *game, talus_hearts_trick trick)
{
    static const talus_column columns[] = {
        {"seat", NULL}, {"player", "Player"}, {"card", "Card"}, {"wins", "Wins"}};
    size_t count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&count, game);
    talus_report_table *table = talus_report_add_table(
        report, key, trick.end ? title : NULL, columns, TALUS_COUNT(columns));
    for (size_t i = trick.first; i < trick.end; i++) {
        talus_add_row(table, talus_int(steps[i].seat),
                      talus_text(talus_hearts_seat_names[steps[i].seat]),
                      talus_text(talus_hearts_cards_format(steps[i].move).text),
                      talus_bool(steps[i].seat == trick.winner));
    }
}

/* The last trick may be that of the hand before. */
static void report_tricks(talus_report *report, const talus_hearts_game *game,
                          const talus_hearts_view *view)
{
    size_t count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&count, game);
    const unsigned on_table =
        view->phase == TALUS_HEARTS_PLAY ? view->played_count % SEATS : 0;
    size_t end = count - on_table;
    while (end > 0 && steps[end - 1].phase != TALUS_HEARTS_PLAY) {
        end--;
    }
    const talus_hearts_trick none = {0};
    /* A hand that was entered by its result has no last trick. */
    for (size_t i = end; i < count; i++) {
        end = steps[i].phase == TALUS_HEARTS_OVER ? 0 : end;
    }
    report_trick(report, "last_trick", "The last trick", game,
                 end ? talus_hearts_trick_at(game, end - 1) : none);
    report_trick(report, "trick", "On the table", game,
                 on_table ? talus_hearts_trick_at(game, count - 1) : none);
}

static void report_players(talus_report *report, const talus_hearts_game *game,
                           const talus_hearts_view *view,
                           const talus_hearts_summary *summary)
{
    static const talus_column columns[] = {{"seat", NULL},
                                           {"name", "Player"},
                                           {"total", "Total"},
                                           {"re", NULL},
                                           {"im", NULL},
                                           {"size", "Size"},
                                           {"hand_score", "This hand"},
                                           {"last_hand", NULL},
                                           {"tricks", "Tricks"},
                                           {"taken", NULL},
                                           {"winner", NULL},
                                           {"last_taken", NULL},
                                           {"shot_moon", NULL}};
    talus_report_table *table = talus_report_add_table(report, "players", "Players",
                                                       columns, TALUS_COUNT(columns));
    talus_hearts_rules without_moon = view->rules;
    without_moon.moon = TALUS_HEARTS_MOON_OFF;
    talus_hearts_score scores[SEATS];
    talus_hearts_score_hand(scores, summary->taken, TALUS_HEARTS_MOON_OTHERS,
                            &without_moon);
    talus_hearts_cards last[SEATS] = {0};
    const int shooter = last_piles(last, game, view);
    for (unsigned seat = 0; seat < SEATS; seat++) {
        const talus_hearts_score total = view->totals[seat];
        talus_add_row(table, talus_int(seat), talus_text(talus_hearts_seat_names[seat]),
                      talus_hearts_score_value(report, total, &view->rules),
                      talus_int(total.re), talus_int(total.im),
                      talus_fixed(talus_hearts_size(total, &view->rules), 1),
                      talus_hearts_score_value(report, scores[seat], &view->rules),
                      talus_hearts_last_score(report, game, seat),
                      talus_int(talus_bit_count(summary->taken[seat]) / SEATS),
                      talus_hearts_cards_value(report, summary->taken[seat]),
                      talus_bool(talus_hearts_game_winners(game) >> seat & 1),
                      talus_hearts_cards_value(report, last[seat]),
                      talus_bool((int)seat == shooter));
    }
}

static talus_status report_state(talus_report *report, const talus_hearts_game *game,
                                 const talus_hearts_view *view, talus_ctx *ctx)
{
    talus_hearts_summary summary = {0};
    /* A real hand has no cards before its deal, nor if its result ended the game. */
    if (view->phase != TALUS_HEARTS_DEAL &&
        (view->phase != TALUS_HEARTS_OVER || view->played_count == TALUS_HEARTS_DECK)) {
        TALUS_TRY(talus_hearts_summarise(&summary, view, ctx));
    }
    const bool is_over = view->phase == TALUS_HEARTS_OVER;
    talus_report_answer(report, "%s",
                        is_over ? talus_hearts_standing_sentence(report, game)
                                : talus_hearts_question(report, view));
    talus_report_fact(report, "phase", NULL,
                      talus_text(talus_hearts_phase_names[view->phase]));
    talus_report_fact(report, "turn", NULL,
                      is_over ? talus_none() : talus_int(view->turn));
    talus_report_fact(report, "hand_number", "Hand",
                      talus_int(view->hands_done + !is_over));
    talus_report_fact(report, "trick_number", NULL,
                      view->phase == TALUS_HEARTS_PLAY
                          ? talus_int(view->played_count / SEATS + 1)
                          : talus_none());
    talus_report_fact(report, "pass", NULL,
                      talus_text(talus_hearts_direction_names[view->pass_offset]));
    talus_report_fact(report, "hand", is_over ? NULL : "You hold",
                      talus_hearts_cards_value(report, view->hand));
    talus_report_fact(report, "legal",
                      view->phase == TALUS_HEARTS_PLAY ? "You may play" : NULL,
                      talus_hearts_cards_value(report, summary.legal));
    talus_report_fact(report, "passed", NULL,
                      talus_hearts_cards_value(report, view->passed));
    talus_report_fact(report, "received", NULL,
                      talus_hearts_cards_value(report, view->received));
    talus_report_fact(report, "standing", NULL,
                      talus_text(talus_hearts_standing_sentence(report, game)));
    report_tricks(report, game, view);
    report_players(report, game, view, &summary);
    report_played(report, view, &summary);
    talus_hearts_report_totals(report, game, talus_hearts_seat_names);
    return TALUS_OK;
}

/* The history now and before the last choice, which leaves the game taken back to that.
 */
static talus_status report_history(talus_report *report, talus_hearts_record *record,
                                   bool wants_record, talus_ctx *ctx)
{
    char *text = NULL;
    talus_status status =
        wants_record ? talus_hearts_record_format(&text, record, ctx) : TALUS_OK;
    if (text) {
        talus_report_fact(report, "record", NULL, talus_text(text));
    }
    static const char *const keys[] = {"history", "undo"};
    for (size_t i = 0; i < TALUS_COUNT(keys) && status == TALUS_OK; i++) {
        free(text);
        text = NULL;
        if (i == 0 || talus_hearts_game_undo(record->game)) {
            status = talus_hearts_moves_format(&text, record->game, SIZE_MAX, ctx);
        }
        talus_report_fact(report, keys[i], NULL, talus_text(text));
    }
    free(text);
    return status;
}

static talus_status report_help(talus_report *report, const talus_call *call,
                                const talus_hearts_record *record,
                                const talus_hearts_view *view, talus_ctx *ctx)
{
    const talus_hearts_position position = {*view, record->game};
    const bool has_choice = view->turn == 0 && view->phase != TALUS_HEARTS_RECEIVE &&
                            view->phase != TALUS_HEARTS_LEAD;
    if (talus_arg_given(call, "hint") && has_choice) {
        const talus_hearts_player adviser = talus_hearts_adviser(&record->opponents);
        talus_hearts_counsel counsel;
        TALUS_TRY(talus_hearts_report_advice(&counsel, report, &position, &adviser,
                                             talus_hearts_game_luck(record->game), ctx));
        talus_report_fact(report, "hint", "Hint", talus_text(counsel.advice));
        talus_report_fact(report, "why", NULL, talus_text(counsel.why));
        talus_report_note(report, "Why: %s", counsel.why);
    }
    talus_hearts_odds odds;
    return talus_arg_given(call, "odds")
               ? talus_hearts_report_odds(
                     &odds, report, &position,
                     talus_arg_given(call, "uniform") ? NULL : record->opponents.model,
                     ctx)
               : TALUS_OK;
}

static talus_status run_game(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const char *history = talus_arg_text(call, "history");
    const char *moves = talus_arg_text(call, "moves");
    const bool is_real = talus_arg_given(call, "table");
    if ((history || moves) && !is_real && !talus_arg_given(call, "seed")) {
        return talus_blame(
            call, "seed",
            talus_fail(ctx, TALUS_ERR_USAGE,
                       "give the seed of the game that these moves belong to"));
    }
    talus_hearts_record record;
    talus_status status = talus_hearts_arg_game(&record, report, call, is_real, ctx);
    TALUS_THEN(status,
               talus_hearts_arg_model(&record.opponents.model, report, call,
                                      &talus_hearts_game_setup(record.game)->rules, ctx));
    if (status == TALUS_OK && history) {
        status = talus_blame(call, "history",
                             talus_hearts_moves_parse(record.game, history, ctx));
        if (status != TALUS_OK) {
            talus_place_message(ctx, "%s is not of this seed and these rules",
                                talus_arg_title(call, "history").text);
        }
    }
    TALUS_THEN(status, talus_blame(call, "moves",
                                   is_real ? enter_lines(report, record.game,
                                                         moves ? moves : "", ctx)
                                           : play_moves(&record, moves ? moves : "",
                                                        &report->arena, ctx)));
    if (status != TALUS_OK) {
        return status;
    }
    talus_hearts_view view;
    talus_hearts_game_view(&view, record.game, 0);
    status = report_state(report, record.game, &view, ctx);
    if (status == TALUS_OK && view.phase != TALUS_HEARTS_OVER &&
        view.phase != TALUS_HEARTS_DEAL) {
        status = report_help(report, call, &record, &view, ctx);
    }
    return status == TALUS_OK
               ? report_history(report, &record, talus_arg_given(call, "record"), ctx)
               : status;
}

static const talus_param params[] = {
    {
        .name = "moves",
        .help = "Your passes, cards and choices of moon, in order, after any history",
        .type = TALUS_PARAM_TEXT,
        .value_name = "MOVES",
        .max = 100000,
        .positional = true,
        .joined = true,
    },
    {
        .name = "history",
        .help = "The `history` or `undo` of an earlier reply; saves the opponents "
                "thinking again",
        .type = TALUS_PARAM_TEXT,
        .value_name = "LETTERS",
        .max = 100000,
    },
    {.name = "hint", .help = "Add advice for this move"},
    {.name = "odds", .help = "Add who holds each unseen card"},
    {.name = "record", .help = "Add the game's record to the JSON"},
    {.name = "table",
     .help =
         "Follow a real table: MOVES are what you would type in `play`, parted by ';'"},
    TALUS_HEARTS_JOIN_PARAMS,
    TALUS_HEARTS_OPPONENTS_PARAM("talus"),
    TALUS_HEARTS_LEVEL_PARAM,
    TALUS_HEARTS_AGGRESSION_PARAM,
    TALUS_HEARTS_UNIFORM_PARAM,
    TALUS_HEARTS_WEIGHTS_PARAM,
    TALUS_SEED_PARAM,
};

const talus_command talus_command_hearts_game = {
    .name = "hearts game",
    .summary = "The state of a game after your moves, for scripts and the page",
    .example = "talus hearts game --seed 1 --hint",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hearts_rule_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_game,
};
