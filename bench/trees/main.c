/* Counting, sampling, lookup and guessing, each beside its baseline or peer. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/measure.h"
#include "trees/parts.h"

int main(void)
{
    char folder[] = "/tmp/talus-bench-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) {
        perror("bench: no scratch folder");
        return EXIT_FAILURE;
    }
    talus_bench_counting();
    talus_bench_sampling();
    talus_bench_lookup();
    talus_bench_guessing();
    talus_bench_shell(1, "rm -r %s", folder);
    return EXIT_SUCCESS;
}
