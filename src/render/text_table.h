/* A table as text. */
#ifndef TALUS_RENDER_TEXT_TABLE_H
#define TALUS_RENDER_TEXT_TABLE_H

#include "render/writer.h"
#include "report/table.h"

/* Aligned under its labels. A streamed table is aligned as far as its labels reach. */
talus_status talus_render_aligned_rows(talus_writer *out, const talus_report_table *table,
                                       talus_ctx *ctx);

/* Each row's cells joined by a space, and nothing else. */
talus_status talus_render_bare_rows(talus_writer *out, const talus_report_table *table,
                                    talus_ctx *ctx);

#endif
