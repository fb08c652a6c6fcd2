/* Where rolls or labels run down the page: the least surprising shape for the columns. */
#include "engines/pigs/tally/survey.h"

#define SLIP 7.0         /* a column's first cell that is nearly a roll */
#define STRANGE 10.0     /* its first that is nothing like one */
#define ANOTHER_SLIP 2.0 /* each after that */
#define TOSS_UP 0.5      /* the margin below which the user is asked */
#define SAMPLE 300       /* lines that decide the shape */

/* As anything else, a column is likely to go on as it has: to repeat, or to count up. */
static void add_to_profile(const talus_pigs_survey *seen, size_t column,
                           const talus_pigs_term *term)
{
    talus_pigs_profile *own = &seen->profiles[column];
    const bool is_number = term->kind == TERM_NUMBER;
    const double last =
        own->last && own->last->kind == TERM_NUMBER ? own->last->number : 0;
    const bool is_next = is_number && (term->number == last + 1 ||
                                       (term->number == 1 && last == own->highest));
    const size_t move = own->last && strcmp(term->text, own->last->text) == 0 ? 0
                        : is_next                                             ? 1
                        : !is_number                                          ? 4
                        : term->number == 1                                   ? 2
                                                                              : 3;
    own->as_other += log((own->filled++ + 1) / (own->moves[move]++ + 0.2)) +
                     (move < 3 ? 0
                               : fmin(talus_pigs_spelling(term),
                                      is_number && term->number <= own->highest &&
                                              !strchr(term->text, '.')
                                          ? log(2 * own->highest + 1)
                                          : INFINITY));
    own->last = term;
    own->highest = is_number ? fmax(own->highest, term->number) : own->highest;
    own->numbers += is_number || term->kind == TERM_FORMULA;
    own->halves += !is_number && term->face != TERM_NONE && term->outcome == TERM_NONE;
    own->wholes += talus_pigs_is_label(term) && term->face == TERM_NONE;
    for (int by_code = 0; by_code < 2; by_code++) {
        const talus_pigs_event event = event_in(term, by_code);
        own->as_rolls[by_code] +=
            event.kind != EVENT_NONE
                ? -log(talus_pigs_usual_chance(seen->reader->store, event))
                : talus_pigs_spelling(term) +
                      (own->slips[by_code]++ > 0 ? ANOTHER_SLIP
                       : is_number || !term->text[1] ||
                               talus_pigs_is_slip(term, seen->reader->rules)
                           ? SLIP
                           : STRANGE);
    }
}

/* Keeps the two least surprising shapes that would count differently. */
static void rank(const talus_pigs_survey *seen, talus_pigs_shape *best,
                 talus_pigs_shape own)
{
    const bool is_same =
        own.is_chart == best->is_chart && own.first == best->first &&
        own.span == best->span && own.flipped == best->flipped &&
        (seen->reader->rules->dice == 1 || seen->profiles[own.first].numbers == 0);
    if (own.surprise < best[0].surprise) {
        best[1] = is_same ? best[1] : best[0];
        best[0] = own;
    } else if (!is_same && own.surprise < best[1].surprise) {
        best[1] = own;
    }
}

static talus_pigs_role role_of_keys(const talus_pigs_survey *seen, size_t column)
{
    return seen->columns->is_chart ? TALUS_PIGS_ROLE_POSITIONS
           : seen->profiles[column].numbers > 0 && !seen->columns->by_code
               ? TALUS_PIGS_ROLE_SCORES
               : TALUS_PIGS_ROLE_ROLLS;
}

static void offer(const talus_pigs_survey *seen, talus_pigs_doubt *doubt,
                  talus_pigs_shape own)
{
    const talus_pigs_reader *reader = seen->reader;
    const talus_pigs_columns *columns = seen->columns;
    talus_pigs_weigh(seen, &own);
    const char *roles = "";
    for (size_t key = 0; key < columns->key_count; key++) {
        roles = talus_pigs_add_role(reader, roles, &columns->parts[columns->keys[key]],
                                    role_of_keys(seen, own.first));
    }
    talus_pigs_offer(
        reader, doubt, TALUS_PIGS_SET_ROLE,
        talus_arena_printf(
            reader->scratch, "read a %s of %s in %s%s", own.is_chart ? "chart" : "log",
            role_of_keys(seen, own.first) == TALUS_PIGS_ROLE_SCORES ? "scores"
                                                                    : "positions",
            talus_pigs_title(reader, &columns->parts[own.first]),
            columns->key_count > 1 ? talus_arena_printf(reader->scratch, " and %zu more",
                                                        columns->key_count - 1)
                                   : ""),
        roles);
}

