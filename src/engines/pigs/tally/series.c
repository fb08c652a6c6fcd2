/* Which of a chart's series are counts, so that nothing else counts, and nothing twice.
 */
#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "engines/pigs/tally/reader.h"

#define ROUNDING 0.035 /* how far rounded shares may be from adding up */

#define TELLING_COUNT 5  /* smaller counts often agree by chance */
#define LEAST_TEAM 10    /* dice, for a series to outweigh its name */
#define SMALL_TEAM 60    /* dice; such teams may agree by chance, and are far from 100 */
#define MOST_COMPARED 8  /* series, for each to be compared with every other */
#define LAST_FEW 3       /* series, among which people put what they work out */
#define CLASS_RATIO 4    /* a series so many times any other may be their class's */
#define RUNNING_ODDS 5.0 /* their logarithm, for rows to be taken for running totals */

typedef struct {
    const talus_pigs_tally_reader *reader;
    talus_pigs_chart_cells *chart;
    talus_pigs_series *begin;
    talus_pigs_series *end;
    size_t labels;
} sorter;

/* Several series, label by label. */
typedef struct {
    double *values;
    double size;
    size_t count;
} sum;

static const char leading_total[] = "the sum of the counts after it";

static double at(const double *values, size_t label)
{
    return isnan(values[label]) ? 0 : values[label];
}

static bool is_counted(const talus_pigs_series *series)
{
    return series->part.role == TALUS_PIGS_ROLE_COUNTS && series->size > 0;
}

static bool is_likely(const talus_pigs_series *series)
{
    return is_counted(series) &&
           (series->fit >= TALUS_PIGS_FIT_DOUBTFUL || series->part.is_fixed);
}

static bool is_named_team(const talus_pigs_series *series)
{
    const talus_pigs_term *name = series->part.name;
    return name->kind == TALUS_PIGS_TERM_NUMBER ? name->number != series->size
                                                : talus_pigs_term_names_team(name);
}

/* Whether patterns that a team's counts could show by chance may speak against it. */
static bool is_suspect(const talus_pigs_series *series)
{
    return is_counted(series) && !series->part.is_fixed && !is_named_team(series);
}

static void leave_out(talus_pigs_series *series, const char *reason)
{
    if (reason) {
        talus_pigs_part_judge(&series->part, TALUS_PIGS_ROLE_IGNORE, reason);
    }
}

static sum new_sum(const sorter *all)
{
    return (sum){.values = talus_arena_allocate(all->reader->scratch, all->labels + 1,
                                                sizeof(double))};
}

static void add(sum *into, const sorter *all, const talus_pigs_series *series, int sign)
{
    for (size_t i = 0; into->values && i < all->labels; i++) {
        into->values[i] += sign * at(series->values, i);
    }
    into->size += sign * series->size;
    into->count += (size_t)sign;
}

static sum sum_of(const sorter *all, bool (*is_taken)(const talus_pigs_series *))
{
    sum made = new_sum(all);
    for (const talus_pigs_series *series = all->begin; series < all->end; series++) {
        if (is_taken(series)) {
            add(&made, all, series, 1);
        }
    }
    return made;
}

/* At how many labels a series is not `times` the values, to within rounding. */
static size_t differences(const sorter *all, const talus_pigs_series *series,
                          const double *values, double times)
{
    size_t count = values ? 0 : SIZE_MAX;
    for (size_t i = 0; values && i < all->labels; i++) {
        count += fabs(at(series->values, i) - times * at(values, i)) > 0.501;
    }
    return count;
}

static bool covers(const sorter *all, const talus_pigs_series *large,
                   const double *values)
{
    bool does = true;
    for (size_t i = 0; does && i < all->labels; i++) {
        does = at(large->values, i) >= at(values, i);
    }
    return does;
}

static bool is_at_end(const sorter *all, const talus_pigs_series *series)
{
    return series == all->begin || all->end - series <= LAST_FEW;
}

static bool adds_up(const talus_pigs_series *series)
{
    return fabs(series->size - 1) <= ROUNDING || fabs(series->size / 100 - 1) <= ROUNDING;
}

/* Whether other series are of this size too, as when every team throws 100 pigs. */
static bool has_usual_size(const sorter *all, const talus_pigs_series *series)
{
    bool has = false;
    for (const talus_pigs_series *other = all->begin; !has && other < all->end; other++) {
        has = other != series && is_counted(other) &&
              fabs(other->size / series->size - 1) <= ROUNDING;
    }
    return has;
}

