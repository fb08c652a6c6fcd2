#include "commands/pigs/bout.h"

#include <string.h>

#include "base/text.h"
#include "commands/pigs/solving.h"

static bool is_strategy(const char *text)
{
    talus_ctx unused = {0};
    return talus_pigs_strategy_check(text, &unused) == TALUS_OK;
}

/* A mistyped strategy must not take a seat as a person. */
static talus_status check_player(const char *text, talus_ctx *ctx)
{
    if (strpbrk(text, "<>") || strncmp(text, "hold:", 5) == 0 ||
        strncmp(text, "rolls:", 6) == 0) {
        return talus_pigs_strategy_check(text, ctx);
    }
    if (!is_strategy(text) &&
        (!text[strspn(text, " ")] || strlen(text) > TALUS_PIGS_LONGEST_PLAYER)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "a player's name needs 1 to %d letters",
                          TALUS_PIGS_LONGEST_PLAYER);
    }
    return TALUS_OK;
}

talus_status talus_pigs_setup_read(talus_pigs_setup *setup, talus_call *call,
                                   unsigned goal, talus_ctx *ctx)
{
    const size_t count = talus_arg_count(call, "player");
    *setup = (talus_pigs_setup){
        .players = {"You", "optimal"},
        .seats = count > 2 ? (unsigned)count : 2,
        .goal = goal,
        .is_simulated =
            talus_arg_given(call, "simulated") || talus_arg_given(call, "seed"),
    };
    talus_status status = TALUS_OK;
    if (count > TALUS_PIGS_MAX_SEATS) {
        status = talus_fail(ctx, TALUS_ERR_LIMIT, "a game may have at most %d players",
                            TALUS_PIGS_MAX_SEATS);
    }
    for (size_t seat = 0; seat < count && status == TALUS_OK; seat++) {
        const char *text = talus_arg_text_at(call, "player", seat);
        /* One player alone meets the default of the other sort. */
        setup->players[count == 1 && is_strategy(text) ? 1 : seat] = text;
        status = check_player(text, ctx);
    }
    return talus_blame(call, "player", status);
}

static void release_strategy(void *strategy)
{
    talus_pigs_strategy_free(strategy);
}

static talus_status take_seat(talus_pigs_bout *bout, talus_report *report, unsigned seat,
                              talus_ctx *ctx)
{
    const talus_pigs_setup *setup = &bout->setup;
    const char *text = setup->players[seat];
    bout->names[seat] = text;
    for (unsigned other = 0; other < setup->seats; other++) {
        if (other != seat && strcmp(text, setup->players[other]) == 0) {
            bout->names[seat] =
                talus_arena_printf(&report->arena, "%s (%u)", text, seat + 1);
        }
    }
    if (!is_strategy(text)) {
        return TALUS_OK;
    }
    const char *rival = setup->players[(seat + 1) % setup->seats];
    const talus_status status =
        talus_pigs_strategy_new(&bout->strategies[seat], &bout->input.game, text,
                                is_strategy(rival) ? rival : NULL, ctx);
    if (status == TALUS_OK) {
        talus_report_keep(report, bout->strategies[seat], release_strategy);
    }
    return status;
}

talus_status talus_pigs_bout_begin(talus_pigs_bout *bout, talus_report *report,
                                   talus_ctx *ctx)
{
    const talus_pigs_setup *setup = &bout->setup;
    bout->input.game.goal = setup->goal;
    bout->state = (talus_pigs_state){
        .rules = bout->input.rules, .goal = setup->goal, .seats = setup->seats};
    bout->steps =
        talus_arena_allocate(&report->arena, TALUS_PIGS_MOST_MOVES, sizeof *bout->steps);
    talus_status status =
        talus_pigs_solve_input(&bout->solution, report, &bout->input, ctx);
    for (unsigned seat = 0; seat < setup->seats && status == TALUS_OK; seat++) {
        status = take_seat(bout, report, seat, ctx);
    }
    return status == TALUS_OK && report->arena.failed ? talus_fail_memory(ctx, "the game")
                                                      : status;
}

talus_status talus_pigs_bout_move(talus_pigs_bout *bout, const talus_pigs_move *move,
                                  talus_ctx *ctx)
{
    if (bout->step_count == TALUS_PIGS_MOST_MOVES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a game may have at most %s moves",
                          talus_count_format(TALUS_PIGS_MOST_MOVES).text);
    }
    bout->steps[bout->step_count] = (talus_pigs_step){bout->state, *move};
    const talus_status status = talus_pigs_state_apply(&bout->state, move, ctx);
    bout->step_count += status == TALUS_OK;
    return status;
}

/* Move i draws from stream i, so taking a roll back does not buy a better one. */
static talus_pigs_move draw_roll(const talus_pigs_bout *bout)
{
    talus_rng rng;
    talus_rng_init(&rng, bout->setup.seed, bout->step_count);
    return talus_pigs_draw_roll(&bout->input.estimate, &rng);
}

talus_status talus_pigs_bout_parse(talus_pigs_move *move, const talus_pigs_bout *bout,
                                   const char *text, talus_ctx *ctx)
{
    const talus_pigs_rules *rules = bout->input.rules;
    const bool asks_roll = !*text || talus_text_equal_folded(text, "roll");
    if (bout->setup.is_simulated) {
        const bool holds =
            talus_text_equal_folded(text, "hold") || talus_text_equal_folded(text, "h");
        if (!holds && !asks_roll && !talus_text_equal_folded(text, "r")) {
            return talus_fail(
                ctx, TALUS_ERR_INPUT,
                "the %s are simulated, so say \"roll\" or \"hold\", not \"%.60s\"",
                rules->pieces, text);
        }
        *move = holds ? (talus_pigs_move){.holds = true} : draw_roll(bout);
        return TALUS_OK;
    }
    if (asks_roll) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "say what landed, or start a simulated game, in which the "
                          "computer rolls for you");
    }
    const talus_status status = talus_pigs_move_parse(move, rules, text, ctx);
    if (status == TALUS_OK && move->holds && bout->strategies[bout->state.mover]) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%s chooses to roll; roll for it, and say what landed",
                          bout->names[bout->state.mover]);
    }
    return status;
}

talus_status talus_pigs_bout_advance(talus_pigs_bout *bout, talus_ctx *ctx)
{
    talus_status status = TALUS_OK;
    while (status == TALUS_OK && !bout->state.is_over &&
           bout->strategies[bout->state.mover]) {
        const bool rolls = talus_pigs_strategy_rolls(
            bout->strategies[bout->state.mover], talus_pigs_state_position(&bout->state));
        if (rolls && !bout->setup.is_simulated) {
            break;
        }
        const talus_pigs_move move =
            rolls ? draw_roll(bout) : (talus_pigs_move){.holds = true};
        status = talus_pigs_bout_move(bout, &move, ctx);
    }
    return status;
}

bool talus_pigs_bout_undo(talus_pigs_bout *bout)
{
    for (size_t index = bout->step_count; index-- > 0;) {
        const talus_pigs_step *step = &bout->steps[index];
        if (!bout->strategies[step->before.mover] ||
            (!step->move.holds && !bout->setup.is_simulated)) {
            bout->state = step->before;
            bout->step_count = index;
            return true;
        }
    }
    return false;
}

const talus_pigs_state *talus_pigs_bout_after(const talus_pigs_bout *bout, size_t index)
{
    return index + 1 < bout->step_count ? &bout->steps[index + 1].before : &bout->state;
}
