/* What a chart's series may be other than counts, and how likely each account is. */
#include "base/buffer.h"
#include "engines/pigs/tally/series.h"
#include "math/statistics.h"

/* The surprise of finding each beside a chart's counts. */
#define SUM 2.0
#define SLIP 3.5       /* in one cell of a sum */
#define COPY 8.0       /* under a name of its own */
#define ECHO 0.5       /* a copy with no name of its own, or in another table */
#define SENT_TWICE 6.0 /* a copy with the same name */
#define STALE 1.0      /* a sum that is right only in size */
#define EXTREME 8.0
#define ANY_NUMBERS 4.0
#define ROUND_GUESS 3.0
#define THEORY 4.0    /* more, if no other counts are of its size */
#define LOOKALIKE 8.0 /* real counts, but not ours */
#define INCLUDES 9.0  /* a running total, or a class beside its groups */

/* What speaks for counts, or against them. */
#define AMID 4.0 /* with counts before it and after it */
#define UNDER_TEAM 3.0
#define NAMED_COUNTS 13.0
#define NAMED_OTHERWISE (-14.5)
#define BESIDE_COUNTS (-11.5)
#define NAMED_WHOLE 6.0
#define MOST_FOR_SIZE 4.5 /* one team may just have rolled for longer */

#define MOST_FOR_A_SUM 1.5 /* times the rest; a greater total includes more than them */

static const char total[] = "the sum of other counts";
static const char stale[] = "nearly the sum of other counts";
static const char unreal[] = "numbers unlike real counts";

/* Sets `into` to a less b, and returns whether none of it is below 0. */
static bool subtract(double *into, const talus_pigs_sorter *work, const double *a,
                     const double *b)
{
    bool covers = true;
    for (size_t i = 0; i < work->chart->label_count; i++) {
        into[i] = a[i] - b[i];
        covers &= into[i] >= 0;
    }
    return covers;
}

/* A blank in a total is no slip. */
double talus_pigs_slips(const talus_pigs_sorter *work, const talus_pigs_series *series,
                        const double *sum)
{
    const bool has_blanks = series->numbers < work->chart->label_count &&
                            talus_pigs_names_total(series->part.name);
    double surprise = 0;
    for (size_t i = 0; i < work->chart->label_count; i++) {
        const double off =
            has_blanks && series->values[i] == 0 ? 0 : fabs(series->values[i] - sum[i]);
        surprise += off > 0 ? SLIP + log(fmax(off, 1)) : 0;
    }
    return surprise;
}

/* Teams throw about as often as their neighbours, and often just as often. */
double talus_pigs_surprise_of_size(const talus_pigs_sorter *work,
                                   const talus_pigs_series *series)
{
    double least = work->all.count > 1 ? MOST_FOR_SIZE : 0;
    for (int step = -1; step <= 1; step += 2) {
        const talus_pigs_series *other = series;
        for (int tries = MOST_COMPARED;
             other != (step < 0 ? work->all.first : work->all.last) &&
             !talus_pigs_is_counted(other += step) && tries > 0;
             tries--) {
        }
        const double ratio = log(fmax(series->size / other->size, 1));
        least = other == series
                    ? least
                    : fmin(least, other->size == series->size ? -log(series->size + 1)
                                                              : 2 * ratio * ratio);
    }
    return least;
}

bool talus_pigs_is_named_otherwise(const talus_pigs_series *series)
{
    const talus_pigs_term *name = series->part.name;
    return name->kind == TERM_GUESS ||
           (series->part.kind != PART_TABLE &&
            (name->kind == TERM_SCORE || talus_pigs_names_example(name) ||
             (name->kind == TERM_ASIDE &&
              !talus_pigs_is_among(name->text, " bank hold pass start stop "))));
}

/* How far its name and its place speak for counts. A sheet has few series that are none,
 * but "Class A" may well be a sum.
 */
