/* Include this in every test, after the headers under test. */
#ifndef TALUS_TESTS_TESTING_H
#define TALUS_TESTS_TESTING_H

/* cmocka.h needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <talus/base.h>

/* cmocka leaves a failed test by longjmp; the abort tells the analyser so. */
#define require(condition, ...)                                                          \
    do {                                                                                 \
        if (!(condition)) {                                                              \
            fail_msg(__VA_ARGS__);                                                       \
            abort();                                                                     \
        }                                                                                \
    } while (0)

#undef assert_non_null
#define assert_non_null(pointer) require((pointer) != NULL, "%s is NULL", #pointer)

/* Fails with the context's message. */
#define assert_ok(call, ctx) require((call) == TALUS_OK, "%s: %s", #call, (ctx)->message)

/* In double precision, unlike cmocka's own, and NaN is near nothing. */
#define assert_near(got, expected, tolerance)                                            \
    do {                                                                                 \
        const double got_value = (got);                                                  \
        const double expected_value = (expected);                                        \
        require(fabs(got_value - expected_value) <= (tolerance),                         \
                "%s is %.17g, not %.17g", #got, got_value, expected_value);              \
    } while (0)

#define assert_contains(text, part)                                                      \
    do {                                                                                 \
        const char *whole_text = (text);                                                 \
        require(strstr(whole_text, (part)) != NULL, "no \"%s\" in: %s", (part),          \
                whole_text);                                                             \
    } while (0)

/* For `.should_cancel`. */
static inline bool talus_test_always_cancel(void *user)
{
    (void)user;
    return true;
}

#endif
