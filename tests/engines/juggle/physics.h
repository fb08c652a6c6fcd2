#ifndef TALUS_TESTS_JUGGLE_PHYSICS_H
#define TALUS_TESTS_JUGGLE_PHYSICS_H

/*
 * Performs `text`, and fails the test unless all `balls` are always in a hand or falling
 * freely, nothing jumps, and the loop ends as it began.
 */
void talus_test_check_physics(const char *text, unsigned balls);

#endif