/* "Bank", "Lucky Guess" or "Low" names real counts, unless its neighbours say otherwise.
 */
static bool is_misnamed(const sorter *all, const talus_pigs_series *series)
{
    const char *text = series->part.name->text;
    const bool is_level = talus_pigs_text_is_among(text, " low high ");
    const bool is_guess = series->part.name->kind == TALUS_PIGS_TERM_GUESS;
    if (series->size < LEAST_TEAM || series->fit < TALUS_PIGS_FIT_HARDLY ||
        !(is_guess ? talus_pigs_text_has_word(text, " lucky wild who ")
                   : is_level ||
                         talus_pigs_text_is_among(text, " bank pass start stop hold "))) {
        return false;
    }
    size_t teams = 0;
    for (const talus_pigs_series *other = all->begin; other < all->end; other++) {
        const talus_pigs_term *name = other->part.name;
        if (talus_pigs_term_names_counts(name)) {
            return false;
        }
        teams += other != series && is_counted(other) &&
                 !talus_pigs_term_is_heading(name) &&
                 !talus_pigs_text_is_among(name->text, " low medium mid middle high ");
    }
    /* Beside teams, Low and High are the least and the most of their counts. */
    return is_level ? teams == 0 : teams > 0 || series->is_team;
}

/* Takes such a name for a plain word, so that the numbers decide. */
static void disarm_name(const sorter *all, talus_pigs_series *series)
{
    const talus_pigs_term *name = series->part.name;
    talus_pigs_term *plain =
        series->part.kind != TALUS_PIGS_PART_TABLE &&
                all->chart->series_count <= TALUS_PIGS_MAX_TEAMS &&
                is_misnamed(all, series)
            ? talus_arena_allocate(all->reader->scratch, 1, sizeof *plain)
            : NULL;
    if (plain) {
        *plain = *name;
        plain->kind = TALUS_PIGS_TERM_WORD;
        series->part.name = plain;
    }
}

/* A row that shows how to fill in the sheet, unless there are no other counts. */
static void find_examples(const sorter *all)
{
    bool has_others = false;
    for (const talus_pigs_series *series = all->begin; series < all->end; series++) {
        has_others |=
            is_counted(series) && !talus_pigs_term_names_example(series->part.name);
    }
    for (talus_pigs_series *series = all->begin; has_others && series < all->end;
         series++) {
        if (series->part.kind != TALUS_PIGS_PART_TABLE &&
            talus_pigs_term_names_example(series->part.name)) {
            leave_out(series, "an example, by its name");
        }
    }
}

/* A team may be called "Best Guess": its name alone must not drop it unseen. */
static void doubt_name(const sorter *all, const talus_pigs_series *series)
{
    const talus_pigs_term *name = series->part.name;
    size_t before = 0;
    size_t after = 0;
    for (const talus_pigs_series *other = all->begin; other < all->end; other++) {
        if (other != series && other->part.name->kind == name->kind) {
            return;
        }
        *(other < series ? &before : &after) +=
            is_likely(other) && !talus_pigs_term_is_heading(other->part.name);
    }
    const bool is_telling =
        (before > 0 && after > 0) || talus_pigs_text_has_word(name->text, " best ") ||
        (series->is_team && strchr(name->text, ' ') &&
         !talus_pigs_text_has_word(name->text, " my our your the class first s "));
    if (!series->part.is_fixed && series->size >= TALUS_PIGS_TELLING_SIZE &&
        series->fit >= TALUS_PIGS_FIT_DOUBTFUL && before + after > 1 &&
        talus_pigs_text_has_word(name->text, " guess bank pass final start stop hold ") &&
        (is_telling || (!adds_up(series) && !has_usual_size(all, series)))) {
        talus_pigs_tally_doubt_part(all->reader, &series->part, true,
                                    "may be a team, though it is not named like one");
    }
}

