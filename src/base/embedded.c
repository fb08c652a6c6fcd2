#include "base/embedded.h"

#include <string.h>

const talus_embedded_file *talus_embedded_find(const talus_embedded_file *files,
                                               const char *name)
{
    for (; files->name; files++) {
        if (strcmp(files->name, name) == 0) {
            return files;
        }
    }
    return NULL;
}
