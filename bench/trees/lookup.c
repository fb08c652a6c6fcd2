/* A made-up OEIS with the real one's size and layout, searched by talus and by zgrep. */
#include "trees/parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <talus/random.h>

#include "support/measure.h"

enum {
    SEQUENCES = 400000,
    LINE_LENGTH = 190
};

/* Terms start with one digit, and lengthen at a rate of the sequence's own. */
static void write_entry(FILE *terms, FILE *names, unsigned id)
{
    talus_rng rng;
    talus_rng_init(&rng, 1, id);
    const uint64_t tenths_a_term = talus_rng_below(&rng, 10);
    const char *sign = id % 10 == 0 ? "-" : "";
    int length = fprintf(terms, "A%06u ,", id);
    for (uint64_t n = 0; length < LINE_LENGTH; n++) {
        uint64_t bound = 10;
        for (uint64_t i = 0; i < n * tenths_a_term / 10 && i < 17; i++) {
            bound *= 10;
        }
        length += fprintf(terms, "%s%llu,", n % 2 ? sign : "",
                          1 + (unsigned long long)talus_rng_below(&rng, bound));
    }
    fputc('\n', terms);
    fprintf(names,
            "A%06u Number of arrangements of n objects of kind %u with no %u alike in a "
            "row.\n",
            id, (unsigned)talus_rng_below(&rng, 100000),
            (unsigned)talus_rng_below(&rng, 100));
}

static void write_files(void)
{
    FILE *terms = fopen("stripped", "w");
    FILE *names = fopen("names", "w");
    if (!terms || !names) {
        perror("bench: cannot write the sequences");
        exit(EXIT_FAILURE);
    }
    for (unsigned id = 1; id < SEQUENCES; id++) {
        write_entry(terms, names, id);
    }
    fprintf(terms, "A%06u ,1,1,2,1,2,1,3,1,2,5,14,42,132,429,1430,\n", SEQUENCES);
    fclose(terms);
    fclose(names);
    talus_bench_shell(1, "gzip -1k stripped names && talus seq import stripped names "
                         "--copy copy >/dev/null");
}

static double look_up(const char *label, const char *query, const char *options)
{
    const double seconds = talus_bench_shell(3, "talus seq lookup %s %s | grep -q A%06d",
                                             query, options, SEQUENCES)
                               .cpu;
    talus_bench_line(label, "%.3f s of CPU", seconds);
    return seconds;
}

static void compare(const char *title, const char *query)
{
    talus_bench_heading(title);
    const double packed =
        look_up("talus, on stripped.gz", query, "--stripped stripped.gz");
    look_up("talus, on stripped.gz and names.gz", query,
            "--stripped stripped.gz --names names.gz");
    const double installed =
        look_up("talus, on the installed copy, with names", query, "--copy copy");
    if (!talus_bench_has_program("zgrep")) {
        talus_bench_line("zgrep", "skipped");
        return;
    }
    const double peer =
        talus_bench_shell(3, "LC_ALL=C zgrep -F ,%s, stripped.gz >found", query).cpu;
    talus_bench_line("zgrep -F, on stripped.gz", "%.3f s of CPU", peer);
    talus_bench_at_most("time on stripped.gz, over zgrep's", packed / peer, 1);
    talus_bench_at_most("time on the installed copy, over zgrep's", installed / peer, 1);
}

void talus_bench_lookup(void)
{
    write_files();
    compare("Sequences: growing terms among 400,000 entries", "1,2,5,14,42,132,429");
    compare("Sequences: small terms among 400,000 entries", "1,1,2,1,2,1,3,1");
}
