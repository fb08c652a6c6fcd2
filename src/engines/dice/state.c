/* A game in play, throw by throw. It knows the rules, and nothing of the solvers. */
#include "engines/dice/state.h"

#include <string.h>
#include <talus/pigs/play.h>

#include "base/bits.h"

static uint32_t all_of(unsigned count)
{
    return (1U << count) - 1;
}

void talus_dice_begin_turn(talus_dice_state *state)
{
    const talus_dice_rules *rules = state->rules;
    state->turn = 0;
    state->rolls = 0;
    state->shown_count = 0;
    state->dice = (unsigned)rules->game.dice;
    state->seated = state->sitting = 0;
    state->bag = (talus_dice_bag){0};
    memcpy(state->bag.cup, talus_dice_book(rules)->colour_dice, sizeof state->bag.cup);
    state->throw_due = rules->family != TALUS_DICE_HOW_MANY;
    if (rules->family == TALUS_DICE_TILES &&
        talus_dice_allows_one_die(rules, state->sheets[state->standing.mover].used)) {
        state->throw_due = rules->game.one_die == TALUS_DICE_MUST_ONE_DIE;
        state->dice = state->throw_due ? 1 : state->dice;
    }
    state->throw_due &= !state->standing.is_over;
}

talus_dice_state talus_dice_begin(const talus_dice_rules *rules, unsigned seats)
{
    talus_dice_state state = {.rules = rules, .seats = seats};
    talus_dice_begin_turn(&state);
    return state;
}

static void end_turn(talus_dice_state *state, talus_dice_turn_end how)
{
    state->standing =
        talus_dice_end_turn(state->rules, state->standing, how, state->turn);
    talus_dice_begin_turn(state);
}

/* Ends the turn at once where the goal is reached, or an exact one passed. */
static bool ends_at_goal(talus_dice_state *state)
{
    const talus_dice_settings *game = &state->rules->game;
    const int32_t total = state->standing.scores[state->standing.mover] + state->turn;
    const bool may_bank = state->turn >= talus_dice_least_bank(state->rules);
    const bool ends = game->goal > 0 && total >= game->goal &&
                      (game->ending == TALUS_DICE_EXACT ||
                       (game->ending == TALUS_DICE_NOW && may_bank));
    if (ends) {
        end_turn(state, may_bank ? TALUS_DICE_BANKS : TALUS_DICE_BUSTS);
    }
    return ends;
}

/* Shared dice. */

static void end_shared_round(talus_dice_state *state)
{
    state->standing.mover = 0;
    if (++state->standing.round == (uint32_t)state->rules->game.rounds) {
        talus_dice_end_by_scores(&state->standing);
    }
    talus_dice_begin_turn(state);
}

static void choose_shared(talus_dice_state *state, bool holds)
{
    talus_dice_standing *standing = &state->standing;
    state->sitting |= (uint8_t)(holds << standing->mover);
    if (standing->mover == 0 && !(state->seated & 2)) {
        standing->mover = 1;
        return;
    }
    for (unsigned seat = 0; seat < 2; seat++) {
        standing->scores[seat] += state->sitting >> seat & 1 ? state->turn : 0;
    }
    state->seated |= state->sitting;
    state->sitting = 0;
    standing->mover = state->seated & 1;
    state->throw_due = true;
    if (state->seated == 3) {
        end_shared_round(state);
    }
}

static void lose_turn(talus_dice_state *state, bool wipes)
{
    if (!talus_dice_shares(state->rules)) {
        end_turn(state, wipes ? TALUS_DICE_WIPES : TALUS_DICE_BUSTS);
        return;
    }
    for (unsigned seat = 0; wipes && seat < 2; seat++) {
        state->standing.scores[seat] *= state->seated >> seat & 1;
    }
    end_shared_round(state);
}

/* Boxes and tiles. */

static void fill_box(talus_dice_state *state, size_t box)
{
    const talus_dice_rules *rules = state->rules;
    talus_dice_standing *standing = &state->standing;
    talus_dice_sheet *sheet = &state->sheets[standing->mover];
    const bool had_bonus = sheet->upper >= rules->game.bonus_at;
    standing->scores[standing->mover] += talus_dice_fill_box(
        sheet, talus_dice_book(rules), talus_dice_shown_set(state), box);
    if (!had_bonus && sheet->upper >= rules->game.bonus_at) {
        standing->scores[standing->mover] += rules->game.bonus;
    }
    standing->mover = (uint8_t)((standing->mover + 1U) % state->seats);
    standing->round += standing->mover == 0;
    if (standing->round == rules->box_count) {
        talus_dice_end_by_scores(standing);
    }
    talus_dice_begin_turn(state);
}

