/* Knows a class's own download when it comes back as a tally, however it was saved since.
 */
#ifndef TALUS_SERVE_CLASSROOM_REPEATS_H
#define TALUS_SERVE_CLASSROOM_REPEATS_H

#include "serve/sql.h"

/* A new array with each team's `name`, and its `rolls` as lines such as ",dot,trotter".
 */
json_t *talus_recall_rolls(talus_sql *sql, json_int_t class);

/* How many of those rolls the file lists in the same order; 0 if chance would explain it.
 */
size_t talus_count_repeats(const json_t *teams, const char *base64);

#endif
