#include "cli/completion.h"

#include <string.h>

#include "cli/options.h"
#include "commands/table.h"

static void offer(talus_buffer *out, const char *typed, const char *word,
                  const char *meaning)
{
    if (*word && strncmp(word, typed, strlen(typed)) == 0) {
        talus_buffer_printf(out, "%s\t%s\n", word, meaning);
    }
}

static void offer_option(talus_buffer *out, const char *typed, const talus_param *param)
{
    if (!param->positional) {
        offer(out, typed, talus_param_title(param).text, param->help);
    }
}

static void complete_argument(talus_buffer *out, const talus_command *command,
                              const char *before, const char *typed)
{
    const talus_param *param =
        strncmp(before, "--", 2) == 0 ? talus_param_named(command, before + 2) : NULL;
    if (param && param->choices) {
        for (const char *const *choice = param->choices; *choice; choice++) {
            offer(out, typed, *choice, param->name);
        }
    }
    if (typed[0] != '-') {
        return;
    }
    for (size_t i = 0; (param = talus_param_at(command, i)); i++) {
        offer_option(out, typed, param);
    }
    for (size_t i = 0; !command->runs_until_stopped && i < talus_output_params.count;
         i++) {
        if (!talus_param_named(command, talus_output_params.params[i].name)) {
            offer_option(out, typed, &talus_output_params.params[i]);
        }
    }
    offer(out, typed, "--help", "Explain this command");
}

void talus_complete(talus_buffer *out, const char *const *words, size_t count)
{
    const char *typed = count > 0 ? words[count - 1] : "";
    if (count <= 1) {
        for (const talus_group *const *group = talus_groups; *group; group++) {
            offer(out, typed, (*group)->name, (*group)->summary);
        }
        return;
    }
    talus_ctx ctx = {0};
    const talus_group *group = NULL;
    if (talus_find_group(&group, words[0], &ctx) != TALUS_OK) {
        return;
    }
    for (size_t i = 0; count == 2 && i < group->command_count; i++) {
        offer(out, typed, talus_command_verb(group->commands[i]),
              group->commands[i]->summary);
    }
    const talus_command *command =
        count > 2 ? talus_group_command(group, words[1]) : NULL;
    command = command ? command : talus_group_command(group, "");
    if (command) {
        complete_argument(out, command, words[count - 2], typed);
    }
}