static void judge_alone(const sorter *all, talus_pigs_series *series)
{
    size_t fractions = 0;
    size_t negatives = 0;
    for (size_t i = 0; i < all->labels; i++) {
        fractions += at(series->values, i) != floor(at(series->values, i));
        negatives += series->values[i] < 0;
    }
    const talus_pigs_term *name = series->part.name;
    const bool is_table = series->part.kind == TALUS_PIGS_PART_TABLE;
    bool is_by_name = false;
    if (name->kind == TALUS_PIGS_TERM_GUESS) {
        leave_out(series, "a guess, by its name");
        is_by_name = true;
    } else if (series->in_percent || (fractions > 1 && adds_up(series)) ||
               (name->kind == TALUS_PIGS_TERM_SHARE && !is_table &&
                (fractions > 0 || adds_up(series)))) {
        talus_pigs_part_judge(&series->part, TALUS_PIGS_ROLE_SHARES, "shares of a whole");
    } else if (!series->part.has_numbers) {
        leave_out(series, "no numbers");
    } else if (fractions > 1 || negatives > 1) {
        leave_out(series, "not whole numbers from 0 up");
    } else if (!is_table && !is_named_team(series) &&
               !talus_pigs_term_names_counts(name)) {
        leave_out(series, talus_pigs_tally_derive(all->reader->rules, all->chart,
                                                  series->values, NULL, 0));
    }
    if (is_counted(series) && !is_table &&
        (name->kind == TALUS_PIGS_TERM_ASIDE || name->kind == TALUS_PIGS_TERM_SCORE)) {
        leave_out(series, "its name is not that of counts");
        is_by_name = true;
    }
    if (is_by_name && !is_table && fractions == 0 && !series->in_percent) {
        doubt_name(all, series);
    }
}

/* Leaves out what follows from one other series, from those before it, or from all. */
static void find_derived(const sorter *all, double scale)
{
    sum rest = sum_of(all, is_likely);
    sum before = new_sum(all);
    const bool is_few = all->chart->series_count <= MOST_COMPARED;
    for (talus_pigs_series *series = all->begin; series < all->end && before.values;
         series++) {
        const bool was_likely = is_likely(series);
        const char *reason = NULL;
        add(&rest, all, series, -was_likely);
        const talus_pigs_series *first =
            is_few || series == all->begin ? all->begin : series - 1;
        for (const talus_pigs_series *other = first;
             is_suspect(series) && !reason && other < (is_few ? all->end : series) + 2;
             other++) {
            const talus_pigs_series *last = is_few ? all->end : series;
            const double *source = other == last                          ? before.values
                                   : other > last                         ? rest.values
                                   : other != series && is_counted(other) ? other->values
                                                                          : NULL;
            reason = source ? talus_pigs_tally_derive(all->reader->rules, all->chart,
                                                      series->values, source, scale)
                            : NULL;
        }
        if (reason && scale == 100 && series->is_team && has_usual_size(all, series)) {
            if (all->end - series <= LAST_FEW) {
                leave_out(series, reason);
                talus_pigs_tally_doubt_part(all->reader, &series->part, false,
                                            "may be percentages of the other counts");
            }
        } else if (!reason || scale > 0 || !series->is_team || is_at_end(all, series) ||
                   !has_usual_size(all, series)) {
            /* Amid teams of its size, a row looks like their ranks only by chance. */
            leave_out(series, reason);
        }
        add(&rest, all, series, is_likely(series));
        add(&before, all, series, is_likely(series));
    }
}

/* Whether a series is the sum, or so nearly that it must be a sum gone stale. */
static bool is_sum(const sorter *all, const talus_pigs_series *series, const sum *parts)
{
    const size_t different = differences(all, series, parts->values, 1);
    size_t same = 0;
    for (size_t i = 0; parts->values && i < all->labels; i++) {
        same +=
            series->values[i] == parts->values[i] && series->values[i] >= TELLING_COUNT;
    }
    return parts->count > 1 && ((same >= 3 && same >= different) ||
                                (different == 0 && series->size >= TELLING_COUNT));
}

/* How many teams, from `from` on, threw just as many dice as the series. */
static size_t count_peers(const sorter *all, const talus_pigs_series *series,
                          const talus_pigs_series *from)
{
    size_t count = 0;
    for (const talus_pigs_series *other = from; other < all->end; other++) {
        count += other != series && is_counted(other) && other->size == series->size &&
                 other->part.name->kind == TALUS_PIGS_TERM_WORD;
    }
    return count;
}

/* "the mean", "the most" or "the least" of the series before it, or NULL. */
static const char *find_summary(const sorter *all, const talus_pigs_series *series,
                                const sum *before)
{
    if (before->count < 2 || before->count > TALUS_PIGS_MAX_TEAMS ||
        series->size < TALUS_PIGS_TELLING_SIZE || all->end - series > LAST_FEW + 1 ||
        (series->part.kind != TALUS_PIGS_PART_TABLE &&
         count_peers(all, series, series) > 0)) {
        return NULL;
    }
    bool is_most = true;
    bool is_least = true;
    for (size_t i = 0; i < all->labels; i++) {
        double most = 0;
        double least = INFINITY;
        for (const talus_pigs_series *other = all->begin; other < series; other++) {
            most = is_likely(other) ? fmax(most, at(other->values, i)) : most;
            least = is_likely(other) ? fmin(least, at(other->values, i)) : least;
        }
        is_most = is_most && at(series->values, i) == most;
        is_least = is_least && at(series->values, i) == least;
    }
    return differences(all, series, before->values, 1 / (double)before->count) == 0
               ? "the mean of other counts"
           : is_most  ? "the largest of other counts"
           : is_least ? "the smallest of other counts"
                      : NULL;
}

