/* A class's rolls and tallies as the arguments of a pigs command. */
#ifndef TALUS_SERVE_CLASSROOM_DATA_H
#define TALUS_SERVE_CLASSROOM_DATA_H

#include "serve/classroom/access.h"

/* New arguments: `rules`, every `file`, and the teacher's corrections to each. */
json_t *talus_class_data(talus_sql *sql, json_int_t class, const talus_class_game *game,
                         bool tells_teams_apart);

/* Adds a `tally`, which has a name and its base64, with corrections that touch it alone.
 */
void talus_add_tally(json_t *arguments, const json_t *tally, json_t *corrections);

/* Adds the teams' rolls, from the lines of a CSV file; and clears `text`. */
void talus_add_rolls(json_t *arguments, talus_sql *sql, talus_buffer *text);

/* Leaves a job whose answer the server reads itself, so the query may not choose its
 * format. */
void talus_set_plain_job(talus_exchange *exchange, const char *verb, json_t *arguments,
                         const char *field);

#endif
