/* e^x and log x by the four operations, as libm's last digit differs between systems. */
#ifndef TALUS_HEARTS_EXPONENTIAL_H
#define TALUS_HEARTS_EXPONENTIAL_H

#include <math.h>
#include <talus/random.h>

/* To a part in a million for |x| <= 16; x is held within 32 of zero. */
static inline double exponential(double x)
{
    const double y = (x < -32 ? -32 : x > 32 ? 32 : x) / 256;
    double power = 1 + y * (1 + y * (1.0 / 2 + y * (1.0 / 6 + y * (1.0 / 24))));
    for (int i = 0; i < 8; i++) {
        power *= power;
    }
    return power;
}

/* For x > 0, by the series of the inverse hyperbolic tangent. frexp is exact. */
static inline double logarithm(double x)
{
    int twos = 0;
    const double fraction = 2 * frexp(x, &twos);
    const double y = (fraction - 1) / (fraction + 1);
    double sum = 0;
    for (int odd = 33; odd > 0; odd -= 2) {
        sum = sum * y * y + 1.0 / odd;
    }
    return 2 * y * sum + (twos - 1) * 0.6931471805599453;
}

static inline double draw_gumbel(talus_rng *rng)
{
    return -logarithm(-logarithm(talus_rng_unit(rng) + 0x1p-54));
}

#endif
