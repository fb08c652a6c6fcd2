/* Each frame after the first holds only the pixels that changed. */
#include "render/formats.h"

#include <gif_lib.h>
#include <math.h>
#include <string.h>

#include "base/context.h"
#include "render/canvas.h"
#include "render/palette.h"

enum {
    HUNDREDTHS_A_FRAME = 3,
    MOST_FRAMES = 20000,
    LONGEST_SIDE = 4000,
    UNCHANGED = 0,  /* the transparent entry of the palette */
    CELLS = 1 << 18 /* colours, to six bits of red, green and blue */
};

typedef struct {
    GifFileType *file;
    GifColorType palette[256];
    int colour_count;
    GifPixelType nearest[CELLS]; /* UNCHANGED until it is first needed */
    talus_canvas canvas;
    uint32_t *background;
    uint32_t *previous;
    GifPixelType *row;
} encoder;

static void add_colour(encoder *gif, uint32_t value)
{
    gif->palette[gif->colour_count++] = (GifColorType){
        (GifByteType)(value >> 16), (GifByteType)(value >> 8), (GifByteType)value};
}

/* Every role, and the blends at its edges on paper, on panels and beside ink. */
static void make_palette(encoder *gif)
{
    static const talus_colour grounds[] = {TALUS_PAPER, TALUS_FAINT, TALUS_INK};
    gif->colour_count = UNCHANGED + 1;
    for (talus_colour colour = TALUS_PAPER; colour < TALUS_COLOUR_COUNT; colour++) {
        const uint32_t value = talus_colour_value(colour, false);
        add_colour(gif, value);
        for (size_t i = 0; colour < TALUS_FIRST_SHADE && i < TALUS_COUNT(grounds); i++) {
            for (int step = 1; step < 7; step++) {
                add_colour(gif, talus_mix_colours(talus_colour_value(grounds[i], false),
                                                  value, step / 7.0));
            }
        }
    }
}

static GifPixelType nearest_colour(encoder *gif, uint32_t value)
{
    const int red = (int)(value >> 18 & 63);
    const int green = (int)(value >> 10 & 63);
    const int blue = (int)(value >> 2 & 63);
    GifPixelType *known = &gif->nearest[red << 12 | green << 6 | blue];
    if (*known != UNCHANGED) {
        return *known;
    }
    int least = INT32_MAX;
    for (int i = UNCHANGED + 1; i < gif->colour_count; i++) {
        const int r = gif->palette[i].Red / 4 - red;
        const int g = gif->palette[i].Green / 4 - green;
        const int b = gif->palette[i].Blue / 4 - blue;
        if (r * r + g * g + b * b < least) {
            least = r * r + g * g + b * b;
            *known = (GifPixelType)i;
        }
    }
    return *known;
}

static int take_bytes(GifFileType *file, const GifByteType *bytes, int size)
{
    talus_buffer_add(file->UserData, bytes, (size_t)size);
    return size;
}

static bool write_header(encoder *gif, bool loops)
{
    const ColorMapObject map = {
        .ColorCount = 256, .BitsPerPixel = 8, .Colors = gif->palette};
    EGifSetGifVersion(gif->file, true);
    if (!EGifPutScreenDesc(gif->file, gif->canvas.width, gif->canvas.height, 8,
                           UNCHANGED + 1, &map)) {
        return false;
    }
    static const GifByteType for_ever[] = {1, 0, 0};
    return !loops || (EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
                      EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0") &&
                      EGifPutExtensionBlock(gif->file, sizeof for_ever, for_ever) &&
                      EGifPutExtensionTrailer(gif->file));
}

/* At least one pixel, since a frame cannot be empty. */
static GifImageDesc changed_area(const encoder *gif)
{
    const int width = gif->canvas.width;
    GifImageDesc area = {.Left = width};
    int right = 0;
    for (int y = 0; y < gif->canvas.height; y++) {
        const uint32_t *now = gif->canvas.pixels + y * width;
        const uint32_t *before = gif->previous + y * width;
        if (memcmp(now, before, (size_t)width * sizeof *now) == 0) {
            continue;
        }
        area.Top = area.Height ? area.Top : y;
        area.Height = y - area.Top + 1;
        for (int x = 0; x < width; x++) {
            if (now[x] != before[x]) {
                area.Left = x < area.Left ? x : area.Left;
                right = x > right ? x : right;
            }
        }
    }
    area.Width = right - area.Left + 1;
    return area.Height ? area : (GifImageDesc){.Width = 1, .Height = 1};
}

