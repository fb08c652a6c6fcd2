/* The moves of any position, judged; and a game against perfect play. */
#include "commands/cgt/cgt.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/context.h"
#include "base/text.h"

static const char *const side_names[] = {"left", "right", NULL};
static const char *const players[] = {"Left", "Right"};
static const char *const results[] = {"loses", "draws", "wins"};

/* The positions that a side can move to. The report owns them. */
static talus_status list_moves(talus_cgt_details *moves, const talus_cgt_desk *desk,
                               const char *position, talus_cgt_side side, talus_ctx *ctx)
{
    const talus_status status =
        talus_cgt_desk_ask(moves, desk, ctx, "Options(%s, %s)", position, players[side]);
    talus_cgt_drop_place(ctx);
    return status;
}

static talus_status find_class(const char **name, const talus_cgt_desk *desk,
                               const char *position, talus_ctx *ctx)
{
    talus_cgt_details outcome;
    const talus_status status =
        talus_cgt_desk_ask(&outcome, desk, ctx, "OutcomeClass(%s)", position);
    talus_cgt_drop_place(ctx);
    *name = outcome.outcome_class;
    return status;
}

/* What the move to `position` does for the side that makes it. */
static talus_status judge(talus_cgt_result_of_move *result, const talus_cgt_desk *desk,
                          const char *position, talus_cgt_side side, talus_ctx *ctx)
{
    const char *name = NULL;
    TALUS_TRY(find_class(&name, desk, position, ctx));
    *result = TALUS_CGT_WINS - talus_cgt_class_result(name, side == TALUS_CGT_LEFT
                                                                ? TALUS_CGT_RIGHT
                                                                : TALUS_CGT_LEFT);
    return TALUS_OK;
}

static talus_status open_position(talus_cgt_desk *desk, const char **name,
                                  talus_report *report, talus_call *call, talus_ctx *ctx)
{
    TALUS_TRY(talus_cgt_desk_open(desk, report, call, ctx));
    talus_status status =
        talus_cgt_desk_read(desk, talus_arg_text(call, "position"), false, ctx);
    TALUS_THEN(status, find_class(name, desk, TALUS_CGT_SUBJECT, ctx));
    return talus_blame(call, "position", status);
}

static talus_status run_moves(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_cgt_desk desk;
    const char *name = NULL;
    TALUS_TRY(open_position(&desk, &name, report, call, ctx));
    talus_report_answer(report, "%s outcome class is %s: %s.",
                        desk.is_misere ? "Under misere play the" : "The", name,
                        talus_cgt_class_meaning(name));
    talus_report_fact(report, "outcome_class", NULL, talus_text(name));
    static const talus_column columns[] = {
        {"side", "Side"}, {"result", "Result"}, {"position", "Moves to"}};
    talus_report_table *table =
        talus_report_add_table(report, "moves", "Moves", columns, TALUS_COUNT(columns));
    for (talus_cgt_side side = TALUS_CGT_LEFT; side <= TALUS_CGT_RIGHT; side++) {
        talus_cgt_details moves;
        TALUS_TRY(talus_blame(call, "position",
                              list_moves(&moves, &desk, TALUS_CGT_SUBJECT, side, ctx)));
        for (size_t i = 0; i < moves.item_count; i++) {
            talus_cgt_result_of_move result = TALUS_CGT_LOSES;
            TALUS_TRY(judge(&result, &desk, moves.items[i], side, ctx));
            talus_add_row(table, talus_text(side_names[side]),
                          talus_text(results[result]), talus_text(moves.items[i]));
        }
        if (moves.item_count == 0) {
            talus_report_note(report, "%s has no move.", players[side]);
        }
    }
    return TALUS_OK;
}

typedef struct {
    talus_cgt_desk desk;
    talus_call *call;
    talus_cgt_side user;
    talus_cgt_side first;
    const char **positions; /* the first, and the one after each move */
    size_t count;
    size_t capacity;
    bool has_quit;
} match;

static talus_cgt_side side_to_move(const match *game)
{
    return (talus_cgt_side)((game->first + game->count - 1) % 2);
}

static talus_status move_to(match *game, const char *position, talus_ctx *ctx)
{
    const char **positions = talus_array_reserve(game->positions, &game->capacity,
                                                 game->count + 1, sizeof *positions);
    if (!positions) {
        return talus_fail_memory(ctx, "the game");
    }
    game->positions = positions;
    positions[game->count++] = position;
    return TALUS_OK;
}

static size_t times_met(const match *game, const char *position)
{
    size_t times = 0;
    for (size_t i = 0; i < game->count; i++) {
        times += strcmp(game->positions[i], position) == 0;
    }
    return times;
}

/* The best move; of equals the one met least, so that a win in a loopy game is reached.
 */
static talus_status choose(size_t *best, talus_cgt_result_of_move *result,
                           const match *game, const talus_cgt_details *moves,
                           talus_ctx *ctx)
{
    size_t fewest = SIZE_MAX;
    *result = TALUS_CGT_LOSES;
    for (size_t i = 0; i < moves->item_count && (*result != TALUS_CGT_WINS || fewest);
         i++) {
        talus_cgt_result_of_move found = TALUS_CGT_LOSES;
        TALUS_TRY(judge(&found, &game->desk, moves->items[i], side_to_move(game), ctx));
        const size_t times = times_met(game, moves->items[i]);
        if (found > *result || (found == *result && times < fewest)) {
            *best = i;
            *result = found;
            fewest = times;
        }
    }
    return TALUS_OK;
}

