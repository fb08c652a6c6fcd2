#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/text.h"
#include "commands/hearts/dialogue.h"
#include "system/file.h"

static talus_status save(talus_saved_game *file, const talus_hearts_record *record,
                         talus_ctx *ctx)
{
    char *text = NULL;
    talus_status status = talus_hearts_record_format(&text, record, ctx);
    TALUS_THEN(status, talus_saved_game_write(file, text, ctx));
    free(text);
    return status;
}

static talus_status save_as(talus_hearts_dialogue *self, const char *path, talus_ctx *ctx)
{
    if (!*path) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "name the file, as in: save game.hearts");
    }
    if (!self->path || strcmp(path, self->path) != 0) {
        if (talus_file_exists(path)) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "%.200s exists already; choose another name", path);
        }
        talus_saved_game file = {.path = talus_arena_text(&self->report->arena, path)};
        const talus_status status = save(&file, &self->record, ctx);
        talus_saved_game_clear(status == TALUS_OK ? &self->file : &file);
        TALUS_TRY(status);
        self->file = file;
        self->path = file.path;
    }
    talus_say(self->call, TALUS_INFO, "Every move is now saved to %s", path);
    return TALUS_OK;
}

static talus_status undo(talus_hearts_dialogue *self, talus_ctx *ctx)
{
    size_t count = 0;
    if (!talus_hearts_game_undo(self->record.game)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "there is nothing to undo");
    }
    talus_hearts_game_steps(&count, self->record.game);
    self->steps_told = count;
    talus_say(self->call, TALUS_NOTICE, "Taken back.");
    return TALUS_OK;
}

static talus_status play_for_me(talus_hearts_dialogue *self, talus_ctx *ctx)
{
    /* Only against talus2 does talus2 step in, so that older scripted games replay. */
    talus_hearts_player player = self->adviser;
    if (!self->is_real && self->record.opponents.method != TALUS_HEARTS_NETWORK) {
        player.method = TALUS_HEARTS_SEARCH;
    }
    talus_hearts_move move = 0;
    TALUS_TRY(self->view.phase == TALUS_HEARTS_DEAL
                  ? talus_fail(ctx, TALUS_ERR_INPUT, "type your 13 cards first")
                  : talus_hearts_choose(&move, &self->view, &player,
                                        talus_hearts_game_luck(self->record.game), ctx));
    talus_say(self->call, TALUS_INFO, "talus chooses %s for you",
              talus_hearts_move_format(move, self->view.phase).text);
    return talus_hearts_game_move(self->record.game, move, ctx);
}

static talus_status quit(talus_hearts_dialogue *self, talus_ctx *ctx)
{
    (void)ctx;
    self->has_quit = true;
    return TALUS_OK;
}

static talus_status help(talus_hearts_dialogue *self, talus_ctx *ctx)
{
    (void)ctx;
    talus_say(self->call, TALUS_INFO,
              "Type cards as QS or 10c; Enter plays your only legal card.%s\n"
              "Or type hint, odds, scores, undo, auto (talus moves for you), save FILE, "
              "help or quit.",
              self->is_real ? " Several cards may share a line." : "");
    if (self->is_real) {
        talus_say(
            self->call, TALUS_INFO,
            "\"fix 7C 9C\" corrects an earlier card. \"took 3 QS, 5 JD, 5 TC, 0\" ends a "
            "hand\n"
            "with each player's hearts and other cards that score, clockwise from you.");
    }
    return TALUS_OK;
}

static talus_status take_move(talus_hearts_dialogue *self, const char *line,
                              talus_ctx *ctx)
{
    talus_hearts_summary summary;
    if (!*line && self->view.phase == TALUS_HEARTS_PLAY &&
        talus_hearts_summarise(&summary, &self->view, ctx) == TALUS_OK &&
        talus_bit_count(summary.legal) == 1) {
        return talus_hearts_game_move(self->record.game, summary.legal, ctx);
    }
    if (self->is_real) {
        const char *notice = NULL;
        TALUS_TRY(talus_hearts_enter_line(&notice, self->record.game, line,
                                          &self->report->arena, ctx));
        if (notice) {
            talus_hearts_game_steps(&self->steps_told, self->record.game);
            talus_say(self->call, TALUS_NOTICE, "%s %s", notice,
                      talus_hearts_standing_sentence(self->report, self->record.game));
        }
        return TALUS_OK;
    }
    talus_hearts_move move = 0;
    TALUS_TRY(talus_hearts_move_parse(&move, self->view.phase, line, ctx));
    return talus_hearts_game_move(self->record.game, move, ctx);
}

