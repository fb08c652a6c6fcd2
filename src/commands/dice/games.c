#include "commands/dice/input.h"
#include "commands/dice/verbs.h"

static talus_status add_game(talus_report_table *table, const char *name, talus_ctx *ctx)
{
    talus_dice_rules *rules = NULL;
    TALUS_TRY(talus_dice_rules_builtin(&rules, name, NULL, 0, ctx));
    const talus_dice_settings *game = &rules->game;
    talus_value faces[TALUS_PIGS_MAX_FACES];
    for (size_t face = 0; face < rules->die->face_count; face++) {
        faces[face] = talus_text(rules->die->faces[face].title);
    }
    talus_add_row(table, talus_text(name), talus_text(rules->die->title),
                  talus_text(talus_dice_choice_name(rules)), talus_bool(game->shared),
                  talus_int(game->dice), talus_int(game->players),
                  game->goal ? talus_int(game->goal) : talus_none(),
                  game->rounds ? talus_int(game->rounds) : talus_none(),
                  talus_list(faces, rules->die->face_count));
    talus_dice_rules_free(rules);
    return TALUS_OK;
}

static talus_status run_games(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    static const talus_column columns[] = {
        {"name", "Name"}, {"title", "Game"},    {"choice", "Choice"},
        {"shared", NULL}, {"dice", "Dice"},     {"players", "Players"},
        {"goal", "Goal"}, {"rounds", "Rounds"}, {"faces", NULL}};
    const char *name = talus_arg_text(call, "name");
    if (name) {
        /* The text output is the file itself, so that it can be saved and changed. */
        static const talus_column line[] = {{"line", "Line"}};
        talus_report_answer(report, "The rule file of %s.", name);
        talus_report_table *file = talus_report_add_table(report, "lines", name, line, 1);
        file->is_whole_text = true;
        const char *text = talus_dice_rules_text(name);
        talus_report_fact(report, "text", NULL, talus_text(text));
        for (int length = 0; text[length]; length++) {
            if (text[length] == '\n') {
                talus_add_row(file, talus_report_text(report, "%.*s", length, text));
                text += length + 1;
                length = -1;
            }
        }
        return TALUS_OK;
    }
    talus_report_table *table = talus_report_add_table(report, "games", "Built-in games",
                                                       columns, TALUS_COUNT(columns));
    size_t count = 0;
    for (; talus_dice_rule_names[count]; count++) {
        TALUS_TRY(add_game(table, talus_dice_rule_names[count], ctx));
    }
    talus_report_answer(
        report,
        "%zu games are built in. Each is a rule file that you can copy and change.",
        count);
    talus_report_hint(
        report,
        "\"talus dice games farkle > mine.ini\" saves one; then use --rules mine.ini.");
    return TALUS_OK;
}

static const talus_param params[] = {
    {
        .name = "name",
        .help = "Print this game's rule file",
        .type = TALUS_PARAM_CHOICE,
        .choices = talus_dice_rule_names,
        .positional = true,
    },
};

const talus_command talus_command_dice_games = {
    .name = "dice games",
    .summary = "List the built-in games, or print the rule file of one",
    .example = "talus dice games",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_games,
};
