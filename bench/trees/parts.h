/* The parts of the benchmark of game trees and sequences. */
#ifndef TALUS_BENCH_TREES_PARTS_H
#define TALUS_BENCH_TREES_PARTS_H

void talus_bench_counting(void);
void talus_bench_sampling(void);

/* These write their inputs in the current folder. */
void talus_bench_lookup(void);
void talus_bench_guessing(void);

#endif
