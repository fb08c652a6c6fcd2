/* Reads a table of observed rounds: a row for each round, each card or each call. */
#include "engines/hilo/observed.h"

#include <math.h>
#include <string.h>
#include <talus/tables.h>

#include "base/context.h"
#include "engines/hilo/words.h"

#define MOST_CALLS_IN_A_CELL 1e9
#define ABSENT SIZE_MAX

typedef enum {
    CARD,
    LEVEL,
    HIGHER,
    LOWER,
    CALL,
    PLAYERS,
    OTHER
} role;

typedef struct {
    size_t column[OTHER]; /* by role, or ABSENT */
} layout;

typedef struct {
    talus_hilo_crowd *crowd;
    const talus_hilo_rules *rules;
    const talus_sheet *sheet;
    const talus_table_row *row;
    layout columns;
} reader;

#define HAS_WORD(text, ...)                                                              \
    (talus_hilo_find_word((text), (const char *const[]){__VA_ARGS__, NULL}) != NULL)

/* HIGHER, LOWER, CALL if it names both, or OTHER. */
static role side_named(const char *text)
{
    const bool higher = talus_hilo_find_word(text, talus_hilo_higher_words) != NULL;
    const bool lower = talus_hilo_find_word(text, talus_hilo_lower_words) != NULL;
    if (higher) {
        return lower ? CALL : HIGHER;
    }
    return lower ? LOWER : OTHER;
}

static role role_of(const char *heading)
{
    if (HAS_WORD(heading, "next", "result", "outcome", "percent", "share") ||
        strchr(heading, '%')) {
        return OTHER;
    }
    if (side_named(heading) != OTHER) {
        return side_named(heading);
    }
    if (HAS_WORD(heading, "level")) {
        return LEVEL;
    }
    if (HAS_WORD(heading, "card", "cards", "rank", "showing", "shown")) {
        return CARD;
    }
    if (HAS_WORD(heading, "call", "called", "guess", "choice")) {
        return CALL;
    }
    return HAS_WORD(heading, "players", "total") ? PLAYERS : OTHER;
}

static bool has(const layout *columns, role wanted)
{
    return columns->column[wanted] != ABSENT;
}

static bool has_counts(const layout *columns)
{
    return has(columns, HIGHER) + has(columns, LOWER) + has(columns, PLAYERS) >= 2;
}

static bool names_card(const layout *columns)
{
    return has(columns, CARD) || has(columns, LEVEL);
}

static bool is_complete(const layout *columns)
{
    return names_card(columns) && (has_counts(columns) || has(columns, CALL));
}

static layout no_columns(void)
{
    return (layout){{ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT}};
}

static layout read_headings(const talus_table_row *row)
{
    layout columns = no_columns();
    for (size_t i = row->cell_count; i-- > 0;) {
        const role found = role_of(row->cells[i].text);
        if (found != OTHER) {
            columns.column[found] = i;
        }
    }
    return columns;
}

/* Without headings a row is "card, higher, lower" or "card, call". */
static layout guess_columns(const talus_sheet *sheet, const talus_table_row *row)
{
    layout columns = no_columns();
    double number = 0;
    columns.column[CARD] = 0;
    if (row->cell_count == 3 && talus_table_number(&number, sheet, row->cells[1].text)) {
        columns.column[HIGHER] = 1;
        columns.column[LOWER] = 2;
    } else if (row->cell_count == 2 && side_named(row->cells[1].text) != OTHER) {
        columns.column[CALL] = 1;
    }
    return columns;
}

static const char *cell(const reader *from, role wanted)
{
    return talus_table_text(from->row, from->columns.column[wanted]);
}

static talus_status placed(talus_status status, const reader *from, role wanted,
                           talus_ctx *ctx)
{
    if (status != TALUS_OK) {
        talus_place_message(
            ctx, "%s",
            talus_table_locate(from->sheet, from->row, from->columns.column[wanted])
                .text);
    }
    return status;
}

