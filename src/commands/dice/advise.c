#include <math.h>

#include "commands/dice/values.h"
#include "commands/dice/verbs.h"
#include "commands/pigs/solving.h"

#define MOST_BARS 8

static void plot_choices(talus_report *report, const talus_dice_state *state,
                         const talus_dice_advice *advice)
{
    size_t order[TALUS_DICE_MAX_CHOICES] = {0};
    talus_dice_rank_choices(order, advice);
    const size_t count = advice->count < MOST_BARS ? advice->count : MOST_BARS;
    const char *names[MOST_BARS] = {"roll"};
    const char *figures[MOST_BARS] = {
        talus_dice_value_words(report, state->rules, advice->value)};
    double lengths[MOST_BARS] = {1};
    for (size_t rank = 0; rank < count; rank++) {
        const double value = advice->values[order[rank]];
        names[rank] = talus_arena_text(
            &report->arena,
            talus_dice_choice_format(state, advice->choices[order[rank]]).text);
        figures[rank] = talus_dice_value_words(report, state->rules, value);
        /* How much better than the last one shown, since the values are often close. */
        lengths[rank] = fabs(value - advice->values[order[count - 1]]);
    }
    talus_dice_draw_bars(
        talus_report_plot(report, "edge", "The best choices, and their lead on the last"),
        names, figures, lengths, count > 0 ? count : 1);
}

static void give_reason(talus_report *report, const talus_dice_input *input,
                        const talus_dice_state *state, const talus_dice_advice *advice)
{
    const talus_dice_rules *rules = input->rules;
    double values[2] = {advice->count == 0 ? advice->value : NAN, NAN};
    for (size_t i = 0; i < advice->count && state->shown_count == 0; i++) {
        if (advice->choices[i].action <= TALUS_DICE_HOLD) {
            values[advice->choices[i].action] = advice->values[i];
        }
    }
    talus_report_fact(report, "value_if_roll", NULL, talus_real(values[TALUS_DICE_ROLL]));
    talus_report_fact(report, "value_if_hold", NULL, talus_real(values[TALUS_DICE_HOLD]));
    talus_report_fact(report, "turn", NULL, talus_int(state->turn));
    talus_report_note(
        report, "%s Each value supposes that %s best afterwards.",
        talus_dice_pushes_luck(rules)
            ? talus_arena_printf(
                  &report->arena,
                  "The risk is the chance that the next throw loses the turn%s.",
                  state->turn > 0
                      ? talus_arena_printf(&report->arena, ", and the %d in hand with it",
                                           (int)state->turn)
                      : "")
        : rules->family == TALUS_DICE_BOXES
            ? "A value counts the points so far, this turn's, and what the boxes still "
              "open will bring."
            : "A value counts every throw that the tiles left open can still meet.",
        rules->game.players == 2 ? "both players play their" : "you play your");
    if (talus_dice_has_no_end(rules) && rules->game.penalty > 0) {
        talus_report_note(report, "A lost turn counts as less than nothing: it costs the "
                                  "penalty, or brings it nearer.");
    }
}

static void remark_on_idle(talus_report *report, const talus_call *call,
                           const talus_dice_rules *rules)
{
    const talus_dice_settings *game = &rules->game;
    if (game->rounds == 0) {
        talus_pigs_remark_idle(report, call, "round",
                               "unless the game has a number of rounds");
    }
    const bool has_seats = game->rounds > 0 ? !game->shared
                                            : game->ending == TALUS_DICE_FINISH_ROUND ||
                                                  game->tie == TALUS_DICE_TIE_PLAY_ON;
    if (!has_seats) {
        talus_pigs_remark_idle(report, call, "second", "under these rules");
    }
    if (game->extra == 0) {
        talus_pigs_remark_idle(report, call, "extra", "under these rules");
    }
}

