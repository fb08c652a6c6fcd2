#include "system/machine.h"

#include <locale.h>
#include <time.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

double talus_machine_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool talus_input_is_terminal(void)
{
    return isatty(STDIN_FILENO);
}

void *talus_plain_locale_enter(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    return plain ? uselocale(plain) : NULL;
}

void talus_plain_locale_leave(void *before)
{
    if (before) {
        freelocale(uselocale(before));
    }
}
