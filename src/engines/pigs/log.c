/* The log of games played: CSV that also reads as a tally. */
#include <talus/pigs/bout.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <talus/tables.h>

#include "base/arena.h"
#include "base/context.h"
#include "base/quote.h"
#include "base/text.h"

#define FORMAT 1
#define LARGEST_SEED ((INT64_C(1) << 53) - 1)

typedef struct logged_game {
    talus_pigs_bout bout; /* first, so that a pointer to it is one to the whole */
    struct logged_game *next;
} logged_game;

struct talus_pigs_log {
    const talus_pigs_rules *rules;
    const char *rules_name;
    logged_game *first;
    logged_game *last;
    talus_arena arena;
};

/* A line with no roll on it, as far as its value. */
static void begin_entry(talus_buffer *text, const talus_pigs_rules *rules,
                        const char *player, const char *action)
{
    talus_add_csv_text(text, player);
    talus_buffer_repeat(text, ',', rules->dice + 1);
    talus_buffer_printf(text, "%s,", action);
}

static void format_step(talus_buffer *text, const talus_pigs_bout *game,
                        const talus_pigs_step *step)
{
    const talus_pigs_rules *rules = step->before.rules;
    const char *player = game->setup.players[step->before.mover];
    if (step->move.holds) {
        begin_entry(text, rules, player, "hold");
        talus_buffer_printf(text, "%u\n", step->before.turn);
        return;
    }
    talus_add_csv_text(text, player);
    for (size_t die = 0; die < rules->dice; die++) {
        talus_buffer_add_char(text, ',');
        talus_add_csv_text(text, rules->faces[step->move.faces[die]].name);
    }
    talus_buffer_printf(text, ",roll,%u\n",
                        talus_pigs_rules_outcome(rules, step->move.faces).points);
}

static void format_game(talus_buffer *text, const talus_pigs_log *log,
                        const talus_pigs_bout *game)
{
    if (game->step_count == 0) {
        return;
    }
    const talus_pigs_rules *rules = log->rules;
    begin_entry(text, rules, "", "rules");
    talus_add_csv_text(text, log->rules_name);
    talus_buffer_add_char(text, '\n');
    begin_entry(text, rules, "", "goal");
    talus_buffer_printf(text, "%u\n", game->setup.goal);
    if (game->setup.is_simulated) {
        begin_entry(text, rules, "", "seed");
        talus_buffer_printf(text, "%" PRIu64 "\n", game->setup.seed);
    }
    for (unsigned seat = 0; seat < game->setup.seats; seat++) {
        begin_entry(text, rules, game->setup.players[seat], "seat");
        talus_buffer_printf(text, "%u\n", seat + 1);
    }
    for (size_t i = 0; i < game->step_count; i++) {
        format_step(text, game, &game->steps[i]);
    }
}

talus_status talus_pigs_log_format(char **text, const talus_pigs_log *log,
                                   const talus_pigs_bout *bout, talus_ctx *ctx)
{
    const talus_pigs_rules *rules = log->rules;
    talus_buffer lines = {0};
    talus_buffer_add_text(&lines, "player");
    for (unsigned die = 1; die <= rules->dice; die++) {
        talus_buffer_printf(&lines, ",%s%u",
                            strcmp(rules->piece, "pig") == 0 ? "pig" : "die", die);
    }
    talus_buffer_add_text(&lines, ",action,value\n");
    begin_entry(&lines, rules, "", "format");
    talus_buffer_printf(&lines, "%d\n", FORMAT);
    for (const logged_game *game = log->first; game; game = game->next) {
        format_game(&lines, log, &game->bout);
    }
    if (bout) {
        format_game(&lines, log, bout);
    }
    *text = talus_buffer_take(&lines);
    return *text ? TALUS_OK : talus_fail_memory(ctx, "the log");
}

typedef struct {
    talus_pigs_log *log;
    const talus_sheet *sheet;
    size_t action_column;
    talus_pigs_bout *game;
    talus_pigs_step *free_steps; /* there is one for each line */
    talus_ctx *ctx;
} log_reader;

static const char *unescaped(const char *text)
{
    return text + (text[0] == '\'' && text[1] && strchr("=+-@", text[1]));
}

