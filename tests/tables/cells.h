/* A workbook as one string, for comparing: "[a][b]/[c]", with "Name:" before a sheet. */
#ifndef TALUS_TESTS_TABLES_CELLS_H
#define TALUS_TESTS_TABLES_CELLS_H

#include <stddef.h>

/* `expected` is that string, or "!" and a part of the message of a refusal. */
void talus_test_cells(const char *why, const void *bytes, size_t size,
                      const char *expected);

#endif