/* An empty cell, a dash or a column that is absent gives 0. */
static talus_status read_count(double *count, const reader *from, role wanted,
                               talus_ctx *ctx)
{
    const char *text = cell(from, wanted);
    *count = 0;
    if (!*text || strcmp(text, "-") == 0 ||
        (!strchr(text, '%') && talus_table_number(count, from->sheet, text) &&
         *count >= 0 && *count <= MOST_CALLS_IN_A_CELL && *count == floor(*count))) {
        return TALUS_OK;
    }
    talus_set_message(ctx, "\"%.40s\" is not a whole number from 0 to 1,000,000,000",
                      text);
    return placed(TALUS_ERR_INPUT, from, wanted, ctx);
}

static talus_status read_counts(double *higher, double *lower, const reader *from,
                                talus_ctx *ctx)
{
    talus_status status = read_count(higher, from, HIGHER, ctx);
    TALUS_THEN(status, read_count(lower, from, LOWER, ctx));
    const bool has_both = has(&from->columns, HIGHER) && has(&from->columns, LOWER);
    if (status != TALUS_OK || (has_both && !*cell(from, PLAYERS))) {
        return status;
    }
    double players = 0;
    status = read_count(&players, from, PLAYERS, ctx);
    const double rest = players - *higher - *lower;
    if (status == TALUS_OK && rest < 0) {
        talus_set_message(ctx, "%.0f calls cannot come from %.0f players",
                          *higher + *lower, players);
        return placed(TALUS_ERR_INPUT, from, PLAYERS, ctx);
    }
    if (!has_both) {
        *(has(&from->columns, HIGHER) ? lower : higher) = rest;
    }
    return status;
}

static talus_status read_call(double *higher, double *lower, const reader *from,
                              talus_ctx *ctx)
{
    const char *text = cell(from, CALL);
    const role side = side_named(text);
    *higher = side == HIGHER;
    *lower = side == LOWER;
    if (*text && side != HIGHER && side != LOWER) {
        talus_set_message(ctx, "\"%.40s\" is not a call; write higher or lower", text);
        return placed(TALUS_ERR_INPUT, from, CALL, ctx);
    }
    return TALUS_OK;
}

static talus_status read_card(unsigned *card, const reader *from, talus_ctx *ctx)
{
    if (has(&from->columns, CARD)) {
        return placed(talus_hilo_card_parse(card, cell(from, CARD), from->rules, ctx),
                      from, CARD, ctx);
    }
    double level = 0;
    if (!talus_table_number(&level, from->sheet, cell(from, LEVEL)) || level < 1 ||
        level > from->rules->levels || level != floor(level)) {
        talus_set_message(ctx, "\"%.40s\" is not a level; write 1 to %u",
                          cell(from, LEVEL), from->rules->levels);
        return placed(TALUS_ERR_INPUT, from, LEVEL, ctx);
    }
    *card = (unsigned)level;
    return TALUS_OK;
}

static talus_status read_round(reader *from, talus_ctx *ctx)
{
    double higher = 0;
    double lower = 0;
    talus_status status = has_counts(&from->columns)
                              ? read_counts(&higher, &lower, from, ctx)
                              : read_call(&higher, &lower, from, ctx);
    if (status != TALUS_OK || higher + lower == 0) {
        return status;
    }
    unsigned card = 1;
    status = read_card(&card, from, ctx);
    if (status == TALUS_OK) {
        from->crowd->higher[card - 1] += higher;
        from->crowd->lower[card - 1] += lower;
    }
    return status;
}

static bool is_total(const talus_table_row *row)
{
    size_t first = 0;
    while (first + 1 < row->cell_count && !*row->cells[first].text) {
        first++;
    }
    return HAS_WORD(row->cells[first].text, "total", "totals", "sum");
}

