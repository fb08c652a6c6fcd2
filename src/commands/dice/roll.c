#include <math.h>
#include <talus/dice.h>

#include "base/big.h"
#include "base/text.h"
#include "commands/dice/verbs.h"
#include "report/chart.h"

#define SIGNIFICANCE 0.05
#define LONGEST_FRACTION                                                                 \
    20 /* digits below the line; a longer chance is given as a decimal */

typedef struct {
    size_t face_count;
    uint64_t observed[TALUS_DICE_MAX_FACES];
    double expected[TALUS_DICE_MAX_FACES];
} histogram;

static talus_status draw_counts(talus_scene *scene, void *state, talus_ctx *ctx)
{
    (void)ctx;
    const histogram *bars = state;
    double highest = 0;
    for (size_t face = 0; face < bars->face_count; face++) {
        highest = fmax(highest, fmax((double)bars->observed[face], bars->expected[face]));
    }
    talus_chart chart = talus_chart_begin(
        scene, (talus_axis){"Face", 0.5, (double)bars->face_count + 0.5, .whole = true},
        (talus_axis){"Rolls", 0, 1.1 * highest, .whole = true});
    for (size_t face = 0; face < bars->face_count; face++) {
        const double x = (double)face + 1;
        const talus_xy mark[] = {{x - 0.45, bars->expected[face]},
                                 {x + 0.45, bars->expected[face]}};
        talus_chart_bar(&chart, x, 0.7, (double)bars->observed[face], TALUS_SKY);
        talus_chart_line(&chart, mark, TALUS_COUNT(mark),
                         (talus_pen){.stroke = TALUS_INK});
    }
    talus_chart_legend(&chart, "Observed", TALUS_SKY);
    talus_chart_legend(&chart, "Expected", TALUS_INK);
    return TALUS_OK;
}

static void add_faces(talus_report *report, histogram *bars, const talus_die *die,
                      uint64_t times)
{
    static const talus_column columns[] = {{"face", "Face"},
                                           {"chance", "Chance"},
                                           {"observed", "Observed"},
                                           {"expected", "Expected"}};
    talus_report_table *table = talus_report_add_table(
        report, "faces", "Observed against expected", columns, TALUS_COUNT(columns));
    mpq_t chance;
    mpq_init(chance);
    for (size_t face = 0; face < bars->face_count; face++) {
        talus_die_chance(chance, die, face);
        const talus_value shown =
            mpz_sizeinbase(mpq_denref(chance), 10) <= LONGEST_FRACTION
                ? talus_report_fraction(report, chance)
                : talus_numeral(
                      talus_arena_printf(&report->arena, "%.15g", mpq_get_d(chance)));
        /* Multiplied exactly, so that a sixth of 6,000 is 1,000 and not a hair less. */
        mpz_t rolls;
        mpz_init(rolls);
        talus_big_set_u64(rolls, times);
        mpz_mul(mpq_numref(chance), mpq_numref(chance), rolls);
        mpz_clear(rolls);
        bars->expected[face] = mpq_get_d(chance);
        talus_add_row(table, talus_int((int64_t)face + 1), shown,
                      talus_int((int64_t)bars->observed[face]),
                      talus_fixed(bars->expected[face], 1));
    }
    mpq_clear(chance);
    talus_report_plot_later(report, "faces", "Observed against expected", draw_counts,
                            bars);
}

static void give_answer(talus_report *report, const histogram *bars, talus_die_fit fit,
                        uint64_t times)
{
    const talus_short_text rolls = talus_count_format(times);
    if (times == 1) {
        size_t face = 0;
        while (bars->observed[face] == 0) {
            face++;
        }
        talus_report_answer(report, "The die shows face %zu.", face + 1);
    } else if (fit.degrees_of_freedom == 0) {
        talus_report_answer(report,
                            "In %s rolls, too few faces are expected 5 times for a test.",
                            rolls.text);
    } else if (fit.p_value >= SIGNIFICANCE) {
        talus_report_answer(report, "The %s rolls fit the weights: p = %.3g.", rolls.text,
                            fit.p_value);
    } else {
        talus_report_answer(
            report,
            "The %s rolls stray from the weights, as one run in 20 will: p = %.3g.",
            rolls.text, fit.p_value);
    }
}

static talus_status roll(talus_report *report, talus_call *call, const talus_die *die,
                         talus_ctx *ctx)
{
    const uint64_t times = (uint64_t)talus_arg_int(call, "times");
    histogram *bars = talus_arena_allocate(&report->arena, 1, sizeof *bars);
    if (!bars) {
        return talus_fail_memory(ctx, "the counts");
    }
    bars->face_count = talus_die_face_count(die);
    TALUS_TRY(talus_die_roll(bars->observed, die, times, talus_arg_seed(call), ctx));
    const talus_die_fit fit = talus_die_test(die, bars->observed);
    const bool is_tested = fit.degrees_of_freedom > 0;
    give_answer(report, bars, fit, times);
    add_faces(report, bars, die, times);
    talus_report_fact(report, "chi_square", is_tested ? "Chi-square" : NULL,
                      talus_fixed(fit.statistic, 3));
    talus_report_fact(report, "degrees_of_freedom",
                      is_tested ? "Degrees of freedom" : NULL,
                      talus_int((int64_t)fit.degrees_of_freedom));
    talus_report_fact(report, "p_value", NULL, talus_real(fit.p_value));
    return TALUS_OK;
}

static talus_status run_roll(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_die *die = NULL;
    talus_status status = talus_blame(
        call, "weights", talus_die_parse(&die, talus_arg_text(call, "weights"), ctx));
    TALUS_THEN(status, roll(report, call, die, ctx));
    talus_die_free(die);
    return status;
}

static const talus_param params[] = {
    {
        .name = "weights",
        .help = "A number for each face, such as 1,2,3 or 1/2,0.3,20% or 1,10^30",
        .type = TALUS_PARAM_TEXT,
        .value_name = "WEIGHTS",
        .positional = true,
        .required = true,
        .joined = true,
    },
    {
        .name = "times",
        .help = "How many rolls to make",
        .type = TALUS_PARAM_INT,
        .default_text = "1",
        .min = 1,
        .max = TALUS_DICE_MAX_ROLLS,
    },
    TALUS_SEED_PARAM,
    TALUS_THREADS_PARAM,
};

const talus_command talus_command_dice_roll = {
    .name = "dice roll",
    .summary = "Roll a loaded die, and compare the counts with its weights",
    .example = "talus dice roll 1,2,3 --times 6000",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_roll,
};