static void rank_shapes(const talus_pigs_survey *seen, talus_pigs_shape *best)
{
    const size_t width = seen->columns->width;
    const size_t dice = seen->reader->rules->dice;

    for (size_t first = 0, tried = 0; first < width && tried < WIDEST; first++) {
        const talus_pigs_profile *its = &seen->profiles[first];
        tried += fmin(its->slips[0], its->slips[1]) < its->filled;
        for (size_t way = 0; way < 6 && its->filled > 0 && first < SAMPLE; way++) {
            talus_pigs_shape own = {way > 1, way % 2 == 0, first,
                                    .span = way > 3 ? dice : way > 1};
            if (way < 2 || (first < WIDEST && (way < 4 || (dice > 1 && own.by_code &&
                                                           first + dice <= width)))) {
                talus_pigs_shape flipped = talus_pigs_weigh(seen, &own);
                rank(seen, best, own);
                if (flipped.flipped > 0) {
                    talus_pigs_weigh(seen, &flipped);
                    rank(seen, best, flipped);
                }
            }
        }
    }
}

static void doubt_shape(const talus_pigs_survey *seen, const talus_pigs_shape *best)
{
    /* Only a few lines can be a close call, and those have customary readings. */
    const double margin =
        seen->columns->width > WIDEST ? SURE : best[1].surprise - best[0].surprise;
    talus_pigs_doubt *doubt = talus_pigs_add_doubt(
        seen->reader, margin < TOSS_UP ? margin : fmax(margin, CLOSE_CALL),
        "the table can be read in two ways");
    for (int i = 0; doubt && i < 2; i++) {
        offer(seen, doubt, best[i]);
    }
}

/* A team may be called "Total" or "# 1". */
static bool is_team_with_roll(const talus_pigs_table *table, const talus_pigs_line *line)
{
    return (line->names >= table->rules->dice && line->filled > 1) ||
           (talus_pigs_at(table->header, 0)->kind == TERM_TEAM &&
            talus_pigs_at(table->header, 1)->kind == TERM_DIE &&
            talus_pigs_at(line, 1)->face != TERM_NONE);
}

/* The first lines that hold data, and each later one that is the first to fill a column.
 */
static void take_sample(talus_pigs_survey *seen)
{
    const talus_pigs_table *table = seen->reader->table;
    talus_pigs_reader quiet = *seen->reader;
    quiet.is_recording = false;
    for (const talus_pigs_line *line = table->lines;
         line < table->lines + table->line_count; line++) {
        bool is_wanted = seen->count < SAMPLE;
        for (size_t i = 0; !is_wanted && i < line->count; i++) {
            is_wanted = seen->profiles[i].filled == 0 &&
                        line->terms[i].kind != TERM_EMPTY &&
                        line->terms[i].kind != TERM_ASIDE;
        }
        if (is_wanted && (!line->is_aside || is_team_with_roll(table, line)) &&
            !talus_pigs_is_ignored(&quiet, line)) {
            seen->lines[seen->count++] = line;
            for (size_t i = 0; i < line->count; i++) {
                if (line->terms[i].kind != TERM_EMPTY &&
                    line->terms[i].kind != TERM_ASIDE) {
                    add_to_profile(seen, i, &line->terms[i]);
                }
            }
        }
    }
}

/*
 * A heading for each die, and none beside them that could be rolls or labels, leaves
 * nothing to weigh. The logs that talus writes are such, so they read back whatever was
 * rolled.
 */
static void fix_headed_dice(talus_pigs_survey *seen)
{
    talus_pigs_columns *columns = seen->columns;
    size_t dice = 0;
    bool has_counts = false;
    for (size_t column = 0; column < columns->width; column++) {
        const talus_pigs_term_kind kind = heading(seen, column);
        const bool is_filled = seen->profiles[column].filled > 0;
        if (seen->is_told || columns->parts[column].is_fixed ||
            (is_filled && kind != TERM_DIE && kind != TERM_COUNT && kind != TERM_TEAM &&
             kind != TERM_SCORE && kind != TERM_ASIDE)) {
            return;
        }
        dice += is_filled && kind == TERM_DIE;
        has_counts |= is_filled && kind == TERM_COUNT;
    }
    for (size_t column = 0; dice == seen->reader->rules->dice && column < columns->width;
         column++) {
        if (heading(seen, column) == TERM_DIE && seen->profiles[column].filled > 0) {
            talus_pigs_judge(&columns->parts[column],
                             has_counts ? TALUS_PIGS_ROLE_POSITIONS
                                        : TALUS_PIGS_ROLE_ROLLS,
                             "its heading says so");
            seen->is_told = columns->parts[column].is_fixed = true;
        }
    }
}

/* With no labels down the page, they may be the unknown headings across it. */
static talus_status refuse_unlabelled(const talus_pigs_survey *seen)
{
    const talus_pigs_line *header = seen->reader->table->header;
    size_t unknown = 0;
    for (size_t column = 0; column < seen->columns->width; column++) {
        unknown +=
            heading(seen, column) == TERM_WORD && seen->profiles[column].numbers > 0;
    }
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < (unknown > 2 ? seen->columns->width : seen->count) &&
                       i < TALUS_PIGS_MAX_FACES;
         i++) {
        if (unknown <= 2) {
            status = talus_pigs_refuse_name(
                seen->reader, seen->lines[i],
                (size_t)(talus_pigs_first(seen->lines[i]) - seen->lines[i]->terms),
                status);
        } else if (heading(seen, i) == TERM_WORD && seen->profiles[i].numbers > 0) {
            status = talus_pigs_refuse_name(seen->reader, header, i, status);
        }
    }
    return status != TALUS_OK ? status
                              : talus_pigs_refuse_name(seen->reader, header, 0, status);
}

