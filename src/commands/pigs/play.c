#include <string.h>
#include <talus/tables.h>

#include "base/text.h"
#include "commands/pigs/roll_log.h"
#include "commands/pigs/solving.h"
#include "commands/pigs/verbs.h"
#include "system/file.h"

typedef struct {
    talus_report *report;
    talus_call *call;
    talus_pigs_bout bout;
    const char *path;
    talus_buffer on_disk;
    talus_pigs_logged_game *games; /* all those of the log, with this one last */
    talus_pigs_logged_game *game;
    size_t steps_told;
    bool advises;
} scorer;

static talus_status read_log(talus_buffer *text, const char *path, talus_ctx *ctx)
{
    return talus_file_exists(path)
               ? talus_file_read(text, path, TALUS_TABLES_MAX_BYTES, ctx)
               : TALUS_OK;
}

/* Rewrites the log, unless someone else has, such as a second game in the same folder. */
static talus_status save(scorer *play, talus_ctx *ctx)
{
    play->game->step_count = play->bout.step_count;
    talus_buffer text = {0};
    talus_status status = read_log(&text, play->path, ctx);
    if (status == TALUS_OK &&
        strcmp(talus_buffer_text(&text), talus_buffer_text(&play->on_disk)) != 0) {
        status = talus_fail(ctx, TALUS_ERR_IO,
                            "%s was changed during the game, so the last move was "
                            "not saved; give each game its own --log",
                            play->path);
    }
    talus_buffer_clear(&text);
    if (status == TALUS_OK) {
        talus_buffer_truncate(&play->on_disk, 0);
        talus_pigs_log_format(&play->on_disk, play->bout.input.rules, play->games);
        status = play->on_disk.failed
                     ? talus_fail_memory(ctx, "the log")
                     : talus_file_replace(play->path, play->on_disk.bytes,
                                          play->on_disk.length, ctx);
    }
    return status;
}

/* An unfinished game goes on unless the options ask for a different one. */
static bool should_resume(const scorer *play, const talus_pigs_logged_game *last)
{
    const talus_call *call = play->call;
    const talus_pigs_setup *asked = &play->bout.setup;
    if (!last || last->step_count == 0 || last->state.is_over ||
        talus_arg_given(call, "new")) {
        return false;
    }
    const talus_pigs_setup *logged = &last->setup;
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
    talus_pigs_bout *bout = &play->bout;
    talus_pigs_logged_game **end = &play->games;
    talus_pigs_logged_game *last = NULL;
    for (; *end; end = &last->next) {
        last = *end;
    }
    const bool resumes = should_resume(play, last);
    play->game =
        resumes ? last : talus_arena_allocate(&play->report->arena, 1, sizeof *last);
    if (!play->game) {
        return talus_fail_memory(ctx, "the game");
    }
    bout->setup = resumes ? last->setup : bout->setup;
    talus_status status = talus_pigs_bout_begin(bout, play->report, ctx);
    for (size_t i = 0; i < play->game->step_count && status == TALUS_OK; i++) {
        status = talus_pigs_bout_move(bout, &play->game->steps[i].move, ctx);
    }
    if (status != TALUS_OK) {
        return status;
    }
    if (!resumes) {
        bout->setup.seed = bout->setup.is_simulated ? talus_arg_seed(play->call) : 0;
        *play->game = (talus_pigs_logged_game){
            .rules_name = talus_pigs_rules_name(play->call), .setup = bout->setup};
        *end = play->game;
    }
    play->game->steps = bout->steps;
    play->steps_told = bout->step_count;
    talus_say(play->call, TALUS_INFO, "%s game of %s to %u, logged in %s.",
              resumes ? "Resuming the" : "A new", bout->input.rules->title,
              bout->setup.goal, play->path);
    return TALUS_OK;
}

static void explain(const scorer *play)
{
    const talus_pigs_rules *rules = play->bout.input.rules;
    const char *names = rules->faces[0].title;
    for (size_t face = 1; face < rules->face_count; face++) {
        names = talus_arena_printf(&play->report->arena, "%s, %s", names,
                                   rules->faces[face].title);
    }
    if (play->bout.setup.is_simulated) {
        talus_say(play->call, TALUS_PLAIN, "Press Enter to roll.");
    } else {
        talus_say(play->call, TALUS_PLAIN, "Type how each %s landed: %s.", rules->piece,
                  names);
    }
    talus_say(play->call, TALUS_PLAIN,
              "You can also type hold, undo, advice, help or quit.");
}

