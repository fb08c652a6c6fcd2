/* How a handler reads its arguments. */
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "commands/call.h"
#include "commands/table.h"
#include "system/machine.h"

static const talus_argument *find(const talus_call *call, const char *name, size_t index)
{
    static const talus_argument absent = {.is_default = true};
    assert(talus_param_named(call->command, name));
    for (const talus_argument *argument = call->first; argument;
         argument = argument->next) {
        if (strcmp(argument->param->name, name) == 0 && index-- == 0) {
            return argument;
        }
    }
    return &absent;
}

bool talus_arg_given(const talus_call *call, const char *name)
{
    return !find(call, name, 0)->is_default;
}

size_t talus_arg_count(const talus_call *call, const char *name)
{
    size_t count = 0;
    for (const talus_argument *argument = call->first; argument;
         argument = argument->next) {
        count += strcmp(argument->param->name, name) == 0;
    }
    return count;
}

int64_t talus_arg_int(const talus_call *call, const char *name)
{
    return find(call, name, 0)->integer;
}

double talus_arg_real(const talus_call *call, const char *name)
{
    return find(call, name, 0)->real;
}

const char *talus_arg_text(const talus_call *call, const char *name)
{
    return find(call, name, 0)->text;
}

const char *talus_arg_text_at(const talus_call *call, const char *name, size_t index)
{
    return find(call, name, index)->text;
}

size_t talus_arg_choice(const talus_call *call, const char *name)
{
    return (size_t)find(call, name, 0)->integer;
}

const talus_input *talus_arg_file(const talus_call *call, const char *name, size_t index)
{
    const talus_argument *argument = find(call, name, index);
    return argument->file.bytes ? &argument->file : NULL;
}

const char *talus_arg_strategy(const talus_call *call, const char *name, size_t index)
{
    const talus_argument *argument = find(call, name, index);
    return argument->file.bytes ? argument->file.bytes : argument->text;
}

uint64_t talus_arg_seed(talus_call *call)
{
    if (call->has_seed) {
        return call->seed;
    }
    call->has_seed = true;
    if (talus_arg_count(call, "seed") > 0) {
        call->seed = (uint64_t)talus_arg_int(call, "seed");
        return call->seed;
    }
    if (!talus_machine_random(&call->seed, sizeof call->seed)) {
        call->seed = (uint64_t)(talus_machine_seconds() * 1e6);
    }
    call->seed %= 1000000000; /* short enough to type again */
    talus_notice(call, "seed %" PRIu64 " (repeat this run with --seed %" PRIu64 ")",
                 call->seed, call->seed);
    return call->seed;
}

talus_status talus_blame(talus_call *call, const char *name, talus_status status)
{
    if (status != TALUS_OK && !call->blamed) {
        call->blamed = name;
    }
    return status;
}

talus_short_text talus_arg_title(const talus_call *call, const char *name)
{
    const talus_param *param = talus_param_named(call->command, name);
    if (param && call->at_terminal) {
        return talus_param_title(param);
    }
    talus_short_text title;
    snprintf(title.text, sizeof title.text, call->at_terminal ? "--%s" : "\"%s\"", name);
    return title;
}

void talus_hint(talus_call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    call->hint = talus_arena_vprintf(&call->report->arena, format, arguments);
    va_end(arguments);
}
