/* Counting, sampling, lookup and guessing, each beside its baseline or peer. */
#include <stdlib.h>

#include "support/measure.h"
#include "trees/parts.h"

int main(void)
{
    talus_bench_enter_scratch();
    talus_bench_counting();
    talus_bench_sampling();
    talus_bench_lookup();
    talus_bench_guessing();
    return EXIT_SUCCESS;
}
