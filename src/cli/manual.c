#include "cli/manual.h"

#include "cli/help.h"
#include "cli/options.h"
#include "commands/table.h"

/* Adds `request`, then `text` as one line that roff will print as it is. */
static void add_line(talus_buffer *out, const char *request, const char *text)
{
    talus_buffer_printf(out, "%s\\&", request);
    for (; *text; text++) {
        const char *escape = *text == '\\'   ? "\\e"
                             : *text == '-'  ? "\\-"
                             : *text == '\'' ? "\\(aq"
                             : *text == '"'  ? "\\(dq"
                             : *text == '^'  ? "\\(ha"
                             : *text == '\n' ? " "
                                             : NULL;
        if (escape) {
            talus_buffer_add_text(out, escape);
        } else {
            talus_buffer_add_char(out, *text);
        }
    }
    talus_buffer_add_char(out, '\n');
}

static void add_built_line(talus_buffer *out, const char *request, talus_buffer *line)
{
    add_line(out, request, talus_buffer_text(line));
    out->failed |= line->failed;
    talus_buffer_clear(line);
}

static void add_param(talus_buffer *out, const talus_param *param)
{
    talus_buffer line = {0};
    talus_help_add_param_name(&line, param);
    add_built_line(out, ".TP\n.B ", &line);
    talus_help_add_param_text(&line, param);
    add_built_line(out, "", &line);
}

static void add_command(talus_buffer *out, const talus_command *command)
{
    talus_buffer usage = {0};
    talus_help_add_usage(&usage, command);
    add_built_line(out, ".SS ", &usage);
    add_line(out, "", command->summary);
    if (command->details) {
        add_line(out, ".PP\n", command->details);
    }
    const talus_param *param = NULL;
    for (size_t i = 0; (param = talus_param_at(command, i)); i++) {
        add_param(out, param);
    }
    add_line(out, ".PP\nExample:\n.IP\n", command->example);
}

static void add_overview(talus_buffer *out)
{
    talus_buffer_add_text(out,
                          "talus \\- solve small games exactly\n"
                          ".SH SYNOPSIS\n.B talus\nGROUP VERB [ARGUMENTS] [OPTIONS]\n"
                          ".SH GROUPS\n");
    for (const talus_group *const *group = talus_groups; *group; group++) {
        talus_buffer_printf(out, ".TP\n.BR talus\\-%s (1)\n", (*group)->name);
        add_line(out, "", (*group)->summary);
    }
    talus_buffer_add_text(out, ".SH OPTIONS\n");
    for (size_t i = 0; i < talus_output_params.count; i++) {
        add_param(out, &talus_output_params.params[i]);
    }
    talus_buffer_add_text(
        out,
        ".SH EXIT STATUS\n0 for an answer; 1 for refused input, a failure, or a check "
        "that answers no; 2 for wrong usage.\n"
        ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf set, use no colour.\n"
        ".TP\n.B TALUS_PORTABLE\nIf set, use no vector instructions.\n");
}

void talus_manual_page(talus_buffer *out, const talus_group *group)
{
    talus_buffer_printf(out, ".TH talus%s%s 1 \"\" \"talus %s\"\n.ad l\n.nh\n.SH NAME\n",
                        group ? "\\-" : "", group ? group->name : "", talus_version());
    if (!group) {
        add_overview(out);
        return;
    }
    talus_buffer_printf(out, "talus\\-%s \\- ", group->name);
    add_line(out, "", group->summary);
    talus_buffer_add_text(out, ".SH COMMANDS\n");
    for (size_t i = 0; i < group->command_count; i++) {
        add_command(out, group->commands[i]);
    }
    talus_buffer_add_text(out, ".SH SEE ALSO\n.BR talus (1)\n"
                               "for the options that every command takes.\n");
}