/* Each seat plays to its end in turn. A score is the sum of the tiles that it shut. */
static void end_tiles(talus_dice_state *state)
{
    talus_dice_standing *standing = &state->standing;
    if (standing->mover + 1U < state->seats) {
        standing->mover++;
        return;
    }
    const double first = talus_dice_tiles_result(state->rules, state->sheets[0].used);
    const double second = talus_dice_tiles_result(state->rules, state->sheets[1].used);
    talus_dice_end_by_scores(standing);
    if (state->rules->game.aim == TALUS_DICE_LEAST_DIGITS) {
        standing->winner = first == second ? TALUS_DICE_TIED : second < first;
    }
}

static void shut_tiles(talus_dice_state *state, uint32_t tiles)
{
    const unsigned mover = state->standing.mover;
    state->sheets[mover].used |= tiles;
    state->standing.scores[mover] += tiles ? (int32_t)talus_dice_shown_total(state) : 0;
    state->standing.round++;
    if (!tiles ||
        state->sheets[mover].used == all_of((unsigned)state->rules->game.tiles)) {
        end_tiles(state);
    }
    talus_dice_begin_turn(state);
}

size_t talus_dice_shown_set(const talus_dice_state *state)
{
    return talus_dice_set_of(&talus_dice_book(state->rules)->hands, state->shown,
                             all_of(state->shown_count));
}

unsigned talus_dice_shown_total(const talus_dice_state *state)
{
    unsigned total = 0;
    for (unsigned die = 0; die < state->shown_count; die++) {
        total += state->rules->die->faces[state->shown[die]].value.points;
    }
    return total;
}

/* Choices. */

static size_t list_groups(talus_dice_choice *choices, const talus_dice_state *state)
{
    size_t count = 0;
    for (uint32_t mask = all_of(state->shown_count); mask > 0; mask--) {
        const int32_t points =
            talus_dice_is_first_pick(state->shown, state->shown_count, mask)
                ? talus_dice_aside_points(talus_dice_book(state->rules), state->shown,
                                          state->shown_count, mask)
                : TALUS_DICE_NO_MATCH;
        if (points > 0 && state->turn + points >= talus_dice_least_bank(state->rules)) {
            choices[count++] = (talus_dice_choice){TALUS_DICE_HOLD, mask};
        }
        if (points > 0) {
            choices[count++] = (talus_dice_choice){TALUS_DICE_ROLL, mask};
        }
    }
    return count;
}

static size_t list_boxes(talus_dice_choice *choices, const talus_dice_state *state)
{
    size_t count = 0;
    for (uint32_t open = talus_dice_open_boxes(talus_dice_book(state->rules),
                                               state->sheets[state->standing.mover].used,
                                               talus_dice_shown_set(state));
         open != 0; open &= open - 1) {
        choices[count++] = (talus_dice_choice){TALUS_DICE_FILL, talus_lowest_bit(open)};
    }
    const bool may_roll = state->rolls < (unsigned)state->rules->game.rolls;
    for (uint32_t mask = all_of(state->shown_count); may_roll && mask-- > 0;) {
        if (talus_dice_is_first_pick(state->shown, state->shown_count, mask)) {
            choices[count++] = (talus_dice_choice){TALUS_DICE_ROLL, mask};
        }
    }
    return count;
}

static size_t list_tiles(talus_dice_choice *choices, const talus_dice_state *state)
{
    if (state->shown_count == 0) {
        choices[0] =
            (talus_dice_choice){TALUS_DICE_THROW, (uint32_t)state->rules->game.dice};
        choices[1] = (talus_dice_choice){TALUS_DICE_THROW, 1};
        return 2;
    }
    uint32_t masks[TALUS_DICE_MAX_CHOICES];
    const size_t count = talus_dice_list_shuts(masks, state->rules,
                                               state->sheets[state->standing.mover].used,
                                               talus_dice_shown_total(state));
    for (size_t i = 0; i < count; i++) {
        choices[i] = (talus_dice_choice){TALUS_DICE_CLOSE, masks[i]};
    }
    return count;
}

size_t talus_dice_list_choices(talus_dice_choice *choices, const talus_dice_state *state)
{
    const talus_dice_rules *rules = state->rules;
    size_t count = 0;
    if (state->throw_due || state->standing.is_over) {
        return 0;
    }
    if (!talus_dice_pushes_luck(rules)) {
        return (rules->family == TALUS_DICE_BOXES ? list_boxes : list_tiles)(choices,
                                                                             state);
    }
    if (rules->family == TALUS_DICE_HOW_MANY) {
        if (talus_dice_book(rules)->no_dice) {
            choices[count++] = (talus_dice_choice){TALUS_DICE_THROW, 0};
        }
        for (int32_t dice = rules->game.fewest_dice; dice <= rules->game.dice; dice++) {
            choices[count++] = (talus_dice_choice){TALUS_DICE_THROW, (uint32_t)dice};
        }
        return count;
    }
    if (state->shown_count > 0) {
        return list_groups(choices, state);
    }
    if (state->turn >= talus_dice_least_bank(rules)) {
        choices[count++] = (talus_dice_choice){TALUS_DICE_HOLD, 0};
    }
    choices[count++] = (talus_dice_choice){TALUS_DICE_ROLL, 0};
    return count;
}

