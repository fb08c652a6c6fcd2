#include "serve/rates.h"

#include <math.h>

#include "base/bits.h"

/* Each leaves room for 300 teams behind one address. */
static const struct {
    double at_once;
    double each_second;
} allowances[TALUS_RATE_KINDS] = {
    [TALUS_RATE_PAGE] = {20000, 2000},    [TALUS_RATE_TEAMS] = {10000, 1000},
    [TALUS_RATE_CLASS] = {2000, 400},     [TALUS_RATE_CLASS_REPORTS] = {400, 20},
    [TALUS_RATE_NEW_CLASSES] = {30, 0.1}, [TALUS_RATE_COMMANDS] = {1000, 100},
};

void talus_rates_init(talus_rates *rates)
{
    talus_mutex_init(&rates->lock);
}

bool talus_rates_allow(talus_rates *rates, const char *address, talus_rate rate,
                       double now)
{
    uint64_t hash = 0;
    for (; *address; address++) {
        hash = talus_mix_bits(hash + (unsigned char)*address);
    }
    const double token_seconds = 1 / allowances[rate].each_second;
    double *full_at = &rates->full_at[hash % TALUS_RATE_SLOTS][rate];
    talus_mutex_lock(&rates->lock);
    const double owed = fmax(*full_at - now, 0);
    const bool is_allowed = owed < (allowances[rate].at_once - 0.5) * token_seconds;
    if (is_allowed) {
        *full_at = now + owed + token_seconds;
    }
    talus_mutex_unlock(&rates->lock);
    return is_allowed;
}