static talus_status run_advise(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_dice_input input;
    TALUS_TRY(talus_dice_input_read(&input, 0, report, call, ctx));
    const talus_dice_position position = {
        .me = (int32_t)talus_arg_int(call, "me"),
        .them = (int32_t)talus_arg_int(call, "them"),
        .round = (unsigned)talus_arg_int(call, "round") - 1,
        .is_second = talus_arg_given(call, "second"),
        .my_busts = (unsigned)talus_arg_int(call, "my-busts"),
        .their_busts = (unsigned)talus_arg_int(call, "their-busts"),
        .they_held = talus_arg_given(call, "they-held"),
        .turn = (int32_t)talus_arg_int(call, "turn"),
        .dice_left = (unsigned)talus_arg_int(call, "dice-left"),
        .rolls = (unsigned)talus_arg_int(call, "roll"),
        .dice = talus_arg_text(call, "dice"),
        .used = talus_arg_text(call, "used"),
        .upper = (int32_t)talus_arg_int(call, "upper"),
        .has_extra = talus_arg_given(call, "extra"),
    };
    talus_dice_state state;
    TALUS_TRY(talus_dice_state_at(&state, input.rules, &position, ctx));
    TALUS_TRY(talus_dice_input_solve(&input, call, ctx));
    talus_dice_adviser *adviser = NULL;
    talus_dice_advice advice;
    TALUS_TRY(talus_dice_adviser_new(&adviser, input.solver, ctx));
    const talus_status status = talus_dice_advise(&advice, adviser, &state, ctx);
    talus_dice_adviser_free(adviser);
    TALUS_TRY(status);
    talus_report_answer(report, "%s", talus_dice_advice_words(report, &state, &advice));
    talus_dice_add_choices(report, "Every choice, best first", &input, &state, &advice);
    plot_choices(report, &state, &advice);
    give_reason(report, &input, &state, &advice);
    remark_on_idle(report, call, input.rules);
    talus_dice_check_reach(report, &input, &state);
    talus_dice_input_describe(report, &input);
    return TALUS_OK;
}

#define COUNT_PARAM(key, words, most)                                                    \
    {                                                                                    \
        .name = (key), .help = (words), .type = TALUS_PARAM_INT, .max = (most)           \
    }

static const talus_param params[] = {
    {
        .name = "dice",
        .help =
            "The dice as they lie, such as \"1 5 5 2 3 4\"; from a bag, each throw of "
            "this turn, such as \"gb gf rs; gb yb yf\"",
        .type = TALUS_PARAM_TEXT,
        .value_name = "FACES",
        .max = 1000,
    },
    TALUS_DICE_SCORE_PARAM("me", "My banked score"),
    TALUS_DICE_SCORE_PARAM("them", "My opponent's score"),
    COUNT_PARAM("turn", "The points at stake in this turn, before those dice",
                TALUS_DICE_MAX_SCORE),
    COUNT_PARAM("dice-left", "In place of the dice: how many are left to throw",
                TALUS_DICE_MAX_HAND),
    {
        .name = "round",
        .help = "Which round this is",
        .type = TALUS_PARAM_INT,
        .default_text = "1",
        .min = 1,
        .max = TALUS_DICE_MAX_ROUNDS,
    },
    {.name = "second", .help = "My opponent began the game", .type = TALUS_PARAM_FLAG},
    {
        .name = "they-held",
        .help = "With shared dice: my opponent has sat down, and their score counts that",
        .type = TALUS_PARAM_FLAG,
    },
    COUNT_PARAM("my-busts", "Turns that I have lost running, towards a penalty", 10),
    COUNT_PARAM("their-busts", "The same for my opponent", 10),
    {
        .name = "used",
        .help = "The boxes filled or the tiles shut, with commas between",
        .type = TALUS_PARAM_TEXT,
        .value_name = "LIST",
        .max = 1000,
    },
    COUNT_PARAM(
        "roll",
        "With boxes: which roll of the turn gave those dice; by default the first", 10),
    COUNT_PARAM("upper", "The points in my upper boxes, towards the bonus", 10000),
    {
        .name = "extra",
        .help = "I have scored the box for all dice alike, so another earns the extra",
        .type = TALUS_PARAM_FLAG,
    },
};

const talus_command talus_command_dice_advise = {
    .name = "dice advise",
    .summary = "These dice and these scores: every choice, with its value",
    .example = "talus dice advise --rules farkle --goal 2000 --me 500 --them 800 --dice "
               "\"1 5 5 2 3 4\"",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_dice_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_advise,
};
