#ifndef TALUS_BENCH_HEARTS_CALIBRATION_H
#define TALUS_BENCH_HEARTS_CALIBRATION_H

#include <talus/hearts.h>

/* Prints how well the card odds foretell the true hands, in `hands` hands among
 * `player`s. */
void talus_bench_calibrate(const talus_hearts_rules *rules,
                           const talus_hearts_player *player, unsigned hands);

#endif