/* In a chart, the columns that get no role here are series, and are judged as such. */
static void give_roles(const talus_pigs_survey *seen, const talus_pigs_shape *own)
{
    talus_pigs_columns *columns = seen->columns;
    static const char *const reasons[] = {"it names what was counted", "each is a roll",
                                          "each is the points of a roll"};
    for (size_t column = 0, key = 0; column < columns->width; column++) {
        talus_pigs_verdict *part = &columns->parts[column];
        const talus_pigs_profile *its = &seen->profiles[column];
        const talus_pigs_term_kind kind = heading(seen, column);
        if (key < columns->key_count && columns->keys[key] == column) {
            const talus_pigs_role role = role_of_keys(seen, columns->keys[key++]);
            talus_pigs_judge(part, role, reasons[role - TALUS_PIGS_ROLE_POSITIONS]);
        } else if (columns->team == column ||
                   (columns->team == NO_COLUMN && !part->is_fixed &&
                    column < own->first && kind < TERM_INDEX && its->filled > 0 &&
                    its->numbers == 0 && !strpbrk(its->last->text, "/:"))) {
            columns->team = column;
            talus_pigs_judge(part, TALUS_PIGS_ROLE_TEAM, "it names the teams");
        } else if (!own->is_chart && its->filled > 0) {
            talus_pigs_judge(part, TALUS_PIGS_ROLE_IGNORE,
                             talus_pigs_account_for(seen, own, column).reason);
        }
    }
}

talus_status talus_pigs_find_columns(talus_pigs_columns *columns,
                                     talus_pigs_reader *reader)
{
    talus_arena *arena = reader->scratch;
    const size_t width = talus_pigs_table_width(reader->table);
    *columns = (talus_pigs_columns){
        .parts = talus_arena_allocate(arena, width, sizeof *columns->parts),
        width,
        talus_arena_allocate(arena, width, sizeof *columns->keys),
        .team = NO_COLUMN};
    const size_t most = (reader->table->line_count < SAMPLE ? reader->table->line_count
                                                            : SAMPLE + width) +
                        1;
    talus_pigs_survey seen = {
        reader,
        columns,
        talus_arena_allocate(arena, width, sizeof *seen.profiles),
        talus_arena_allocate(arena, most, sizeof(talus_pigs_line *)),
        .labels = talus_arena_allocate(arena, most, sizeof *seen.labels),
        talus_arena_allocate(arena, most, sizeof(double)),
        talus_arena_allocate(arena, most, sizeof(double))};
    if (arena->failed) {
        return talus_fail_memory(reader->ctx, "the tally");
    }
    take_sample(&seen);
    double as_nothing = NOTHING + SHORT_LOG / ((double)seen.count + 2);
    for (size_t column = width; column-- > 0;) {
        talus_pigs_verdict *part = &columns->parts[column];
        *part = talus_pigs_part_new(reader, PART_COLUMN, reader->table->header, column);
        part->has_numbers = seen.profiles[column].numbers > 0;
        seen.is_told |= part->role >= TALUS_PIGS_ROLE_POSITIONS;
        as_nothing += seen.profiles[column].as_other + LOOSE;
        if (part->is_fixed ? part->role == TALUS_PIGS_ROLE_TEAM
                           : part->name->kind == TERM_TEAM &&
                                 (columns->team == NO_COLUMN ||
                                  !columns->parts[columns->team].is_fixed)) {
            columns->team = column;
        }
    }
    if (seen.count == 0) {
        return TALUS_OK;
    }
    fix_headed_dice(&seen);
    talus_pigs_shape best[2] = {{.surprise = INFINITY}, {.surprise = INFINITY}};
    rank_shapes(&seen, best);
    const talus_pigs_profile *first = &seen.profiles[best->first];
    const bool is_guessed = first->numbers > 0 && !seen.is_told;
    columns->is_hopeless = is_guessed && as_nothing < best->surprise;
    if (isinf(best->surprise) ||
        (is_guessed && 2 * first->slips[best->by_code] >= first->filled) ||
        (columns->is_hopeless && best->is_chart)) {
        return refuse_unlabelled(&seen);
    }
    doubt_shape(&seen, best);
    talus_pigs_weigh(&seen, best);
    columns->by_code &= first->numbers > 0;
    reader->by_code = columns->by_code;
    reader->listed = (talus_pigs_amounts){0};
    give_roles(&seen, best);
    return TALUS_OK;
}