static void find_totals(const sorter *all)
{
    sum before = new_sum(all);
    sum recent = new_sum(all);
    sum likely = new_sum(all);
    const sum everything = sum_of(all, is_counted);
    for (talus_pigs_series *series = all->begin; series < all->end && likely.values;
         series++) {
        /* One that far outweighs the rest is no sum of them, but may well include them.
         */
        const bool is_named = talus_pigs_term_names_total(series->part.name) &&
                              series->size < 0.6 * everything.size;
        if (is_counted(series) &&
            (is_named || is_sum(all, series, &before) || is_sum(all, series, &recent) ||
             is_sum(all, series, &likely))) {
            talus_pigs_part_judge(&series->part, TALUS_PIGS_ROLE_TOTAL,
                                  "the sum of other counts");
        } else if (is_suspect(series)) {
            const char *reason = find_summary(all, series, &likely);
            const bool is_usual = reason && has_usual_size(all, series);
            leave_out(series, reason);
            if (is_usual && series->is_team) {
                talus_pigs_tally_doubt_part(all->reader, &series->part, false,
                                            "seems to sum up the other counts");
            }
        }
        add(&before, all, series, is_counted(series));
        add(&recent, all, series, is_counted(series));
        add(&likely, all, series, is_likely(series));
        if (series->part.role == TALUS_PIGS_ROLE_TOTAL && recent.values) {
            recent =
                (sum){.values = memset(recent.values, 0, all->labels * sizeof(double))};
        }
    }
}

/* What sums up the others may also come first: try it against each run of those after it.
 */
static void find_leading(const sorter *all, const double *scales, size_t scale_count)
{
    talus_pigs_series *first = all->begin;
    while (first + 1 < all->end && !is_counted(first)) {
        first++;
    }
    sum after = new_sum(all);
    for (const talus_pigs_series *series = first + 1;
         is_counted(first) && series < all->end && after.values; series++) {
        add(&after, all, series, is_likely(series));
        if (after.count > 1 && first->size >= TELLING_COUNT &&
            differences(all, first, after.values, 1) == 0) {
            talus_pigs_part_judge(&first->part, TALUS_PIGS_ROLE_TOTAL, leading_total);
        }
        for (size_t i = 0; i < scale_count && is_suspect(first) &&
                           (scales[i] == 0 || !has_usual_size(all, first));
             i++) {
            leave_out(first,
                      talus_pigs_tally_derive(all->reader->rules, all->chart,
                                              first->values, after.values, scales[i]));
        }
    }
}

/* A stroke across four may not have been typed, so figures outweigh marks. */
static void find_marks(const sorter *all)
{
    bool has_figures = false;
    for (talus_pigs_series *series = all->begin; series < all->end; series++) {
        has_figures |= is_counted(series) && !series->is_marks && !is_named_team(series);
    }
    for (talus_pigs_series *series = all->begin; has_figures && series < all->end;
         series++) {
        const talus_pigs_term_kind name = series->part.name->kind;
        if (series->is_marks && series->part.kind == TALUS_PIGS_PART_COLUMN &&
            (name == TALUS_PIGS_TERM_COUNT || name == TALUS_PIGS_TERM_EMPTY)) {
            leave_out(series, "tally marks, beside figures");
        }
    }
}

