/* Whether two teams mean the same name. */
#ifndef TALUS_SERVE_NAMES_H
#define TALUS_SERVE_NAMES_H

#include <stdbool.h>

/*
 * Ignores the number of spaces between words, and letter case in the Latin, Greek,
 * Cyrillic and Armenian alphabets. Both are UTF-8.
 */
bool talus_is_same_name(const char *a, const char *b);

#endif