static double standing(const talus_pigs_sorter *work, const talus_pigs_series *series,
                       bool is_sum)
{
    const talus_pigs_term *name = series->part.name;
    const double place = AMID * (series != work->all.first && series != work->all.last) +
                         UNDER_TEAM * series->is_team;
    if (talus_pigs_is_named_otherwise(series)) {
        /* "Lucky Guess" may be a team, unless other headings tell counts from guesses. */
        const bool may_be_team =
            talus_pigs_has_word(name->text, " guess average mean final ");
        const bool is_phrase =
            strchr(name->text, ' ') && !work->has_counts && work->named_otherwise == 1;
        return NAMED_OTHERWISE + may_be_team * (is_phrase * UNDER_TEAM +
                                                (series->is_team || is_phrase) * place);
    }
    if (talus_pigs_names_total(name)) {
        return 0;
    }
    const bool is_named = talus_pigs_names_team(name) || talus_pigs_names_counts(name) ||
                          (name->kind == TERM_NUMBER && name->number != series->size);
    return !is_named && work->has_counts &&
                   (name->kind == TERM_WORD || name->kind == TERM_ASIDE)
               ? BESIDE_COUNTS
               : NAMED_COUNTS * (is_named && !is_sum) + place +
                     log(fmax((double)work->all.count - 1, 1));
}

/* Accounts that leave the numbers to chance. */
static talus_pigs_account find_guess(const talus_pigs_sorter *work,
                                     const talus_pigs_series *series, double as_real,
                                     double size)
{
    const talus_pigs_chart *chart = work->chart;
    bool is_round = true;
    for (size_t i = 0; i < chart->label_count; i++) {
        work->room[i] = series->values[i] / 5;
        is_round &= work->room[i] == floor(work->room[i]);
    }
    talus_pigs_account best = {"a guess, or counts from elsewhere",
                               as_real + size + LOOKALIKE};
    const talus_pigs_account theory =
        talus_pigs_find_relation(chart, series->values, series->values, 1);
    talus_pigs_consider(&best, theory.reason,
                        series->size > 100 && theory.reason &&
                                strstr(theory.reason, "theory")
                            ? theory.surprise + THEORY + log(series->size) + 1 + size
                            : INFINITY);
    if (work->has_real) {
        talus_pigs_consider(&best, unreal,
                            talus_pigs_surprise(chart, series->values, false) + size +
                                ANY_NUMBERS);
        talus_pigs_consider(&best, "round numbers, like a guess",
                            is_round ? talus_pigs_surprise(chart, work->room, false) +
                                           size + ROUND_GUESS
                                     : INFINITY);
    }
    return best;
}

/* Accounts by one other series. Of two that are alike, the later is the copy. */
static void compare_each(talus_pigs_account *best, const talus_pigs_sorter *work,
                         const talus_pigs_series *series)
{
    const talus_pigs_chart *chart = work->chart;
    const talus_pigs_term *name = series->part.name;
    const bool is_few = work->is_few;
    for (const talus_pigs_series *other = is_few ? chart->series
                                                 : series - (series > chart->series);
         other < (is_few ? chart->series_end : series); other++) {
        if (other == series || !talus_pigs_is_counted(other)) {
            continue;
        }
        const talus_pigs_account found =
            talus_pigs_find_relation(chart, series->values, other->values, 1);
        const double choice = log((double)work->all.count - 1) + (other > series);
        talus_pigs_consider(best, found.reason, found.surprise + choice);
        const bool is_echo = series->part.kind == PART_TABLE ||
                             name->kind == TERM_COUNT ||
                             (!*name->text && *other->part.name->text);
        /* That it is named like a team is no defence, if the other has the same name. */
        const double copy =
            is_echo ? ECHO
            : *name->text && strcmp(name->text, other->part.name->text) == 0
                ? SENT_TWICE - standing(work, series, false)
                : COPY;
        talus_pigs_consider(
            best, "the same as other counts",
            talus_pigs_slips(work, series, other->values) > 0 ? INFINITY : copy + choice);
    }
}

