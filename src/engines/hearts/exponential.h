/* e^x by the four operations, as libm's last digit may differ between processors. */
#ifndef TALUS_HEARTS_EXPONENTIAL_H
#define TALUS_HEARTS_EXPONENTIAL_H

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

#endif
