/* Limits on the rate of requests: a bucket of tokens for each address and kind of work.
 */
#ifndef TALUS_SERVE_RATES_H
#define TALUS_SERVE_RATES_H

#include "system/threads.h"

/* Separate, so that a pupil who spends one leaves the class the others. */
typedef enum {
    TALUS_RATE_PAGE,
    TALUS_RATE_TEAMS,
    TALUS_RATE_CLASS,
    TALUS_RATE_CLASS_REPORTS,
    TALUS_RATE_NEW_CLASSES,
    TALUS_RATE_COMMANDS,
    TALUS_RATE_KINDS
} talus_rate;

enum {
    TALUS_RATE_SLOTS = 4096
};

typedef struct {
    talus_mutex lock;
    /* When each bucket will be full again. Addresses that hash alike share theirs. */
    double full_at[TALUS_RATE_SLOTS][TALUS_RATE_KINDS];
} talus_rates;

/* `rates` starts zeroed. */
void talus_rates_init(talus_rates *rates);

/* Takes a token if there is one, at `now` seconds on a clock that never steps back. */
bool talus_rates_allow(talus_rates *rates, const char *address, talus_rate rate,
                       double now);

#endif
