/* Whether the card odds come true as often as they say. */
#ifndef TALUS_BENCH_HEARTS_CALIBRATION_H
#define TALUS_BENCH_HEARTS_CALIBRATION_H

#include <talus/hearts.h>

/* Over `hands` hands of whole games among four such `players`. */
void talus_bench_calibrate(const talus_hearts_rules *rules,
                           const talus_hearts_player players[TALUS_HEARTS_SEATS],
                           unsigned hands);

#endif