int32_t talus_dice_choice_points(const talus_dice_state *state, talus_dice_choice choice)
{
    const talus_dice_rulebook *book = talus_dice_book(state->rules);
    if (choice.action == TALUS_DICE_FILL) {
        talus_dice_sheet sheet = state->sheets[state->standing.mover];
        return talus_dice_fill_box(&sheet, book, talus_dice_shown_set(state),
                                   choice.what);
    }
    if (choice.action == TALUS_DICE_THROW) {
        return choice.what == 0
                   ? talus_dice_no_dice_points(state->rules, &state->standing)
                   : 0;
    }
    return state->rules->family == TALUS_DICE_SET_ASIDE && choice.what != 0
               ? talus_dice_aside_points(book, state->shown, state->shown_count,
                                         choice.what)
               : 0;
}

unsigned talus_dice_left_after(const talus_dice_state *state, uint32_t kept)
{
    const unsigned left = state->shown_count - talus_bit_count(kept);
    return state->shown_count == 0 ? state->dice
           : left == 0             ? (unsigned)state->rules->game.dice
                                   : left;
}

static void keep_dice(talus_dice_state *state, uint32_t kept)
{
    const unsigned count = state->shown_count;
    state->dice = talus_dice_left_after(state, kept);
    state->shown_count = 0;
    for (unsigned die = 0; state->rules->family == TALUS_DICE_BOXES && die < count;
         die++) {
        if (kept >> die & 1) {
            state->shown[state->shown_count++] = state->shown[die];
        }
    }
    state->throw_due = true;
}

void talus_dice_choose(talus_dice_state *state, talus_dice_choice choice)
{
    if (talus_dice_shares(state->rules)) {
        choose_shared(state, choice.action == TALUS_DICE_HOLD);
    } else if (choice.action == TALUS_DICE_FILL) {
        fill_box(state, choice.what);
    } else if (choice.action == TALUS_DICE_CLOSE) {
        shut_tiles(state, choice.what);
    } else if (choice.action == TALUS_DICE_THROW && choice.what > 0) {
        state->dice = choice.what;
        state->throw_due = true;
    } else {
        state->turn += talus_dice_choice_points(state, choice);
        if (choice.action != TALUS_DICE_ROLL) {
            end_turn(state, TALUS_DICE_BANKS);
        } else if (!ends_at_goal(state)) {
            keep_dice(state, choice.what);
        }
    }
}

/* Throws. */

static uint8_t draw_face(const double *chances, size_t count, talus_rng *rng)
{
    double left = talus_rng_unit(rng);
    size_t drawn = 0;
    for (size_t face = 0; face < count && left >= 0; face++) {
        drawn = chances[face] > 0 ? face : drawn;
        left -= chances[face];
    }
    return (uint8_t)drawn;
}

static void draw_from_bag(talus_dice_throw *thrown, const talus_dice_state *state,
                          talus_rng *rng)
{
    talus_dice_bag bag = state->bag;
    while (talus_dice_count(bag.hand) < thrown->count) {
        talus_dice_refill(&bag, state->rules);
        uint64_t pick = talus_rng_below(rng, talus_dice_count(bag.cup));
        size_t colour = 0;
        for (; pick >= bag.cup[colour]; colour++) {
            pick -= bag.cup[colour];
        }
        bag.cup[colour]--;
        bag.hand[colour]++;
    }
    for (size_t die = 0, colour = 0; die < thrown->count; die++) {
        while (bag.hand[colour] == 0) {
            colour++;
        }
        bag.hand[colour]--;
        thrown->colours[die] = (uint8_t)colour;
        thrown->faces[die] =
            draw_face(talus_dice_book(state->rules)->colour_chances[colour],
                      state->rules->die->face_count, rng);
    }
}

talus_dice_throw talus_dice_draw(const talus_dice_state *state, talus_rng *rng)
{
    const talus_dice_rulebook *book = talus_dice_book(state->rules);
    const talus_dice_family family = state->rules->family;
    talus_dice_throw thrown = {.count = state->dice};
    if (family == TALUS_DICE_BAG) {
        draw_from_bag(&thrown, state, rng);
        return thrown;
    }
    const talus_pigs_move whole = family == TALUS_DICE_ROLL_OR_HOLD
                                      ? talus_pigs_draw_roll(&book->estimate, rng)
                                      : (talus_pigs_move){0};
    for (size_t die = 0; die < thrown.count; die++) {
        thrown.faces[die] =
            family == TALUS_DICE_ROLL_OR_HOLD
                ? (uint8_t)whole.faces[die]
                : draw_face(book->chances, state->rules->die->face_count, rng);
    }
    return thrown;
}

