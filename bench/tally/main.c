/* Reading a long log against merely cutting it into cells, and rolling loaded dice. */
#include <talus/dice.h>
#include <talus/pigs.h>
#include <talus/tables.h>

#include "base/buffer.h"
#include "support/measure.h"

#define LOG_ROLLS 200000
#define DIE_ROLLS 50000000
#define REPEATS 3

typedef struct {
    talus_pigs_rules *rules;
    talus_buffer log;
    talus_die *die;
    uint64_t counts[3];
    talus_ctx ctx;
} workload;

static void write_log(workload *work)
{
    talus_buffer_add_text(&work->log, "team,pig1,pig2\n");
    talus_rng rng;
    talus_rng_init(&rng, 1, 0);
    for (int roll = 0; roll < LOG_ROLLS; roll++) {
        const talus_pigs_face *first = &work->rules->faces[talus_rng_below(&rng, 6)];
        const talus_pigs_face *second = &work->rules->faces[talus_rng_below(&rng, 6)];
        talus_buffer_printf(&work->log, "Team %d,%s,%s\n", roll % 15, first->name,
                            second->name);
    }
}

static void cut_cells(void *state)
{
    workload *work = state;
    talus_workbook *workbook = NULL;
    talus_bench_check(
        talus_workbook_read(&workbook, work->log.bytes, work->log.length, &work->ctx),
        &work->ctx);
    talus_workbook_free(workbook);
}

static void read_tally(void *state)
{
    workload *work = state;
    talus_pigs_tally *tally = NULL;
    talus_bench_check(talus_pigs_tally_new(&tally, work->rules, &work->ctx), &work->ctx);
    talus_bench_check(talus_pigs_tally_read(tally, "log", work->log.bytes,
                                            work->log.length, &work->ctx),
                      &work->ctx);
    talus_pigs_tally_free(tally);
}

static void roll_die(void *state)
{
    workload *work = state;
    talus_bench_check(talus_die_roll(work->counts, work->die, DIE_ROLLS, 1, &work->ctx),
                      &work->ctx);
}

int main(void)
{
    workload work = {0};
    talus_bench_check(talus_pigs_rules_builtin(&work.rules, "worksheet", &work.ctx),
                      &work.ctx);
    talus_bench_check(talus_die_parse(&work.die, "1,2,3", &work.ctx), &work.ctx);
    write_log(&work);

    talus_bench_heading("A log of 200,000 rolls");
    const double cells = talus_bench_best(cut_cells, &work, REPEATS).cpu;
    const double tally = talus_bench_best(read_tally, &work, REPEATS).cpu;
    talus_bench_line("Cut into cells", "%.3f s", cells);
    talus_bench_line("Read as a tally", "%.3f s, %.1f times as long", tally,
                     tally / cells);

    talus_bench_heading("50,000,000 rolls of the die 1,2,3");
    for (work.ctx.threads = 1; work.ctx.threads <= 2; work.ctx.threads++) {
        const double seconds = talus_bench_best(roll_die, &work, REPEATS).wall;
        talus_bench_line(work.ctx.threads == 1 ? "One thread" : "Two threads",
                         "%.3f s, with %.0f ones", seconds, (double)work.counts[0]);
    }
    talus_die_free(work.die);
    talus_buffer_clear(&work.log);
    talus_pigs_rules_free(work.rules);
    return 0;
}
