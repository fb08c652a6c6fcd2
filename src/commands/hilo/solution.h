/* The parts of the report of `hilo solve`. */
#ifndef TALUS_COMMANDS_HILO_SOLUTION_H
#define TALUS_COMMANDS_HILO_SOLUTION_H

#include "commands/hilo/hilo.h"

/* Kept in the report's arena, since a table is streamed from it. */
typedef struct {
    talus_hilo_setup setup;
    const talus_hilo_game *game; /* NULL in the simple model */
    talus_hilo_sampling sampling;
    talus_hilo_chance wins[TALUS_HILO_MAX_SEATS]; /* by seat in turn; else just yours */
} talus_hilo_solution;

/* Each adds a table and its plot. */
TALUS_MUST_CHECK talus_status talus_hilo_add_cards(talus_report *report,
                                                   const talus_hilo_solution *solution,
                                                   talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_hilo_add_sizes(talus_report *report,
                                                   const talus_hilo_solution *solution,
                                                   talus_ctx *ctx);

/* For play in turn: the seats, and the table `strategy` on request. */
void talus_hilo_add_seats(talus_report *report, talus_hilo_solution *solution);

#endif
