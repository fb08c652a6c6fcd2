/* Short ways to ask the checkers. Each fails the test if the input is refused. */
#ifndef TALUS_TESTS_OLYMPIAD_MARKING_H
#define TALUS_TESTS_OLYMPIAD_MARKING_H

#include <talus/olympiad.h>

bool talus_test_accepts(talus_olympiad_problem problem, const char *input,
                        const char *output);

/* The output must be rejected, for a reason that contains `reason`. */
void talus_test_rejects(talus_olympiad_problem problem, const char *input,
                        const char *output, const char *reason);

/* The input must be refused, with a message that contains `cause`. */
void talus_test_refuses(talus_olympiad_problem problem, const char *input,
                        const char *cause);

/* These two return text for the caller to free. */
char *talus_test_case(talus_olympiad_problem problem, unsigned level, uint64_t index);
char *talus_test_answer(talus_olympiad_problem problem, const char *input);

#endif