static talus_status read_value(int64_t *value, const char *text, int64_t low,
                               int64_t high, const log_reader *reader)
{
    double number = 0;
    if (!talus_table_number(&number, reader->sheet, text) || number != floor(number) ||
        number < (double)low || number > (double)high) {
        return talus_fail(reader->ctx, TALUS_ERR_INPUT,
                          "the value must be from %" PRId64 " to %" PRId64
                          ", not \"%.40s\"",
                          low, high, text);
    }
    *value = (int64_t)number;
    return TALUS_OK;
}

static talus_status begin_game(log_reader *reader, const char *rules_name)
{
    talus_pigs_log *log = reader->log;
    if (strcmp(rules_name, log->rules_name) != 0) {
        return talus_fail(
            reader->ctx, TALUS_ERR_INPUT,
            "this log is of the rules \"%.60s\"; play by those, or choose another log",
            rules_name);
    }
    logged_game *game = talus_arena_allocate(&log->arena, 1, sizeof *game);
    if (!game) {
        return talus_fail_memory(reader->ctx, "the log");
    }
    *(log->last ? &log->last->next : &log->first) = game;
    log->last = game;
    reader->game = &game->bout;
    reader->game->setup.goal = log->rules->goal;
    reader->game->steps = reader->free_steps;
    return TALUS_OK;
}

static talus_status read_setting(log_reader *reader, const char *player,
                                 const char *action, const char *text)
{
    talus_pigs_setup *setup = &reader->game->setup;
    int64_t value = 0;
    talus_status status = TALUS_OK;
    if (strcmp(action, "goal") == 0) {
        status = read_value(&value, text, 1, TALUS_PIGS_MAX_GOAL, reader);
        setup->goal = (unsigned)value;
    } else if (strcmp(action, "seed") == 0) {
        status = read_value(&value, text, 0, LARGEST_SEED, reader);
        setup->seed = (uint64_t)value;
        setup->is_simulated = true;
    } else if (strcmp(action, "seat") == 0 && *player &&
               setup->seats < TALUS_PIGS_MAX_SEATS) {
        setup->players[setup->seats++] = talus_arena_text(&reader->log->arena, player);
    } else {
        status = talus_fail(reader->ctx, TALUS_ERR_INPUT,
                            "\"%.40s\" does not belong here", action);
    }
    return status;
}

static talus_status read_move(log_reader *reader, const talus_table_row *row, bool holds)
{
    talus_pigs_bout *game = reader->game;
    if (game->setup.seats < 2 || game->step_count == TALUS_PIGS_MOST_MOVES) {
        return talus_fail(reader->ctx, TALUS_ERR_INPUT,
                          "a game needs two seats, and at most %s moves",
                          talus_count_format(TALUS_PIGS_MOST_MOVES).text);
    }
    if (game->step_count == 0) {
        game->state = (talus_pigs_state){.rules = reader->log->rules,
                                         .goal = game->setup.goal,
                                         .seats = game->setup.seats};
    }
    const char *mover = game->setup.players[game->state.mover];
    if (!game->state.is_over && strcmp(unescaped(talus_table_text(row, 0)), mover) != 0) {
        return talus_fail(reader->ctx, TALUS_ERR_INPUT, "the turn belongs to %.60s",
                          mover);
    }
    talus_pigs_step *step = reader->free_steps++;
    *step = (talus_pigs_step){.before = game->state, .move.holds = holds};
    talus_status status = TALUS_OK;
    for (size_t die = 0; !holds && die < reader->log->rules->dice && status == TALUS_OK;
         die++) {
        status = talus_pigs_rules_face(&step->move.faces[die], reader->log->rules,
                                       talus_table_text(row, die + 1), reader->ctx);
    }
    game->step_count++;
    return status == TALUS_OK
               ? talus_pigs_state_apply(&game->state, &step->move, reader->ctx)
               : status;
}

