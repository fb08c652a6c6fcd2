#ifndef TALUS_HILO_OBSERVED_H
#define TALUS_HILO_OBSERVED_H

#include <talus/hilo.h>

/*
 * Adds the calls in a table of observed rounds to the crowd's counts, at least one in
 * all. Errors: INPUT, LIMIT, MEMORY, CANCELLED.
 */
TALUS_MUST_CHECK talus_status talus_hilo_read_observed(talus_hilo_crowd *crowd,
                                                       const void *bytes, size_t size,
                                                       const talus_hilo_rules *rules,
                                                       talus_ctx *ctx);

#endif
