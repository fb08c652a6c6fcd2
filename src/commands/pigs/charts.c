#include "commands/pigs/charts.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "math/statistics.h"
#include "report/chart.h"

#define MOST_TEAMS_SHOWN 40
#define SIGNIFICANCE 0.05

typedef struct {
    size_t count;
    const char *names[TALUS_PIGS_MAX_OUTCOMES];
    double chances[TALUS_PIGS_MAX_OUTCOMES];
    talus_pigs_range ranges[TALUS_PIGS_MAX_OUTCOMES];
    talus_colour colours[TALUS_PIGS_MAX_OUTCOMES];
} histogram;

talus_status talus_pigs_charts_init(talus_pigs_charts *charts,
                                    const talus_pigs_input *input, talus_ctx *ctx)
{
    charts->counts = input->tally ? &input->tally->counts : NULL;
    charts->estimate = &input->estimate;
    charts->has_plain =
        input->estimate.has_posterior && talus_arg_real(input->call, "prior") > 0 &&
        talus_pigs_input_estimate(&charts->plain, input, 0, &(talus_ctx){0}) == TALUS_OK;

    return talus_pigs_estimate_intervals(&charts->intervals, &input->estimate, ctx);
}

const char *talus_pigs_outcome_title(talus_report *report, const talus_pigs_rules *rules,
                                     talus_pigs_outcome outcome)
{
    switch (outcome.effect) {
    case TALUS_PIGS_BUST:
        return rules->bust_title;
    case TALUS_PIGS_LOSE_EVERYTHING:
        return "Lose all";
    case TALUS_PIGS_REROLL:
        return "Reroll";
    default:
        return talus_arena_printf(&report->arena, "+%u", outcome.points);
    }
}

/* For `points` in JSON: 0 for a bust, -1 for losing everything, null for a reroll. */
static talus_value outcome_points(talus_pigs_outcome outcome)
{
    return outcome.effect == TALUS_PIGS_REROLL            ? talus_none()
           : outcome.effect == TALUS_PIGS_LOSE_EVERYTHING ? talus_int(-1)
                                                          : talus_int(outcome.points);
}

int talus_pigs_decimals(double low, double high, int most)
{
    /* The interval spans from 5 to 50 units of the last digit. */
    const double doubt = (high - low) / 5;
    return doubt > 0 ? (int)fmax(0, fmin(most, -floor(log10(doubt)))) : most;
}

static talus_value chance_cell(double chance, talus_pigs_range range)
{
    return isnan(chance)
               ? talus_none()
               : talus_percent(chance,
                               talus_pigs_decimals(100 * range.low, 100 * range.high, 2));
}

static void add_bar(histogram *bars, const char *name, double chance,
                    talus_pigs_range range, talus_pigs_effect effect)
{
    bars->names[bars->count] = name;
    bars->chances[bars->count] = chance;
    bars->ranges[bars->count] = range;
    bars->colours[bars->count++] = effect == TALUS_PIGS_SCORE ? TALUS_SKY : TALUS_ORANGE;
}

static void plot_bars(talus_report *report, const char *key, const char *title,
                      const histogram *bars)
{
    double highest = 0;
    for (size_t i = 0; i < bars->count; i++) {
        highest = fmax(highest, fmax(bars->chances[i], bars->ranges[i].high));
    }
    talus_chart chart = talus_chart_begin(
        talus_report_plot(report, key, title),
        (talus_axis){.categories = bars->names, .category_count = bars->count},
        (talus_axis){"Chance", 0, 1.1 * highest, .percent = true});
    for (size_t i = 0; i < bars->count; i++) {
        talus_chart_bar(&chart, (double)i, 0.7, bars->chances[i], bars->colours[i]);
        if (!isnan(bars->ranges[i].low)) {
            talus_chart_interval(&chart, (double)i, bars->ranges[i].low,
                                 bars->ranges[i].high);
        }
    }
    if (!isnan(bars->ranges[0].low)) {
        talus_chart_legend(&chart, "Whiskers: 95% intervals", TALUS_INK);
    }
}

/* `is_counted` and `has_range` say which columns people see. */
static talus_report_table *add_chart(talus_report *report, const char *key,
                                     const char *title, const talus_column *names,
                                     bool is_counted, bool has_range)
{
    const talus_column columns[] = {names[0],
                                    names[1],
                                    {"count", is_counted ? "Count" : NULL},
                                    {"probability", "Chance"},
                                    {"low", has_range ? "95% from" : NULL},
                                    {"high", has_range ? "to" : NULL}};
    return talus_report_add_table(report, key, title, columns, TALUS_COUNT(columns));
}

