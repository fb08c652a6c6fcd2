/* What the juggle commands share. */
#ifndef TALUS_COMMANDS_JUGGLE_H
#define TALUS_COMMANDS_JUGGLE_H

#include <talus/juggle.h>

#include "commands/command.h"

extern const talus_command talus_command_juggle_check;
extern const talus_command talus_command_juggle_generate;
extern const talus_command talus_command_juggle_transition;
extern const talus_command talus_command_juggle_states;
extern const talus_command talus_command_juggle_animate;
extern const talus_command talus_command_juggle_tricks;
extern const talus_command talus_command_juggle_list;

/* list.c: the pattern that was typed, or the entry chosen from a JML file. */
extern const talus_param_list talus_juggle_pattern_params;
TALUS_MUST_CHECK talus_status talus_juggle_arg_pattern(const char **text,
                                                       talus_report *report,
                                                       talus_call *call, talus_ctx *ctx);

/* The options that choose a state graph. */
extern const talus_param_list talus_juggle_graph_params;

/* request.c: what `juggle generate` was asked for. */

typedef struct {
    talus_juggle_query query; /* with the first period */
    unsigned last_period;
} talus_juggle_request;

/* Reads talus_juggle_graph_params. */
talus_juggle_query talus_juggle_arg_graph(const talus_call *call);

TALUS_MUST_CHECK talus_status talus_juggle_arg_request(talus_juggle_request *request,
                                                       talus_report *report,
                                                       talus_call *call, talus_ctx *ctx);

/* Moves the query to the request's next period, or returns false. */
bool talus_juggle_next_period(talus_juggle_request *request);

/* "prime patterns of 3 balls with throws up to 5" */
const char *talus_juggle_request_name(talus_report *report,
                                      const talus_juggle_request *request,
                                      bool is_plural);

/* count.c */

/* Sums over the periods. `total` must have its integers initialised. */
TALUS_MUST_CHECK talus_status talus_juggle_count_request(talus_juggle_count *total,
                                                         talus_report *details,
                                                         talus_juggle_request request,
                                                         talus_ctx *ctx);

/* The answer, and the facts `count`, `complete` and `repeats`. */
void talus_juggle_report_total(talus_report *report, const talus_juggle_request *request,
                               const talus_juggle_count *total);

TALUS_MUST_CHECK talus_status talus_juggle_report_count(
    talus_report *report, const talus_juggle_request *request, talus_ctx *ctx);

/* state_plot.c: a talus_draw for a talus_juggle_states. */
talus_status talus_juggle_draw_states(talus_scene *scene, void *states, talus_ctx *ctx);

/* ladder.c: time runs to the right, along one rail for each hand, in rows of beats. */

#define TALUS_JUGGLE_LADDER_BEATS 240 /* the most that are drawn */

typedef struct {
    const talus_juggle_ladder *ladder;
    unsigned beats; /* to draw; the ladder repeats to fill them */
    double top;
    double width;
} talus_juggle_diagram;

double talus_juggle_diagram_bottom(const talus_juggle_diagram *diagram);
void talus_juggle_draw_ladder(talus_scene *scene, const talus_juggle_diagram *diagram);
void talus_juggle_mark_beat(talus_scene *scene, const talus_juggle_diagram *diagram,
                            unsigned beat);

/* A whole plot, with a ring round each collision. */
void talus_juggle_plot_ladder(talus_report *report, const char *pattern,
                              const talus_juggle_ladder *ladder,
                              const talus_juggle_collision *collisions,
                              size_t collision_count);

/* `text`, or its start and "..." if it is too long for a sentence or a title. */
const char *talus_juggle_brief(talus_arena *arena, const char *text, size_t most);

/* stage.c */

typedef struct {
    const talus_juggle_show *show;
    bool with_ladder;
    talus_juggle_look look; /* the show's own, with what the options change */
    bool fits_width;        /* the scene's width is all the room that there is */
} talus_juggle_staging;

/* A talus_draw for a talus_juggle_staging. */
talus_status talus_juggle_draw_show(talus_scene *scene, void *staging, talus_ctx *ctx);

#endif
