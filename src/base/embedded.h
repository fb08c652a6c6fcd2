/* Files that the build compiles in. */
#ifndef TALUS_BASE_EMBEDDED_H
#define TALUS_BASE_EMBEDDED_H

#include <stddef.h>

typedef struct {
    const char *name;  /* the path below its folder, such as "rules/pig.ini" */
    const char *bytes; /* followed by a NUL that `size` leaves out */
    size_t size;
} talus_embedded_file;

/* Everything under data/, in order of name, ended by an entry whose name is NULL. */
extern const talus_embedded_file talus_data_files[];

/* NULL if `files` has none of that name. */
const talus_embedded_file *talus_embedded_find(const talus_embedded_file *files,
                                               const char *name);

#endif
