#include "system/machine.h"

#include <windows.h>

#include <bcrypt.h>

const char *const talus_machine_lacks =
    "The judge, outside Hearts players and MPI need Linux.";

uint64_t talus_machine_memory(void)
{
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    return GlobalMemoryStatusEx(&memory) ? memory.ullTotalPhys : UINT64_MAX;
}

double talus_machine_seconds(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER each_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&each_second);
    return (double)ticks.QuadPart / (double)each_second.QuadPart;
}

bool talus_machine_random(void *bytes, size_t size)
{
    return size <= ULONG_MAX && BCryptGenRandom(NULL, bytes, (ULONG)size,
                                                BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}

bool talus_input_is_terminal(void)
{
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
}

/* talus links the system's own C library, whose locale Python and Visual C leave alone.
 */
void *talus_plain_locale_enter(void)
{
    return NULL;
}

void talus_plain_locale_leave(void *before)
{
    (void)before;
}
