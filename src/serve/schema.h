/* The format of the class database. */
#ifndef TALUS_SERVE_SCHEMA_H
#define TALUS_SERVE_SCHEMA_H

#include "serve/sql.h"

/*
 * Opens the file, or creates it. Another program's file, or one of a newer format, is
 * refused untouched. The caller closes `sql` whatever the status.
 */
TALUS_MUST_CHECK talus_status talus_schema_open(talus_sql *sql, const char *path,
                                                talus_ctx *ctx);

/*
 * Moves the log's changes into the file and cuts it to nothing, which frees its space and
 * its old copies of deleted rows. False if the disk or another program's reading forbids.
 */
bool talus_schema_empty_log(talus_sql *sql);

#endif
