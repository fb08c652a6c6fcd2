#include "serve/commands.h"

#include "commands/table.h"
#include "serve/job.h"
#include "serve/server.h"

/* NULL for a parameter that only the command line takes. */
static const char *type_name(const talus_param *param)
{
    static const char *const names[] = {
        [TALUS_PARAM_FLAG] = "flag",     [TALUS_PARAM_INT] = "integer",
        [TALUS_PARAM_REAL] = "number",   [TALUS_PARAM_TEXT] = "text",
        [TALUS_PARAM_CHOICE] = "choice", [TALUS_PARAM_CHOICE_OR_FILE] = "choice_or_file",
        [TALUS_PARAM_FILE] = "file",     [TALUS_PARAM_SEED] = "integer",
        [TALUS_PARAM_THREADS] = NULL,
    };
    return names[param->type];
}

static json_t *describe_param(const talus_param *param)
{
    json_t *described =
        json_pack("{s:s, s:s, s:s, s:s*, s:b, s:b}", "name", param->name, "help",
                  param->help, "type", type_name(param), "default", param->default_text,
                  "required", param->required, "repeated", param->repeated);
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

static json_t *describe_command(const talus_command *command)
{
    json_t *params = json_array();
    const talus_param *param = NULL;
    for (size_t i = 0; (param = talus_param_at(command, i)); i++) {
        if (type_name(param)) {
            json_array_append_new(params, describe_param(param));
        }
    }
    return json_pack("{s:s, s:s, s:o}", "name", command->name, "summary",
                     command->summary, "params", params);
}

void talus_list_commands(talus_exchange *exchange)
{
    json_t *commands = json_array();
    for (const talus_group *const *group = talus_groups; *group; group++) {
        for (size_t i = 0; i < (*group)->command_count; i++) {
            if ((*group)->commands[i]->offered_on & TALUS_ON_WEB) {
                json_array_append_new(commands, describe_command((*group)->commands[i]));
            }
        }
    }
    talus_reply_json(
        &exchange->reply, TALUS_HTTP_OK,
        json_pack("{s:s, s:o}", "version", talus_version(), "commands", commands));
}

void talus_run_command(talus_exchange *exchange)
{
    json_t *job = talus_job_new(exchange, exchange->parts[0], exchange->parts[1],
                                json_incref(exchange->input));
    if (job) {
        talus_workers_run(&exchange->server->room_workers, job, &exchange->reply);
    }
    json_decref(job);
}
