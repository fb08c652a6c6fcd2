#include "commands/dice/sitting.h"

#include <string.h>

#include "base/letters.h"
#include "base/text.h"

#define LONGEST_NAME 60

static void release_bout(void *bout)
{
    talus_dice_bout_clear(bout);
}

/* A name has only letters, digits and spaces, so a mistyped rule never takes a seat. */
static bool is_person(const char *who)
{
    const bool is_threshold = talus_is_digit(who[0]) || strncmp(who, "hold ", 5) == 0;
    return !talus_dice_strategy_needs_solving(who) && !strpbrk(who, "<>=:+*/()") &&
           !is_threshold && !strstr(who, "≥") && !strstr(who, "≤") &&
           strcmp(who, "keep-pace") != 0;
}

static talus_status take_seat(talus_dice_sitting *sitting, unsigned seat, talus_ctx *ctx)
{
    const char *who =
        talus_arg_count(sitting->call, "player") > 0
            ? talus_skip_spaces(talus_arg_text_at(sitting->call, "player", seat))
        : seat == 0 ? "You"
                    : "optimal";
    int length = (int)strlen(who);
    while (length > 0 && who[length - 1] == ' ') {
        length--;
    }
    who = talus_arena_printf(&sitting->report->arena, "%.*s", length, who);
    const bool is_twin = seat == 1 && strcmp(who, sitting->names[0]) == 0;
    sitting->names[seat] =
        is_twin ? talus_arena_printf(&sitting->report->arena, "%s (2)", who) : who;
    if (!is_person(who)) {
        return talus_dice_read_strategy(&sitting->bout.strategies[seat], &sitting->input,
                                        who, sitting->report, sitting->call, ctx);
    }
    return length > 0 && length <= LONGEST_NAME
               ? TALUS_OK
               : talus_fail(ctx, TALUS_ERR_INPUT, "a player's name needs 1 to %d letters",
                            LONGEST_NAME);
}

talus_status talus_dice_sit_down(talus_dice_sitting **sitting, talus_report *report,
                                 talus_call *call, talus_ctx *ctx)
{
    const size_t named = talus_arg_count(call, "player");
    if (named > 2 || talus_arg_int(call, "players") > 2) {
        return talus_blame(call, "player",
                           talus_fail(ctx, TALUS_ERR_LIMIT, "one or two may play"));
    }
    talus_dice_sitting *made = *sitting =
        talus_arena_allocate(&report->arena, 1, sizeof *made);
    if (!made) {
        return talus_fail_memory(ctx, "the game");
    }
    made->report = report;
    made->call = call;
    TALUS_TRY(talus_dice_input_read(&made->input,
                                    named > 0 ? (unsigned)named : TALUS_DICE_TWO_IF_FIT,
                                    report, call, ctx));
    const talus_dice_rules *rules = made->input.rules;
    if (talus_dice_has_no_end(rules)) {
        return talus_blame(call, "rounds",
                           talus_fail(ctx, TALUS_ERR_INPUT,
                                      "to play for points, give a number of rounds"));
    }
    const unsigned seats = named > 0                       ? (unsigned)named
                           : talus_dice_pushes_luck(rules) ? (unsigned)rules->game.players
                           : talus_arg_int(call, "players") == 1 ? 1
                                                                 : 2;
    for (unsigned seat = 0; seat < seats; seat++) {
        TALUS_TRY(talus_blame(call, "player", take_seat(made, seat, ctx)));
    }
    TALUS_TRY(talus_dice_input_solve(&made->input, call, ctx));
    talus_dice_bout *bout = &made->bout;
    bout->solver = made->input.solver;
    bout->state = talus_dice_begin(rules, seats);
    bout->is_simulated =
        talus_arg_given(call, "simulated") || talus_arg_given(call, "seed");
    /* With real dice a strategy may still have to toss, and must do so alike in every
     * replay. */
    bout->seed = bout->is_simulated ? talus_arg_seed(call) : 0;
    talus_report_keep(report, bout, release_bout);
    return report->arena.failed ? talus_fail_memory(ctx, "the game") : TALUS_OK;
}

size_t talus_dice_moves_shown(const talus_dice_sitting *sitting)
{
    const talus_dice_bout *bout = &sitting->bout;
    const bool is_secret = talus_dice_shares(bout->state.rules) &&
                           !bout->state.throw_due && bout->state.standing.mover == 1 &&
                           !bout->state.seated;
    return bout->move_count - is_secret;
}

