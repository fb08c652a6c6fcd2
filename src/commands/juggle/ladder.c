/* Ladder diagrams. A throw to the same hand is an arch, and any other is a straight line.
 */
#include "commands/juggle/juggle.h"

#include <math.h>
#include <string.h>

enum {
    MOST_IN_ROW = 24,
    NARROWEST_BEAT = 24,
    RAIL_GAP = 46,
    ROW_MARGIN = 44, /* above and below the rails, for the arches and the numbers */
    LEFT_MARGIN = 52,
    ARCH_POINTS = 17
};

const char *talus_juggle_brief(talus_arena *arena, const char *text, size_t most)
{
    if (strlen(text) <= most) {
        return text;
    }
    while (most > 0 && (text[most] & 0xC0) == 0x80) {
        most--;
    }
    return talus_arena_printf(arena, "%.*s...", (int)most, text);
}

/* Each hand has a line of its own. */
static double rail(unsigned juggler, talus_juggle_hand hand)
{
    return juggler * 2 + (unsigned)hand;
}

static double row_height(const talus_juggle_diagram *diagram)
{
    return 2 * ROW_MARGIN + RAIL_GAP * (2.0 * diagram->ladder->jugglers - 1);
}

static unsigned beats_in_row(const talus_juggle_diagram *diagram)
{
    const unsigned room =
        (unsigned)fmax((diagram->width - LEFT_MARGIN - 16) / NARROWEST_BEAT, 2);
    return room < MOST_IN_ROW ? room - room % 2 : MOST_IN_ROW;
}

static double beat_width(const talus_juggle_diagram *diagram)
{
    return (diagram->width - LEFT_MARGIN - 16) /
           fmin(diagram->beats, beats_in_row(diagram));
}

static unsigned row_count(const talus_juggle_diagram *diagram)
{
    return (diagram->beats + beats_in_row(diagram) - 1) / beats_in_row(diagram);
}

double talus_juggle_diagram_bottom(const talus_juggle_diagram *diagram)
{
    return diagram->top + row_height(diagram) * row_count(diagram);
}

static talus_xy place(const talus_juggle_diagram *diagram, unsigned row, double beat,
                      double rail)
{
    return (talus_xy){
        LEFT_MARGIN + (beat - row * beats_in_row(diagram) + 0.5) * beat_width(diagram),
        diagram->top + row * row_height(diagram) + ROW_MARGIN + rail * RAIL_GAP};
}

static double row_end(const talus_juggle_diagram *diagram, unsigned row)
{
    return fmin(diagram->beats, (row + 1) * beats_in_row(diagram)) - 0.5;
}

static void draw_rails(talus_scene *scene, const talus_juggle_diagram *diagram,
                       unsigned row)
{
    const unsigned jugglers = diagram->ladder->jugglers;
    const talus_font small = {.size = 11, .colour = TALUS_MUTED};
    for (unsigned rail = 0; rail < 2 * jugglers; rail++) {
        const talus_xy start =
            place(diagram, row, row * beats_in_row(diagram) - 0.5, rail);
        talus_scene_line(scene, start, place(diagram, row, row_end(diagram, row), rail),
                         (talus_pen){.stroke = TALUS_FAINT, .width = 3});
        const talus_xy at = {LEFT_MARGIN / 2.0 + 2, start.y};
        if (jugglers == 1) {
            talus_scene_label(scene, at, small, "%s", rail % 2 ? "Left" : "Right");
        } else {
            talus_scene_label(scene, at, small, "%u %c", rail / 2 + 1, "RL"[rail % 2]);
        }
    }
    for (unsigned beat = row * beats_in_row(diagram); beat < row_end(diagram, row);
         beat++) {
        const talus_xy at = place(diagram, row, beat, 2 * jugglers - 1);
        talus_scene_label(scene, (talus_xy){at.x, at.y + ROW_MARGIN - 8},
                          (talus_font){.size = 11, .colour = TALUS_MUTED}, "%u",
                          beat + 1);
    }
}

/* The part of a throw made on `beat` that lies in one row. */
static void draw_flight(talus_scene *scene, const talus_juggle_diagram *diagram,
                        unsigned row, const talus_juggle_throw *throw, double beat)
{
    const double first = fmax(beat, row * beats_in_row(diagram) - 0.5);
    const double last = fmin(beat + throw->height, row_end(diagram, row));
    if (first >= last) {
        return;
    }
    const double from = rail(throw->juggler, throw->hand);
    const double to = rail(throw->to_juggler, throw->to_hand);
    const double arch = from != to || throw->height <= 2
                            ? 0
                            : fmin(0.62, 0.11 * throw->height) * (throw->hand ? 1 : -1);
    talus_xy points[ARCH_POINTS];
    const size_t count = arch == 0 ? 2 : ARCH_POINTS;
    for (size_t i = 0; i < count; i++) {
        const double at = first + (last - first) * (double)i / (double)(count - 1);
        const double part = (at - beat) / throw->height;
        points[i] = place(diagram, row, at,
                          from + (to - from) * part + 4 * arch * part * (1 - part));
    }
    talus_scene_path(scene, points, count,
                     (talus_pen){.stroke = talus_hue(throw->orbit), .width = 2});
}

