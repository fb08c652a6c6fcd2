#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "cli/completion.h"
#include "cli/deliver.h"
#include "cli/help.h"
#include "cli/manual.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "commands/table.h"
#include "serve/serve.h"
#include "system/folders.h"
#include "system/machine.h"

#ifdef TALUS_STANDALONE
/* Those of the libraries inside it: see scripts/package/notices.sh. */
extern const talus_embedded_file talus_notices_files[];
#endif

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static int exit_code(talus_status status, const talus_ctx *ctx)
{
    if (status == TALUS_OK) {
        return EXIT_SUCCESS;
    }
    talus_terminal_complain(ctx->message);
    return status == TALUS_ERR_USAGE ? 2 : EXIT_FAILURE;
}

/* `group` is the one that lacks the command, or NULL if there is no such group. */
static int refuse_command(const talus_group *group, talus_ctx *ctx)
{
    const bool has_suggestion = ctx->message[strlen(ctx->message) - 1] == '?';
    if (!has_suggestion) {
        talus_set_message(ctx, "%s; see talus %s%s--help", ctx->message,
                          group ? group->name : "", group ? " " : "");
    }
    return exit_code(TALUS_ERR_USAGE, ctx);
}

static int print_and_clear(talus_buffer *text)
{
    talus_ctx ctx = {0};
    const talus_status status =
        text->failed ? talus_fail_memory(&ctx, "the help")
                     : talus_terminal_send(NULL, text->bytes, text->length, &ctx);
    talus_buffer_clear(text);
    return exit_code(status, &ctx);
}

static int print_command_help(const talus_command *command)
{
    talus_buffer text = {0};
    talus_help_command(&text, command);
    return print_and_clear(&text);
}

int talus_cli_run(const talus_command *command, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (asks_for_help(words[i])) {
            return print_command_help(command);
        }
    }
    talus_terminal terminal;
    talus_ctx ctx = {
        .memory_limit = talus_machine_memory(),
        .portable = getenv("TALUS_PORTABLE") != NULL,
    };
    talus_terminal_init(&terminal, &ctx);
#ifndef TALUS_WITHOUT_SERVER
    terminal.console.serve = talus_serve;
#endif
    talus_report report = {0};
    talus_call call = {
        .command = command,
        .report = &report,
        .console = &terminal.console,
        .may_use_paths = true,
        .at_terminal = true,
    };
    talus_cli_options options;
    talus_status status = talus_cli_read_options(&options, &call, words, count, &ctx);
    if (status == TALUS_OK) {
        terminal.logs_progress = options.logs_progress;
        terminal.keeps_output_clean =
            options.render.format != TALUS_FORMAT_TEXT && !options.output_path;
        talus_interrupts_catch();
        status = talus_call_run(&call, &ctx);
        TALUS_THEN(status, talus_cli_deliver(&call, &options, &terminal, &ctx));
    }
    if (status != TALUS_OK && call.hint) {
        talus_set_message(&ctx, "%s; %s", ctx.message, call.hint);
    }
    const bool answers_no = report.answers_no;
    talus_report_clear(&report);
    talus_terminal_clear(&terminal);
    const int code = exit_code(status, &ctx);
    if (status != TALUS_OK) {
        talus_interrupts_pass_on();
    }
    return code == EXIT_SUCCESS && answers_no ? EXIT_FAILURE : code;
}

static int run_in_group(const talus_group *group, const char *const *words, size_t count,
                        bool wants_help)
{
    const talus_command *own = talus_group_command(group, "");
    const talus_command *command =
        count > 0 && *words[0] ? talus_group_command(group, words[0]) : NULL;
    if (command) {
        return wants_help ? print_command_help(command)
                          : talus_cli_run(command, words + 1, count - 1);
    }
    if (wants_help || (count == 0 ? !own : asks_for_help(words[0]))) {
        talus_buffer text = {0};
        talus_help_group(&text, group);
        return print_and_clear(&text);
    }
    if (own) {
        return talus_cli_run(own, words, count);
    }
    talus_ctx ctx = {0};
    return talus_find_command(&command, group, words[0], &ctx) == TALUS_OK
               ? EXIT_SUCCESS
               : refuse_command(group, &ctx);
}

static int run_words(const char *const *words, size_t count)
{
    const bool wants_help =
        count > 0 && (asks_for_help(words[0]) || strcmp(words[0], "help") == 0);
    words += wants_help;
    count -= wants_help;

    talus_buffer text = {0};
    if (count == 0) {
        talus_help_overview(&text);
        return print_and_clear(&text);
    }
#ifndef TALUS_WITHOUT_SERVER
    if (strcmp(words[0], TALUS_WORKER_WORD) == 0) {
        return talus_worker_main();
    }
#endif
    if (talus_machine_lacks && talus_text_equal_folded(words[0], "judge")) {
        talus_terminal_complain(talus_machine_lacks);
        return EXIT_FAILURE;
    }
    if (strcmp(words[0], "--version") == 0) {
        talus_buffer_printf(&text, "talus %s\n", talus_version());
        return print_and_clear(&text);
    }
#ifdef TALUS_STANDALONE
    if (strcmp(words[0], "--licences") == 0) {
        talus_buffer_add_text(&text, talus_notices_files[0].bytes);
        return print_and_clear(&text);
    }
#endif
    if (strcmp(words[0], "--complete") == 0) {
        talus_complete(&text, words + 1, count - 1);
        return print_and_clear(&text);
    }
    const bool wants_manual = strcmp(words[0], "--manual") == 0;
    const char *name = words[wants_manual]; /* NULL for the manual of the whole */
    talus_ctx ctx = {0};
    const talus_group *group = NULL;
    if (name && talus_find_group(&group, name, &ctx) != TALUS_OK) {
        return refuse_command(NULL, &ctx);
    }
    if (wants_manual || !group) {
        talus_manual_page(&text, group);
        return print_and_clear(&text);
    }
    return run_in_group(group, words + 1, count - 1, wants_help);
}

/* What a double click does. */
static int start_classroom(void)
{
    char *database = talus_user_path(TALUS_FOLDER_DATA, "classes.db");
    if (database) {
        talus_make_folders_above(database);
    }
    const char *const words[] = {"serve",      "--host", "0.0.0.0",
                                 "--database", database, NULL};
    const int code = run_words(words, database ? 5 : 3);
    free(database);
    return code;
}

int talus_cli_main(int argc, char **argv)
{
    talus_program_begin(&argc, &argv);
    const size_t count = argc > 1 ? (size_t)argc - 1 : 0;
    const bool has_own_window = talus_program_has_own_window();
    const int code = count == 0 && has_own_window
                         ? start_classroom()
                         : run_words((const char *const *)argv + 1, count);
    /* Or the reason would vanish with the window. */
    if (code != EXIT_SUCCESS && has_own_window && talus_input_is_terminal()) {
        talus_terminal_complain("press Enter to close this window");
        getchar();
    }
    return code;
}