/* What a move did, after its own words. */
static const char *outcome_words(const talus_dice_sitting *sitting,
                                 const talus_dice_move *move,
                                 const talus_dice_state *after)
{
    talus_arena *arena = &sitting->report->arena;
    const talus_dice_rules *rules = after->rules;
    const talus_dice_standing *before = &move->before.standing;
    const int32_t score = after->standing.scores[before->mover];
    const int32_t gain = score - before->scores[before->mover];
    const bool has_ended =
        after->standing.round != before->round ||
        (after->standing.mover != before->mover && !talus_dice_shares(rules));
    if (rules->family == TALUS_DICE_TILES) {
        return move->is_throw && has_ended ? ", which no open tiles add up to" : "";
    }
    if (!move->is_throw && talus_dice_shares(rules)) {
        return "";
    }
    if (!has_ended) {
        return after->turn > move->before.turn
                   ? talus_arena_printf(arena, "; %d in hand", (int)after->turn)
                   : "";
    }
    const bool is_lost = talus_dice_pushes_luck(rules) &&
                         gain <= rules->game.bust_points && move->is_throw;
    const char *lost =
        is_lost ? talus_arena_printf(arena, ". %s", rules->die->bust_title) : "";
    if (talus_dice_shares(rules)) {
        return talus_arena_printf(arena, "%s for those still in%s", lost,
                                  gain < 0 ? ", who lose everything" : "");
    }
    return gain == 0 && is_lost ? lost
                                : talus_arena_printf(arena, "%s; %+d makes %d", lost,
                                                     (int)gain, (int)score);
}

const char *talus_dice_move_words(const talus_dice_sitting *sitting, size_t index)
{
    const talus_dice_bout *bout = &sitting->bout;
    const talus_dice_move *move = &bout->moves[index];
    const talus_dice_rules *rules = bout->state.rules;
    const talus_dice_state *after =
        index + 1 < bout->move_count ? &move[1].before : &bout->state;
    const talus_dice_words words =
        move->is_throw ? talus_dice_throw_format(rules, &move->thrown)
                       : talus_dice_choice_format(&move->before, move->choice);
    return talus_arena_printf(&sitting->report->arena, "%s: %s%s.",
                              move->is_throw && talus_dice_shares(rules)
                                  ? "The throw"
                                  : sitting->names[move->before.standing.mover],
                              words.text, outcome_words(sitting, move, after));
}

const char *talus_dice_score_words(const talus_dice_sitting *sitting)
{
    const talus_dice_state *state = &sitting->bout.state;
    const char *words = "";
    for (unsigned seat = 0; seat < state->seats; seat++) {
        words = talus_arena_printf(&sitting->report->arena, "%s%s%s %d", words,
                                   seat > 0 ? ", " : "", sitting->names[seat],
                                   (int)state->standing.scores[seat]);
    }
    return words;
}

const char *talus_dice_turn_words(const talus_dice_sitting *sitting)
{
    talus_arena *arena = &sitting->report->arena;
    const talus_dice_state *state = &sitting->bout.state;
    const talus_dice_rules *rules = state->rules;
    talus_dice_throw shown = {.count = state->shown_count};
    memcpy(shown.faces, state->shown, sizeof state->shown);
    const char *round = rules->game.rounds > 0
                            ? talus_arena_printf(arena, " in round %u",
                                                 (unsigned)state->standing.round + 1)
                        : state->standing.is_last_turn ? " in the last turn"
                                                       : "";
    const char *task =
        state->throw_due ? talus_arena_printf(arena, "throw %u %s", state->dice,
                                              state->dice == 1 ? rules->die->piece
                                                               : rules->die->pieces)
        : shown.count    ? talus_arena_printf(arena, "choose from %s",
                                              talus_dice_throw_format(rules, &shown).text)
        : state->rolls   ? "roll or hold"
                         : "pick how many to throw";
    return talus_arena_printf(
        arena, "%s to %s%s%s", sitting->names[state->standing.mover], task, round,
        state->turn > 0 ? talus_arena_printf(arena, ", with %d in hand", (int)state->turn)
                        : "");
}
