/* The steps of the classroom's routes. The path's parts are the join code, then ids. */
#ifndef TALUS_SERVE_CLASSROOM_H
#define TALUS_SERVE_CLASSROOM_H

#include "serve/server.h"

/* classes.c */
void talus_open_class(talus_exchange *exchange, talus_sql *sql);
void talus_list_classes(talus_exchange *exchange, talus_sql *sql);
void talus_show_class(talus_exchange *exchange, talus_sql *sql);
void talus_change_class(talus_exchange *exchange, talus_sql *sql);
void talus_delete_class(talus_exchange *exchange, talus_sql *sql);

/* games.c */
void talus_list_class_games(talus_exchange *exchange);

/* invitation.c */
void talus_draw_join_code(talus_exchange *exchange, talus_sql *sql);

/* teams.c */
void talus_join_class(talus_exchange *exchange, talus_sql *sql);
void talus_show_team(talus_exchange *exchange, talus_sql *sql);
void talus_tell_team(talus_exchange *exchange, talus_sql *sql);
void talus_claim_team(talus_exchange *exchange, talus_sql *sql);
void talus_grant_claim(talus_exchange *exchange, talus_sql *sql);
void talus_delete_team(talus_exchange *exchange, talus_sql *sql);
void talus_store_rule(talus_exchange *exchange, talus_sql *sql);

/* moves.c */
void talus_make_move(talus_exchange *exchange, talus_sql *sql);
void talus_undo_move(talus_exchange *exchange, talus_sql *sql);
void talus_list_moves(talus_exchange *exchange, talus_sql *sql);
void talus_export_rolls(talus_exchange *exchange, talus_sql *sql);

/* rounds.c */
void talus_start_live_game(talus_exchange *exchange, talus_sql *sql);
void talus_change_round(talus_exchange *exchange, talus_sql *sql);
void talus_make_draw(talus_exchange *exchange, talus_sql *sql);
void talus_undo_draw(talus_exchange *exchange, talus_sql *sql);
void talus_make_call(talus_exchange *exchange, talus_sql *sql);

/* live.c */
void talus_export_rounds(talus_exchange *exchange, talus_sql *sql);
void talus_gather_live_game(talus_exchange *exchange, talus_sql *sql);
void talus_review_live_game(talus_exchange *exchange);

/* tallies.c */
void talus_gather_with_tally(talus_exchange *exchange, talus_sql *sql);
void talus_try_tally(talus_exchange *exchange);
void talus_store_tally(talus_exchange *exchange, talus_sql *sql);
void talus_show_tally(talus_exchange *exchange, talus_sql *sql);
void talus_delete_tally(talus_exchange *exchange, talus_sql *sql);

/*
 * reports.c. Each gathering step leaves a job, which the last runs in a worker. A new *
 * rule is tried in this way first, so that none is stored that would spoil the reports.
 */
void talus_gather_report(talus_exchange *exchange, talus_sql *sql);
void talus_gather_rule_trial(talus_exchange *exchange, talus_sql *sql);
void talus_compute_for_class(talus_exchange *exchange);
void talus_gather_team_game(talus_exchange *exchange, talus_sql *sql);
void talus_review_team_game(talus_exchange *exchange);

#endif
