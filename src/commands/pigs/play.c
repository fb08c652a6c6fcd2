#include <string.h>
#include <talus/tables.h>

#include "commands/pigs/bout.h"
#include "commands/pigs/solving.h"
#include "commands/pigs/table_talk.h"
#include "commands/pigs/verbs.h"
#include "commands/save.h"

typedef struct {
    talus_report *report;
    talus_call *call;
    talus_pigs_sitting sitting;
    talus_pigs_bout *bout; /* the sitting's */
    talus_saved_game file;
    talus_pigs_log *log; /* its other games */
    size_t steps_saved;
    size_t steps_told;
    bool advises;
} scorer;

static talus_status save(scorer *play, talus_ctx *ctx)
{
    char *text = NULL;
    talus_status status = talus_pigs_log_format(&text, play->log, play->bout, ctx);
    TALUS_THEN(status, talus_saved_game_write(&play->file, text, ctx));
    talus_free(text);
    play->steps_saved = play->bout->step_count;
    return status;
}

static talus_status read_log(scorer *play, talus_ctx *ctx)
{
    talus_saved_game *file = &play->file;
    TALUS_TRY(talus_saved_game_open(file, talus_arg_text(play->call, "log"),
                                    TALUS_TABLES_MAX_BYTES, ctx));
    const talus_status status = talus_pigs_log_parse(
        &play->log, play->sitting.input.rules, talus_pigs_rules_name(play->call),
        file->contents.bytes, file->contents.length, ctx);
    if (status != TALUS_OK) {
        talus_place_message(ctx, "%s", file->path);
    }
    return status;
}

/* An unfinished game goes on unless the options ask for a different one. */
static bool should_resume(const talus_pigs_setup *logged, const talus_pigs_setup *asked,
                          const talus_call *call)
{
    if (!logged || talus_arg_given(call, "new")) {
        return false;
    }
    bool same_players = asked->seats == logged->seats;
    for (unsigned seat = 0; same_players && seat < asked->seats; seat++) {
        same_players = strcmp(asked->players[seat], logged->players[seat]) == 0;
    }
    return (same_players || !talus_arg_given(call, "player")) &&
           (asked->goal == logged->goal || !talus_arg_given(call, "goal")) &&
           (!asked->is_simulated || logged->is_simulated) &&
           (!talus_arg_given(call, "seed") ||
            (uint64_t)talus_arg_int(call, "seed") == logged->seed);
}

static talus_status open_game(scorer *play, talus_ctx *ctx)
{
    talus_pigs_input *input = &play->sitting.input;
    talus_pigs_setup asked;
    TALUS_TRY(talus_pigs_input_read(input, play->report, play->call, ctx));
    TALUS_TRY(
        talus_pigs_setup_read(&asked, play->report, play->call, input->game.goal, ctx));
    TALUS_TRY(talus_blame(play->call, "log", read_log(play, ctx)));
    const talus_pigs_setup *logged = talus_pigs_log_unfinished(play->log);
    const bool resumes = should_resume(logged, &asked, play->call);
    asked.seed = asked.is_simulated && !resumes ? talus_arg_seed(play->call) : 0;
    TALUS_TRY(talus_pigs_sit_down(&play->sitting, resumes ? logged : &asked, play->report,
                                  ctx));
    play->bout = play->sitting.bout;
    if (resumes) {
        TALUS_TRY(talus_pigs_log_resume(play->bout, play->log, ctx));
    }
    play->steps_saved = play->steps_told = play->bout->step_count;
    talus_say(play->call, TALUS_INFO, "%s game of %s to %u, logged in %s.",
              resumes ? "Resuming the" : "A new", input->rules->title,
              play->bout->setup.goal, play->file.path);
    return TALUS_OK;
}

static void explain(void *game)
{
    const scorer *play = game;
    const talus_pigs_rules *rules = play->sitting.input.rules;
    const char *names = rules->faces[0].title;
    for (size_t face = 1; face < rules->face_count; face++) {
        names = talus_arena_printf(&play->report->arena, "%s, %s", names,
                                   rules->faces[face].title);
    }
    if (play->bout->setup.is_simulated) {
        talus_say(play->call, TALUS_PLAIN, "Press Enter to roll.");
    } else {
        talus_say(play->call, TALUS_PLAIN, "Type how each %s landed: %s.", rules->piece,
                  names);
    }
    talus_say(play->call, TALUS_PLAIN,
              "You can also type hold, undo, advice, help or quit.");
}

