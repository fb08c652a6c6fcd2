/* A report in each format. Renderers know no games, and each escapes its own output. */
#ifndef TALUS_RENDER_RENDER_H
#define TALUS_RENDER_RENDER_H

#include "render/writer.h"
#include "report/report.h"

typedef enum {
    TALUS_FORMAT_TEXT,
    TALUS_FORMAT_JSON,
    TALUS_FORMAT_CSV,
    TALUS_FORMAT_HTML, /* one self-contained page */
    TALUS_FORMAT_VIEW, /* JSON for the page: every item as people see it, plots as SVG */
    TALUS_FORMAT_SVG,
    TALUS_FORMAT_GIF,
    TALUS_FORMAT_TYPED /* JSON for bindings: exact numbers marked, one table at a time */
} talus_format;

typedef struct {
    talus_format format;
    const char *table;  /* the one table wanted, or NULL; CSV then takes the first */
    const char *figure; /* the plot wanted, or NULL for the first */
    bool at_terminal;   /* hints are shown */
    bool colour;        /* text may use terminal colours */
} talus_render_options;

/* By its name, such as "csv". NULL means JSON. */
TALUS_MUST_CHECK talus_status talus_format_parse(talus_format *format, const char *name,
                                                 talus_ctx *ctx);

/* Such as "text/csv; charset=utf-8". */
const char *talus_format_media_type(talus_format format);

/* Writes and flushes. USAGE if the report has no such table or plot. */
TALUS_MUST_CHECK talus_status talus_render(talus_writer *out, const talus_report *report,
                                           const talus_render_options *options,
                                           talus_ctx *ctx);

/* False for bare data, such as CSV: the front end must then pass the cautions on. */
bool talus_render_has_cautions(const talus_report *report,
                               const talus_render_options *options);

#endif
