/* The parts of a report on played games that the pigs and the dice verbs share. */
#ifndef TALUS_COMMANDS_PIGS_REVIEW_H
#define TALUS_COMMANDS_PIGS_REVIEW_H

#include "commands/command.h"
#include "report/chart.h"

/* The facts `over`, `winner`, `mover`, `turn` and `simulated`. A tie has no winner. */
void talus_pigs_add_progress(talus_report *report, bool is_over, talus_value winner,
                             unsigned mover, int64_t turn, bool is_simulated);

typedef struct {
    size_t event;
    unsigned seat;
    const char *player;
    int64_t me;
    int64_t them;
    int64_t turn;
    const char *action;
    const char *best;
    talus_value cost;
} talus_pigs_decision;

/* The table `decisions`. With a NULL title, people are not shown it. */
talus_report_table *talus_pigs_add_decisions(talus_report *report, const char *title,
                                             const char *cost_label, bool has_opponent,
                                             bool has_stake);
void talus_pigs_add_decision(talus_report_table *table, const talus_pigs_decision *made);

/* The plot `chances`: what a game was worth to `player`, move by move. */
void talus_pigs_plot_course(talus_report *report, const char *player, const char *what,
                            talus_axis worth, const talus_xy *points, size_t count);

/* Any of these may be NaN. */
typedef struct {
    const char *name;
    double sampled;
    double low;
    double high;
    double exact;
} talus_pigs_finding;

/* Sampled figures with their intervals, beside the exact ones. */
void talus_pigs_plot_findings(talus_scene *scene, const char *label, bool is_share,
                              const talus_pigs_finding *findings, size_t count);

#endif