/* Sets `*moved` if the game may have changed. */
static talus_status obey(bool *moved, talus_hearts_dialogue *self, const char *line,
                         talus_ctx *ctx)
{
    static const struct {
        const char *word;
        talus_status (*run)(talus_hearts_dialogue *self, talus_ctx *ctx);
        bool moves;
    } orders[] = {
        {"hint", talus_hearts_tell_hint, false},
        {"odds", talus_hearts_tell_odds, false},
        {"scores", talus_hearts_tell_scores, false},
        {"score", talus_hearts_tell_scores, false},
        {"undo", undo, true},
        {"auto", play_for_me, true},
        {"help", help, false},
        {"?", help, false},
        {"quit", quit, false},
        {"exit", quit, false},
    };
    for (size_t i = 0; i < TALUS_COUNT(orders); i++) {
        if (talus_text_equal_folded(line, orders[i].word)) {
            *moved = orders[i].moves;
            return orders[i].run(self, ctx);
        }
    }
    *moved = !talus_text_equal_folded(
        talus_arena_printf(&self->report->arena, "%.*s", (int)strcspn(line, " \t"), line),
        "save");
    return *moved ? take_move(self, line, ctx)
                  : save_as(self, line + 4 + strspn(line + 4, " \t"), ctx);
}

/* Asks until the game changes or the person leaves. A refused line changes nothing. */
static talus_status await_move(talus_hearts_dialogue *self, talus_ctx *ctx)
{
    /* At a real table the game may have been ended by a typo, so it can still be mended.
     */
    const bool is_over = self->view.phase == TALUS_HEARTS_OVER;
    const char *question = is_over ? "The game is over. Press Enter, or type undo or fix:"
                                   : talus_hearts_question(self->report, &self->view);
    for (bool moved = false; !moved && !self->has_quit;) {
        const char *line = talus_ask(self->call, "%s", question);
        const talus_status status =
            line && (*line || !is_over) ? obey(&moved, self, line, ctx) : quit(self, ctx);
        if (status == TALUS_ERR_INPUT || status == TALUS_ERR_IO) {
            talus_say(self->call, TALUS_IMPORTANT, "%s", ctx->message);
            moved = false;
        } else if (status != TALUS_OK) {
            return status;
        }
    }
    return TALUS_OK;
}

static talus_status converse(talus_hearts_dialogue *self, talus_ctx *ctx)
{
    talus_status status = TALUS_OK;
    while (status == TALUS_OK && !self->has_quit) {
        status =
            talus_hearts_game_advance(self->record.game, &self->record.opponents, ctx);
        if (status == TALUS_OK && self->path) {
            status = save(&self->file, &self->record, ctx);
        }
        talus_hearts_game_view(&self->view, self->record.game, 0);
        talus_hearts_tell_news(self);
        if (status == TALUS_OK && self->view.phase == TALUS_HEARTS_OVER) {
            status = self->is_real ? await_move(self, ctx) : quit(self, ctx);
        } else if (status == TALUS_OK) {
            status = talus_hearts_tell_position(self, ctx);
            status = status == TALUS_OK ? await_move(self, ctx) : status;
        }
    }
    return status;
}

/* The command that joined a game may be repeated to resume it, but not changed. */
static talus_status check_start(talus_hearts_dialogue *self, talus_ctx *ctx)
{
    const talus_hearts_start start = talus_hearts_game_start(self->record.game);
    const char *totals = talus_arg_text(self->call, "totals");
    talus_hearts_start asked = {.hands_done =
                                    (unsigned)talus_arg_int(self->call, "hands-played")};
    TALUS_TRY(totals ? talus_hearts_totals_parse(asked.totals, totals, ctx) : TALUS_OK);
    return memcmp(&start, &asked, sizeof start) == 0
               ? TALUS_OK
               : talus_fail(ctx, TALUS_ERR_INPUT,
                            "%s holds a game that began otherwise; name a new file to "
                            "join this one",
                            self->path);
}

/* The record's seed and table stand; options may change the opponents. */
static talus_status apply_options(talus_hearts_dialogue *self, talus_ctx *ctx)
{
    const talus_call *call = self->call;
    const talus_hearts_setup *setup = talus_hearts_game_setup(self->record.game);
    if (talus_arg_given(call, "seed") &&
        (uint64_t)talus_arg_int(call, "seed") != setup->seed) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%s holds a game of seed %" PRIu64
                          "; leave --seed out, or name a new file",
                          self->path, setup->seed);
    }
    if (talus_arg_given(call, "table") && !setup->real_table) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%s holds a game that talus dealt; name a new file for --table",
                          self->path);
    }
    if (talus_arg_given(call, "totals") || talus_arg_given(call, "hands-played")) {
        TALUS_TRY(check_start(self, ctx));
    }
    talus_hearts_player *opponents = &self->record.opponents;
    const talus_hearts_player asked = talus_hearts_arg_opponents(call);
    opponents->method =
        talus_arg_given(call, "opponents") ? asked.method : opponents->method;
    opponents->level = talus_arg_given(call, "level") ? asked.level : opponents->level;
    opponents->aggression =
        talus_arg_given(call, "aggression") ? asked.aggression : opponents->aggression;
    return TALUS_OK;
}

