#include "serve/classroom/invitation.h"

#include <qrencode.h>
#include <stdio.h>

#include "render/formats.h"
#include "serve/classroom/access.h"
#include "serve/classroom/classroom.h"

enum {
    QUIET_ZONE = 4 /* the margin that the QR standard asks for, in squares */
};

talus_invitation talus_invite(const talus_exchange *exchange, const char *code)
{
    /* The teacher often looks through localhost, which means something else to a phone.
     */
    char outward[TALUS_HOST_SIZE];
    talus_address_for_phones(&exchange->server->address, outward);
    const char *host =
        outward[0] && talus_host_is_loopback(exchange->host) ? outward : exchange->host;
    talus_invitation invitation = {.reaches_phones = outward[0] != '\0'};
    snprintf(invitation.url, sizeof invitation.url, "http://%s/#/class/%s", host, code);
    return invitation;
}

static void draw_squares(talus_scene *scene, const QRcode *code)
{
    scene->width = scene->height = code->width + 2 * QUIET_ZONE;
    for (int row = 0; row < code->width; row++) {
        for (int column = 0; column < code->width; column++) {
            const talus_xy corner = {column + QUIET_ZONE, row + QUIET_ZONE};
            if (code->data[row * code->width + column] & 1) {
                talus_scene_box(scene, corner, (talus_xy){corner.x + 1, corner.y + 1}, 0,
                                (talus_pen){.fill = TALUS_INK});
            }
        }
    }
}

void talus_draw_join_code(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_ANYONE);
    if (!class) {
        return;
    }
    const talus_invitation invitation =
        talus_invite(exchange, talus_row_text(class, "code"));
    QRcode *code = QRcode_encodeString8bit(invitation.url, 0, QR_ECLEVEL_M);
    talus_arena arena = {0};
    talus_scene scene;
    talus_scene_init(&scene, &arena, invitation.url);
    if (code) {
        draw_squares(&scene, code);
    }
    talus_writer svg = {0};
    talus_ctx ctx = {0};
    /* Always dark on light: many cameras cannot read the reverse. */
    const talus_status status = talus_render_svg(&svg, &scene, false, &ctx);
    svg.buffer.failed |= !code || arena.failed || status != TALUS_OK;
    *talus_reply_begin(&exchange->reply, TALUS_TYPE_SVG) = svg.buffer;
    talus_arena_clear(&arena);
    QRcode_free(code);
}
