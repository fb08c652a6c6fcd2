#include <talus/pigs/bout.h>

#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/context.h"
#include "base/text.h"

typedef struct {
    talus_pigs_bout bout; /* first, so that a pointer to it is one to the whole */
    const talus_pigs_estimate *estimate;
    talus_pigs_strategy *strategies[TALUS_PIGS_MAX_SEATS]; /* NULL for a person */
    talus_pigs_step *steps;
    talus_arena arena;
} whole_bout;

talus_status talus_pigs_player_check(bool *is_person, const char *player, talus_ctx *ctx)
{
    const talus_status as_strategy = talus_pigs_strategy_check(player, ctx);
    /* As a rule, a bare "Me" or "Them" would be a threshold that nobody means. */
    *is_person = as_strategy != TALUS_OK || talus_text_equal_folded(player, "me") ||
                 talus_text_equal_folded(player, "them");
    /* A mistyped strategy must not take a seat as a person. */
    if (!*is_person || strpbrk(player, "<>") || strncmp(player, "hold:", 5) == 0 ||
        strncmp(player, "rolls:", 6) == 0) {
        return as_strategy;
    }
    if (!player[strspn(player, " ")] || strlen(player) > TALUS_PIGS_LONGEST_PLAYER) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "a player's name needs 1 to %d letters",
                          TALUS_PIGS_LONGEST_PLAYER);
    }
    return TALUS_OK;
}

static talus_status take_seat(whole_bout *whole, const talus_pigs_game *game,
                              unsigned seat, talus_ctx *ctx)
{
    talus_pigs_bout *bout = &whole->bout;
    const talus_pigs_setup *setup = &bout->setup;
    const char *text = setup->players[seat];
    bout->names[seat] = text;
    for (unsigned other = 0; other < setup->seats; other++) {
        if (other != seat && strcmp(text, setup->players[other]) == 0) {
            bout->names[seat] =
                talus_arena_printf(&whole->arena, "%s (%u)", text, seat + 1);
        }
    }
    const unsigned rival = (seat + 1) % setup->seats;
    return bout->is_person[seat]
               ? TALUS_OK
               : talus_pigs_strategy_new(
                     &whole->strategies[seat], game, text,
                     bout->is_person[rival] ? NULL : setup->players[rival], ctx);
}

static talus_status seat_players(whole_bout *whole, talus_pigs_game game, talus_ctx *ctx)
{
    talus_pigs_bout *bout = &whole->bout;
    game.goal = bout->setup.goal;
    TALUS_TRY(talus_pigs_game_check(&game, ctx));
    for (unsigned seat = 0; seat < bout->setup.seats; seat++) {
        TALUS_TRY(talus_pigs_player_check(&bout->is_person[seat],
                                          bout->setup.players[seat], ctx));
    }
    for (unsigned seat = 0; seat < bout->setup.seats; seat++) {
        TALUS_TRY(take_seat(whole, &game, seat, ctx));
    }
    bout->steps = whole->steps =
        talus_arena_allocate(&whole->arena, TALUS_PIGS_MOST_MOVES, sizeof *whole->steps);
    return whole->arena.failed ? talus_fail_memory(ctx, "the game") : TALUS_OK;
}

talus_status talus_pigs_bout_new(talus_pigs_bout **bout, const talus_pigs_setup *setup,
                                 const talus_pigs_estimate *estimate,
                                 const talus_pigs_game *game, talus_ctx *ctx)
{
    if (setup->seats < 2 || setup->seats > TALUS_PIGS_MAX_SEATS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a game needs 2 to %d players",
                          TALUS_PIGS_MAX_SEATS);
    }
    whole_bout *whole = malloc(sizeof *whole);
    if (!whole) {
        return talus_fail_memory(ctx, "the game");
    }
    *whole = (whole_bout){
        .bout.setup = *setup,
        .bout.state = {.rules = estimate->rules,
                       .goal = setup->goal,
                       .seats = setup->seats},
        .estimate = estimate,
    };
    const talus_status status = seat_players(whole, *game, ctx);
    if (status == TALUS_OK) {
        *bout = &whole->bout;
    } else {
        talus_pigs_bout_free(&whole->bout);
    }
    return status;
}

void talus_pigs_bout_free(talus_pigs_bout *bout)
{
    whole_bout *whole = (whole_bout *)bout;
    if (whole) {
        for (unsigned seat = 0; seat < TALUS_PIGS_MAX_SEATS; seat++) {
            talus_pigs_strategy_free(whole->strategies[seat]);
        }
        talus_arena_clear(&whole->arena);
        free(whole);
    }
}

talus_status talus_pigs_bout_move(talus_pigs_bout *bout, const talus_pigs_move *move,
                                  talus_ctx *ctx)
{
    if (bout->step_count == TALUS_PIGS_MOST_MOVES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a game may have at most %s moves",
                          talus_count_format(TALUS_PIGS_MOST_MOVES).text);
    }
    ((whole_bout *)bout)->steps[bout->step_count] = (talus_pigs_step){bout->state, *move};
    TALUS_TRY(talus_pigs_state_apply(&bout->state, move, ctx));
    bout->step_count++;
    return TALUS_OK;
}

/* Move i draws from stream i, so taking a roll back does not buy a better one. */
static talus_pigs_move draw_roll(const talus_pigs_bout *bout)
{
    talus_rng rng;
    talus_rng_init(&rng, bout->setup.seed, bout->step_count);
    return talus_pigs_draw_roll(((const whole_bout *)bout)->estimate, &rng);
}

talus_status talus_pigs_bout_parse(talus_pigs_move *move, const talus_pigs_bout *bout,
                                   const char *text, talus_ctx *ctx)
{
    const talus_pigs_rules *rules = bout->state.rules;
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
    if (status == TALUS_OK && move->holds && !bout->is_person[bout->state.mover]) {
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
           !bout->is_person[bout->state.mover]) {
        const bool rolls =
            talus_pigs_strategy_rolls(((whole_bout *)bout)->strategies[bout->state.mover],
                                      talus_pigs_state_position(&bout->state));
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
        if (bout->is_person[step->before.mover] ||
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