static talus_status read_row(log_reader *reader, const talus_table_row *row)
{
    const char *action = talus_table_text(row, reader->action_column);
    const char *value = unescaped(talus_table_text(row, reader->action_column + 1));
    if (strcmp(action, "format") == 0) {
        int64_t format = 0;
        return read_value(&format, value, FORMAT, FORMAT, reader) == TALUS_OK
                   ? TALUS_OK
                   : talus_fail(reader->ctx, TALUS_ERR_INPUT,
                                "format %.20s needs a newer talus", value);
    }
    if (strcmp(action, "rules") == 0) {
        return begin_game(reader, value);
    }
    if (reader->game && (strcmp(action, "roll") == 0 || strcmp(action, "hold") == 0)) {
        return read_move(reader, row, action[0] == 'h');
    }
    if (!reader->game || reader->game->step_count > 0) {
        return talus_fail(reader->ctx, TALUS_ERR_INPUT, "\"%.40s\" does not belong here",
                          action);
    }
    return read_setting(reader, unescaped(talus_table_text(row, 0)), action, value);
}

static talus_status read_rows(log_reader *reader, const talus_sheet *sheet)
{
    const talus_table_row *header = sheet->rows;
    reader->action_column = header->cell_count - 2;
    if (header->cell_count < 4 || !sheet->separator || *sheet->name ||
        strcmp(header->cells[0].text, "player") != 0 ||
        strcmp(header->cells[reader->action_column].text, "action") != 0) {
        return talus_fail(reader->ctx, TALUS_ERR_INPUT,
                          "this is not a log of \"pigs play\"; choose another log");
    }
    reader->free_steps = talus_arena_allocate(&reader->log->arena, sheet->row_count,
                                              sizeof *reader->free_steps);
    if (!reader->free_steps) {
        return talus_fail_memory(reader->ctx, "the log");
    }
    for (size_t i = 1; i < sheet->row_count; i++) {
        const talus_status status = read_row(reader, &sheet->rows[i]);
        if (status != TALUS_OK) {
            talus_place_message(reader->ctx, "line %zu", sheet->rows[i].line);
            return status;
        }
    }
    return TALUS_OK;
}

talus_status talus_pigs_log_parse(talus_pigs_log **log, const talus_pigs_rules *rules,
                                  const char *rules_name, const void *bytes, size_t size,
                                  talus_ctx *ctx)
{
    talus_pigs_log *found = calloc(1, sizeof *found);
    if (!found) {
        return talus_fail_memory(ctx, "the log");
    }
    found->rules = rules;
    found->rules_name = talus_arena_text(&found->arena, rules_name);
    talus_workbook *workbook = NULL;
    talus_status status =
        size > 0 ? talus_workbook_read(&workbook, bytes, size, ctx) : TALUS_OK;
    if (workbook) {
        log_reader reader = {.log = found, .sheet = workbook->sheets, .ctx = ctx};
        status = read_rows(&reader, workbook->sheets);
    }
    talus_workbook_free(workbook);
    TALUS_THEN(status,
               found->arena.failed ? talus_fail_memory(ctx, "the log") : TALUS_OK);
    if (status == TALUS_OK) {
        *log = found;
    } else {
        talus_pigs_log_free(found);
    }
    return status;
}

void talus_pigs_log_free(talus_pigs_log *log)
{
    if (log) {
        talus_arena_clear(&log->arena);
        free(log);
    }
}

const talus_pigs_bout *talus_pigs_log_next(const talus_pigs_log *log,
                                           const talus_pigs_bout *game)
{
    const logged_game *next = game ? ((const logged_game *)game)->next : log->first;
    return next ? &next->bout : NULL;
}

const talus_pigs_setup *talus_pigs_log_unfinished(const talus_pigs_log *log)
{
    const talus_pigs_bout *last = log->last ? &log->last->bout : NULL;
    return last && last->step_count > 0 && !last->state.is_over ? &last->setup : NULL;
}

talus_status talus_pigs_log_resume(talus_pigs_bout *bout, talus_pigs_log *log,
                                   talus_ctx *ctx)
{
    if (!talus_pigs_log_unfinished(log)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the log has no game to resume");
    }
    talus_pigs_bout *last = &log->last->bout;
    for (size_t i = 0; i < last->step_count; i++) {
        TALUS_TRY(talus_pigs_bout_move(bout, &last->steps[i].move, ctx));
    }
    last->step_count = 0;
    return TALUS_OK;
}