bool talus_dice_take_from_bag(talus_dice_bag *bag, const talus_dice_rules *rules,
                              const talus_dice_throw *thrown)
{
    uint8_t wanted[TALUS_DICE_MAX_COLOURS] = {0};
    for (size_t die = 0; die < thrown->count; die++) {
        wanted[thrown->colours[die]]++;
    }
    while (talus_dice_count(bag->hand) < thrown->count) {
        talus_dice_refill(bag, rules);
        size_t colour = 0;
        while (colour < rules->colour_count &&
               (bag->hand[colour] >= wanted[colour] || bag->cup[colour] == 0)) {
            colour++;
        }
        if (colour == rules->colour_count) {
            return false;
        }
        bag->cup[colour]--;
        bag->hand[colour]++;
    }
    return memcmp(wanted, bag->hand, sizeof wanted) == 0;
}

talus_pigs_outcome talus_dice_throw_outcome(const talus_dice_rules *rules,
                                            const talus_dice_throw *thrown)
{
    size_t faces[TALUS_PIGS_MAX_DICE] = {0};
    talus_pigs_outcome sum = {TALUS_PIGS_SCORE, 0};
    for (size_t die = 0; die < thrown->count; die++) {
        const talus_pigs_outcome own = rules->die->faces[thrown->faces[die]].value;
        faces[die % TALUS_PIGS_MAX_DICE] = thrown->faces[die];
        sum.effect = own.effect > sum.effect ? own.effect : sum.effect;
        sum.points += own.points;
    }
    return rules->family == TALUS_DICE_ROLL_OR_HOLD
               ? talus_pigs_rules_outcome(rules->die, faces)
               : sum;
}

static talus_pigs_outcome land_from_bag(talus_dice_state *state,
                                        const talus_dice_throw *thrown)
{
    talus_dice_bag *bag = &state->bag;
    talus_pigs_outcome outcome = {TALUS_PIGS_SCORE, 0};
    (void)talus_dice_take_from_bag(bag, state->rules, thrown);
    for (size_t die = 0; die < thrown->count; die++) {
        outcome.points += talus_dice_land_die(bag, state->rules, thrown->colours[die],
                                              thrown->faces[die]);
    }
    if (talus_dice_count(bag->struck) >= (unsigned)state->rules->game.strikes) {
        outcome.effect = TALUS_PIGS_BUST;
    }
    return outcome;
}

static void show_dice(talus_dice_state *state, const talus_dice_throw *thrown)
{
    for (size_t die = 0; die < thrown->count; die++) {
        size_t place = state->shown_count++;
        for (; place > 0 && state->shown[place - 1] > thrown->faces[die]; place--) {
            state->shown[place] = state->shown[place - 1];
        }
        state->shown[place] = thrown->faces[die];
    }
    state->rolls++;
    state->throw_due = false;
    talus_dice_choice choices[TALUS_DICE_MAX_CHOICES];
    if (state->rules->family == TALUS_DICE_TILES && list_tiles(choices, state) == 0) {
        shut_tiles(state, 0);
    } else if (state->rules->family == TALUS_DICE_SET_ASIDE &&
               list_groups(choices, state) == 0) {
        lose_turn(state, false);
    }
}

void talus_dice_land(talus_dice_state *state, const talus_dice_throw *thrown)
{
    const talus_dice_rules *rules = state->rules;
    if (rules->family == TALUS_DICE_SET_ASIDE || !talus_dice_pushes_luck(rules)) {
        show_dice(state, thrown);
        return;
    }
    const talus_pigs_outcome outcome = rules->family == TALUS_DICE_BAG
                                           ? land_from_bag(state, thrown)
                                           : talus_dice_throw_outcome(rules, thrown);
    if (outcome.effect != TALUS_PIGS_SCORE) {
        if (outcome.effect != TALUS_PIGS_REROLL &&
            !(rules->game.safe_first_roll && state->rolls == 0)) {
            lose_turn(state, outcome.effect == TALUS_PIGS_LOSE_EVERYTHING);
        }
        return;
    }
    state->turn += (int32_t)outcome.points;
    state->rolls++;
    if (rules->family == TALUS_DICE_HOW_MANY) {
        end_turn(state, TALUS_DICE_BANKS);
    } else if (!ends_at_goal(state)) {
        state->throw_due = state->turn < talus_dice_least_bank(rules);
    }
}