static talus_status resume(talus_hearts_dialogue *self, talus_ctx *ctx)
{
    const talus_buffer *text = &self->file.contents;
    const talus_input file = {self->path, talus_buffer_text(text), text->length};
    talus_status status =
        talus_hearts_open_record(&self->record, self->report, self->call, &file, ctx);
    TALUS_THEN(status, apply_options(self, ctx));
    if (status == TALUS_OK) {
        talus_hearts_game_steps(&self->steps_told, self->record.game);
        talus_say(self->call, TALUS_INFO, "Resuming %s. %s", self->path,
                  talus_hearts_standing_sentence(self->report, self->record.game));
    }
    return status;
}

static talus_status sit_down(talus_hearts_dialogue *self, talus_ctx *ctx)
{
    talus_report *report = self->report;
    talus_call *call = self->call;
    const bool resumes = self->path && talus_file_exists(self->path);
    TALUS_TRY(resumes ? resume(self, ctx)
                      : talus_hearts_arg_game(&self->record, report, call,
                                              talus_arg_given(call, "table"), ctx));
    const talus_hearts_setup *setup = talus_hearts_game_setup(self->record.game);
    TALUS_TRY(talus_hearts_arg_model(&self->record.opponents.model, report, call,
                                     &setup->rules, ctx));
    self->is_real = setup->real_table;
    self->adviser = self->record.opponents;
    self->adviser.method = talus_hearts_newest(self->adviser.model);
    /* A seed has always named one game against talus, and still does. */
    if (!resumes && !self->is_real && !talus_arg_given(call, "opponents") &&
        !talus_arg_given(call, "seed")) {
        self->record.opponents.method = self->adviser.method;
    }
    self->adviser = self->is_real ? self->adviser : talus_hearts_adviser(&self->adviser);
    talus_status status = help(self, ctx);
    if (!self->path) {
        talus_say(call, TALUS_NOTICE,
                  "This game is not being saved; `save FILE` starts a record.");
    }
    status = status == TALUS_OK ? converse(self, ctx) : status;
    if (status == TALUS_OK) {
        talus_report_answer(report, "%s",
                            talus_hearts_standing_sentence(report, self->record.game));
        talus_report_fact(report, "over", NULL,
                          talus_bool(self->view.phase == TALUS_HEARTS_OVER));
        talus_report_fact(report, "record", self->path ? "Saved in" : NULL,
                          talus_text(self->path));
        talus_hearts_report_totals(report, self->record.game, talus_hearts_seat_names);
    }
    return status;
}

static talus_status run_play(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_hearts_dialogue self = {
        .call = call, .report = report, .path = talus_arg_text(call, "record")};
    if (self.path && strcmp(self.path, "-") == 0) {
        return talus_fail(
            ctx, TALUS_ERR_USAGE,
            "RECORD must be a file, as your moves come from standard input");
    }
    talus_status status = self.path ? talus_saved_game_open(&self.file, self.path,
                                                            TALUS_HEARTS_MAX_RECORD, ctx)
                                    : TALUS_OK;
    TALUS_THEN(status, sit_down(&self, ctx));
    talus_saved_game_clear(&self.file);
    return status;
}

static const talus_param params[] = {
    {
        .name = "record",
        .help = "Save every move here; if the file exists, resume its game",
        .type = TALUS_PARAM_OUTPUT,
        .writes.mark = TALUS_HEARTS_RECORD_MARK,
        .value_name = "RECORD",
        .positional = true,
    },
    {.name = "table", .help = "Advise at a real table: you type the cards as they fall"},
    {.name = "debug", .help = "Show how many deals fit, and the hidden hands"},
    TALUS_HEARTS_JOIN_PARAMS,
    TALUS_HEARTS_OPPONENTS_PARAM("talus2; with a seed, talus"),
    TALUS_HEARTS_LEVEL_PARAM,
    TALUS_HEARTS_AGGRESSION_PARAM,
    TALUS_HEARTS_WEIGHTS_PARAM,
    TALUS_SEED_PARAM,
};

const talus_command talus_command_hearts_play = {
    .name = "hearts play",
    .summary = "Play against three engines, or get advice at a real table",
    .example = "talus hearts play evening.hearts --seed 1",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hearts_rule_params,
    .offered_on = TALUS_ON_CLI,
    .run = run_play,
};
