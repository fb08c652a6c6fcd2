/* A policy as tables and pictures, and the parts of `pigs solve` that fill them. */
#ifndef TALUS_COMMANDS_PIGS_POLICY_H
#define TALUS_COMMANDS_PIGS_POLICY_H

#include "base/buffer.h"
#include "commands/pigs/solving.h"
#include "report/chart.h"

/* The most rows that --policy writes: about a gigabyte. */
#define TALUS_PIGS_MOST_POLICY_ROWS 16000000

/* A whole number for each pair of scores below the goal. It must last with the report. */
typedef struct {
    unsigned goal;
    unsigned (*at)(const void *source, unsigned me, unsigned them);
    const void *source;
    const char *them_label;
} talus_pigs_grid;

/* The round number of points between the ten or so rows of a small table. */
unsigned talus_pigs_grid_step(unsigned goal);

/* The lowest total at which each of two players holds. */
talus_pigs_grid talus_pigs_duel_thresholds(const talus_pigs_solution *solution);

/* Adds the table `crib` and the plot `policy`, from the lowest totals that hold. */
void talus_pigs_show_thresholds(talus_report *report, talus_pigs_grid thresholds);

/* Paints the grid with its numbers, and leaves blank where it is 0. */
void talus_pigs_draw_map(talus_scene *scene, const talus_pigs_grid *grid,
                         const char *legend, const char *blank_legend);

/* Which turn totals roll at each of my scores: one of a policy's cross-sections. */
typedef struct {
    unsigned goal;
    void (*rolls)(bool *rolls, const void *source, unsigned me);
    const void *source;
} talus_pigs_section;

void talus_pigs_draw_section(talus_scene *scene, talus_pigs_section section);

/* Replaces the text with the runs of true values, such as "0..21 24 26..27". */
talus_value talus_pigs_runs(talus_buffer *text, const bool *chosen, unsigned count);

/* Adds the table `policy`, which --policy exports. */
void talus_pigs_offer_policy(talus_report *report, const talus_call *call,
                             const talus_column *columns, size_t column_count,
                             talus_row_stream stream, void *state);

/* `pigs solve` for one player, for two, and for three or four. */
typedef talus_status talus_pigs_solver_of(talus_report *report, talus_call *call,
                                          const talus_pigs_input *input, talus_ctx *ctx);
talus_pigs_solver_of talus_pigs_report_solitaire;
talus_pigs_solver_of talus_pigs_report_duel;
talus_pigs_solver_of talus_pigs_report_party;

TALUS_MUST_CHECK talus_status talus_pigs_report_uncertainty(
    talus_report *report, talus_call *call, const talus_pigs_input *input,
    const talus_pigs_solution *solution, talus_ctx *ctx);

#endif
