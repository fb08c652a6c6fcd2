/* What the front ends parse before any command runs: words, JSON arguments, paths, hosts.
 */
#include <stdlib.h>
#include <string.h>

#include "cli/completion.h"
#include "commands/json_arguments.h"
#include "commands/numbers.h"
#include "commands/table.h"
#include "serve/routes.h"

static void read_as_arguments(const char *text, size_t choice)
{
    const talus_group *group = NULL;
    talus_ctx ctx = {0};
    json_t *arguments = json_loads(text, 0, NULL);
    if (json_is_object(arguments) && talus_find_group(&group, "pigs", &ctx) == TALUS_OK) {
        talus_report report = {0};
        talus_call call = {.command = group->commands[choice % group->command_count],
                           .report = &report};
        if (talus_give_json_arguments(&call, arguments, &ctx) != TALUS_OK &&
            !ctx.message[0]) {
            abort();
        }
        talus_report_clear(&report);
    }
    json_decref(arguments);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    if (!text) {
        return 0;
    }
    int64_t integer = 0;
    double real = 0;
    talus_read_integer(&integer, text);
    talus_read_real(&real, text);
    read_as_arguments(text, size);

    const talus_address address = {.given_host = "classroom"};
    talus_address_answers_to(&address, text);
    talus_exchange exchange = {.path = text};
    talus_route_find(&exchange, "PUT");
    talus_buffer_clear(&exchange.reply.body);

    const char *words[8];
    size_t count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(text, " ", &rest); word && count < TALUS_COUNT(words);
         word = strtok_r(NULL, " ", &rest)) {
        words[count++] = word;
    }
    talus_buffer offers = {0};
    talus_complete(&offers, words, count);
    talus_buffer_clear(&offers);
    free(text);
    return 0;
}
