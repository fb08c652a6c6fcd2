/* The result of a hand whose cards were not entered, packed as one move. */
#ifndef TALUS_HEARTS_RESULT_H
#define TALUS_HEARTS_RESULT_H

#include "engines/hearts/stakes.h"

/* No set of cards has this bit. Below it: a byte for each seat's pile number. */
#define RESULT_MARK (UINT64_C(1) << 63)
/* In the spare bits of the first two bytes: how the shooter scores a moon, if he said. */
#define RESULT_SELF (UINT64_C(1) << 7)
#define RESULT_OTHERS (UINT64_C(1) << 15)

/* Sets the four scores. INPUT, naming the cause, if no hand can end so. */
TALUS_MUST_CHECK talus_status talus_hearts_result_score(talus_hearts_score scores[SEATS],
                                                        talus_hearts_move result,
                                                        const talus_hearts_rules *rules,
                                                        talus_ctx *ctx);

/* As talus_hearts_game_enter_result takes it. */
TALUS_MUST_CHECK talus_status talus_hearts_result_parse(talus_hearts_move *result,
                                                        const char *text,
                                                        const talus_hearts_rules *rules,
                                                        talus_ctx *ctx);

talus_hearts_text talus_hearts_result_format(talus_hearts_move result);

#endif
