/* The steps of the classroom's routes. The path's parts are the join code, then ids. */
#ifndef TALUS_SERVE_CLASSROOM_H
#define TALUS_SERVE_CLASSROOM_H

#include "serve/server.h"

/* classes.c */
void talus_open_class(talus_exchange *exchange, talus_sql *sql);
void talus_show_class(talus_exchange *exchange, talus_sql *sql);
void talus_change_class(talus_exchange *exchange, talus_sql *sql);
void talus_delete_class(talus_exchange *exchange, talus_sql *sql);

/* invitation.c */
void talus_draw_join_code(talus_exchange *exchange, talus_sql *sql);

/* teams.c */
void talus_join_class(talus_exchange *exchange, talus_sql *sql);
void talus_show_team(talus_exchange *exchange, talus_sql *sql);
void talus_delete_team(talus_exchange *exchange, talus_sql *sql);
void talus_store_rule(talus_exchange *exchange, talus_sql *sql);

/* moves.c */
void talus_make_move(talus_exchange *exchange, talus_sql *sql);
void talus_undo_move(talus_exchange *exchange, talus_sql *sql);
void talus_export_rolls(talus_exchange *exchange, talus_sql *sql);

/* tallies.c */
void talus_store_tally(talus_exchange *exchange, talus_sql *sql);
void talus_show_tally(talus_exchange *exchange, talus_sql *sql);
void talus_delete_tally(talus_exchange *exchange, talus_sql *sql);

/*
 * reports.c. Each gathering step leaves a job, which the last runs in a worker. A new
 * tally or rule is tried in this way first, so that none is stored that would spoil the
 * reports.
 */
void talus_gather_report(talus_exchange *exchange, talus_sql *sql);
void talus_gather_with_tally(talus_exchange *exchange, talus_sql *sql);
void talus_gather_rule_trial(talus_exchange *exchange, talus_sql *sql);
void talus_compute_for_class(talus_exchange *exchange);

#endif
