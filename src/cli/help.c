#include "cli/help.h"

#include <inttypes.h>

#include "cli/options.h"
#include "commands/table.h"
#include "render/wrap.h"
#include "system/machine.h"

static void add_entry(talus_buffer *out, const char *name, size_t indent,
                      const char *text)
{
    const size_t width = 2 + talus_text_width(name);
    talus_buffer_printf(out, "  %s", name);
    if (width + 2 > indent) {
        talus_buffer_add_char(out, '\n');
    }
    talus_buffer_repeat(out, ' ', width + 2 > indent ? indent : indent - width);
    talus_add_wrapped(out, text, indent);
}

void talus_help_overview(talus_buffer *out)
{
    talus_buffer_add_text(out,
                          "talus solves small games exactly.\n\n"
                          "Usage: talus GROUP VERB [ARGUMENTS] [OPTIONS]\n\nGroups:\n");
    for (const talus_group *const *group = talus_groups; *group; group++) {
        add_entry(out, (*group)->name, 14, (*group)->summary);
    }
    talus_buffer_add_text(out,
                          "\nExample:\n  talus pigs solve examples/class-tally.csv\n\n"
                          "`talus GROUP --help` lists a group's verbs.\n");
#ifdef TALUS_STANDALONE
    talus_buffer_add_text(out, "`talus --licences` prints the licences of its parts.\n");
#endif
    if (talus_machine_lacks) {
        talus_buffer_printf(out, "%s\n", talus_machine_lacks);
    }
}

void talus_help_group(talus_buffer *out, const talus_group *group)
{
    const talus_command *own = talus_group_command(group, "");
    if (own) {
        talus_help_command(out, own);
        if (group->command_count == 1) {
            return;
        }
    } else {
        talus_buffer_printf(out, "%s.\n\nUsage: talus %s VERB [ARGUMENTS] [OPTIONS]\n",
                            group->summary, group->name);
    }
    talus_buffer_add_text(out, "\nVerbs:\n");
    for (size_t i = 0; i < group->command_count; i++) {
        const talus_command *command = group->commands[i];
        if (*talus_command_verb(command)) {
            add_entry(out, talus_command_verb(command), 16, command->summary);
        }
    }
    if (!own && group->command_count > 0) {
        talus_buffer_printf(out, "\nExample:\n  %s\n", group->commands[0]->example);
    }
    talus_buffer_printf(out, "\n`talus %s VERB --help` explains a verb.\n", group->name);
}

void talus_help_add_param_name(talus_buffer *out, const talus_param *param)
{
    talus_buffer_add_text(out, talus_param_title(param).text);
    if (!param->positional && param->type != TALUS_PARAM_FLAG) {
        talus_buffer_printf(out, " %s", talus_param_value_name(param).text);
    }
}

void talus_help_add_param_text(talus_buffer *out, const talus_param *param)
{
    talus_buffer_add_text(out, param->help);
    const char *separator = " (";
    for (const char *const *choice = param->choices; choice && *choice; choice++) {
        talus_buffer_printf(out, "%s%s", choice == param->choices ? separator : ", ",
                            *choice);
        separator = "; ";
    }
    if (param->type == TALUS_PARAM_INT || param->type == TALUS_PARAM_REAL) {
        talus_buffer_printf(out, "%s%" PRId64 " to %" PRId64, separator, param->min,
                            param->max);
        separator = "; ";
    }
    if (param->default_text) {
        talus_buffer_printf(out, "%sdefault %s", separator, param->default_text);
        separator = "; ";
    }
    talus_buffer_add_text(out, separator[0] == ';' ? ")" : "");
}

void talus_help_add_usage(talus_buffer *out, const talus_command *command)
{
    talus_buffer_printf(out, "talus %s", command->name);
    for (int positional = 1; positional >= 0; positional--) {
        const talus_param *param = NULL;
        for (size_t i = 0; (param = talus_param_at(command, i)); i++) {
            if (param->positional == positional && (positional || param->required)) {
                talus_buffer_add_text(out, param->required ? " " : " [");
                talus_help_add_param_name(out, param);
                talus_buffer_printf(out, "%s%s", param->repeated ? "..." : "",
                                    param->required ? "" : "]");
            }
        }
    }
    talus_buffer_add_text(out, " [OPTIONS]");
}

static void add_param(talus_buffer *out, const talus_param *param)
{
    talus_buffer name = {0};
    talus_buffer text = {0};
    talus_help_add_param_name(&name, param);
    talus_help_add_param_text(&text, param);
    add_entry(out, talus_buffer_text(&name), 24, talus_buffer_text(&text));
    talus_buffer_clear(&name);
    talus_buffer_clear(&text);
}

void talus_help_command(talus_buffer *out, const talus_command *command)
{
    talus_buffer_printf(out, "%s.\n\nUsage: ", command->summary);
    talus_help_add_usage(out, command);
    talus_buffer_add_text(out, "\n\n");
    if (command->details) {
        talus_add_wrapped(out, command->details, 0);
        talus_buffer_add_char(out, '\n');
    }
    for (int positional = 1; positional >= 0; positional--) {
        const talus_param *param = NULL;
        for (size_t i = 0; (param = talus_param_at(command, i)); i++) {
            if (param->positional == positional) {
                add_param(out, param);
            }
        }
    }
    if (!command->runs_until_stopped) {
        talus_buffer_add_text(out, "\nOutput:\n");
        for (size_t i = 0; i < talus_output_params.count; i++) {
            if (!talus_param_named(command, talus_output_params.params[i].name)) {
                add_param(out, &talus_output_params.params[i]);
            }
        }
    }
    talus_buffer_printf(out, "\nExample:\n  %s\n", command->example);
}
