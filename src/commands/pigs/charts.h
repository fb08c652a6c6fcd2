/* The worksheet's charts and formula, as parts of a report. */
#ifndef TALUS_COMMANDS_PIGS_CHARTS_H
#define TALUS_COMMANDS_PIGS_CHARTS_H

#include "commands/pigs/input.h"

typedef struct {
    const talus_pigs_counts *counts; /* NULL if nothing was counted */
    const talus_pigs_estimate *estimate;
    talus_pigs_intervals intervals;
    talus_pigs_estimate plain; /* with no prior, as a pupil would work it out */
    bool has_plain;
} talus_pigs_charts;

/* `charts` borrows `input`. */
TALUS_MUST_CHECK talus_status talus_pigs_charts_init(talus_pigs_charts *charts,
                                                     const talus_pigs_input *input,
                                                     talus_ctx *ctx);

/* "Pig Out", "Lose all", "Reroll" or "+5". */
const char *talus_pigs_outcome_title(talus_report *report, const talus_pigs_rules *rules,
                                     talus_pigs_outcome outcome);

/* Chart I: the table and plot `positions`. */
void talus_pigs_show_positions(talus_report *report, const talus_pigs_charts *charts);

/* Chart II: the table and plot `scores`, and what was rolled again. */
void talus_pigs_show_scores(talus_report *report, const talus_pigs_charts *charts);

/* The tables `positions` and `scores` with counts alone. */
void talus_pigs_show_counts(talus_report *report, const talus_pigs_rules *rules,
                            const talus_pigs_counts *counts);

void talus_pigs_show_independence(talus_report *report, const talus_pigs_input *input);

/* The table `teams`, which people see if it is of a class's size. */
void talus_pigs_show_teams(talus_report *report, const talus_pigs_tally *tally);

/* The same, but only for the teams that the argument `team` names, if it names any. */
void talus_pigs_show_teams_of(talus_report *report, const talus_pigs_tally *tally,
                              const talus_call *call);

/* How many decimals, up to `most`, a figure with this interval supports. */
int talus_pigs_decimals(double low, double high, int most);

/* The break-even total with points banked, to the digits that the data supports. */
const char *talus_pigs_break_even_words(talus_report *report,
                                        const talus_pigs_charts *charts, unsigned banked);

/* The formula for one more roll, the facts on its break-even total, and its plot. */
void talus_pigs_show_formula(talus_report *report, const talus_pigs_charts *charts,
                             unsigned banked);

/* The turn total at which one more roll neither gains nor loses, with points banked. */
double talus_pigs_break_even_with(const talus_pigs_game *game, unsigned banked);

#endif
