/* Files for tests. Each function fails the test if it cannot do its job. */
#ifndef TALUS_TESTS_FILES_H
#define TALUS_TESTS_FILES_H

#include <stddef.h>

/* The whole file with a NUL after it, for the caller to free. `size` may be NULL. */
char *talus_test_read(const char *path, size_t *size);

void talus_test_write(const char *path, const char *text);

/* The path of `name` in a folder that is removed at exit. Valid until then. */
const char *talus_test_scratch(const char *name);

/*
 * The path of `name` below $TALUS_REFERENCE, valid until exit. Without that folder the
 * whole test program reports itself as skipped, so give such checks their own file.
 */
const char *talus_test_reference(const char *name);

/*
 * Cuts the next line off `*cursor` in place and splits it at tabs. Cells past the last
 * are "". Returns the number of cells, or 0 at the end of the text.
 */
size_t talus_test_next_row(char **cursor, const char **cells, size_t capacity);

#endif