static void find_copies(const sorter *all)
{
    const bool are_tables = all->begin->part.kind == TALUS_PIGS_PART_TABLE;
    for (talus_pigs_series *series = all->end;
         all->chart->series_count <= TALUS_PIGS_GRID_MAX_TABLES &&
         series-- > all->begin;) {
        const talus_pigs_term_kind name = series->part.name->kind;
        for (const talus_pigs_series *other = all->begin;
             is_counted(series) && other < all->end; other++) {
            /* To count one of two like teams is not to drop the other. */
            if (other == series || !is_counted(other) || series->part.is_fixed ||
                (other->part.is_fixed && name == TALUS_PIGS_TERM_WORD && !are_tables)) {
                continue;
            }
            const bool is_telling =
                (series->size >= TALUS_PIGS_TELLING_SIZE &&
                 (are_tables || all->chart->series_count <= MOST_COMPARED)) ||
                name == TALUS_PIGS_TERM_COUNT ||
                (are_tables ? other->part.is_fixed
                            : name == TALUS_PIGS_TERM_EMPTY && *other->part.name->text);
            if (is_telling && !is_named_team(series) && series->size == other->size &&
                differences(all, series, other->values, 1) == 0) {
                const bool is_among_teams = name == TALUS_PIGS_TERM_WORD && !are_tables &&
                                            count_peers(all, series, all->begin) > 1;
                if (is_among_teams && series->size <= SMALL_TEAM) {
                    continue;
                }
                leave_out(series,
                          series->is_team || (is_among_teams && series->size != 100)
                              ? NULL
                              : "the same as other counts");
                if (name == TALUS_PIGS_TERM_WORD &&
                    (series->size != 100 || series->is_team) && !are_tables) {
                    talus_pigs_tally_doubt_part(all->reader, &series->part, false,
                                                "repeats other counts");
                    return;
                }
            }
        }
    }
}

/* Why a series that real dice could give looks made up all the same; else NULL. */
static const char *looks_made_up(const sorter *all, const talus_pigs_series *series,
                                 double *usual)
{
    const talus_pigs_tally_amounts *chances = &all->reader->store->usual;
    size_t round_numbers = 0;
    double mass = 0;
    bool is_round = true;
    for (size_t i = 0; i < all->labels; i++) {
        const talus_pigs_event label = all->chart->labels[i];
        is_round = is_round && fmod(at(series->values, i), 5) == 0;
        round_numbers += series->values[i] > 0;
        usual[i] =
            label.kind == TALUS_PIGS_EVENT_SINGLE    ? chances->faces[label.roll.faces[0]]
            : label.kind == TALUS_PIGS_EVENT_OUTCOME ? chances->outcomes[label.outcome]
                                                     : 0;
        mass += usual[i];
    }
    /* A sheet made by hand often gives its first team the well-known percentages. */
    bool is_theory = mass > 0.99 && series->size >= TALUS_PIGS_TELLING_SIZE &&
                     is_at_end(all, series) &&
                     !(series == all->begin && series->is_team && adds_up(series));
    for (size_t i = 0; is_theory && i < all->labels; i++) {
        is_theory =
            fabs(at(series->values, i) - series->size * usual[i] / mass) <
            0.6 + series->size / 500 + 1.5 * usual[i] * (fmod(series->size, 10) != 0);
    }
    return is_round && round_numbers >= 5 &&
                   (adds_up(series) || has_usual_size(all, series))
               ? "has only round numbers, like a guess"
           : is_theory ? "is just what theory expects"
                       : NULL;
}

static void find_unlikely(const sorter *all)
{
    sum likely = sum_of(all, is_likely);
    double *room = new_sum(all).values;
    const talus_pigs_series *the_count = NULL;
    for (const talus_pigs_series *series = all->begin; series < all->end; series++) {
        the_count = is_counted(series) && series->part.kind == TALUS_PIGS_PART_COLUMN &&
                            talus_pigs_term_names_counts(series->part.name)
                        ? series
                        : the_count;
    }
    for (talus_pigs_series *series = all->begin; room && series < all->end; series++) {
        talus_pigs_tally_part *part = &series->part;
        if (!is_counted(series) || part->is_fixed || likely.count <= is_likely(series)) {
            continue;
        }
        const bool is_trusted =
            is_named_team(series) || talus_pigs_term_names_counts(part->name);
        const char *why = is_trusted ? NULL : looks_made_up(all, series, room);
        const bool is_hardly = series->fit < TALUS_PIGS_FIT_HARDLY;
        if (is_hardly || (!is_trusted && series->fit < TALUS_PIGS_FIT_DOUBTFUL)) {
            why = talus_arena_printf(all->reader->scratch,
                                     "is unlike the counts of real %s",
                                     all->reader->rules->pieces);
        } else if (!why && the_count && !is_trusted &&
                   part->name->kind == TALUS_PIGS_TERM_WORD) {
            why = "stands beside the column of counts";
        }
        if (why && !is_trusted &&
            (is_hardly || (series->fit < 0.2 && series->fit >= TALUS_PIGS_FIT_DOUBTFUL) ||
             !(series->is_team ||
               (has_usual_size(all, series) && adds_up(series) &&
                series->fit >= TALUS_PIGS_FIT_DOUBTFUL && !the_count)))) {
            likely.count -= is_likely(series);
            leave_out(series, talus_arena_printf(all->reader->scratch, "it %s", why));
        }
        if (why) {
            talus_pigs_tally_doubt_part(
                all->reader, part,
                !is_hardly && !the_count && series->fit < TALUS_PIGS_FIT_DOUBTFUL, why);
        }
    }
}

