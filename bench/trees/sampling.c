#include "trees/parts.h"

#include <talus/trees.h>

#include "support/measure.h"

static void draw_game(void *family)
{
    talus_ctx ctx = {0};
    talus_trees_sampler *sampler = NULL;
    talus_bench_check(
        talus_trees_sampler_new(&sampler, *(talus_trees_family *)family, &ctx), &ctx);
    talus_rng rng;
    talus_rng_init(&rng, 1, 0);
    const talus_trees_node *game = NULL;
    talus_bench_check(talus_trees_sample(&game, sampler, &rng, &ctx), &ctx);
    talus_trees_sampler_free(sampler);
}

static double measure(const char *label, size_t size)
{
    talus_trees_family family = {size, 1, TALUS_TREES_ANY};
    const double seconds = talus_bench_best(draw_game, &family, 5).cpu;
    talus_bench_line(label, "%.4f s of CPU", seconds);
    return seconds / (double)size;
}

void talus_bench_sampling(void)
{
    talus_bench_heading("Game trees: sampling and listing");
    const double small = measure("one thinkless game of size 100,000", 100000);
    const double large = measure("of size 1,000,000", 1000000);
    measure("of size 10,000,000", 10000000);
    talus_bench_at_most("time a node, at 1,000,000 over 100,000 (linear is 1)",
                        large / small, 1.5);
    talus_bench_line(
        "trees sample 10 --check: 1,679,600 draws", "%.2f s of CPU",
        talus_bench_shell(1, "talus trees sample 10 --check --seed 1 >/dev/null").cpu);
    talus_bench_line("trees list 14: 2,674,440 games as text", "%.2f s of CPU",
                     talus_bench_shell(1, "talus trees list 14 >/dev/null").cpu);
}
