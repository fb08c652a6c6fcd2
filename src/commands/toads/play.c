/* A game against perfect play, with hints and undo. */
#include "commands/toads/board.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/text.h"

typedef struct {
    talus_cgt_desk desk;
    talus_call *call;
    talus_toads_board board;
    talus_cgt_side user;
    talus_cgt_side first;
    talus_toads_move *history;
    size_t move_count;
    size_t capacity;
    bool has_quit;
} match;

static talus_cgt_side side_to_move(const match *game)
{
    return (talus_cgt_side)((game->first + game->move_count) % 2);
}

static talus_status make_move(match *game, talus_toads_move move, talus_ctx *ctx)
{
    talus_toads_move *history = talus_array_reserve(
        game->history, &game->capacity, game->move_count + 1, sizeof *history);
    if (!history) {
        return talus_fail_memory(ctx, "the game");
    }
    game->history = history;
    history[game->move_count++] = move;
    game->board = talus_toads_after(&game->board, move);
    return TALUS_OK;
}

static void show_board(const match *game)
{
    talus_arena arena = {0};
    talus_say(game->call, TALUS_PLAIN, "\n%s\n",
              talus_toads_board_text(&arena, &game->board));
    talus_arena_clear(&arena);
}

/* Takes back the user's last move, and the reply to it. */
static void undo(match *game)
{
    if (game->move_count < 2) {
        talus_say(game->call, TALUS_NOTICE, "You have no move to take back.");
        return;
    }
    for (int i = 0; i < 2; i++) {
        const talus_toads_move move = game->history[--game->move_count];
        game->board =
            talus_toads_after(&game->board, (talus_toads_move){move.to, move.from});
    }
    show_board(game);
}

static talus_status give_hint(const match *game, talus_ctx *ctx)
{
    bool can_win = false;
    talus_toads_move move = {0};
    talus_status status =
        talus_toads_wins(&can_win, game->desk.cgt, &game->board, game->user, ctx);
    if (status == TALUS_OK && can_win) {
        status = talus_toads_choose(&move, game->desk.cgt, &game->board, game->user, ctx);
    }
    if (status == TALUS_OK && can_win) {
        talus_say(game->call, TALUS_INFO, "You can win: move from %d to %d.",
                  move.from + 1, move.to + 1);
    } else if (status == TALUS_OK) {
        talus_say(game->call, TALUS_INFO, "Every move loses against perfect play.");
    }
    return status;
}

/* The move that "3", "3-5" or "3 to 5" names, or NULL. */
static const talus_toads_move *find_move(const char *reply, const talus_toads_move *moves,
                                         size_t count)
{
    char *end = NULL;
    const long from = strtol(reply, &end, 10);
    const char *rest = end + strspn(end, " -,>to");
    const long to = strtol(rest, &end, 10);
    for (size_t i = 0; i < count && !*end; i++) {
        if (from == moves[i].from + 1 && (!*rest || to == moves[i].to + 1)) {
            return &moves[i];
        }
    }
    return NULL;
}

static bool is_word(const char *reply, const char *word)
{
    return talus_text_equal_folded(reply, word) ||
           talus_text_equal_folded(reply, (const char[]){*word, '\0'});
}

static talus_status ask_user(match *game, const talus_toads_move *moves, size_t count,
                             talus_ctx *ctx)
{
    talus_buffer squares = {0};
    for (size_t i = 0; i < count; i++) {
        talus_buffer_printf(&squares, "%s%d",
                            i == 0          ? ""
                            : i + 1 < count ? ", "
                                            : " or ",
                            moves[i].from + 1);
    }
    const char *reply =
        talus_ask(game->call, "Move from %s?", talus_buffer_text(&squares));
    talus_buffer_clear(&squares);
    const talus_toads_move *move = reply ? find_move(reply, moves, count) : NULL;
    if (move) {
        return make_move(game, *move, ctx);
    }
    if (!reply || is_word(reply, "quit")) {
        game->has_quit = true;
    } else if (is_word(reply, "hint")) {
        return give_hint(game, ctx);
    } else if (is_word(reply, "undo")) {
        undo(game);
    } else {
        talus_say(game->call, TALUS_NOTICE,
                  "Type one of those squares, or hint, undo or quit.");
    }
    return talus_poll(ctx);
}