static talus_status advise(const scorer *play, talus_ctx *ctx)
{
    const talus_pigs_state *state = &play->bout.state;
    talus_pigs_advice advice;
    TALUS_TRY(talus_pigs_advise(&advice, play->bout.solution,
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
static talus_status catch_up(scorer *play, talus_ctx *ctx)
{
    talus_pigs_bout *bout = &play->bout;
    talus_status status = talus_pigs_bout_advance(bout, ctx);
    if (status == TALUS_OK && play->game->step_count != bout->step_count) {
        status = save(play, ctx);
    }
    const bool is_news = play->steps_told < bout->step_count;
    for (; status == TALUS_OK && play->steps_told < bout->step_count;
         play->steps_told++) {
        talus_say(play->call, TALUS_PLAIN, "%s",
                  talus_pigs_step_words(play->report, bout, play->steps_told));
    }
    const bool has_choice = bout->state.turn > 0 && !bout->strategies[bout->state.mover];
    return status == TALUS_OK && is_news && has_choice && play->advises
               ? advise(play, ctx)
               : status;
}

static bool is_word(const char *reply, const char *word, const char *short_word)
{
    return talus_text_equal_folded(reply, word) ||
           talus_text_equal_folded(reply, short_word);
}

static talus_status obey(scorer *play, const char *reply, talus_ctx *ctx)
{
    talus_pigs_bout *bout = &play->bout;
    if (is_word(reply, "undo", "u")) {
        talus_say(play->call, TALUS_NOTICE,
                  talus_pigs_bout_undo(bout) ? "Undone." : "There is nothing to undo.");
        play->steps_told = bout->step_count;
        return TALUS_OK;
    }
    if (is_word(reply, "help", "?")) {
        explain(play);
        return TALUS_OK;
    }
    if (is_word(reply, "advice", "a")) {
        return advise(play, ctx);
    }
    talus_pigs_move move;
    talus_status status = talus_pigs_bout_parse(&move, bout, reply, ctx);
    TALUS_THEN(status, talus_pigs_bout_move(bout, &move, ctx));
    if (status == TALUS_ERR_INPUT) {
        talus_say(play->call, TALUS_NOTICE, "Not taken: %s.", ctx->message);
        return TALUS_OK;
    }
    return status;
}

/* NULL once there is no more to do. A winning roll that was typed may have been mistyped.
 */
static const char *ask(const scorer *play)
{
    const talus_pigs_bout *bout = &play->bout;
    if (bout->state.is_over) {
        const char *reply =
            bout->setup.is_simulated
                ? NULL
                : talus_ask(play->call, "Press Enter to finish, or type undo: ");
        return reply && is_word(reply, "undo", "u") ? reply : NULL;
    }
    const char *reply = talus_ask(
        play->call, "[%s] %s %s%u in hand> ", talus_pigs_score_words(play->report, bout),
        bout->names[bout->state.mover],
        bout->strategies[bout->state.mover] ? "rolls with " : "with ", bout->state.turn);
    return reply && !is_word(reply, "quit", "q") ? reply : NULL;
}

static talus_status play_game(scorer *play, talus_ctx *ctx)
{
    talus_status status = open_game(play, ctx);
    if (status == TALUS_OK) {
        explain(play);
        status = catch_up(play, ctx);
    }
    for (const char *reply = NULL; status == TALUS_OK && (reply = ask(play)) != NULL;) {
        status = obey(play, reply, ctx);
        status = status == TALUS_OK ? catch_up(play, ctx) : status;
    }
    TALUS_THEN(status, talus_pigs_report_bout(play->report, &play->bout, ctx));
    if (status == TALUS_OK && play->bout.step_count > 0) {
        talus_report_note(
            play->report, "The rolls are in %s, which \"pigs estimate\" reads%s.",
            play->path,
            play->bout.state.is_over ? "" : "; the same command resumes the game");
    }
    return status;
}

static talus_status run_play(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    scorer play = {report, call, .path = talus_arg_text(call, "log"),
                   .advises = talus_arg_given(call, "advice")};
    talus_pigs_input *input = &play.bout.input;
    talus_status status = talus_pigs_input_read(input, report, call, ctx);
    if (status == TALUS_OK && strcmp(play.path, "-") == 0) {
        status = talus_fail(ctx, TALUS_ERR_USAGE, "--log needs the name of a file");
    }
    TALUS_THEN(status,
               talus_pigs_setup_read(&play.bout.setup, call, input->game.goal, ctx));
    TALUS_THEN(status, read_log(&play.on_disk, play.path, ctx));
    if (status == TALUS_OK) {
        const talus_input file = {play.path, talus_buffer_text(&play.on_disk),
                                  play.on_disk.length};
        status = talus_pigs_log_parse(&play.games, &report->arena, input->rules,
                                      talus_pigs_rules_name(call), &file, ctx);
    }
    TALUS_THEN(status, play_game(&play, ctx));
    talus_buffer_clear(&play.on_disk);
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
