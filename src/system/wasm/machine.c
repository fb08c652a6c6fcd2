#include "system/machine.h"

#include <emscripten/heap.h>
#include <sys/random.h>

const char *const talus_machine_lacks =
    "The classroom, the judge, outside Hearts players and MPI need the talus program.";

uint64_t talus_machine_memory(void)
{
    /* Half, since a memory that only grows is cut up by what it once held. */
    return emscripten_get_heap_max() / 2;
}

bool talus_machine_random(void *bytes, size_t size)
{
    return getentropy(bytes, size) == 0;
}
