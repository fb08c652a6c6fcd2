/* Which of a chart's series are counts, so that nothing else counts, and nothing twice.
 */
#include "engines/pigs/tally/series.h"

#define LEAST_DOUBTED 8 /* dice; fewer match some rival by chance, and matter little */
#define MOST_STEPS 1e7  /* in comparing every two series, again after each is left out */
#define ROUNDING 0.035  /* how far rounded shares may be from adding up */

static bool adds_up(const talus_pigs_series *series)
{
    return fabs(series->size - 1) <= ROUNDING || fabs(series->size / 100 - 1) <= ROUNDING;
}

static void add(talus_pigs_group *into, const talus_pigs_sorter *work,
                talus_pigs_series *series)
{
    for (size_t i = 0; i < work->chart->label_count; i++) {
        const double value = series->values[i];
        into->sum[i] = into->count ? into->sum[i] + value : value;
        into->most[i] = into->count ? fmax(into->most[i], value) : value;
        into->least[i] = into->count ? fmin(into->least[i], value) : value;
    }
    into->first = into->count++ ? into->first : series;
    into->last = series;
}

static void restart(talus_pigs_sorter *work)
{
    work->all.count = work->before.count = work->recent.count = 0;
    for (talus_pigs_series *series = work->chart->series;
         series < work->chart->series_end; series++) {
        if (talus_pigs_is_counted(series)) {
            add(&work->all, work, series);
        }
    }
}

static void pass(talus_pigs_sorter *work, talus_pigs_series *series)
{
    if (talus_pigs_is_counted(series)) {
        add(&work->before, work, series);
        add(&work->recent, work, series);
    }
    work->recent.count *= series->part.role != TALUS_PIGS_ROLE_TOTAL;
}

static void doubt_rival(const talus_pigs_reader *reader, talus_pigs_rival own)
{
    /* Numbers that are odd for counts may yet be counts, so they never go unmentioned. */
    const bool is_odd = own.odds > 0 && own.is_unreal && own.series->numbers > 2;
    talus_pigs_doubt_part(reader, &own.series->part,
                          is_odd                          ? fmin(own.odds, CLOSE_CALL)
                          : own.is_unreal && own.odds > 0 ? SURE
                                                          : fabs(own.odds),
                          own.reason);
}

static void leave_out(const talus_pigs_sorter *work, talus_pigs_rival own)
{
    const talus_pigs_term *name = own.series->part.name;
    const bool is_total = own.is_total || talus_pigs_names_total(name);
    if (talus_pigs_is_named_otherwise(own.series) && !own.is_total) {
        own.is_unreal = false;
        own.reason = name->kind == TERM_GUESS ? "a guess, by its name"
                                              : "a summary or a note, by its name";
    }
    talus_pigs_judge(&own.series->part,
                     own.is_total ? TALUS_PIGS_ROLE_TOTAL : TALUS_PIGS_ROLE_IGNORE,
                     own.reason);
    /* Whoever added them up took them for counts. */
    for (talus_pigs_series *part = own.from; own.is_total && part && part <= own.to;
         part++) {
        part->is_summed = own.series->part.is_fixed = true;
    }
    if (!is_total) {
        doubt_rival(work->chart->reader, own);
    }
}

/* A sum may include, by accident, what is surely worked out or an earlier sum. */
static double urgency(const talus_pigs_chart *chart, talus_pigs_rival own)
{
    return own.odds < SURE            ? own.odds
           : own.is_exact             ? 2e7 + own.odds
           : own.is_total && own.from ? 1e7 + (double)(chart->series_end - own.series)
                                      : own.odds;
}

/* Leaves out the series that is least like counts, or in a long chart each in its turn.
 */