static bool write_frame(encoder *gif)
{
    const GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                          .DelayTime = HUNDREDTHS_A_FRAME,
                                          .TransparentColor = UNCHANGED};
    GifByteType extension[4];
    const int size = (int)EGifGCBToExtension(&control, extension);
    const GifImageDesc area = changed_area(gif);
    bool written = EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, size, extension) &&
                   EGifPutImageDesc(gif->file, area.Left, area.Top, area.Width,
                                    area.Height, false, NULL);
    for (int y = area.Top; written && y < area.Top + area.Height; y++) {
        for (int x = 0; x < area.Width; x++) {
            const int at = y * gif->canvas.width + area.Left + x;
            const uint32_t value = gif->canvas.pixels[at];
            gif->row[x] =
                value == gif->previous[at] ? UNCHANGED : nearest_colour(gif, value);
            gif->previous[at] = value;
        }
        written = EGifPutLine(gif->file, gif->row, area.Width);
    }
    return written;
}

/* The shapes under the first one that changes are painted once. */
static talus_status write_frames(talus_writer *out, encoder *gif,
                                 const talus_scene *scene, int frames, talus_ctx *ctx)
{
    const size_t count = (size_t)gif->canvas.width * (size_t)gif->canvas.height;
    for (size_t i = 0; i < count; i++) {
        gif->canvas.pixels[i] = talus_colour_value(TALUS_PAPER, false);
        gif->previous[i] = UINT32_MAX;
    }
    talus_status status = TALUS_OK;
    const talus_shape *changing = scene->first;
    for (; changing && status == TALUS_OK && changing->pose_count == 1 &&
           !talus_shape_is_timed(changing);
         changing = changing->next) {
        talus_canvas_paint(&gif->canvas, changing, 0);
        status = talus_poll(ctx);
    }
    memcpy(gif->background, gif->canvas.pixels, count * sizeof(uint32_t));
    for (int frame = 0; frame < frames && status == TALUS_OK; frame++) {
        const double share = (double)frame / frames;
        talus_progress(ctx, "Drawing frames", share);
        memcpy(gif->canvas.pixels, gif->background, count * sizeof(uint32_t));
        for (const talus_shape *shape = changing; shape; shape = shape->next) {
            talus_canvas_paint(&gif->canvas, shape, share);
        }
        status = write_frame(gif) ? talus_poll(ctx) : talus_fail_memory(ctx, "the GIF");
        status = status == TALUS_OK ? talus_writer_pace(out, ctx) : status;
    }
    return status;
}

talus_status talus_render_gif(talus_writer *out, const talus_scene *scene, talus_ctx *ctx)
{
    const double frames = fmax(1, round(scene->seconds * 100 / HUNDREDTHS_A_FRAME));
    if (frames > MOST_FRAMES || fmax(scene->width, scene->height) > LONGEST_SIDE) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "a GIF may last 10 minutes and measure 4,000 pixels each way; "
                          "write this picture as SVG");
    }
    const size_t width = (size_t)ceil(fmax(scene->width, 1));
    const size_t height = (size_t)ceil(fmax(scene->height, 1));
    talus_arena arena = {0};
    encoder *gif = talus_arena_allocate(&arena, 1, sizeof *gif);
    uint32_t *pixels = talus_arena_allocate(&arena, 3 * width * height, sizeof *pixels);
    GifPixelType *row = talus_arena_allocate(&arena, width, sizeof *row);
    GifFileType *file =
        gif && pixels && row ? EGifOpen(&out->buffer, take_bytes, NULL) : NULL;
    if (!file) {
        talus_arena_clear(&arena);
        return talus_fail_memory(ctx, "the GIF");
    }
    gif->file = file;
    gif->canvas = (talus_canvas){(int)width, (int)height, pixels};
    gif->background = pixels + width * height;
    gif->previous = pixels + 2 * width * height;
    gif->row = row;
    make_palette(gif);
    const talus_status status = write_header(gif, frames > 1)
                                    ? write_frames(out, gif, scene, (int)frames, ctx)
                                    : talus_fail_memory(ctx, "the GIF");
    (void)EGifCloseFile(file, NULL);
    talus_arena_clear(&arena);
    return status;
}
