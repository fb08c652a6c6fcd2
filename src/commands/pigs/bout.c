#include "commands/pigs/bout.h"

#include <string.h>

#include "commands/pigs/solving.h"

/* As the log will give it back, so that the same words resume the game. */
static const char *tidy_name(talus_report *report, const char *typed)
{
    char *name = talus_arena_copy(&report->arena, typed, strlen(typed));
    if (!name) {
        return typed;
    }
    talus_text_make_printable(name);
    char *end = name;
    for (const char *at = name; *at; at++) {
        const bool is_hard_space = strncmp(at, "\xC2\xA0", 2) == 0;
        at += is_hard_space;
        if (end > name || !(is_hard_space || *at == ' ')) {
            *end++ = (char)(is_hard_space ? ' ' : *at);
        }
    }
    while (end > name && end[-1] == ' ') {
        end--;
    }
    *end = '\0';
    return name;
}

talus_status talus_pigs_setup_read(talus_pigs_setup *setup, talus_report *report,
                                   talus_call *call, unsigned goal, talus_ctx *ctx)
{
    const size_t count = talus_arg_count(call, "player");
    if (count > TALUS_PIGS_MAX_SEATS) {
        return talus_blame(call, "player",
                           talus_fail(ctx, TALUS_ERR_LIMIT,
                                      "a game may have at most %d players",
                                      TALUS_PIGS_MAX_SEATS));
    }
    *setup = (talus_pigs_setup){
        .players = {"You", "optimal"},
        .seats = count > 2 ? (unsigned)count : 2,
        .goal = goal,
        .is_simulated =
            talus_arg_given(call, "simulated") || talus_arg_given(call, "seed"),
    };
    for (size_t seat = 0; seat < count; seat++) {
        const char *text = tidy_name(report, talus_arg_text_at(call, "player", seat));
        bool is_person = false;
        TALUS_TRY(
            talus_blame(call, "player", talus_pigs_player_check(&is_person, text, ctx)));
        /* One player alone meets the default of the other sort. */
        setup->players[count == 1 && !is_person ? 1 : seat] = text;
    }
    return TALUS_OK;
}

static void release_bout(void *bout)
{
    talus_pigs_bout_free(bout);
}

talus_status talus_pigs_sit_down(talus_pigs_sitting *sitting,
                                 const talus_pigs_setup *setup, talus_report *report,
                                 talus_ctx *ctx)
{
    talus_pigs_input *input = &sitting->input;
    input->game.goal = setup->goal;
    TALUS_TRY(talus_pigs_solve_input(&sitting->solution, report, input, ctx));
    TALUS_TRY(
        talus_pigs_bout_new(&sitting->bout, setup, &input->estimate, &input->game, ctx));
    talus_report_keep(report, sitting->bout, release_bout);
    return TALUS_OK;
}

const char *talus_pigs_rules_name(const talus_call *call)
{
    const talus_input *file = talus_arg_file(call, "rules", 0);
    if (!file) {
        return talus_arg_text(call, "rules");
    }
    const char *slash = strrchr(file->name, '/');
    return slash ? slash + 1 : file->name;
}
