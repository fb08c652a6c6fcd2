/* Tallies as text, with what they must read as. */
#ifndef TALUS_TESTS_PIGS_TALLY_CASES_H
#define TALUS_TESTS_PIGS_TALLY_CASES_H

#include <stddef.h>

/*
 * `expected` is the count of each face, then "|" and the count of each outcome; a chart
 * with nothing in it is left out, and so are touching pigs and rerolls. It ends in " ?"
 * if there is a caution. For a refusal it is "!" and a part of the message. `text` may
 * begin with lines such as "@role Class=ignore" or "@alias b=Dot".
 */
typedef struct {
    const char *why;
    const char *text;
    const char *expected;
} talus_test_tally;

void talus_test_tallies(const char *rules_name, const talus_test_tally *cases,
                        size_t count);

#endif