/* The logarithm of the chance of `values` less `before`, for dice that fall like `whole`.
 */
static double log_chance(const sorter *all, const double *values, const double *before,
                         const talus_pigs_series *whole)
{
    double size = 0;
    double result = 0;
    for (size_t i = 0; i < all->labels; i++) {
        const double count = at(values, i) - (before ? at(before, i) : 0);
        size += count;
        result += count > 0 ? count * log(at(whole->values, i) / whole->size) -
                                  lgamma(count + 1)
                            : 0;
    }
    return result + lgamma(size + 1);
}

/* The logarithm of the odds that each series includes the one before, against teams. */
static double odds_of_running(const sorter *all, const talus_pigs_series *last)
{
    double odds = 0;
    const talus_pigs_series *before = NULL;
    for (const talus_pigs_series *series = all->begin; series < all->end; series++) {
        if (!is_counted(series)) {
            continue;
        }
        if (!covers(all, last, series->values) ||
            (before &&
             (series->size == before->size || !covers(all, series, before->values)))) {
            return -INFINITY;
        }
        odds += log_chance(all, series->values, before ? before->values : NULL, last) -
                log_chance(all, series->values, NULL, last);
        before = series;
    }
    return odds;
}

/* One series may include the others: a class its groups, or a running total the last. */
static void find_nested(const sorter *all, bool is_sure)
{
    sum rest = sum_of(all, is_counted);
    talus_pigs_series *top = NULL;
    double next_size = 0;
    for (talus_pigs_series *series = all->begin; series < all->end; series++) {
        if (is_counted(series)) {
            next_size = fmax(next_size, top ? fmin(top->size, series->size) : 0);
            top = !top || series->size > top->size ? series : top;
        }
    }
    if (rest.count < 2 || rest.count > TALUS_PIGS_MAX_TEAMS || !is_suspect(top) ||
        top->size < TALUS_PIGS_TELLING_SIZE) {
        return;
    }
    add(&rest, all, top, -1);
    const talus_pigs_term *name = top->part.name;
    const double odds =
        fmin(odds_of_running(all, top), rest.count > 1 && !adds_up(top) ? INFINITY : 1);
    const bool is_stale =
        odds < RUNNING_ODDS && rest.count > 2 && fabs(top->size / rest.size - 1) < 0.1;
    const bool is_above = rest.values && covers(all, top, rest.values);
    const bool is_likely_nested =
        odds > RUNNING_ODDS / 2 || (odds > 0 && name->kind == TALUS_PIGS_TERM_NUMBER) ||
        (isfinite(odds) && talus_pigs_text_has_word(name->text, " after ")) ||
        (is_above &&
         talus_pigs_text_has_word(name->text, " class everyone all total final "));
    if (is_sure ? odds < RUNNING_ODDS || differences(all, top, rest.values, 1) == 0
                : !is_stale && !is_likely_nested &&
                      !(is_above && top->size >= CLASS_RATIO * next_size)) {
        return;
    }
    const talus_pigs_tally_reader *reader = all->reader;
    const char *title = talus_pigs_part_title(reader, &top->part);
    talus_buffer others = {0};
    for (talus_pigs_series *series = all->begin; series < all->end; series++) {
        if (is_counted(series) && (series == top) == is_stale) {
            talus_buffer_printf(
                &others, "%s\n",
                talus_pigs_part_setting(reader, &series->part, TALUS_PIGS_ROLE_IGNORE));
            leave_out(series,
                      is_stale ? "nearly the sum of other counts"
                      : is_likely_nested
                          ? talus_arena_printf(reader->scratch, "included in %s", title)
                          : NULL);
        }
    }
    /* Size alone is weak evidence, as one team may just have rolled for longer. */
    const bool is_left_out = is_stale || is_likely_nested;
    talus_pigs_doubt *doubt =
        odds < RUNNING_ODDS
            ? talus_pigs_tally_doubt(reader, is_left_out,
                                     "%s may include the other counts", title)
            : NULL;
    for (int i = 0; i < 2; i++) {
        const bool adds = is_left_out == (i == 1);
        talus_pigs_doubt_offer(
            reader, doubt, TALUS_PIGS_SET_ROLE,
            adds ? "add them all up"
                 : talus_arena_printf(reader->scratch,
                                      is_stale ? "leave out %s" : "count only %s", title),
            adds ? talus_pigs_part_setting(reader, &top->part, TALUS_PIGS_ROLE_COUNTS)
                 : talus_buffer_text(&others));
    }
    talus_buffer_clear(&others);
}

