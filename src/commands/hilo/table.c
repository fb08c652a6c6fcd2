/* One page to play from: a row for each card, and a column for each number of players. */
#include <math.h>

#include "base/buffer.h"
#include "commands/hilo/hilo.h"

enum {
    MOST_PLAYERS = 100,
    MOST_SIZES = 9
};

typedef struct {
    talus_report *report;
    const talus_hilo_setup *setup;
    const talus_hilo_game *game;
    unsigned sizes[MOST_SIZES];
    size_t size_count;
    talus_column *columns; /* the card, then the sizes */
} page;

typedef talus_status (*cell_maker)(talus_value *cell, const page *sheet,
                                   talus_hilo_turn turn, talus_ctx *ctx);

/* Every size if they fit; else each about a fixed multiple of the one before. */
static void choose_sizes(page *sheet)
{
    const unsigned most = sheet->setup->players;
    for (unsigned size = 2; sheet->size_count < MOST_SIZES;) {
        sheet->sizes[sheet->size_count++] = size;
        if (size == most) {
            break;
        }
        const double steps = (double)(MOST_SIZES - sheet->size_count);
        const unsigned next =
            (unsigned)lround(size * pow((double)most / size, 1 / steps));
        size = next > size ? next : size + 1;
    }
}

static talus_status name_columns(page *sheet, talus_ctx *ctx)
{
    talus_arena *arena = &sheet->report->arena;
    sheet->columns = talus_arena_allocate(arena, MOST_SIZES + 1, sizeof *sheet->columns);
    if (!sheet->columns) {
        return talus_fail_memory(ctx, "the table");
    }
    sheet->columns[0] = (talus_column){"card", "Card"};
    for (size_t i = 0; i < sheet->size_count; i++) {
        sheet->columns[i + 1] =
            (talus_column){talus_arena_printf(arena, "players_%u", sheet->sizes[i]),
                           talus_arena_printf(arena, "%u", sheet->sizes[i])};
    }
    return TALUS_OK;
}

static talus_status first_call(talus_value *cell, const page *sheet, talus_hilo_turn turn,
                               talus_ctx *ctx)
{
    talus_hilo_advice advice = {0};
    const talus_status status =
        talus_hilo_advise(&advice, sheet->game, turn, (talus_hilo_sampling){0}, ctx);
    *cell = talus_percent(advice.call_higher, 0);
    return status;
}

/* The counts of higher calls after which higher is at least as good, as in "0-3". */
static talus_status last_call(talus_value *cell, const page *sheet, talus_hilo_turn turn,
                              talus_ctx *ctx)
{
    bool is_higher[MOST_PLAYERS + 1] = {false};
    for (turn.higher = 0; turn.higher < turn.players; turn.higher++) {
        turn.lower = turn.players - 1 - turn.higher;
        talus_hilo_advice advice;
        TALUS_TRY(
            talus_hilo_advise(&advice, sheet->game, turn, (talus_hilo_sampling){0}, ctx));
        is_higher[turn.higher] = advice.call_higher > 0;
    }
    talus_buffer text = {0};
    for (unsigned count = 0; count < turn.players; count++) {
        if (is_higher[count] && (count == 0 || !is_higher[count - 1])) {
            talus_buffer_printf(&text, "%s%u", text.length > 0 ? "," : "", count);
        } else if (is_higher[count] && !is_higher[count + 1]) {
            talus_buffer_printf(&text, "–%u", count);
        }
    }
    *cell =
        talus_report_text(sheet->report, "%s", text.length > 0 ? text.bytes : "never");
    talus_buffer_clear(&text);
    return TALUS_OK;
}

static talus_status add_grid(const page *sheet, const char *key, const char *title,
                             cell_maker make_cell, talus_ctx *ctx)
{
    const talus_hilo_rules *rules = &sheet->setup->rules;
    talus_report_table *table = talus_report_add_table(
        sheet->report, key, title, sheet->columns, sheet->size_count + 1);
    for (unsigned card = 1; card <= rules->levels; card++) {
        if (!talus_hilo_can_show(card, sheet->setup)) {
            continue;
        }
        talus_value cells[MOST_SIZES + 1] = {
            talus_text(talus_hilo_card_name(sheet->report, card, rules))};
        for (size_t i = 0; i < sheet->size_count; i++) {
            const talus_hilo_turn turn = {.card = card, .players = sheet->sizes[i]};
            TALUS_TRY(make_cell(&cells[i + 1], sheet, turn, ctx));
        }
        talus_add_cells(table, cells, sheet->size_count + 1);
    }
    return TALUS_OK;
}

static talus_status run_table(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_hilo_setup setup;
    page sheet = {.report = report, .setup = &setup};
    talus_status status = talus_hilo_arg_setup(&setup, call, ctx);
    TALUS_THEN(status, talus_hilo_solve_for(&sheet.game, report, &setup, ctx));
    if (status == TALUS_OK) {
        choose_sizes(&sheet);
        status = name_columns(&sheet, ctx);
    }
    if (status != TALUS_OK) {
        return status;
    }
    talus_report_answer(report,
                        "Find the card's row, and the column for the players left.");
    status =
        add_grid(&sheet, "first", "If you have seen no calls, call higher this often",
                 first_call, ctx);
    TALUS_THEN(status,
               add_grid(&sheet, "last",
                        "If you call last, call higher when this many rivals have",
                        last_call, ctx));
    talus_hilo_add_rules(report, &setup);
    if (setup.rules.copies > 0) {
        talus_report_note(report,
                          "The odds change as cards go, so this table is for the start.");
        talus_report_hint(report, "talus hilo live follows them.");
    }
    return status;
}

static const talus_param params[] = {
    TALUS_HILO_PLAYERS_PARAM(.help = "The players at the start, counting you",
                             .default_text = "30", .max = MOST_PLAYERS,
                             .positional = true),
};

const talus_command talus_command_hilo_table = {
    .name = "hilo table",
    .summary = "One page of best calls to play from",
    .example = "talus hilo table --players 30",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hilo_game_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_table,
};