talus_pigs_rival talus_pigs_find_rival(talus_pigs_sorter *work, talus_pigs_series *series)
{
    const talus_pigs_chart *chart = work->chart;
    const bool is_total = talus_pigs_names_total(series->part.name);
    const double size = talus_pigs_surprise_of_size(work, series);
    const double as_real = fmin(
        talus_pigs_surprise(chart, series->values, true),
        work->has_real ? INFINITY : talus_pigs_surprise(chart, series->values, false));
    talus_pigs_account best = talus_pigs_find_pattern(chart, series->values);
    const talus_pigs_account guess = find_guess(work, series, as_real, size);
    talus_pigs_consider(&best, guess.reason, guess.surprise);
    compare_each(&best, work, series);
    subtract(work->rest.sum, work, work->all.sum, series->values);
    work->rest = (talus_pigs_group){work->rest.sum, .count = work->all.count - 1,
                                    work->all.first, work->all.last};
    talus_pigs_rival found = {.series = series};
    const talus_pigs_group *groups[] = {&work->before, &work->recent, &work->rest};
    for (size_t i = 0; i < TALUS_COUNT(groups); i++) {
        const talus_pigs_group *own = groups[i];
        const double off =
            own->count > !is_total ? talus_pigs_slips(work, series, own->sum) : INFINITY;
        if (off + SUM < best.surprise &&
            (off == 0 || !talus_pigs_is_named_otherwise(series))) {
            best = (talus_pigs_account){total, off + SUM};
            /* Twice some counts is no reason to count them and their copy. */
            const bool is_varied =
                is_total || !own->most ||
                memcmp(own->most, own->least, chart->label_count * sizeof(double)) != 0;
            found.from = off == 0 && own->count > 1 && is_varied ? own->first : NULL;
            found.to = own->last;
        }
        if (own->count > 1) {
            const talus_pigs_account made =
                talus_pigs_find_relation(chart, series->values, own->sum, own->count);
            talus_pigs_consider(&best, made.reason, made.surprise + (own == &work->rest));
        }
    }
    if (work->before.count > 1) {
        talus_pigs_consider(
            &best, "the largest of other counts",
            talus_pigs_slips(work, series, work->before.most) > 0 ? INFINITY : EXTREME);
        talus_pigs_consider(
            &best, "the smallest of other counts",
            talus_pigs_slips(work, series, work->before.least) > 0 ? INFINITY : EXTREME);
        subtract(work->room, work, work->before.most, work->before.least);
        talus_pigs_consider(&best, "the range of other counts",
                            work->before.count > 2 &&
                                    talus_pigs_slips(work, series, work->room) == 0
                                ? EXTREME
                                : INFINITY);
        /* A sum's range may stop short of the last row. */
        subtract(work->room, work, work->before.sum, work->before.last->values);
        talus_pigs_consider(&best, total,
                            work->before.count > 2 &&
                                    talus_pigs_slips(work, series, work->room) == 0
                                ? SUM + SLIP
                                : INFINITY);
    }
    const double others = talus_sum(work->rest.sum, chart->label_count);
    talus_pigs_consider(&best, total,
                        is_total && series->size < MOST_FOR_A_SUM * others
                            ? as_real + size - SURE - 1
                            : INFINITY);
    talus_pigs_consider(&best, stale,
                        work->rest.count > 2 && !is_total
                            ? as_real + STALE + 50 * pow(series->size / others - 1, 2)
                            : INFINITY);
    found.reason = best.reason;
    found.is_total = best.reason == total;
    found.is_unreal = best.reason == unreal;
    found.is_exact =
        best.reason != guess.reason && best.reason != total && best.reason != stale;
    found.odds = as_real + size - best.surprise -
                 standing(work, series, found.is_total && found.from);
    /* In a sheet made by hand, a team of the usual size often has just the typical
     * counts. */
    const bool is_usual = size < 0 || series->size == 100;
    const bool is_theory = strstr(best.reason, "theory");
    if (is_usual && !talus_pigs_is_named_otherwise(series) && !work->has_counts &&
        !is_total) {
        const bool are_all_alike =
            work->rest.count > 1 && others == series->size * (double)work->rest.count;
        if (is_theory && chart->reader->rules->counts &&
            (are_all_alike ||
             (series->size == 100 && (fabs(others - 100) > 2 ||
                                      (series->is_team && series == work->all.first))))) {
            found.odds = fmin(found.odds, -SURE);
        } else if (series->size == 100 &&
                   (is_theory || (size < 0 && strstr(best.reason, "percentages")))) {
            found.odds = fmin(found.odds, -CLOSE_CALL);
        } else if (!chart->reader->rules->counts && strstr(best.reason, "same number")) {
            found.odds = fmin(found.odds, CLOSE_CALL);
        }
    }
    return found;
}

/* The logarithm of the odds that a series is `inner` and some more, of about `step` dice.
 */