static bool is_word(const char *reply, const char *word)
{
    return talus_text_equal_folded(reply, word) ||
           talus_text_equal_folded(reply, (const char[]){*word, '\0'});
}

static talus_status ask_user(match *game, const talus_cgt_details *moves, talus_ctx *ctx)
{
    for (size_t i = 0; i < moves->item_count; i++) {
        talus_say(game->call, TALUS_PLAIN, "%4zu  %s", i + 1, moves->items[i]);
    }
    for (;;) {
        const char *reply = talus_ask(game->call, "Which move?");
        char *end = NULL;
        const unsigned long long number = reply ? strtoull(reply, &end, 10) : 0;
        size_t best = 0;
        talus_cgt_result_of_move result = TALUS_CGT_LOSES;
        if (!reply || is_word(reply, "quit")) {
            game->has_quit = true;
            return talus_poll(ctx);
        }
        if (number >= 1 && number <= moves->item_count && !*end) {
            return move_to(game, moves->items[number - 1], ctx);
        }
        if (is_word(reply, "undo") && game->count > 2) {
            game->count -= 2;
            return TALUS_OK;
        }
        if (!is_word(reply, "hint")) {
            talus_say(game->call, TALUS_NOTICE, "%s",
                      is_word(reply, "undo")
                          ? "You have no move to take back."
                          : "Type a move's number, or hint, undo or quit.");
            continue;
        }
        TALUS_TRY(choose(&best, &result, game, moves, ctx));
        if (result == TALUS_CGT_LOSES) {
            talus_say(game->call, TALUS_INFO, "Every move loses against perfect play.");
        } else {
            talus_say(game->call, TALUS_INFO, "Move %zu %s.", best + 1, results[result]);
        }
    }
}

static talus_status play(match *game, talus_ctx *ctx)
{
    while (!game->has_quit) {
        const talus_cgt_side side = side_to_move(game);
        talus_cgt_details moves;
        TALUS_TRY(
            list_moves(&moves, &game->desk, game->positions[game->count - 1], side, ctx));
        if (moves.item_count == 0) {
            break;
        }
        if (side == game->user) {
            TALUS_TRY(ask_user(game, &moves, ctx));
            continue;
        }
        size_t best = 0;
        talus_cgt_result_of_move result = TALUS_CGT_LOSES;
        TALUS_TRY(choose(&best, &result, game, &moves, ctx));
        TALUS_TRY(move_to(game, moves.items[best], ctx));
        talus_say(game->call, TALUS_PLAIN, "%s moves to %s", players[side],
                  moves.items[best]);
    }
    return TALUS_OK;
}

static void report_end(talus_report *report, const match *game)
{
    const talus_cgt_side stuck = side_to_move(game);
    const size_t winner = (stuck == TALUS_CGT_LEFT) != game->desk.is_misere;
    const char *position = game->positions[game->count - 1];
    if (game->has_quit) {
        talus_report_answer(report, "The game stopped at %s with %s to move.", position,
                            players[stuck]);
    } else {
        talus_report_answer(report, "You %s: %s has no move.",
                            winner == game->user ? "win" : "lose", players[stuck]);
    }
    talus_report_fact(report, "winner", NULL,
                      talus_text(game->has_quit ? NULL : side_names[winner]));
    talus_report_fact(report, "position", NULL, talus_text(position));
}

static talus_status run_play(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    match game = {.call = call, .user = (talus_cgt_side)talus_arg_choice(call, "side")};
    game.first = talus_arg_given(call, "first")
                     ? (talus_cgt_side)talus_arg_choice(call, "first")
                     : game.user;
    const char *name = NULL;
    TALUS_TRY(open_position(&game.desk, &name, report, call, ctx));
    talus_say(call, TALUS_INFO, "You are %s. With perfect play, %s.", players[game.user],
              talus_cgt_class_meaning(name));
    talus_say(call, TALUS_INFO, "Type a move's number, or hint, undo or quit.");
    talus_status status = move_to(&game, talus_arg_text(call, "position"), ctx);
    TALUS_THEN(status, play(&game, ctx));
    if (status == TALUS_OK) {
        report_end(report, &game);
    }
    free(game.positions);
    return status;
}

static const talus_param params[] = {
    {
        .name = "position",
        .help = "A position of any ruleset, or a sum of them",
        .type = TALUS_PARAM_TEXT,
        .value_name = "EXPR",
        .positional = true,
        .required = true,
        .joined = true,
    },
    TALUS_CGT_MISERE_PARAM,
    TALUS_CGT_EFFORT_PARAM,
    {
        .name = "side",
        .help = "The side that you play",
        .type = TALUS_PARAM_CHOICE,
        .default_text = "left",
        .choices = side_names,
    },
    {
        .name = "first",
        .help = "The side that starts, if it is not yours",
        .type = TALUS_PARAM_CHOICE,
        .choices = side_names,
    },
};

const talus_command talus_command_cgt_moves = {
    .name = "cgt moves",
    .summary = "Every move from a position, and whether it wins, draws or loses",
    .example = "talus cgt moves 'clobber(\"xoxo\") + nim(2)'",
    .params = params,
    .param_count = TALUS_COUNT(params) - 2,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_moves,
};

const talus_command talus_command_cgt_play = {
    .name = "cgt play",
    .summary = "Play a position of any ruleset against perfect play",
    .example = "talus cgt play 'domineering(3x3)'",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI,
    .run = run_play,
};
