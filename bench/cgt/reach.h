#ifndef TALUS_BENCH_CGT_REACH_H
#define TALUS_BENCH_CGT_REACH_H

void talus_bench_cgt_rewriting(void);
void talus_bench_cgt_domineering(void);
void talus_bench_cgt_cores(void);
void talus_bench_cgt_winners(void);

#endif
