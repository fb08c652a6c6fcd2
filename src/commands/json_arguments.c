#include "commands/json_arguments.h"

#include <string.h>

#include "commands/table.h"
#include "render/values.h"

static bool decode_base64(talus_buffer *bytes, const char *text)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    unsigned bit_count = 0;
    for (; *text && *text != '='; text++) {
        const char *digit = strchr(alphabet, *text);
        if (digit) {
            bits = bits << 6 | (uint32_t)(digit - alphabet);
            bit_count += 6;
        } else if (*text != '\n' && *text != '\r') {
            return false;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            talus_buffer_add_char(bytes, (char)(bits >> bit_count & 0xFF));
        }
    }
    return bit_count < 6 && text[strspn(text, "=\r\n")] == '\0';
}

static talus_status give_file(talus_call *call, const talus_param *param,
                              const json_t *file, talus_ctx *ctx)
{
    const char *name = json_string_value(json_object_get(file, "name"));
    const char *text = json_string_value(json_object_get(file, "text"));
    const char *encoded = json_string_value(json_object_get(file, "base64"));
    talus_buffer bytes = {0};
    talus_buffer_add_text(&bytes, text ? text : "");
    talus_status status = TALUS_OK;
    if (!text == !encoded || (encoded && !decode_base64(&bytes, encoded))) {
        status = talus_fail(ctx, TALUS_ERR_USAGE,
                            "%s: a file needs either \"text\" or valid \"base64\"",
                            param->name);
    } else if (bytes.failed) {
        status = talus_fail_memory(ctx, "a file");
    } else {
        const talus_input input = {name ? name : param->name, bytes.bytes, bytes.length};
        status = talus_call_give_file(call, param, &input, ctx);
    }
    talus_buffer_clear(&bytes);
    return status;
}

/* In the fewest digits, so that an exact reader takes 0.1 for one tenth. */
static talus_status give_number(talus_call *call, const talus_param *param,
                                const json_t *number, talus_ctx *ctx)
{
    const talus_value value = json_is_integer(number)
                                  ? talus_int(json_integer_value(number))
                                  : talus_real(json_real_value(number));
    talus_buffer text = {0};
    talus_add_exact_number(&text, &value);
    const talus_status status = text.failed
                                    ? talus_fail_memory(ctx, "a number")
                                    : talus_call_give(call, param, text.bytes, ctx);
    talus_buffer_clear(&text);
    return status;
}

static talus_status give_value(talus_call *call, const talus_param *param,
                               const json_t *value, talus_ctx *ctx)
{
    if (json_is_null(value) ||
        (json_is_false(value) && param->type == TALUS_PARAM_FLAG)) {
        return TALUS_OK;
    }
    if (param->type == TALUS_PARAM_FLAG) {
        return json_is_true(value) ? talus_call_give(call, param, NULL, ctx)
                                   : talus_fail(ctx, TALUS_ERR_USAGE,
                                                "%s must be true or false", param->name);
    }
    if (json_is_object(value)) {
        return give_file(call, param, value, ctx);
    }
    if (json_is_string(value)) {
        return talus_call_give(call, param, json_string_value(value), ctx);
    }
    if (json_is_number(value)) {
        return give_number(call, param, value, ctx);
    }
    return talus_fail(ctx, TALUS_ERR_USAGE, "%s must be a string, a number or a file",
                      param->name);
}

talus_status talus_give_json_arguments(talus_call *call, json_t *arguments,
                                       talus_ctx *ctx)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(arguments, name, value)
    {
        const talus_param *param = talus_param_named(call->command, name);
        if (!param) {
            return talus_fail(ctx, TALUS_ERR_USAGE, "%s has no parameter \"%.80s\"",
                              call->command->name, name);
        }
        const size_t count = json_is_array(value) ? json_array_size(value) : 1;
        for (size_t i = 0; i < count; i++) {
            const json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
            const talus_status status = give_value(call, param, item, ctx);
            if (status != TALUS_OK) {
                return talus_blame(call, param->name, status);
            }
        }
    }
    return TALUS_OK;
}
