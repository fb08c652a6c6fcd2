/* The one reader of decimals, such as -2.5, .5 or 1e-3. It never depends on the locale.
 */
#ifndef TALUS_BASE_DECIMAL_H
#define TALUS_BASE_DECIMAL_H

#include <talus/base.h>

/*
 * Reads the decimal that starts `text`, rounded once, and returns its length: 0 if there
 * is none. It stops at a NUL, so `available` may be SIZE_MAX. The point is '.' or
 * `point`. One that is too large reads as an infinity.
 */
size_t talus_decimal_read(double *value, const char *text, size_t available, char point);

/* Whether the text is one finite decimal, with nothing but white space round it. */
bool talus_decimal_parse(double *value, const char *text);

#endif
