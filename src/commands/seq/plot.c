/* The terms of a guess: those fitted, those that confirmed it, and those it predicts. */
#include "commands/seq/seq.h"

#include <math.h>

#include "math/integers.h"
#include "report/chart.h"

enum {
    MOST_POINTS = 200
};

/* Terms up to this size are drawn as they are, and larger ones by their logarithm. */
static const double largest_plain = 1000;

static double height_of(const talus_seq_guess *guess, const talus_seq_terms *terms,
                        mpz_srcptr denominator, size_t place, bool is_logarithmic)
{
    const bool is_given = place < terms->count;
    mpz_srcptr above =
        is_given ? terms->values + place : guess->next_numerators + place - terms->count;
    const double size =
        talus_integer_log(above) -
        (is_given ? talus_integer_log(denominator)
                  : talus_integer_log(guess->next_denominators + place - terms->count));
    return is_logarithmic ? size / M_LN10 : mpz_sgn(above) * exp(size);
}

void talus_seq_plot_guess(talus_report *report, const talus_seq_guess *guess,
                          const talus_seq_terms *terms, mpz_srcptr denominator,
                          size_t fitted)
{
    const size_t count = terms->count + guess->next_count;
    bool is_logarithmic = false;
    for (size_t i = 0; i < count && !is_logarithmic; i++) {
        is_logarithmic =
            height_of(guess, terms, denominator, i, true) > log10(largest_plain);
    }
    const size_t step = (count + MOST_POINTS - 1) / MOST_POINTS;
    const double first = (double)terms->first_index;
    talus_axis y = {
        .label = is_logarithmic ? "log10 |a(n)|" : "a(n)", .max = 1, .whole = true};
    for (size_t i = 0; i < count; i += step) {
        const double height = height_of(guess, terms, denominator, i, is_logarithmic);
        y.min = isfinite(height) ? fmin(y.min, 1.05 * height) : y.min;
        y.max = fmax(y.max, 1.05 * height);
    }
    talus_chart chart = talus_chart_begin(
        talus_report_plot(report, "terms",
                          fitted > 0 ? "The terms and the guess" : "The terms"),
        (talus_axis){"n", first - 0.5, first + (double)count - 0.5, .whole = true}, y);
    for (size_t i = 0; i < count; i += step) {
        const double height = height_of(guess, terms, denominator, i, is_logarithmic);
        if (isfinite(height)) {
            talus_chart_dot(&chart, first + (double)i, height,
                            i < fitted || fitted == 0 ? TALUS_BLUE
                            : i < terms->count        ? TALUS_GREEN
                                                      : TALUS_ORANGE);
        }
    }
    if (fitted > 0) {
        talus_chart_legend(&chart, "fitted", TALUS_BLUE);
        talus_chart_legend(&chart, "confirmed", TALUS_GREEN);
    }
    if (guess->next_count > 0) {
        talus_chart_legend(&chart, "predicted", TALUS_ORANGE);
    }
}
