#include "render/palette.h"

/* Five points on the viridis scale of van der Walt and Smith, which is CC0. */
static uint32_t shade_value(unsigned shade)
{
    static const uint32_t stops[] = {0x440154, 0x3B528B, 0x21918C, 0x5EC962, 0xFDE725};
    const unsigned last = TALUS_COLOUR_COUNT - TALUS_FIRST_SHADE - 1;
    const unsigned along = shade * (unsigned)(TALUS_COUNT(stops) - 1);
    const uint32_t below = stops[along / last];
    const uint32_t above = stops[(along + last - 1) / last];
    const unsigned past = along % last;
    uint32_t value = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        const uint32_t mixed =
            (below >> shift & 0xFF) * (last - past) + (above >> shift & 0xFF) * past;
        value |= mixed / last << shift;
    }
    return value;
}

uint32_t talus_colour_value(talus_colour colour, bool dark)
{
    static const uint32_t light_and_dark[TALUS_FIRST_SHADE][2] = {
        [TALUS_PAPER] = {0xFFFFFF, 0x1A202B},  [TALUS_INK] = {0x1C2330, 0xE8ECF2},
        [TALUS_MUTED] = {0x5B6575, 0xA3ADBD},  [TALUS_FAINT] = {0xE3E7EE, 0x323B4A},
        [TALUS_BLUE] = {0x0072B2, 0x3D9BDB},   [TALUS_ORANGE] = {0xE69F00, 0xE69F00},
        [TALUS_GREEN] = {0x009E73, 0x1DBA8F},  [TALUS_RED] = {0xD55E00, 0xF07A2B},
        [TALUS_PURPLE] = {0xCC79A7, 0xCC79A7}, [TALUS_SKY] = {0x56B4E9, 0x9BD4F5},
        [TALUS_YELLOW] = {0xF0E442, 0xF0E442},
    };
    return colour >= TALUS_FIRST_SHADE ? shade_value(colour - TALUS_FIRST_SHADE)
                                       : light_and_dark[colour][dark];
}