static talus_status reply(match *game, talus_ctx *ctx)
{
    const talus_cgt_side side = side_to_move(game);
    talus_toads_move move = {0};
    talus_status status =
        talus_toads_choose(&move, game->desk.cgt, &game->board, side, ctx);
    if (status == TALUS_OK && (status = make_move(game, move, ctx)) == TALUS_OK) {
        talus_say(game->call, TALUS_PLAIN, "The %s move from %d to %d.",
                  talus_toads_side_names[side], move.from + 1, move.to + 1);
        show_board(game);
    }
    return status;
}

static talus_status play(match *game, talus_ctx *ctx)
{
    bool first_wins = false;
    TALUS_TRY(
        talus_toads_wins(&first_wins, game->desk.cgt, &game->board, game->first, ctx));
    talus_say(game->call, TALUS_INFO, "You are the %s and go %s. %s",
              talus_toads_side_names[game->user],
              game->user == TALUS_CGT_LEFT ? "right" : "left",
              first_wins == (game->first == game->user)
                  ? "You can win this board."
                  : "Perfect play beats you on this board.");
    talus_say(game->call, TALUS_INFO,
              "Type the square to move from, or hint, undo or quit.");
    show_board(game);
    talus_toads_move moves[TALUS_TOADS_MAX_MOVES];
    size_t count = 0;
    talus_status status = TALUS_OK;
    while (status == TALUS_OK && !game->has_quit &&
           (count = talus_toads_moves(moves, &game->board, side_to_move(game))) > 0) {
        status = side_to_move(game) == game->user ? ask_user(game, moves, count, ctx)
                                                  : reply(game, ctx);
    }
    return status;
}

static void report_end(talus_report *report, const match *game)
{
    const talus_cgt_side stuck = side_to_move(game);
    const size_t winner = (stuck == TALUS_CGT_LEFT) != game->desk.is_misere;
    if (game->has_quit) {
        talus_report_answer(report, "The game stopped at %s with the %s to move.",
                            game->board.squares, talus_toads_side_names[stuck]);
    } else {
        talus_report_answer(report, "You %s: the %s have no move.",
                            winner == game->user ? "win" : "lose",
                            talus_toads_side_names[stuck]);
    }
    talus_report_fact(report, "winner", NULL,
                      talus_text(game->has_quit ? NULL : talus_toads_side_names[winner]));
    talus_report_fact(report, "board", NULL, talus_text(game->board.squares));
    static const talus_column columns[] = {
        {"side", "Side"}, {"from", "From"}, {"to", "To"}};
    talus_report_table *table =
        talus_report_add_table(report, "moves", NULL, columns, TALUS_COUNT(columns));
    for (size_t i = 0; i < game->move_count; i++) {
        talus_add_row(table, talus_text(talus_toads_side_names[(game->first + i) % 2]),
                      talus_int(game->history[i].from + 1),
                      talus_int(game->history[i].to + 1));
    }
}

static talus_status run_play(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    match game = {.call = call, .user = (talus_cgt_side)talus_arg_choice(call, "side")};
    game.first = talus_arg_given(call, "first")
                     ? (talus_cgt_side)talus_arg_choice(call, "first")
                     : game.user;
    talus_status status =
        talus_toads_board_parse(&game.board, talus_arg_text(call, "board"), ctx);
    TALUS_THEN(status, talus_cgt_desk_open(&game.desk, report, call, ctx));
    if (status == TALUS_OK && (status = play(&game, ctx)) == TALUS_OK) {
        report_end(report, &game);
    }
    free(game.history);
    return status;
}

static const talus_param params[] = {
    TALUS_TOADS_BOARD_PARAM,
    {
        .name = "side",
        .help = "The side that you play",
        .type = TALUS_PARAM_CHOICE,
        .default_text = "toads",
        .choices = talus_toads_side_names,
    },
    {
        .name = "first",
        .help = "The side that starts, if it is not yours",
        .type = TALUS_PARAM_CHOICE,
        .choices = talus_toads_side_names,
    },
    TALUS_CGT_MISERE_PARAM,
    TALUS_CGT_EFFORT_PARAM,
};

const talus_command talus_command_toads_play = {
    .name = "toads play",
    .summary = "Play a board against perfect play",
    .example = "talus toads play TTT..FFF --side frogs",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI,
    .run = run_play,
};
