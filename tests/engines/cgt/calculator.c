#include "calculator.h"

#include <stdio.h>

#include "base/buffer.h"

talus_cgt *calculator;
talus_ctx context;
static char *last_text;

int open_calculator(void **state)
{
    (void)state;
    context = (talus_ctx){0};
    return talus_cgt_new(&calculator, &context) != TALUS_OK;
}

int close_calculator(void **state)
{
    (void)state;
    talus_cgt_free(calculator);
    free(last_text);
    last_text = NULL;
    return 0;
}

talus_cgt_game value_of(const char *format, ...)
{
    talus_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    talus_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    talus_cgt_game game = 0;
    require(talus_cgt_parse(&game, calculator, talus_buffer_text(&text), &context) ==
                TALUS_OK,
            "%.200s: %s", talus_buffer_text(&text), context.message);
    talus_buffer_clear(&text);
    return game;
}

talus_cgt_game combined(talus_cgt_game a, talus_cgt_operator operation, talus_cgt_game b)
{
    talus_cgt_game result = 0;
    assert_ok(talus_cgt_combine(&result, calculator, a, operation, b, &context),
              &context);
    return result;
}

talus_cgt_game measured(talus_cgt_game game, talus_cgt_property property)
{
    talus_cgt_game result = 0;
    assert_ok(talus_cgt_measure(&result, calculator, game, property, &context), &context);
    return result;
}

talus_cgt_outcome compared(talus_cgt_game a, talus_cgt_game b)
{
    talus_cgt_outcome order = TALUS_CGT_ZERO;
    assert_ok(talus_cgt_compare(&order, calculator, a, b, &context), &context);
    return order;
}

const char *text_of(talus_cgt_game game)
{
    free(last_text);
    last_text = NULL;
    assert_ok(talus_cgt_format(&last_text, calculator, game, &context), &context);
    return last_text;
}

static talus_status copy_result(const talus_cgt_result *result, void *user,
                                talus_ctx *ctx)
{
    (void)ctx;
    last_result *last = user;
    *last = (last_result){.outcome = result->outcome};
    snprintf(last->verdict, sizeof last->verdict, "%s",
             result->verdict ? result->verdict : "");
    for (size_t side = 0; side < 2; side++) {
        const talus_cgt_move move = result->winning_move[side];
        if (move.from) {
            snprintf(last->moves[side][0], sizeof last->moves[side][0], "%s", move.from);
            snprintf(last->moves[side][1], sizeof last->moves[side][1], "%s", move.to);
        }
    }
    return TALUS_OK;
}

last_result result_of(const char *script, bool outcome_only)
{
    last_result last = {0};
    const talus_cgt_listener listener = {copy_result, &last, outcome_only};
    require(talus_cgt_run(calculator, script, strlen(script), &listener, &context) ==
                TALUS_OK,
            "%.200s: %s", script, context.message);
    return last;
}

bool is_true(const char *format, ...)
{
    talus_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    talus_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    const bool holds =
        strcmp(result_of(talus_buffer_text(&text), false).verdict, "true") == 0;
    talus_buffer_clear(&text);
    return holds;
}