static double odds_of_including(const talus_pigs_sorter *work,
                                const talus_pigs_series *series, const double *inner,
                                double step)
{
    if (!subtract(work->room, work, series->values, inner)) {
        return -INFINITY;
    }
    const double more = talus_sum(work->room, work->chart->label_count);
    return talus_pigs_surprise(work->chart, series->values, true) +
           talus_pigs_surprise_of_size(work, series) -
           talus_pigs_surprise(work->chart, work->room, true) -
           2 * pow(log(fmax(step / more, 1)), 2);
}

/* One series may include the others: a class its groups, or a running total the last. */
void talus_pigs_find_nested(talus_pigs_sorter *work, double least_odds)
{
    const talus_pigs_chart *chart = work->chart;
    const talus_pigs_reader *reader = chart->reader;
    talus_pigs_series *top = work->all.first;
    for (talus_pigs_series *series = top; work->all.count > 1 && series <= work->all.last;
         series++) {
        top = talus_pigs_is_counted(series) && series->size > top->size ? series : top;
    }
    if (work->all.count < 2 || work->all.count > TALUS_PIGS_MAX_TEAMS ||
        top->part.is_fixed || top->is_summed) {
        return;
    }
    double odds = 0, step = work->all.first->size;
    for (const talus_pigs_series *last = work->all.first, *series = last + 1;
         series <= work->all.last; series++) {
        if (talus_pigs_is_counted(series)) {
            odds +=
                odds_of_including(work, series, last->values, step) +
                (last != work->all.first && series->size - last->size == step ? log(step)
                                                                              : 0);
            /* The third may be the sum of the first two. */
            odds -= series->size - last->size == work->all.first->size &&
                            last != work->all.first &&
                            talus_pigs_slips(work, work->all.first, work->room) == 0
                        ? INFINITY
                        : 0;
            step = series->size - last->size;
            last = series;
        }
    }
    subtract(work->rest.sum, work, work->all.sum, top->values);
    step = talus_sum(work->rest.sum, chart->label_count) / (double)(work->all.count - 1);
    odds = least_odds > 0
               ? odds
               : fmax(odds, odds_of_including(work, top, work->rest.sum, step) -
                                log((double)work->all.count - 1));
    const talus_pigs_term *name = top->part.name;
    odds +=
        NAMED_WHOLE * (name->kind == TERM_NUMBER && name->number == top->size) -
        INCLUDES +
        (talus_pigs_names_team(name)
             ? -NAMED_COUNTS
             : NAMED_WHOLE * talus_pigs_has_word(
                                 name->text, " after all class everyone final total "));
    /* Of two series, either may be a team that threw more. */
    odds = work->all.count > 2 ? odds : fmin(odds, CLOSE_CALL / 2);
    if (!(odds >= least_odds) || talus_pigs_slips(work, top, work->rest.sum) == 0 ||
        (talus_pigs_names_total(name) &&
         top->size < MOST_FOR_A_SUM * talus_sum(work->rest.sum, chart->label_count))) {
        return;
    }
    const char *title = talus_pigs_title(reader, &top->part);
    talus_buffer others = {0};
    for (talus_pigs_series *series = chart->series; series < chart->series_end;
         series++) {
        if (talus_pigs_is_counted(series) && series != top) {
            talus_buffer_add_text(&others, talus_pigs_add_role(reader, "", &series->part,
                                                               TALUS_PIGS_ROLE_IGNORE));
            if (odds > 0) {
                talus_pigs_judge(
                    &series->part, TALUS_PIGS_ROLE_IGNORE,
                    talus_arena_printf(reader->scratch, "included in %s", title));
            }
        }
    }
    talus_pigs_doubt *doubt = talus_pigs_add_doubt(
        reader, fabs(odds), "%s may include the other counts", title);
    for (int i = 0; i < 2; i++) {
        const bool adds = (odds > 0) == (i == 1);
        talus_pigs_offer(
            reader, doubt, TALUS_PIGS_SET_ROLE,
            adds ? "add them all up"
                 : talus_arena_printf(reader->scratch, "count only %s", title),
            adds ? talus_pigs_add_role(reader, "", &top->part, TALUS_PIGS_ROLE_COUNTS)
                 : talus_buffer_text(&others));
    }
    talus_buffer_clear(&others);
}
