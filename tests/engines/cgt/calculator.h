/* One calculator for a test program. Each function fails the test if the engine does. */
#ifndef TALUS_TESTS_CGT_CALCULATOR_H
#define TALUS_TESTS_CGT_CALCULATOR_H

#include <talus/cgt.h>

#include "support/testing.h"

extern talus_cgt *calculator;
extern talus_ctx context;

/* For cmocka's setup and teardown. */
int open_calculator(void **state);
int close_calculator(void **state);

talus_cgt_game value_of(const char *format, ...) TALUS_PRINTF(1, 2);
talus_cgt_game combined(talus_cgt_game a, talus_cgt_operator operation, talus_cgt_game b);
talus_cgt_game measured(talus_cgt_game game, talus_cgt_property property);
talus_cgt_outcome compared(talus_cgt_game a, talus_cgt_game b);

/* Valid until the next call. */
const char *text_of(talus_cgt_game game);

/* What a script's last statement came to. */
typedef struct {
    char verdict[4000];
    talus_cgt_outcome outcome;
    char moves[2][2][256]; /* by side: from and to, or empty */
} last_result;

last_result result_of(const char *script, bool outcome_only);

/* Whether a script ends with a question whose answer is true. */
bool is_true(const char *format, ...) TALUS_PRINTF(1, 2);

#endif