void talus_pigs_show_positions(talus_report *report, const talus_pigs_charts *charts)
{
    static const talus_column names[] = {{"name", NULL}, {"title", "Position"}};
    const talus_pigs_estimate *estimate = charts->estimate;
    const talus_pigs_rules *rules = estimate->rules;
    const bool is_known = estimate->pigs > 0 || !charts->counts;
    const bool is_counted = charts->counts && estimate->has_posterior;
    const char *title =
        talus_arena_printf(&report->arena, "Chart I: how one %s lands", rules->piece);
    talus_report_table *table = add_chart(report, "positions", is_known ? title : NULL,
                                          names, is_counted, estimate->has_posterior);
    if (!is_known) {
        talus_report_note(report,
                          "Only whole rolls were recorded, so there is no Chart I.");
        return;
    }
    histogram bars = {0};
    for (size_t i = 0; i < rules->face_count; i++) {
        const talus_pigs_face *face = &rules->faces[i];
        const talus_pigs_range range = charts->intervals.faces[i];
        const double count = is_counted ? charts->counts->faces[i] : 0;
        if (!face->together) {
            talus_add_row(table, talus_text(face->name), talus_text(face->title),
                          is_counted ? talus_int((int64_t)count) : talus_none(),
                          chance_cell(estimate->face_chances[i], range),
                          chance_cell(range.low, range), chance_cell(range.high, range));
            add_bar(&bars, face->title, estimate->face_chances[i], range,
                    face->value.effect);
        } else if (count > 0) {
            const uint64_t rolls = (uint64_t)ceil(count / rules->dice);
            talus_report_note(report, "Chart I leaves out %s roll%s marked %s.",
                              talus_count_format(rolls).text, talus_plural(rolls),
                              face->title);
        }
    }
    plot_bars(report, "positions", title, &bars);
}

static void report_rerolls(talus_report *report, const talus_pigs_charts *charts,
                           bool is_counted)
{
    const talus_pigs_rules *rules = charts->estimate->rules;
    const size_t last = rules->outcome_count - 1;
    const bool has_rerolls =
        is_counted && rules->outcomes[last].effect == TALUS_PIGS_REROLL;
    const uint64_t rerolls = has_rerolls ? (uint64_t)charts->counts->outcomes[last] : 0;
    const uint64_t mixed = is_counted ? (uint64_t)charts->counts->mixed : 0;
    if (rerolls > 0) {
        talus_report_note(report, "%s reroll%s counted, and left out of these chances.",
                          talus_count_format(rerolls).text,
                          rerolls == 1 ? " was" : "s were");
    }
    talus_report_fact(report, "rerolls", NULL, talus_int((int64_t)rerolls));
    talus_report_fact(report, "reroll_chance", NULL,
                      talus_real(charts->estimate->reroll_chance));
    talus_report_fact(report, "mixed",
                      mixed > 0 ? "Mixed rolls with no score noted" : NULL,
                      talus_int((int64_t)mixed));
}

void talus_pigs_show_scores(talus_report *report, const talus_pigs_charts *charts)
{
    static const talus_column names[] = {{"points", NULL}, {"title", "Score"}};
    static const char title[] = "Chart II: what one roll scores";
    const talus_pigs_estimate *estimate = charts->estimate;
    const talus_pigs_rules *rules = estimate->rules;
    const bool is_counted =
        charts->counts && estimate->has_posterior && estimate->rolls > 0;
    talus_report_table *table =
        add_chart(report, "scores", title, names, is_counted, estimate->has_posterior);
    histogram bars = {0};
    for (size_t i = 0; i < rules->outcome_count; i++) {
        const talus_pigs_outcome outcome = rules->outcomes[i];
        const talus_pigs_range range = charts->intervals.outcomes[i];
        const char *name = talus_pigs_outcome_title(report, rules, outcome);
        if (outcome.effect != TALUS_PIGS_REROLL) {
            talus_add_row(table, outcome_points(outcome), talus_text(name),
                          is_counted ? talus_int((int64_t)charts->counts->outcomes[i])
                                     : talus_none(),
                          chance_cell(estimate->outcome_chances[i], range),
                          chance_cell(range.low, range), chance_cell(range.high, range));
            add_bar(&bars, name, estimate->outcome_chances[i], range, outcome.effect);
        }
    }
    if (is_counted && estimate->model == TALUS_PIGS_MODEL_SINGLES) {
        talus_report_note(report,
                          "The counts in Chart II are of the %s whole rolls; its chances "
                          "come from all the %s in Chart I.",
                          talus_count_format((uint64_t)estimate->rolls).text,
                          rules->pieces);
    }
    report_rerolls(report, charts, is_counted);
    plot_bars(report, "scores", title, &bars);
}

void talus_pigs_show_counts(talus_report *report, const talus_pigs_rules *rules,
                            const talus_pigs_counts *counts)
{
    static const talus_column positions[] = {
        {"name", NULL}, {"title", "Position"}, {"count", "Count"}};
    talus_report_table *table = talus_report_add_table(
        report, "positions",
        talus_arena_printf(&report->arena, "Chart I: how the %s landed", rules->pieces),
        positions, TALUS_COUNT(positions));
    for (size_t i = 0; i < rules->face_count; i++) {
        if (!rules->faces[i].together || counts->faces[i] > 0) {
            talus_add_row(table, talus_text(rules->faces[i].name),
                          talus_text(rules->faces[i].title),
                          talus_int((int64_t)counts->faces[i]));
        }
    }
    static const talus_column scores[] = {
        {"points", NULL}, {"title", "Score"}, {"count", "Count"}};
    table = talus_report_add_table(report, "scores", "Chart II: what the rolls scored",
                                   scores, TALUS_COUNT(scores));
    for (size_t i = 0; i < rules->outcome_count; i++) {
        talus_add_row(
            table, outcome_points(rules->outcomes[i]),
            talus_text(talus_pigs_outcome_title(report, rules, rules->outcomes[i])),
            talus_int((int64_t)counts->outcomes[i]));
    }
}

