/* The census at length 18 against a plain sweep. An argument times that length alone. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <talus/toads/census.h>

#include "base/text.h"
#include "census/baselines.h"
#include "support/measure.h"

typedef struct {
    unsigned length;
    talus_ctx ctx;
    talus_toads_tally tally;
} trial;

static void sweep_plainly(void *state)
{
    ((trial *)state)->tally = talus_bench_plain_sweep();
}

static void sweep_with_masks(void *state)
{
    ((trial *)state)->tally = talus_bench_masked_sweep();
}

static void take_census(void *state)
{
    trial *run = state;
    talus_toads_census census;
    talus_bench_check(talus_toads_census_init(&census, run->length, &run->ctx),
                      &run->ctx);
    talus_bench_check(talus_toads_census_run(&census, NULL, &run->ctx), &run->ctx);
    run->tally = census.lengths[run->length];
}

static talus_bench_time measure(const char *label, void (*work)(void *state), trial *run,
                                unsigned repeats)
{
    const talus_bench_time time = talus_bench_best(work, run, repeats);
    talus_bench_line(label, "%.4f s of CPU, %.4f s on the clock; %s zero, %s fuzzy",
                     time.cpu, time.wall, talus_count_format(run->tally.zero).text,
                     talus_count_format(run->tally.fuzzy).text);
    return time;
}

static void measure_one_length(unsigned length, unsigned repeats)
{
    char label[48];
    snprintf(label, sizeof label, "length %u, one thread", length);
    trial run = {.length = length, .ctx.threads = 1};
    measure(label, take_census, &run, repeats);
    talus_bench_line("peak memory", "%s",
                     talus_bytes_format(talus_bench_peak_bytes()).text);
}

int main(int argc, char **argv)
{
    talus_bench_heading("Toads and Frogs census");
    if (argc > 1) {
        const unsigned length = (unsigned)strtoul(argv[1], NULL, 10);
        measure_one_length(length, length > TALUS_BENCH_LENGTH ? 1 : 20);
        return 0;
    }
    /* First, since the plain sweep would set the peak. */
    measure_one_length(22, 1);

    trial plain = {0};
    trial runs[] = {
        {.length = TALUS_BENCH_LENGTH, .ctx = {.threads = 1}},
        {.length = TALUS_BENCH_LENGTH, .ctx = {.threads = 2}},
        {.length = TALUS_BENCH_LENGTH, .ctx = {.threads = 1, .portable = true}},
        {0},
    };
    const talus_bench_time base =
        measure("length 18, plain sweep", sweep_plainly, &plain, 1);
    const talus_bench_time one =
        measure("length 18, one thread", take_census, &runs[0], 20);
    const talus_bench_time two =
        measure("length 18, two threads", take_census, &runs[1], 20);
    const talus_bench_time portable =
        measure("length 18, portable path", take_census, &runs[2], 5);
    const talus_bench_time masked =
        measure("length 18, sweep tuned with bit masks", sweep_with_masks, &runs[3], 1);
    for (size_t i = 0; i < TALUS_COUNT(runs); i++) {
        if (memcmp(&runs[i].tally, &plain.tally, sizeof plain.tally) != 0) {
            fputs("the counts differ from those of the plain sweep\n", stderr);
            return 1;
        }
    }
    talus_bench_at_least("one core over the plain sweep", base.cpu / one.cpu, 150);
    talus_bench_at_least("two cores over one", one.wall / two.wall, 1.7);
    talus_bench_line("one core over the tuned sweep", "%.0f", masked.cpu / one.cpu);
    talus_bench_line("portable path over the plain sweep", "%.0f",
                     base.cpu / portable.cpu);
    return 0;
}
