#include "commands/dice/sitting.h"
#include "commands/dice/verbs.h"
#include "commands/pigs/table_talk.h"

typedef struct {
    talus_dice_sitting *sitting;
    size_t moves_told;
    bool advises;
} scorer;

static void explain(void *game)
{
    static const char *const choices[] = {
        "roll or hold",
        "how many to throw, such as 6",
        "what to set aside and do, such as \"keep 1 5 and roll\", or just \"hold\"",
        "roll or hold",
        "what to keep, such as \"keep 6 6\" or \"keep none\", or the name of a box",
        "the tiles to shut, such as \"3 5\""};
    const talus_dice_sitting *sitting = ((const scorer *)game)->sitting;
    const talus_dice_rules *rules = sitting->input.rules;
    if (sitting->bout.is_simulated) {
        talus_say(sitting->call, TALUS_PLAIN, "Press Enter to throw.");
    } else {
        talus_say(sitting->call, TALUS_PLAIN,
                  "Type each throw as it lands, for every player: %s%s%s%s and so on.",
                  rules->colour_count ? rules->colours[0] : "",
                  rules->colour_count ? " " : "", rules->die->faces[0].title,
                  rules->game.dice > 1 ? "," : "");
    }
    talus_say(sitting->call, TALUS_PLAIN, "To choose, type %s.", choices[rules->family]);
    talus_say(sitting->call, TALUS_PLAIN,
              "You can also type undo, advice, help or quit.");
}

/* The boxes or tiles that the mover still has. */
static const char *open_words(const talus_dice_sitting *sitting)
{
    const talus_dice_state *state = &sitting->bout.state;
    const talus_dice_rules *rules = state->rules;
    const char *words = "";
    for (size_t place = 0; place < rules->box_count + (size_t)rules->game.tiles;
         place++) {
        if (!(state->sheets[state->standing.mover].used >> place & 1)) {
            words = talus_arena_printf(
                &sitting->report->arena, "%s%s%s", words, *words ? ", " : "",
                rules->box_count ? rules->boxes[place]
                                 : talus_count_format(place + 1).text);
        }
    }
    return words;
}

static const char *prompt(void *game)
{
    const talus_dice_sitting *sitting = ((const scorer *)game)->sitting;
    return sitting->bout.state.standing.is_over
               ? NULL
               : talus_arena_printf(&sitting->report->arena, "[%s] %s",
                                    talus_dice_score_words(sitting),
                                    talus_dice_turn_words(sitting));
}

static talus_status advise(void *game, talus_ctx *ctx)
{
    (void)ctx;
    const talus_dice_sitting *sitting = ((const scorer *)game)->sitting;
    talus_say(sitting->call, TALUS_INFO, "%s",
              talus_dice_advice_words(sitting->report, &sitting->bout.state,
                                      &sitting->bout.advice));
    return TALUS_OK;
}

static talus_status move(void *game, const char *reply, talus_ctx *ctx)
{
    return talus_dice_bout_type(&((scorer *)game)->sitting->bout, reply, ctx);
}

static bool undo(void *game)
{
    scorer *play = game;
    const bool is_undone = talus_dice_bout_undo(&play->sitting->bout);
    play->moves_told = talus_dice_moves_shown(play->sitting);
    return is_undone;
}

static talus_status catch_up(void *game, talus_ctx *ctx)
{
    scorer *play = game;
    talus_dice_sitting *sitting = play->sitting;
    TALUS_TRY(talus_dice_bout_advance(&sitting->bout, ctx));
    const bool is_news = play->moves_told < talus_dice_moves_shown(sitting);
    for (; play->moves_told < talus_dice_moves_shown(sitting); play->moves_told++) {
        talus_say(sitting->call, TALUS_PLAIN, "%s",
                  talus_dice_move_words(sitting, play->moves_told));
    }
    const bool has_choice = sitting->bout.advice.count > 0;
    if (is_news && has_choice && *open_words(sitting)) {
        talus_say(sitting->call, TALUS_PLAIN, "Open: %s.", open_words(sitting));
    }
    return has_choice && play->advises && (is_news || play->moves_told == 0)
               ? advise(game, ctx)
               : TALUS_OK;
}

static talus_status run_play(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    scorer play = {.advises = talus_arg_given(call, "advice")};
    TALUS_TRY(talus_dice_sit_down(&play.sitting, report, call, ctx));
    talus_say(call, TALUS_INFO, "%s", talus_dice_rules_words(play.sitting->input.rules));
    const talus_pigs_talk talk = {
        &play,   play.sitting->bout.is_simulated, explain, prompt, advise, move, undo,
        catch_up};
    TALUS_TRY(talus_pigs_talk_through(&talk, call, ctx));
    return talus_dice_report_sitting(play.sitting, ctx);
}

static const talus_param params[] = {
    TALUS_DICE_SITTING_PARAMS,
    {.name = "advice",
     .help = "Say before each choice what is best",
     .type = TALUS_PARAM_FLAG},
};

const talus_command talus_command_dice_play = {
    .name = "dice play",
    .summary = "Play a game with real or simulated dice, and review each decision",
    .details = TALUS_DICE_STRATEGY_HELP,
    .example = "talus dice play --rules farkle --goal 2000 --simulated --advice",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_dice_input_params,
    .offered_on = TALUS_ON_CLI,
    .run = run_play,
};