static bool sift(talus_pigs_sorter *work, bool is_last)
{
    const talus_pigs_chart *chart = work->chart;
    const bool is_few = work->is_few;
    talus_pigs_rival worst = {0};
    restart(work);
    for (talus_pigs_series *series = chart->series; series < chart->series_end;
         pass(work, series++)) {
        if (!talus_pigs_is_counted(series) || series->part.is_fixed ||
            series->is_summed || work->all.count < 2) {
            continue;
        }
        const talus_pigs_rival own = talus_pigs_find_rival(work, series);
        if (is_last && own.odds < -SURE && fabs(series->size - 100) <= 1 &&
            work->all.count > 2 && talus_pigs_surprise_of_size(work, series) > 1) {
            talus_pigs_doubt_part(chart->reader, &series->part, CLOSE_CALL,
                                  "percentages, since it alone adds up to 100");
        } else if (is_last) {
            doubt_rival(chart->reader, series->size < LEAST_DOUBTED
                                           ? (talus_pigs_rival){series, .odds = -SURE}
                                           : own);
        } else if (!is_few && own.odds > 0 && series != work->all.first) {
            leave_out(work, own);
        } else if (own.odds > 0 && urgency(chart, own) >= urgency(chart, worst)) {
            worst = own;
        }
    }
    if (worst.series) {
        leave_out(work, worst);
    }
    return worst.series && is_few;
}

/* What needs no weighing: shares, and numbers that are not whole. */
static void judge_alone(talus_pigs_sorter *work, talus_pigs_series *series)
{
    size_t fractions = 0, negatives = 0;
    for (size_t i = 0; i < work->chart->label_count; i++) {
        fractions += series->values[i] != floor(series->values[i]);
        negatives += series->values[i] < 0;
    }
    const talus_pigs_term *name = series->part.name;
    if (name->kind != TERM_GUESS &&
        (series->in_percent || (fractions > 1 && adds_up(series)) ||
         (name->kind == TERM_SHARE && series->part.kind != PART_TABLE &&
          (fractions > 0 || adds_up(series))))) {
        talus_pigs_judge(&series->part, TALUS_PIGS_ROLE_SHARES, "shares of a whole");
    } else if (series->numbers == 0 || fractions > 1 || negatives > 1 ||
               series->in_percent) {
        talus_pigs_judge(&series->part, TALUS_PIGS_ROLE_IGNORE,
                         series->numbers == 0 ? "no numbers"
                                              : "not whole numbers from 0 up");
    } else if (series->size > 0) {
        work->named_otherwise += talus_pigs_is_named_otherwise(series);
        work->has_counts |=
            series->part.kind == PART_COLUMN && talus_pigs_names_counts(name);
        work->has_real |= talus_pigs_surprise(work->chart, series->values, true) <
                          talus_pigs_surprise(work->chart, series->values, false);
    }
}

static bool are_proportional(const talus_pigs_sorter *work, const talus_pigs_series *a,
                             const talus_pigs_series *b)
{
    bool are = true;
    for (size_t i = 0; i < work->chart->label_count; i++) {
        are &= fabs(a->values[i] / a->size - b->values[i] / b->size) < 0.0051;
    }
    return are;
}

/* The one series that is left is the counts, unless it plainly is not. */
static void judge_last(const talus_pigs_sorter *work, talus_pigs_series *series)
{
    const talus_pigs_chart *chart = work->chart;
    const talus_pigs_account pattern = talus_pigs_find_pattern(chart, series->values);
    size_t unlike = 0, shares = 0;
    for (const talus_pigs_series *other = chart->series; other < chart->series_end;
         other++) {
        shares += other->part.role == TALUS_PIGS_ROLE_SHARES;
        unlike += other->part.role == TALUS_PIGS_ROLE_SHARES &&
                  !are_proportional(work, series, other);
    }
    const double as_counts =
        fmin(talus_pigs_surprise(chart, series->values, true),
             talus_pigs_surprise(chart, series->values, false) + SURE);
    /* A loaded die may well give counts that rise, but pigs do not. */
    const bool is_pattern =
        pattern.surprise < as_counts &&
        (shares > 0 || strstr(pattern.reason, "points") ||
         (strstr(pattern.reason, "cumulative") && chart->reader->rules->counts));
    if (series->part.name->kind == TERM_GUESS ||
        (is_pattern && !talus_pigs_names_counts(series->part.name))) {
        talus_pigs_judge(&series->part, TALUS_PIGS_ROLE_IGNORE,
                         is_pattern ? pattern.reason : "a guess, by its name");
    } else if (unlike > 1 && unlike == shares && adds_up(series) &&
               series->part.name->kind == TERM_WORD) {
        talus_pigs_judge(&series->part, TALUS_PIGS_ROLE_SHARES, "shares of a whole");
    } else if (talus_pigs_is_named_otherwise(series) && !series->part.is_fixed) {
        talus_pigs_add_doubt(chart->reader, CLOSE_CALL,
                             "%s was taken for the counts, since there are no others",
                             talus_pigs_title(chart->reader, &series->part));
    }
}

