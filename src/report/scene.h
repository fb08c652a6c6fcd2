/* A picture as a list of shapes, in pixels from the top left, later ones on top. */
#ifndef TALUS_REPORT_SCENE_H
#define TALUS_REPORT_SCENE_H

#include "base/arena.h"

/* Roles, not values: a renderer has a light and a dark palette. */
typedef enum {
    TALUS_NO_COLOUR,
    TALUS_PAPER,
    TALUS_INK,
    TALUS_MUTED, /* secondary text and lines */
    TALUS_FAINT, /* grid lines and panels */
    /* Okabe and Ito's hues, which colour-blind readers can tell apart. */
    TALUS_BLUE,
    TALUS_ORANGE,
    TALUS_GREEN,
    TALUS_RED,
    TALUS_PURPLE,
    TALUS_SKY,
    TALUS_YELLOW,
    /* A scale from low to high: see talus_shade. */
    TALUS_FIRST_SHADE,
    TALUS_COLOUR_COUNT = TALUS_FIRST_SHADE + 24
} talus_colour;

/* The hue of series `index`, repeating after seven. */
talus_colour talus_hue(size_t index);

/* The shade for a level from 0 to 1. */
talus_colour talus_shade(double level);

enum {
    TALUS_USUAL_WIDTH = 720,
    TALUS_USUAL_HEIGHT = 440
};

typedef struct {
    double x;
    double y;
} talus_xy;

typedef struct {
    talus_colour fill;
    talus_colour stroke;
    double width;        /* of the stroke; 0 means 1 */
    double transparency; /* from 0, solid, to 1 */
    bool dashed;
} talus_pen;

typedef enum {
    TALUS_ALIGN_CENTRE,
    TALUS_ALIGN_LEFT,
    TALUS_ALIGN_RIGHT
} talus_align;

typedef struct {
    talus_colour colour; /* none means ink */
    double size;         /* 0 means 13 pixels */
    talus_align align;
    bool bold;
    bool upward; /* turned to read from bottom to top */
} talus_font;

typedef enum {
    TALUS_SHAPE_LINE,    /* through all its points */
    TALUS_SHAPE_POLYGON, /* the same, closed */
    TALUS_SHAPE_BOX,     /* two opposite corners; `radius` rounds them */
    TALUS_SHAPE_CIRCLE,  /* its centre and `radius` */
    TALUS_SHAPE_LABEL    /* a point level with the middle of the letters */
} talus_shape_kind;

typedef struct talus_shape {
    struct talus_shape *next;
    talus_shape_kind kind;
    talus_pen pen;
    const talus_xy *points;
    size_t point_count;
    double radius;
    const char *text;
    talus_font font;
    /* `points` holds this many sets of `point_count`: see talus_scene_move_last. */
    size_t pose_count;
    double shown_from; /* shares of the loop: see talus_scene_time_last */
    double shown_until;
    bool in_header; /* part of the title or the legend: see talus_scene_raise_header */
} talus_shape;

typedef struct {
    double width; /* 720 by 440, unless the reader or the drawer sets them */
    double height;
    double headroom;   /* the picture also takes in this much above y = 0 */
    double seconds;    /* of one loop, if anything moves; 0 for a still picture */
    const char *title; /* for screen readers; a chart also draws it */
    talus_shape *first;
    talus_shape *last;
    talus_arena *arena;
} talus_scene;

void talus_scene_init(talus_scene *scene, talus_arena *arena, const char *title);

/* Each copies its points and text. Without memory it marks the arena as failed. */
void talus_scene_line(talus_scene *scene, talus_xy from, talus_xy to, talus_pen pen);
void talus_scene_path(talus_scene *scene, const talus_xy *points, size_t count,
                      talus_pen pen);
void talus_scene_polygon(talus_scene *scene, const talus_xy *points, size_t count,
                         talus_pen pen);
void talus_scene_arrow(talus_scene *scene, talus_xy from, talus_xy to, talus_pen pen);
void talus_scene_box(talus_scene *scene, talus_xy corner, talus_xy opposite,
                     double radius, talus_pen pen);
void talus_scene_circle(talus_scene *scene, talus_xy centre, double radius,
                        talus_pen pen);
void talus_scene_label(talus_scene *scene, talus_xy place, talus_font font,
                       const char *format, ...) TALUS_PRINTF(4, 5);

/*
 * Makes the newest shape, a line, polygon or circle, pass through `count` poses, each a
 * full set of its points. They are spaced evenly from the start of the loop to its end.
 */
void talus_scene_move_last(talus_scene *scene, const talus_xy *poses, size_t count);

/* Shows the newest shape only between two shares of the loop, from 0 to 1. */
void talus_scene_time_last(talus_scene *scene, double from, double until);

static inline bool talus_shape_is_timed(const talus_shape *shape)
{
    return shape->shown_from > 0 || shape->shown_until < 1;
}

/* Where point `index` of a shape is at a share of the loop. */
talus_xy talus_shape_point(const talus_shape *shape, size_t index, double share);

/* Whether the scene is narrower than usual, so that long words must wrap. */
static inline bool talus_scene_is_fitted(const talus_scene *scene)
{
    return scene->width < TALUS_USUAL_WIDTH;
}

/* Whether it is for a phone, where margins and letters are smaller. */
static inline bool talus_scene_is_small(const talus_scene *scene)
{
    return scene->width < 480;
}

/* A generous estimate, in pixels: the reader's own font is not known. */
double talus_font_measure(talus_font font, const char *text);

/*
 * Takes from `*text` the words that fit in `room` pixels, and at least one. The line
 * lasts as long as the scene.
 */
const char *talus_scene_take_line(talus_scene *scene, const char **text, talus_font font,
                                  double room);

/* Moves the title and legend up by a line, so that nothing under them need move. */
void talus_scene_raise_header(talus_scene *scene, double line_height);

/* Makes the newest shape part of the title or the legend. */
void talus_scene_last_is_header(talus_scene *scene);

/*
 * Draws the scene's title at the top left, in the 40 pixels that a drawer leaves it, and
 * in headroom if it must wrap.
 */
void talus_scene_draw_title(talus_scene *scene);

#endif