void talus_pigs_show_independence(talus_report *report, const talus_pigs_input *input)
{
    if (!input->tally || input->rules->dice == 1 || input->estimate.rolls == 0 ||
        input->estimate.pigs == 0 || !input->estimate.has_posterior) {
        return;
    }
    const char *pieces = input->rules->pieces;
    const talus_pigs_independence test =
        talus_pigs_test_independence(input->rules, &input->tally->counts);
    if (test.degrees_of_freedom == 0) {
        talus_report_note(
            report, "There are too few rolls to test whether the %s land independently.",
            pieces);
        return;
    }
    talus_report_note(
        report,
        "The %s %s: chi-square is %.1f on %u degree%s of freedom, and p %s %.3f%s.",
        pieces,
        test.p_value < SIGNIFICANCE ? "do not seem to land independently"
                                    : "may well land independently",
        test.statistic, test.degrees_of_freedom, talus_plural(test.degrees_of_freedom),
        test.p_value < 0.001 ? "<" : "=", fmax(test.p_value, 0.001),
        test.from_scores ? ", comparing Chart II with what Chart I predicts" : "");
    talus_report_fact(report, "independence_chi_square", NULL,
                      talus_real(test.statistic));
    talus_report_fact(report, "independence_degrees_of_freedom", NULL,
                      talus_int(test.degrees_of_freedom));
    talus_report_fact(report, "independence_p_value", NULL, talus_real(test.p_value));
}

static void add_teams(talus_report *report, const talus_pigs_tally *tally,
                      const talus_pigs_team *teams, size_t count, bool is_shown)
{
    const talus_pigs_rules *rules = tally->rules;
    bool has_rolls = false;
    for (size_t i = 0; i < count; i++) {
        has_rolls = has_rolls || teams[i].rolls > 0;
    }
    talus_column columns[2 + TALUS_PIGS_MAX_FACES] = {
        {"team", "Team"}, {"rolls", has_rolls ? "Rolls" : NULL}};
    for (size_t face = 0; face < rules->face_count; face++) {
        columns[2 + face] = (talus_column){
            rules->faces[face].name,
            tally->counts.faces[face] > 0 ? rules->faces[face].title : NULL};
    }
    talus_report_table *table =
        talus_report_add_table(report, "teams", is_shown ? "Counts by team" : NULL,
                               columns, 2 + rules->face_count);
    for (const talus_pigs_team *team = teams; team < teams + count; team++) {
        talus_value cells[2 + TALUS_PIGS_MAX_FACES] = {talus_text(team->name),
                                                       talus_int((int64_t)team->rolls)};
        for (size_t face = 0; face < rules->face_count; face++) {
            cells[2 + face] = talus_int((int64_t)team->faces[face]);
        }
        talus_add_cells(table, cells, 2 + rules->face_count);
    }
}

void talus_pigs_show_teams(talus_report *report, const talus_pigs_tally *tally)
{
    if (tally && tally->team_count > 0) {
        add_teams(report, tally, tally->teams, tally->team_count,
                  tally->team_count > 1 && tally->team_count <= MOST_TEAMS_SHOWN);
    }
}

void talus_pigs_show_teams_of(talus_report *report, const talus_pigs_tally *tally,
                              const talus_call *call)
{
    const size_t count = talus_arg_count(call, "team");
    talus_pigs_team *teams =
        talus_arena_allocate(&report->arena, count + 1, sizeof *teams);
    if (count == 0 || !tally || !teams || tally->counts.only_shares) {
        talus_pigs_show_teams(report, tally);
        return;
    }
    talus_pigs_team *rest = &teams[count];
    const bool is_own = talus_arg_count(call, "file") > 0;
    *rest = (talus_pigs_team){
        .name = is_own ? "Earlier rolls" : "Published rolls",
        .rolls = talus_sum(tally->counts.outcomes, TALUS_PIGS_MAX_OUTCOMES) +
                 tally->counts.mixed};
    memcpy(rest->faces, tally->counts.faces, sizeof rest->faces);
    for (size_t i = 0; i < count; i++) {
        teams[i].name = talus_arg_text_at(call, "team", i);
    }
    for (const talus_pigs_team *own = tally->teams;
         own < tally->teams + tally->team_count; own++) {
        size_t at = 0;
        while (at < count && strcmp(teams[at].name, own->name) != 0) {
            at++;
        }
        if (at < count) {
            teams[at] = *own;
            rest->rolls -= own->rolls;
            for (size_t face = 0; face < TALUS_PIGS_MAX_FACES; face++) {
                rest->faces[face] -= own->faces[face];
            }
        }
    }
    add_teams(report, tally, teams,
              count + (rest->rolls + talus_sum(rest->faces, TALUS_PIGS_MAX_FACES) > 0),
              true);
}