/* Incomplete headings count too, since they show that a guess would be wrong. */
static bool has_headings(const talus_sheet *sheet)
{
    for (size_t i = 0; i < sheet->row_count; i++) {
        const layout columns = read_headings(&sheet->rows[i]);
        if (is_complete(&columns) ||
            (!sheet->rows[i].is_comment && sheet->rows[i].cell_count > 1 &&
             names_card(&columns))) {
            return true;
        }
    }
    return false;
}

/* Whether `column` holds anything from row `first` to the next headings. */
static bool is_filled(const talus_sheet *sheet, size_t first, size_t column)
{
    for (size_t i = first; i < sheet->row_count; i++) {
        const talus_table_row *row = &sheet->rows[i];
        const layout headings = read_headings(row);
        if (is_complete(&headings)) {
            break;
        }
        if (!row->is_comment && !is_total(row) && *talus_table_text(row, column)) {
            return true;
        }
    }
    return false;
}

/* A count that no row gives was not recorded, so it is not 0: the others must do. */
static talus_status drop_blank_counts(reader *from, size_t first, talus_ctx *ctx)
{
    static const role counts[] = {PLAYERS, LOWER, HIGHER};
    static const char *const names[] = {"players", "lower calls", "higher calls"};
    layout kept = from->columns;
    size_t blank = 0;
    bool has_any = false;
    for (size_t i = 0; i < TALUS_COUNT(counts); i++) {
        if (!has(&kept, counts[i])) {
            continue;
        }
        if (is_filled(from->sheet, first, kept.column[counts[i]])) {
            has_any = true;
        } else {
            kept.column[counts[i]] = ABSENT;
            blank = i;
        }
    }
    if (is_complete(&kept)) {
        from->columns = kept;
    } else if (has_any) {
        talus_set_message(ctx,
                          "no row gives the number of %s; fill it in, with 0 for none",
                          names[blank]);
        return placed(TALUS_ERR_INPUT, from, counts[blank], ctx);
    }
    return TALUS_OK;
}

/* Rows above the first headings are titles. Later headings start another table. */
static talus_status read_sheet(reader *from, bool may_guess, talus_ctx *ctx)
{
    from->columns = no_columns();
    talus_status status = TALUS_OK;
    for (size_t i = 0; status == TALUS_OK && i < from->sheet->row_count; i++) {
        from->row = &from->sheet->rows[i];
        const layout headings = read_headings(from->row);
        if (is_complete(&headings)) {
            from->columns = headings;
            status = drop_blank_counts(from, i + 1, ctx);
            continue;
        }
        if (from->row->is_comment || is_total(from->row)) {
            continue;
        }
        if (may_guess && !is_complete(&from->columns)) {
            from->columns = guess_columns(from->sheet, from->row);
            status = drop_blank_counts(from, i, ctx);
        }
        if (status == TALUS_OK && is_complete(&from->columns)) {
            status = read_round(from, ctx);
        }
        status = status == TALUS_OK ? talus_poll(ctx) : status;
    }
    return status;
}

talus_status talus_hilo_read_observed(talus_hilo_crowd *crowd, const void *bytes,
                                      size_t size, const talus_hilo_rules *rules,
                                      talus_ctx *ctx)
{
    talus_workbook *workbook = NULL;
    TALUS_TRY(talus_workbook_read(&workbook, bytes, size, ctx));
    bool may_guess = true;
    for (size_t i = 0; i < workbook->sheet_count; i++) {
        may_guess = may_guess && !has_headings(&workbook->sheets[i]);
    }
    reader from = {.crowd = crowd, .rules = rules};
    talus_status status = TALUS_OK;
    for (size_t i = 0; status == TALUS_OK && i < workbook->sheet_count; i++) {
        from.sheet = &workbook->sheets[i];
        status = read_sheet(&from, may_guess, ctx);
    }
    talus_workbook_free(workbook);
    if (status == TALUS_OK && talus_hilo_observed_calls(crowd) == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "no calls were found; head the columns card, higher and lower, "
                          "or card and call");
    }
    return status;
}