/* A multiplex shows how many balls it throws, in brackets. */
static void draw_throw(talus_scene *scene, const talus_juggle_diagram *diagram,
                       const talus_juggle_throw *throw, size_t together, unsigned beat)
{
    const talus_xy at = place(diagram, beat / beats_in_row(diagram), beat,
                              rail(throw->juggler, throw->hand));
    talus_buffer text = {0};
    for (size_t i = 0; i < together && i < 4; i++) {
        talus_buffer_printf(&text, "%s%u", i > 0 ? "," : "", throw[i].height);
    }
    talus_buffer_add_text(&text, together > 4 ? ",..." : "");
    const double half = fmax(9, 3.0 * (double)text.length + 4);
    talus_scene_box(
        scene, (talus_xy){at.x - half, at.y - 9}, (talus_xy){at.x + half, at.y + 9}, 9,
        (talus_pen){.fill = TALUS_PAPER,
                    .stroke = throw->height ? talus_hue(throw->orbit) : TALUS_FAINT,
                    .width = 1.5});
    talus_scene_label(scene, at, (talus_font){.size = 11}, "%s",
                      talus_buffer_text(&text));
    scene->arena->failed |= text.failed;
    talus_buffer_clear(&text);
}

void talus_juggle_draw_ladder(talus_scene *scene, const talus_juggle_diagram *diagram)
{
    const talus_juggle_ladder *ladder = diagram->ladder;
    const talus_juggle_throw *end = ladder->throws + ladder->throw_count;
    for (unsigned row = 0; row < row_count(diagram); row++) {
        draw_rails(scene, diagram, row);
        for (const talus_juggle_throw *throw = ladder->throws; throw < end; throw ++) {
            const int laps = (int)((throw->beat + throw->height) / ladder->beats);
            for (int beat = (int) throw->beat - laps * (int)ladder->beats;
                 beat < (int)diagram->beats; beat += (int)ladder->beats) {
                draw_flight(scene, diagram, row, throw, beat);
            }
        }
    }
    for (const talus_juggle_throw *throw = ladder->throws; throw < end;) {
        size_t together = 1;
        while (throw +together < end && throw[together].beat == throw->beat &&
               throw[together].hand == throw->hand &&
               throw[together].juggler == throw->juggler) {
            together++;
        }
        for (unsigned beat = throw->beat; beat < diagram->beats; beat += ladder->beats) {
            draw_throw(scene, diagram, throw, together, beat);
        }
        throw += together;
    }
}

void talus_juggle_mark_beat(talus_scene *scene, const talus_juggle_diagram *diagram,
                            unsigned beat)
{
    const unsigned row = beat / beats_in_row(diagram);
    talus_scene_box(scene, place(diagram, row, beat - 0.5, -0.4),
                    place(diagram, row, beat + 0.5, 2 * diagram->ladder->jugglers - 0.6),
                    6, (talus_pen){.stroke = TALUS_INK, .width = 1.5});
}

void talus_juggle_plot_ladder(talus_report *report, const char *pattern,
                              const talus_juggle_ladder *ladder,
                              const talus_juggle_collision *collisions,
                              size_t collision_count)
{
    unsigned beats = ladder->beats * ((11 + ladder->beats) / ladder->beats);
    if (collision_count > 0 && collisions[0].beat + 2 > beats) {
        beats = collisions[0].beat + 2;
    }
    const unsigned most = TALUS_JUGGLE_LADDER_BEATS / 2;
    talus_scene *scene = talus_report_plot(
        report, "ladder",
        talus_arena_printf(&report->arena, "Ladder diagram of %s%s",
                           talus_juggle_brief(&report->arena, pattern, 36),
                           beats > most ? " (the start)" : ""));
    const talus_juggle_diagram diagram = {ladder, beats < most ? beats : most, 36,
                                          scene->width};
    scene->height = talus_juggle_diagram_bottom(&diagram) + 8;
    talus_scene_draw_title(scene);
    talus_juggle_draw_ladder(scene, &diagram);
    for (size_t i = 0; i < collision_count && collisions[i].beat < diagram.beats; i++) {
        const talus_juggle_throw *throw = collisions[i].throws;
        talus_scene_circle(scene,
                           place(&diagram, collisions[i].beat / beats_in_row(&diagram),
                                 collisions[i].beat,
                                 rail(throw->to_juggler, throw->to_hand)),
                           15, (talus_pen){.stroke = TALUS_RED, .width = 3});
    }
}
