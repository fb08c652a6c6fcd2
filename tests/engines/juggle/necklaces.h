/* Sets of patterns in which rotations, and the order within a multiplex, do not matter.
 */
#ifndef TALUS_TESTS_JUGGLE_NECKLACES_H
#define TALUS_TESTS_JUGGLE_NECKLACES_H

#include <talus/juggle.h>

typedef struct {
    char **patterns;
    size_t count;
    size_t capacity;
} talus_test_necklaces;

/* A talus_juggle_visit for a talus_test_necklaces. Spaces and stars are dropped. */
bool talus_test_add_necklace(const char *pattern, void *necklaces);

/* Sorts the set and drops the duplicates. */
void talus_test_settle_necklaces(talus_test_necklaces *set);

/* Fails unless the query lists and counts just these patterns, each once. Clears them. */
void talus_test_expect_necklaces(talus_test_necklaces *expected,
                                 const talus_juggle_query *query, const char *name);

#endif
