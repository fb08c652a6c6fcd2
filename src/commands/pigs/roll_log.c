#include "commands/pigs/roll_log.h"

#include <inttypes.h>
#include <string.h>
#include <talus/tables.h>

#include "base/text.h"
#include "commands/numbers.h"
#include "render/escape.h"

#define FORMAT 1
#define LARGEST_SEED ((INT64_C(1) << 53) - 1)

const char *talus_pigs_rules_name(const talus_call *call)
{
    const talus_input *file = talus_arg_file(call, "rules", 0);
    if (!file) {
        return talus_arg_text(call, "rules");
    }
    const char *slash = strrchr(file->name, '/');
    return slash ? slash + 1 : file->name;
}

/* A line with no roll on it, as far as its value. */
static void begin_entry(talus_buffer *text, const talus_pigs_rules *rules,
                        const char *player, const char *action)
{
    talus_add_csv_text(text, player);
    talus_buffer_repeat(text, ',', rules->dice + 1);
    talus_buffer_printf(text, "%s,", action);
}

static void format_step(talus_buffer *text, const talus_pigs_logged_game *game,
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

static void format_game(talus_buffer *text, const talus_pigs_rules *rules,
                        const talus_pigs_logged_game *game)
{
    begin_entry(text, rules, "", "rules");
    talus_add_csv_text(text, game->rules_name);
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

void talus_pigs_log_format(talus_buffer *text, const talus_pigs_rules *rules,
                           const talus_pigs_logged_game *first)
{
    talus_buffer_add_text(text, "player");
    for (unsigned die = 1; die <= rules->dice; die++) {
        talus_buffer_printf(text, ",%s%u",
                            strcmp(rules->piece, "pig") == 0 ? "pig" : "die", die);
    }
    talus_buffer_add_text(text, ",action,value\n");
    begin_entry(text, rules, "", "format");
    talus_buffer_printf(text, "%d\n", FORMAT);
    for (const talus_pigs_logged_game *game = first; game; game = game->next) {
        if (game->step_count > 0) {
            format_game(text, rules, game);
        }
    }
}

typedef struct {
    talus_arena *arena;
    const talus_pigs_rules *rules;
    const char *rules_name;
    size_t action_column;
    talus_pigs_logged_game **end; /* of the list */
    talus_pigs_logged_game *game;
    talus_pigs_step *free_steps; /* there is one for each line */
    talus_ctx *ctx;
} log_reader;

static const char *unescaped(const char *text)
{
    return text + (text[0] == '\'' && text[1] && strchr("=+-@", text[1]));
}

static talus_status read_value(int64_t *value, const char *text, int64_t low,
                               int64_t high, talus_ctx *ctx)
{
    if (talus_read_integer(value, text) != TALUS_NUMBER_READ || *value < low ||
        *value > high) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the value must be from %" PRId64 " to %" PRId64
                          ", not \"%.40s\"",
                          low, high, text);
    }
    return TALUS_OK;
}

static talus_status begin_game(log_reader *reader, const char *rules_name)
{
    if (strcmp(rules_name, reader->rules_name) != 0) {
        return talus_fail(
            reader->ctx, TALUS_ERR_INPUT,
            "this log is of the rules \"%.60s\"; give those with --rules, or choose "
            "another --log",
            rules_name);
    }
    talus_pigs_logged_game *game = talus_arena_allocate(reader->arena, 1, sizeof *game);
    if (!game) {
        return talus_fail_memory(reader->ctx, "the log");
    }
    game->rules_name = reader->rules_name;
    game->setup.goal = reader->rules->goal;
    game->steps = reader->free_steps;
    *reader->end = reader->game = game;
    reader->end = &game->next;
    return TALUS_OK;
}

static talus_status read_setting(log_reader *reader, const char *player,
                                 const char *action, const char *text)
{
    talus_pigs_setup *setup = &reader->game->setup;
    int64_t value = 0;
    talus_status status = TALUS_OK;
    if (strcmp(action, "goal") == 0) {
        status = read_value(&value, text, 1, TALUS_PIGS_MAX_GOAL, reader->ctx);
        setup->goal = (unsigned)value;
    } else if (strcmp(action, "seed") == 0) {
        status = read_value(&value, text, 0, LARGEST_SEED, reader->ctx);
        setup->seed = (uint64_t)value;
        setup->is_simulated = true;
    } else if (strcmp(action, "seat") == 0 && *player &&
               setup->seats < TALUS_PIGS_MAX_SEATS) {
        setup->players[setup->seats++] = talus_arena_text(reader->arena, player);
    } else {
        status = talus_fail(reader->ctx, TALUS_ERR_INPUT,
                            "\"%.40s\" does not belong here", action);
    }
    return status;
}

static talus_status read_move(log_reader *reader, const talus_table_row *row, bool holds)
{
    talus_pigs_logged_game *game = reader->game;
    if (game->setup.seats < 2 || game->step_count == TALUS_PIGS_MOST_MOVES) {
        return talus_fail(reader->ctx, TALUS_ERR_INPUT,
                          "a game needs two seats, and at most %s moves",
                          talus_count_format(TALUS_PIGS_MOST_MOVES).text);
    }
    if (game->step_count == 0) {
        game->state = (talus_pigs_state){
            .rules = reader->rules, .goal = game->setup.goal, .seats = game->setup.seats};
    }
    const char *mover = game->setup.players[game->state.mover];
    if (!game->state.is_over && strcmp(unescaped(talus_table_text(row, 0)), mover) != 0) {
        return talus_fail(reader->ctx, TALUS_ERR_INPUT, "the turn belongs to %.60s",
                          mover);
    }
    talus_pigs_step *step = reader->free_steps++;
    *step = (talus_pigs_step){.before = game->state, .move.holds = holds};
    talus_status status = TALUS_OK;
    for (size_t die = 0; !holds && die < reader->rules->dice && status == TALUS_OK;
         die++) {
        status = talus_pigs_rules_face(&step->move.faces[die], reader->rules,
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
        return talus_read_integer(&format, value) == TALUS_NUMBER_READ && format == FORMAT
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
                          "this is not a log of \"pigs play\"; choose another --log");
    }
    reader->free_steps =
        talus_arena_allocate(reader->arena, sheet->row_count, sizeof *reader->free_steps);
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

talus_status talus_pigs_log_parse(talus_pigs_logged_game **first, talus_arena *arena,
                                  const talus_pigs_rules *rules, const char *rules_name,
                                  const talus_input *file, talus_ctx *ctx)
{
    talus_pigs_logged_game *games = NULL;
    log_reader reader = {arena, rules, rules_name, .end = &games, .ctx = ctx};
    talus_workbook *workbook = NULL;
    talus_status status =
        file->size > 0 ? talus_workbook_read(&workbook, file->bytes, file->size, ctx)
                       : TALUS_OK;
    if (workbook) {
        status = read_rows(&reader, workbook->sheets);
    }
    talus_workbook_free(workbook);
    if (status != TALUS_OK) {
        talus_place_message(ctx, "%s", file->name);
        return status;
    }
    *first = games;
    return TALUS_OK;
}