/* Whether each number is a whole percentage of so many dice. */
static bool are_percentages_of(const sorter *all, const talus_pigs_series *series,
                               double dice)
{
    bool are = true;
    for (size_t i = 0; are && i < all->labels; i++) {
        const double value = at(series->values, i);
        are = fabs(value - 100 * round(value * dice / 100) / dice) < 0.501;
    }
    return are;
}

/* One team adds up to 100, where the others threw far fewer, or all one other number. */
static void doubt_percentages(const sorter *all)
{
    const talus_pigs_series *odd = NULL;
    double least = INFINITY;
    double most = 0;
    size_t others = 0;
    for (const talus_pigs_series *series = all->begin; series < all->end; series++) {
        if (is_counted(series) && !odd && fabs(series->size - 100) <= 1) {
            odd = series;
        } else if (is_counted(series)) {
            least = fmin(least, series->size);
            most = fmax(most, series->size);
            others++;
        }
    }
    if (odd && others > 1 && !odd->part.is_fixed &&
        odd->part.kind != TALUS_PIGS_PART_TABLE &&
        (least == most
             ? fabs(most / 100 - 1) > ROUNDING && are_percentages_of(all, odd, most)
             : most <= SMALL_TEAM)) {
        talus_pigs_tally_doubt_part(
            all->reader, &odd->part, false,
            "adds up to 100, unlike the rest, and may be percentages");
    }
}

static bool is_shares(const talus_pigs_series *series)
{
    return series->part.role == TALUS_PIGS_ROLE_SHARES;
}

static bool is_proportional(const sorter *all, const talus_pigs_series *a,
                            const talus_pigs_series *b)
{
    bool is = true;
    for (size_t i = 0; is && i < all->labels; i++) {
        is = fabs(at(a->values, i) / a->size - at(b->values, i) / b->size) < 0.0051;
    }
    return is;
}

/* Sets of shares cannot be pooled, as their sizes are unknown, so one must be chosen. */
static void choose_shares(const sorter *all)
{
    const sum counted = sum_of(all, is_counted);
    talus_pigs_series *first = NULL;
    size_t sets = 0;
    for (talus_pigs_series *series = all->begin; series < all->end; series++) {
        if (is_shares(series)) {
            sets += !first || !is_proportional(all, series, first);
            first = !first || (series->part.is_fixed && !first->part.is_fixed) ? series
                                                                               : first;
        }
    }
    /* Whole percentages among other sets of shares, unless some are worked out from them.
     */
    for (talus_pigs_series *series = all->begin;
         sets > 1 && counted.count == 1 && series < all->end; series++) {
        bool is_set = is_suspect(series) && adds_up(series) &&
                      series->part.name->kind == TALUS_PIGS_TERM_WORD;
        for (const talus_pigs_series *other = all->begin; is_set && other < all->end;
             other++) {
            is_set = !is_shares(other) || !is_proportional(all, series, other);
        }
        if (is_set) {
            talus_pigs_part_judge(&series->part, TALUS_PIGS_ROLE_SHARES,
                                  "shares of a whole");
        }
    }
    if (!first || sum_of(all, is_counted).count > 0) {
        return;
    }
    talus_pigs_doubt *doubt =
        sets > 1 && !first->part.is_fixed
            ? talus_pigs_tally_doubt(
                  all->reader, true,
                  "there are several sets of shares, and no counts to pool them by")
            : NULL;
    for (talus_pigs_series *series = all->begin; series < all->end; series++) {
        if (is_shares(series)) {
            talus_pigs_doubt_offer(
                all->reader, doubt, TALUS_PIGS_SET_ROLE,
                talus_arena_printf(all->reader->scratch, "use %s",
                                   talus_pigs_part_title(all->reader, &series->part)),
                talus_pigs_part_setting(all->reader, &series->part,
                                        TALUS_PIGS_ROLE_SHARES));
            leave_out(series, series == first ? NULL : "another set of shares");
        }
    }
}

/* With nothing else to count, the likeliest series is the counts, whatever it looked
 * like. */
