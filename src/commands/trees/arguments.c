/* Families, games and notations, from arguments and back into words. */
#include "commands/trees/trees.h"

#include <stdlib.h>

#include "base/text.h"

const char *const talus_trees_outcome_names[] = {"zero",  "positive", "negative",
                                                 "fuzzy", "all",      NULL};
const char *const talus_trees_notation_names[] = {"brackets", "braces", NULL};

static const talus_param notation_params[] = {
    {
        .name = "notation",
        .help = "Write the smallest game as [{},{}] or as {|}",
        .type = TALUS_PARAM_CHOICE,
        .default_text = "brackets",
        .choices = talus_trees_notation_names,
    },
    {.name = "braces", .help = "Write games with braces"},
};

const talus_param_list talus_trees_notation_params = {notation_params,
                                                      TALUS_COUNT(notation_params)};

talus_trees_notation talus_trees_arg_notation(const talus_call *call)
{
    return talus_arg_given(call, "braces")
               ? TALUS_TREES_BRACES
               : (talus_trees_notation)talus_arg_choice(call, "notation");
}

talus_trees_family talus_trees_arg_family(const talus_call *call)
{
    return (talus_trees_family){
        .size = (size_t)talus_arg_int(call, "size"),
        .level = (unsigned)talus_arg_int(call, "level"),
        .outcome = (talus_trees_outcome)talus_arg_choice(call, "outcome"),
    };
}

talus_status talus_trees_arg_game(const talus_trees_node **game, talus_report *report,
                                  talus_call *call, talus_ctx *ctx)
{
    const talus_input *input = talus_arg_file(call, "game", 0);
    talus_trees_node *parsed = NULL;
    const talus_status status =
        talus_trees_parse(&parsed, input->bytes, input->size, ctx);
    if (status != TALUS_OK) {
        if (input->name) {
            talus_place_message(ctx, "%s", input->name);
        }
        return talus_blame(call, "game", status);
    }
    *game = talus_arena_copy(&report->arena, parsed, parsed->size * sizeof *parsed);
    free(parsed);
    return *game ? TALUS_OK : talus_fail_memory(ctx, "the game");
}

const char *talus_trees_family_name(talus_report *report, talus_trees_family family,
                                    bool is_plural)
{
    talus_arena *arena = &report->arena;
    const bool has_outcome = family.outcome != TALUS_TREES_ANY;
    return talus_arena_printf(
        arena, "%s%s%s game%s of size %s",
        has_outcome ? talus_trees_outcome_names[family.outcome] : "",
        has_outcome ? " " : "",
        family.level == 1 ? "thinkless"
                          : talus_arena_printf(arena, "level-%u", family.level),
        is_plural ? "s" : "", talus_count_format(family.size).text);
}

talus_status talus_trees_game_text(const char **text, talus_report *report,
                                   const talus_trees_node *game,
                                   talus_trees_notation notation, talus_ctx *ctx)
{
    char *room =
        talus_arena_allocate(&report->arena, TALUS_TREES_TEXT_SIZE(game->size), 1);
    *text = room;
    return room ? talus_trees_format(room, game, notation, ctx)
                : talus_fail_memory(ctx, "the game");
}
