#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "commands/olympiad/solver.h"

enum {
    LARGEST_DIGIT = 9,
    LONGEST_IN_A_SENTENCE = 64
};

typedef struct {
    uint32_t total;
    uint32_t largest;
    mpz_t rank;
    mpz_t number; /* the count, or the row's place among those of its length */
} question;

static talus_status report_count(talus_report *report, talus_call *call, question *asked,
                                 talus_ctx *ctx)
{
    TALUS_TRY(
        talus_olympiad_blocks_count(asked->number, asked->total, asked->largest, ctx));
    const talus_value count = talus_report_big(report, asked->number);
    const size_t digits = count.kind == TALUS_VALUE_NUMERAL ? strlen(count.text) : 0;
    const bool is_short = digits > 0 && digits <= LONGEST_IN_A_SENTENCE;
    talus_report_answer(report,
                        "The number of ways to make %u from blocks of 1 to %u %s %s%s.",
                        asked->total, asked->largest, is_short ? "is" : "has",
                        is_short ? count.text : talus_count_format(digits).text,
                        is_short ? "" : " digits");
    talus_report_fact(report, "count", is_short ? NULL : "Count", count);
    talus_solver_add_line(report, call, count);
    if (talus_arg_given(call, "explain")) {
        talus_report_note(
            report,
            "Take away the last block, and what is left makes a total that is "
            "1 to %u smaller. So each count is the sum of the %u before it, "
            "starting from one way to make 0. Counts double until a block "
            "could be too long, and there binomial coefficients alone stop "
            "working. The count is exact.",
            asked->largest, asked->largest);
    }
    return TALUS_OK;
}

static void draw_row(talus_scene *scene, const uint32_t *blocks, size_t count,
                     uint32_t total)
{
    const double unit = (scene->width - 48) / total;
    scene->height = 140;
    talus_scene_draw_title(scene);
    double x = 24;
    for (size_t i = 0; i < count; i++) {
        const double width = unit * blocks[i];
        const talus_pen pen = {.fill = talus_hue(blocks[i] - 1),
                               .stroke = unit > 3 ? TALUS_PAPER : TALUS_NO_COLOUR,
                               .width = 2};
        talus_scene_box(scene, (talus_xy){x, 52}, (talus_xy){x + width, 100}, 3, pen);
        if (width >= (blocks[i] > LARGEST_DIGIT ? 24 : 9)) {
            talus_scene_label(scene, (talus_xy){x + width / 2, 116}, (talus_font){0},
                              "%u", blocks[i]);
        }
        x += width;
    }
}

static talus_status report_row(talus_report *report, talus_call *call, question *asked,
                               talus_ctx *ctx)
{
    uint32_t blocks[TALUS_OLYMPIAD_MAX_ARRANGED];
    size_t count = 0;
    TALUS_TRY(talus_olympiad_blocks_arrange(blocks, &count, asked->number, asked->total,
                                            asked->largest, asked->rank, ctx));
    talus_buffer row = {0};
    talus_value lengths[TALUS_OLYMPIAD_MAX_ARRANGED];
    for (size_t i = 0; i < count; i++) {
        talus_buffer_printf(
            &row, "%s%u", i > 0 && asked->largest > LARGEST_DIGIT ? " " : "", blocks[i]);
        lengths[i] = talus_int(blocks[i]);
    }
    const talus_value text = talus_text(talus_buffer_text(&row));
    talus_report_answer(report, "Arrangement %s of the total %u is %s.",
                        talus_report_big(report, asked->rank).text, asked->total,
                        text.text);
    talus_report_fact(report, "arrangement", NULL, text);
    talus_report_fact(report, "blocks", NULL, talus_list(lengths, count));
    talus_solver_add_line(report, call, text);
    if (talus_arg_given(call, "explain")) {
        talus_report_note(
            report,
            "Rows with fewer blocks come first. Counting those shows that this "
            "is number %s among the rows of %zu block%s. Each block is then "
            "found by counting the rows that have a shorter one in its place, "
            "and skipping them. The answer is exact.",
            talus_report_big(report, asked->number).text, count, talus_plural(count));
    }
    draw_row(talus_report_plot(report, "row", "The row of blocks"), blocks, count,
             asked->total);
    const bool failed = row.failed;
    talus_buffer_clear(&row);
    return failed ? talus_fail_memory(ctx, "the row") : TALUS_OK;
}

static talus_status run_blocks(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const talus_input *file = talus_arg_file(call, "file", 0);
    question asked = {.largest = (uint32_t)talus_arg_int(call, "largest")};
    mpz_inits(asked.rank, asked.number, NULL);
    talus_status status = talus_olympiad_blocks_parse(&asked.total, asked.rank,
                                                      file->bytes, file->size, ctx);
    TALUS_THEN(status, talus_arg_given(call, "count")
                           ? report_count(report, call, &asked, ctx)
                           : report_row(report, call, &asked, ctx));
    mpz_clears(asked.rank, asked.number, NULL);
    return talus_solver_blame_file(call, status, ctx);
}

static const talus_param blocks_params[] = {
    {.name = "count", .help = "Count the arrangements; the input needs only the total"},
    {
        .name = "largest",
        .help = "The longest block",
        .type = TALUS_PARAM_INT,
        .default_text = "9",
        .min = 1,
        .max = TALUS_OLYMPIAD_MAX_COUNTED,
    },
};

const talus_command talus_command_olympiad_blocks = {
    .name = "olympiad blocks",
    .summary = "All Work and No Play: the n-th row of blocks, or how many there are",
    .details =
        "The input is \"s n\". Among the numbers whose digits are all 1 to 9 and sum "
        "to s, it prints the n-th smallest.",
    .example = "talus olympiad blocks 64 --count --largest 10",
    .params = blocks_params,
    .param_count = TALUS_COUNT(blocks_params),
    .shared = &talus_solver_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_blocks,
};