static talus_status advise(void *game, talus_ctx *ctx)
{
    const scorer *play = game;
    const talus_pigs_state *state = &play->bout->state;
    talus_pigs_advice advice;
    TALUS_TRY(talus_pigs_advise(&advice, play->sitting.solution,
                                talus_pigs_state_position(state), ctx));
    if (state->seats == 2 && state->turn > 0) {
        talus_say(play->call, TALUS_INFO,
                  "Advice: %s. You win %s if you roll, and %s if you hold.",
                  advice.roll ? "roll" : "hold",
                  talus_pigs_chance_words(play->report, advice.win_if_roll),
                  talus_pigs_chance_words(play->report, advice.win_if_hold));
    } else {
        talus_say(play->call, TALUS_INFO, "Advice: %s.", advice.roll ? "roll" : "hold");
    }
    return TALUS_OK;
}

/* Lets the strategies move, and saves and tells whatever is new. */
static talus_status catch_up(void *game, talus_ctx *ctx)
{
    scorer *play = game;
    talus_pigs_bout *bout = play->bout;
    talus_status status = talus_pigs_bout_advance(bout, ctx);
    if (status == TALUS_OK && play->steps_saved != bout->step_count) {
        status = save(play, ctx);
    }
    const bool is_news = play->steps_told < bout->step_count;
    for (; status == TALUS_OK && play->steps_told < bout->step_count;
         play->steps_told++) {
        talus_say(play->call, TALUS_PLAIN, "%s",
                  talus_pigs_step_words(play->report, bout, play->steps_told));
    }
    const bool has_choice = bout->state.turn > 0 && bout->is_person[bout->state.mover];
    return status == TALUS_OK && is_news && has_choice && play->advises
               ? advise(play, ctx)
               : status;
}

static bool undo(void *game)
{
    scorer *play = game;
    const bool is_undone = talus_pigs_bout_undo(play->bout);
    play->steps_told = play->bout->step_count;
    return is_undone;
}

static talus_status take_move(void *game, const char *reply, talus_ctx *ctx)
{
    talus_pigs_bout *bout = ((scorer *)game)->bout;
    talus_pigs_move move;
    TALUS_TRY(talus_pigs_bout_parse(&move, bout, reply, ctx));
    return talus_pigs_bout_move(bout, &move, ctx);
}

static const char *prompt(void *game)
{
    const scorer *play = game;
    const talus_pigs_bout *bout = play->bout;
    const unsigned mover = bout->state.mover;
    return bout->state.is_over
               ? NULL
               : talus_arena_printf(
                     &play->report->arena, "[%s] %s %s %u in hand",
                     talus_pigs_score_words(play->report, bout), bout->names[mover],
                     bout->is_person[mover] ? "with" : "rolls with", bout->state.turn);
}

static talus_status play_game(scorer *play, talus_ctx *ctx)
{
    TALUS_TRY(open_game(play, ctx));
    const talus_pigs_talk talk = {
        play,    play->bout->setup.is_simulated, explain, prompt, advise, take_move, undo,
        catch_up};
    talus_status status = talus_pigs_talk_through(&talk, play->call, ctx);
    TALUS_THEN(status, talus_pigs_report_bout(play->report, &play->sitting, ctx));
    if (status == TALUS_OK && play->bout->step_count > 0) {
        talus_report_note(
            play->report, "The rolls are in %s, which \"pigs estimate\" reads%s.",
            play->file.path,
            play->bout->state.is_over ? "" : "; the same command resumes the game");
    }
    return status;
}

static talus_status run_play(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    scorer play = {report, call, .advises = talus_arg_given(call, "advice")};
    const talus_status status = play_game(&play, ctx);
    talus_pigs_log_free(play.log);
    talus_saved_game_clear(&play.file);
    return status;
}

static const talus_param params[] = {
    TALUS_PIGS_BOUT_PARAMS,
    {
        .name = "log",
        .help = "Record each roll here at once; an unfinished game in it is resumed",
        .type = TALUS_PARAM_PATH,
        .default_text = "pigs-log.csv",
    },
    {
        .name = "new",
        .help = "Begin another game, even if the log's last is unfinished",
        .type = TALUS_PARAM_FLAG,
    },
    {
        .name = "advice",
        .help = "Say before each choice whether to roll or hold",
        .type = TALUS_PARAM_FLAG,
    },
};

const talus_command talus_command_pigs_play = {
    .name = "pigs play",
    .summary = "Keep score for a game, record its rolls, and review each decision",
    .details = "With real pigs, type what landed, such as \"dot razorback\" or \"d r\", "
               "and roll "
               "for the strategies too. " TALUS_PIGS_STRATEGY_HELP,
    .example = "talus pigs play --player Red --player hold:20 --simulated --advice",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_pigs_input_params,
    .offered_on = TALUS_ON_CLI,
    .run = run_play,
};
