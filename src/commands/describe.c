/* The command table as JSON, from which forms and bindings are made. */
#include <jansson.h>
#include <talus/run.h>

#include "commands/table.h"

static const char *const type_names[] = {
    [TALUS_PARAM_FLAG] = "flag",       [TALUS_PARAM_INT] = "integer",
    [TALUS_PARAM_REAL] = "number",     [TALUS_PARAM_TEXT] = "text",
    [TALUS_PARAM_CHOICE] = "choice",   [TALUS_PARAM_CHOICE_OR_FILE] = "choice_or_file",
    [TALUS_PARAM_FILE] = "file",       [TALUS_PARAM_SEED] = "integer",
    [TALUS_PARAM_PATH] = "path",       [TALUS_PARAM_OUTPUT] = "path",
    [TALUS_PARAM_THREADS] = "integer",
};

static bool is_for_the_page(const talus_param *param)
{
    return param->type != TALUS_PARAM_PATH && param->type != TALUS_PARAM_OUTPUT &&
           param->type != TALUS_PARAM_THREADS;
}

static json_t *describe_param(const talus_param *param)
{
    json_t *described =
        json_pack("{s:s, s:s, s:s, s:s*, s:b, s:b, s:b, s:b, s:b, s:b}", "name",
                  param->name, "help", param->help, "type", type_names[param->type],
                  "default", param->default_text, "required", param->required, "repeated",
                  param->repeated, "positional", param->positional, "joined",
                  param->joined, "or_file", param->or_file, "or_table", param->or_table);
    if (param->choices) {
        json_t *choices = json_array();
        for (const char *const *choice = param->choices; *choice; choice++) {
            json_array_append_new(choices, json_string(*choice));
        }
        json_object_set_new(described, "choices", choices);
    } else if (param->type == TALUS_PARAM_INT || param->type == TALUS_PARAM_REAL) {
        json_object_set_new(described, "min", json_integer(param->min));
        json_object_set_new(described, "max", json_integer(param->max));
    }
    return described;
}

static json_t *describe_command(const talus_command *command, bool may_use_files)
{
    json_t *params = json_array();
    const talus_param *param = NULL;
    for (size_t i = 0; (param = talus_param_at(command, i)); i++) {
        if (may_use_files || is_for_the_page(param)) {
            json_array_append_new(params, describe_param(param));
        }
    }
    return json_pack("{s:s, s:s, s:s*, s:o}", "name", command->name, "summary",
                     command->summary, "details", may_use_files ? command->details : NULL,
                     "params", params);
}

char *talus_describe_commands(const talus_run_options *options)
{
    const bool may_use_files = options && options->may_use_files;
    json_t *commands = json_array();
    for (const talus_group *const *group = talus_groups; *group; group++) {
        for (size_t i = 0; i < (*group)->command_count; i++) {
            const talus_command *command = (*group)->commands[i];
            if (may_use_files || command->offered_on & TALUS_ON_WEB) {
                json_array_append_new(commands, describe_command(command, may_use_files));
            }
        }
    }
    json_t *all =
        json_pack("{s:s, s:o}", "version", talus_version(), "commands", commands);
    char *text = json_dumps(all, JSON_COMPACT);
    json_decref(all);
    return text;
}
