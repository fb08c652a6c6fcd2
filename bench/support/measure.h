/* Timing and printing for the benchmarks. Speed is a ratio measured in one run. */
#ifndef TALUS_BENCH_MEASURE_H
#define TALUS_BENCH_MEASURE_H

#include <talus/base.h>

typedef struct {
    double cpu;  /* seconds on all threads, with child processes that have ended */
    double wall; /* seconds on the clock: use these for scaling over cores */
} talus_bench_time;

/* The least of `repeats` runs of `work`, which is the one that noise touched least. */
talus_bench_time talus_bench_best(void (*work)(void *state), void *state,
                                  unsigned repeats);

/* The same for a line of sh, with the built `talus` first on PATH. Exits if it fails. */
talus_bench_time talus_bench_shell(unsigned repeats, const char *format, ...)
    TALUS_PRINTF(2, 3);

/* The most memory that this process has held so far. */
double talus_bench_peak_bytes(void);

/* Moves into a new, empty folder, which is removed at exit. */
void talus_bench_enter_scratch(void);

/* Whether a peer is on PATH. */
bool talus_bench_has_program(const char *name);

/* Exits with the context's message unless `status` is OK. */
void talus_bench_check(talus_status status, const talus_ctx *ctx);

void talus_bench_heading(const char *title);

/* One measured figure: a time, a work count or a digest of the answers. */
void talus_bench_line(const char *label, const char *format, ...) TALUS_PRINTF(2, 3);

/* A ratio beside its target, marked as met or missed. A miss is not a failure. */
void talus_bench_at_least(const char *label, double ratio, double target);
void talus_bench_at_most(const char *label, double ratio, double target);

#endif