/* Sets of shares cannot be pooled, as their sizes are unknown, so one must be chosen. */
static void choose_shares(const talus_pigs_sorter *work)
{
    const talus_pigs_chart *chart = work->chart;
    const talus_pigs_reader *reader = chart->reader;
    talus_pigs_series *first = NULL;
    bool differ = false;
    for (talus_pigs_series *series = chart->series; series < chart->series_end;
         series++) {
        if (series->part.role == TALUS_PIGS_ROLE_SHARES) {
            differ |= first && !are_proportional(work, series, first);
            first = !first || (series->part.is_fixed && !first->part.is_fixed) ? series
                                                                               : first;
        }
    }
    talus_pigs_doubt *doubt = talus_pigs_add_doubt(
        reader, differ && !first->part.is_fixed ? 0 : SURE,
        "there are several sets of shares, and no counts to pool them by");
    for (talus_pigs_series *series = chart->series; series < chart->series_end;
         series++) {
        if (series->part.role == TALUS_PIGS_ROLE_SHARES) {
            talus_pigs_offer(
                reader, doubt, TALUS_PIGS_SET_ROLE,
                talus_arena_printf(reader->scratch, "use %s",
                                   talus_pigs_title(reader, &series->part)),
                talus_pigs_add_role(reader, "", &series->part, TALUS_PIGS_ROLE_SHARES));
            if (series != first) {
                talus_pigs_judge(&series->part, TALUS_PIGS_ROLE_IGNORE,
                                 "another set of shares");
            }
        }
    }
}

const talus_pigs_series *talus_pigs_sort_series(const double **sums,
                                                const talus_pigs_chart *chart)
{
    const double count = (double)(chart->series_end - chart->series);
    talus_pigs_sorter work = {.chart = chart,
                              .is_few = count <= MOST_COMPARED &&
                                        pow(count, 3) * (double)chart->label_count <=
                                            MOST_STEPS};
    double **arrays[] = {&work.room,        &work.rest.sum,     &work.all.sum,
                         &work.all.most,    &work.all.least,    &work.before.sum,
                         &work.before.most, &work.before.least, &work.recent.sum,
                         &work.recent.most, &work.recent.least};
    for (size_t i = 0; i < TALUS_COUNT(arrays); i++) {
        *arrays[i] = talus_arena_allocate(chart->reader->scratch, chart->label_count,
                                          sizeof(double));
    }
    if (chart->reader->scratch->failed) {
        return NULL;
    }
    for (talus_pigs_series *series = chart->series; series < chart->series_end;
         series++) {
        if (!series->part.reason) {
            judge_alone(&work, series);
        }
    }
    /* Running totals come first, since each is so nearly the percentages of the next. */
    restart(&work);
    talus_pigs_find_nested(&work, SURE);
    while (sift(&work, false)) {
    }
    restart(&work);
    talus_pigs_find_nested(&work, -SURE);
    sift(&work, true);
    if (work.all.count == 1) {
        judge_last(&work, work.all.first);
    }
    restart(&work);
    if (work.all.count == 0) {
        choose_shares(&work);
    }
    for (talus_pigs_series *series = chart->series;
         work.all.count > 0 && series < chart->series_end; pass(&work, series++)) {
        *sums = work.recent.count > 0 ? work.recent.sum : work.all.sum;
        if (series->part.role == TALUS_PIGS_ROLE_TOTAL && !series->part.is_fixed &&
            talus_pigs_slips(&work, series, *sums) > 0 &&
            talus_pigs_slips(&work, series, work.all.sum) > 0 &&
            (work.before.count == 0 ||
             talus_pigs_slips(&work, series, work.before.sum) > 0)) {
            return series;
        }
    }
    return NULL;
}