static void restore_one(const sorter *all)
{
    talus_pigs_series *best = NULL;
    for (talus_pigs_series *series = all->begin; series < all->end; series++) {
        const talus_pigs_tally_part *part = &series->part;
        if (is_shares(series) ||
            (part->role == TALUS_PIGS_ROLE_COUNTS && series->size > 0)) {
            return;
        }
        if (!part->is_fixed && series->size > 0 &&
            part->name->kind != TALUS_PIGS_TERM_GUESS &&
            !strstr(part->reason, "as a guess") && !strstr(part->reason, "the points") &&
            !strstr(part->reason, "cumulative") && (!best || series->fit > best->fit)) {
            best = series;
        }
    }
    if (best) {
        const bool is_odd = best->part.role != TALUS_PIGS_ROLE_TOTAL &&
                            !strstr(best->part.reason, "the same");
        talus_pigs_part_judge(&best->part, TALUS_PIGS_ROLE_COUNTS,
                              "there are no other counts");
        if (is_odd) {
            talus_pigs_tally_doubt_part(
                all->reader, &best->part, false,
                "does not look like counts, but there are no others");
        }
    }
}

/* Whether someone added up all that is now counted, and so took it for separate counts.
 */
static bool is_confirmed(const sorter *all)
{
    const sum counted = sum_of(all, is_counted);
    bool is = false;
    for (const talus_pigs_series *series = all->begin; series < all->end; series++) {
        is |= series->part.role == TALUS_PIGS_ROLE_TOTAL &&
              differences(all, series, counted.values, 1) == 0;
    }
    return is;
}

void talus_pigs_tally_sort_series(const talus_pigs_tally_reader *reader,
                                  talus_pigs_chart_cells *chart)
{
    const sorter all = {reader, chart, chart->series, chart->series + chart->series_count,
                        chart->label_count};
    for (talus_pigs_series *series = all.begin; series < all.end; series++) {
        /* Among many teams, one is bound to be a little odd. */
        if (series->part.kind == TALUS_PIGS_PART_ROW && !is_at_end(&all, series) &&
            series->fit >= TALUS_PIGS_FIT_HARDLY) {
            series->fit = 1;
        }
        if (!series->part.reason) {
            disarm_name(&all, series);
            judge_alone(&all, series);
        }
    }

    find_examples(&all);
    find_marks(&all);
    /* Largest first, since 100 pigs are also the percentages of their pie chart's angles.
     */
    static const double scales[] = {1000, 360, 100, 1000, 360, 0};
    const size_t scale_count =
        all.begin->part.kind == TALUS_PIGS_PART_TABLE ? 0 : TALUS_COUNT(scales);
    for (size_t i = 0; i < scale_count; i++) {
        if (scales[i] == 100) {
            find_nested(&all,
                        true); /* a running total at 100 pigs is no row of percentages */
        }
        find_derived(&all, scales[i]);
    }
    find_leading(&all, scales,
                 chart->series_count <= TALUS_PIGS_MAX_TEAMS ? scale_count : 0);
    find_totals(&all);
    find_copies(&all);
    if (!is_confirmed(&all)) {
        find_unlikely(&all);
        find_nested(&all, false);
        doubt_percentages(&all);
    }
    choose_shares(&all);
    restore_one(&all);
}

bool talus_pigs_tally_find_wrong_total(size_t *series, size_t *label, double *amount,
                                       const talus_pigs_tally_reader *reader,
                                       const talus_pigs_chart_cells *chart)
{
    const sorter all = {reader, NULL, chart->series, chart->series + chart->series_count,
                        chart->label_count};
    const sum sums[] = {sum_of(&all, is_counted), new_sum(&all), new_sum(&all)};
    sum before = sums[1];
    sum recent = sums[2];
    for (const talus_pigs_series *own = all.begin; recent.values && own < all.end;
         own++) {
        add(&before, &all, own, is_counted(own));
        add(&recent, &all, own, is_counted(own));
        bool agrees = own->part.role != TALUS_PIGS_ROLE_TOTAL || own->part.is_fixed;
        agrees |= own->part.reason == leading_total;
        for (size_t which = TALUS_COUNT(sums); !agrees && which-- > 0;) {
            const double *values = sums[which].values;
            for (*label = 0;
                 *label < all.labels &&
                 (isnan(own->values[*label]) || own->values[*label] == values[*label]);) {
                ++*label;
            }
            agrees = *label == all.labels;
            *amount = values[*label];
        }
        if (!agrees) {
            *series = (size_t)(own - all.begin);
            return true;
        }
        if (own->part.role == TALUS_PIGS_ROLE_TOTAL) {
            memset(recent.values, 0, all.labels * sizeof(double));
        }
    }
    return false;
}
