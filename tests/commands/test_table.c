/* Holds every entry of the command table to the conventions. $TALUS_GROUP picks a group.
 */
#include "commands/table.h"

#include "commands/check.h"
#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static void for_each_command(void (*check)(const talus_command *command))
{
    const char *wanted = getenv("TALUS_GROUP");
    for (const talus_group *const *group = talus_groups; *group; group++) {
        for (size_t i = 0; i < (*group)->command_count; i++) {
            if (!wanted || strcmp(wanted, (*group)->name) == 0) {
                check((*group)->commands[i]);
            }
        }
    }
}

static void check_entry(const talus_command *command)
{
    require(command->summary && command->example && command->offered_on & TALUS_ON_CLI,
            "%s lacks a summary, an example or a front end", command->name);
    assert_contains(command->example, command->name);
    const talus_param *param = NULL;
    for (size_t i = 0; (param = talus_param_at(command, i)); i++) {
        const bool is_number =
            param->type == TALUS_PARAM_INT || param->type == TALUS_PARAM_REAL;
        require(param->help && talus_param_named(command, param->name) == param &&
                    (!is_number || param->min < param->max),
                "%s --%s is repeated, or lacks help or a range", command->name,
                param->name);
        if (param->default_text && param->type != TALUS_PARAM_FILE && !param->or_file) {
            talus_ctx ctx = {0};
            talus_argument argument = {.param = param, .text = param->default_text};
            talus_call call = {.command = command, .may_use_paths = true};
            assert_ok(talus_check_argument(&argument, &call, &ctx), &ctx);
        }
    }
    const talus_test_result *help = talus_test_shell("talus %s --help", command->name);
    assert_int_equal(help->exit_code, 0);
    assert_contains(help->out, command->example);
}

static void check_example(const talus_command *command)
{
    if (command->runs_until_stopped) {
        return; /* the server, which runs until it is stopped */
    }
    const char *folder = talus_test_scratch("example");
    const talus_test_result *result =
        talus_test_shell("rm -rf %s; mkdir %s && cp -R examples %s && cd %s && "
                         "export HOME=$PWD XDG_DATA_HOME= && %s",
                         folder, folder, folder, folder, command->example);
    require(result->exit_code == 0, "%s\nexit %d: %s", command->example,
            result->exit_code, result->err);
}

static void every_entry_is_complete(void **state)
{
    (void)state;
    for_each_command(check_entry);
}

static void every_example_runs(void **state)
{
    (void)state;
    for_each_command(check_example);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_entry_is_complete),
        cmocka_unit_test(every_example_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
