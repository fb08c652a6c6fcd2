/* What the olympiad's commands share. */
#ifndef TALUS_COMMANDS_OLYMPIAD_SOLVER_H
#define TALUS_COMMANDS_OLYMPIAD_SOLVER_H

#include <talus/olympiad.h>

#include "commands/command.h"

extern const talus_command talus_command_olympiad_squares;
extern const talus_command talus_command_olympiad_blocks;
extern const talus_command talus_command_olympiad_river;
extern const talus_command talus_command_olympiad_spies;
extern const talus_command talus_command_olympiad_cave;
extern const talus_command talus_command_olympiad_triangulate;
extern const talus_command talus_command_olympiad_show;

/* By talus_olympiad_problem, and ended by NULL. */
extern const char *const talus_olympiad_names[];

/* The story, the input and output, and a sample. */
TALUS_MUST_CHECK talus_status talus_olympiad_add_statement(talus_report *report,
                                                           talus_olympiad_problem problem,
                                                           talus_ctx *ctx);

/* INPUT and --explain. */
extern const talus_param_list talus_solver_params;

/* Past this many vertices or pairs, a plot leaves out the lines between them. */
enum {
    TALUS_SOLVER_MOST_DRAWN = 100000
};

/* Returns `status`. A fault in the input is given the file's name, and its field. */
talus_status talus_solver_blame_file(talus_call *call, talus_status status,
                                     talus_ctx *ctx);

/* Zeroed storage that lasts with the report; `clear` is called on it then. */
void *talus_solver_keep(talus_report *report, size_t size, void (*clear)(void *state));

/*
 * A table whose row i is made by `fill`, with at most 4 cells. A short one is stored, so
 * that it lines up, and a long one streamed. `state` must last with the report.
 */
typedef struct {
    const char *key;
    const char *title;
    const talus_column *columns;
    size_t column_count;
    size_t row_count;
    void (*fill)(talus_value *cells, size_t row, const void *state);
    const void *state;
} talus_solver_rows;

talus_report_table *talus_solver_add_rows(talus_report *report,
                                          const talus_solver_rows *rows);

/* The official output when that is one line. With --explain people are not shown it. */
void talus_solver_add_line(talus_report *report, talus_call *call, talus_value line);

/* Maps the plane to a scene, y upward. Start at {0}, include each point, then fit. */
typedef struct {
    talus_xy low;
    talus_xy high;
    bool has_points;
    talus_xy scale;
    talus_xy origin;
} talus_solver_view;

void talus_solver_view_include(talus_solver_view *view, double x, double y);

/* Sets the scene's height and draws its title. A shape too thin to see is stretched. */
void talus_solver_view_fit(talus_solver_view *view, talus_scene *scene);

talus_xy talus_solver_view_place(const talus_solver_view *view, double x, double y);

/* Small print along the bottom, on two lines if the scene is narrow. */
void talus_solver_caption(talus_scene *scene, const char *text);

#endif
