/* The renderers behind talus_render, and what they share. */
#ifndef TALUS_RENDER_FORMATS_H
#define TALUS_RENDER_FORMATS_H

#include "render/render.h"

talus_status talus_render_text(talus_writer *out, const talus_report *report,
                               const talus_render_options *options, talus_ctx *ctx);
talus_status talus_render_json(talus_writer *out, const talus_report *report,
                               const talus_render_options *options, talus_ctx *ctx);
talus_status talus_render_typed(talus_writer *out, const talus_report *report,
                                const talus_render_options *options, talus_ctx *ctx);
talus_status talus_render_csv(talus_writer *out, const talus_report *report,
                              const talus_render_options *options, talus_ctx *ctx);
talus_status talus_render_html(talus_writer *out, const talus_report *report,
                               const talus_render_options *options, talus_ctx *ctx);
talus_status talus_render_view(talus_writer *out, const talus_report *report,
                               const talus_render_options *options, talus_ctx *ctx);

/* With `follows_theme` the picture turns dark where the reader's screen is dark. */
talus_status talus_render_svg(talus_writer *out, const talus_scene *scene,
                              bool follows_theme, talus_ctx *ctx);

/* In the light colours. It loops if the scene does. */
talus_status talus_render_gif(talus_writer *out, const talus_scene *scene,
                              talus_ctx *ctx);

/* Whether the options leave a table in. */
bool talus_table_is_wanted(const talus_item *item, const talus_render_options *options);

/*
 * Whether people see an item in its place: it has a label, and the options leave it in.
 * Cautions are not in their place, but beside the answer.
 */
bool talus_item_is_shown(const talus_item *item, const talus_render_options *options);

#endif
