#include "commands/table.h"

#include <stdio.h>
#include <string.h>

#include "base/letters.h"

/* The build writes groups.inc, with one line for each src/commands/NAME/group.c. */
#define GROUP(name) extern const talus_group talus_group_##name;
#include "groups.inc"
#undef GROUP

const talus_group *const talus_groups[] = {
#define GROUP(name) &talus_group_##name,
#include "groups.inc"
    NULL,
};

static talus_status refuse_name(const talus_suggestion *suggestion, const char *group,
                                talus_ctx *ctx)
{
    const char *space = *group ? " " : "";
    if (talus_suggestion_is_close(suggestion)) {
        return talus_fail(ctx, TALUS_ERR_USAGE,
                          "there is no command \"%s%s%.80s\"; did you mean \"%s%s%s\"?",
                          group, space, suggestion->word, group, space,
                          suggestion->nearest);
    }
    return talus_fail(ctx, TALUS_ERR_USAGE, "there is no command \"%s%s%.80s\"", group,
                      space, suggestion->word);
}

talus_status talus_find_group(const talus_group **group, const char *name, talus_ctx *ctx)
{
    talus_suggestion suggestion = {.word = name};
    for (const talus_group *const *entry = talus_groups; *entry; entry++) {
        if (talus_text_equal_folded(name, (*entry)->name)) {
            *group = *entry;
            return TALUS_OK;
        }
        talus_suggestion_offer(&suggestion, (*entry)->name);
    }
    return refuse_name(&suggestion, "", ctx);
}

const char *talus_command_verb(const talus_command *command)
{
    const char *space = strchr(command->name, ' ');
    return space ? space + 1 : "";
}

const talus_command *talus_group_command(const talus_group *group, const char *verb)
{
    for (size_t i = 0; i < group->command_count; i++) {
        if (talus_text_equal_folded(verb, talus_command_verb(group->commands[i]))) {
            return group->commands[i];
        }
    }
    return NULL;
}

talus_status talus_find_command(const talus_command **command, const talus_group *group,
                                const char *verb, talus_ctx *ctx)
{
    const talus_command *found = talus_group_command(group, verb);
    if (found) {
        *command = found;
        return TALUS_OK;
    }
    talus_suggestion suggestion = {.word = verb};
    for (size_t i = 0; i < group->command_count; i++) {
        talus_suggestion_offer(&suggestion, talus_command_verb(group->commands[i]));
    }
    return refuse_name(&suggestion, group->name, ctx);
}

talus_status talus_find_offered(const talus_command **command, const char *name,
                                bool may_use_files, talus_ctx *ctx)
{
    const size_t length = strcspn(name, " ");
    char group_name[81];
    snprintf(group_name, sizeof group_name, "%.*s", (int)length, name);
    const talus_group *group = NULL;
    TALUS_TRY(talus_find_group(&group, group_name, ctx));
    TALUS_TRY(
        talus_find_command(command, group, name + length + (name[length] == ' '), ctx));
    if (!may_use_files && !((*command)->offered_on & TALUS_ON_WEB)) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "%s runs only on the command line",
                          (*command)->name);
    }
    return TALUS_OK;
}

const talus_param *talus_param_at(const talus_command *command, size_t index)
{
    if (index < command->param_count) {
        return &command->params[index];
    }
    index -= command->param_count;
    const talus_param_list *shared = command->shared;
    return shared && index < shared->count ? &shared->params[index] : NULL;
}

const talus_param *talus_param_named(const talus_command *command, const char *name)
{
    for (size_t i = 0;; i++) {
        const talus_param *param = talus_param_at(command, i);
        if (!param || strcmp(param->name, name) == 0) {
            return param;
        }
    }
}

talus_short_text talus_param_value_name(const talus_param *param)
{
    static const char *const by_type[] = {
        [TALUS_PARAM_FLAG] = "",       [TALUS_PARAM_INT] = "N",
        [TALUS_PARAM_REAL] = "X",      [TALUS_PARAM_TEXT] = "TEXT",
        [TALUS_PARAM_CHOICE] = "NAME", [TALUS_PARAM_CHOICE_OR_FILE] = "NAME-or-FILE",
        [TALUS_PARAM_FILE] = "FILE",   [TALUS_PARAM_PATH] = "FILE",
        [TALUS_PARAM_OUTPUT] = "FILE", [TALUS_PARAM_SEED] = "N",
        [TALUS_PARAM_THREADS] = "N",
    };
    talus_short_text name = {{0}};
    if (param->value_name || !param->positional) {
        snprintf(name.text, sizeof name.text, "%s",
                 param->value_name ? param->value_name : by_type[param->type]);
        return name;
    }
    for (size_t i = 0; param->name[i] && i + 1 < sizeof name.text; i++) {
        name.text[i] = talus_to_upper(param->name[i]);
    }
    return name;
}

talus_short_text talus_param_title(const talus_param *param)
{
    if (param->positional) {
        return talus_param_value_name(param);
    }
    talus_short_text title;
    snprintf(title.text, sizeof title.text, "--%s", param->name);
    return title;
}
