/* Keeping score, reading a move as it is typed, and simulating a roll. */
#include <stdio.h>
#include <string.h>
#include <talus/pigs/play.h>

#include "engines/pigs/rulebook.h"

#define LONGEST_MOVE 200
#define BREAKS "+/&,"

/* Keeps a face that was never seen possible, for an outcome that needs it. */
#define LEAST_FACE_CHANCE 1e-9

talus_status talus_pigs_state_apply(talus_pigs_state *state, const talus_pigs_move *move,
                                    talus_ctx *ctx)
{
    if (state->is_over) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the game is over");
    }
    if (move->holds && state->turn == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "there is nothing to hold yet: a turn begins with a roll");
    }
    talus_pigs_standing standing = {.banked = state->scores[state->mover],
                                    .turn = state->turn};
    if (move->holds) {
        standing = talus_pigs_after_hold(standing);
    } else {
        const talus_pigs_outcome outcome =
            talus_pigs_rules_outcome(state->rules, move->faces);
        standing = talus_pigs_after_roll(standing, outcome, state->goal);
        state->rolls += outcome.effect == TALUS_PIGS_SCORE;
    }
    state->scores[state->mover] = standing.banked;
    state->turn = standing.turn;
    state->is_over = standing.banked >= state->goal;
    if (standing.over && !state->is_over) {
        state->mover = (state->mover + 1) % state->seats;
        state->rolls = 0;
    }
    return TALUS_OK;
}

talus_pigs_position talus_pigs_state_position(const talus_pigs_state *state)
{
    talus_pigs_position position = {
        .me = state->scores[state->mover], .turn = state->turn, .rolls = state->rolls};
    for (unsigned seat = 0; seat < state->seats; seat++) {
        if (seat != state->mover && state->scores[seat] > position.them) {
            position.them = state->scores[seat];
        }
    }
    return position;
}

static const talus_pigs_name *find_face(const talus_pigs_rules *rules, const char *text,
                                        size_t length)
{
    char name[LONGEST_MOVE + 1];
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    const talus_pigs_name *found =
        talus_pigs_find_name(rules, talus_pigs_key_of(name).text);
    return found && !found->is_roll ? found : NULL;
}

/* Reads the longest name at `*text`, and moves past it. "s n" is two, though "sn" is one.
 */
static const talus_pigs_name *read_face(const char **text, const talus_pigs_rules *rules)
{
    const char *start = *text + strspn(*text, BREAKS " ");
    const size_t word = strcspn(start, BREAKS " ");
    for (size_t length = strcspn(start, BREAKS); length >= word && length > 0; length--) {
        const bool ends_word = start[length - 1] != ' ' &&
                               (!start[length] || strchr(BREAKS " ", start[length]));
        const talus_pigs_name *name = ends_word && (length == word || length > 3)
                                          ? find_face(rules, start, length)
                                          : NULL;
        if (name) {
            *text = start + length;
            return name;
        }
    }
    *text = start;
    return NULL;
}

/* The one kind of roll that is a bust, if `key` asks for a bust; else NULL. */
static const talus_pigs_kind *named_bust(const talus_pigs_rules *rules, const char *key)
{
    const talus_pigs_rulebook *book = talus_pigs_rulebook_of(rules);
    const talus_pigs_name *name = talus_pigs_find_name(rules, key);
    const bool is_bust =
        name ? name->is_roll &&
                   talus_pigs_roll_outcome(rules, name->roll).effect == TALUS_PIGS_BUST
             : *key && (strcmp(key, "bust") == 0 ||
                        strcmp(key, talus_pigs_key_of(rules->bust_title).text) == 0);
    const talus_pigs_kind *bust = NULL;
    for (size_t i = 0; is_bust && i < book->kind_count; i++) {
        if (rules->outcomes[book->kinds[i].outcome].effect == TALUS_PIGS_BUST) {
            if (bust) {
                return NULL;
            }
            bust = &book->kinds[i];
        }
    }
    return bust;
}

static talus_status read_faces(talus_pigs_move *move, const talus_pigs_rules *rules,
                               const char *text, talus_ctx *ctx)
{
    const bool is_double =
        strncmp(talus_pigs_key_of(text).text, "double", 6) == 0 && text[6] == ' ';
    const char *rest = text + (is_double ? 6 : 0);
    size_t count = 0;
    for (; rest[strspn(rest, BREAKS " ")]; count++) {
        const talus_pigs_name *name = read_face(&rest, rules);
        if (!name) {
            char unknown[LONGEST_MOVE + 1];
            snprintf(unknown, sizeof unknown, "%.*s", (int)strcspn(rest, BREAKS " "),
                     rest);
            return talus_pigs_rules_face(&move->faces[0], rules, unknown, ctx);
        }
        move->faces[count % TALUS_PIGS_MAX_DICE] = name->roll.faces[0];
    }
    if (count == 1 && (is_double || rules->faces[move->faces[0]].together)) {
        for (; count < rules->dice; count++) {
            move->faces[count] = move->faces[0];
        }
    }
    if (count != rules->dice) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "\"%.60s\" names %zu, but a roll has %u %s", text, count,
                          rules->dice, rules->dice == 1 ? rules->piece : rules->pieces);
    }
    return TALUS_OK;
}

talus_status talus_pigs_move_parse(talus_pigs_move *move, const talus_pigs_rules *rules,
                                   const char *text, talus_ctx *ctx)
{
    if (strlen(text) > LONGEST_MOVE) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "a move may have at most %d letters",
                          LONGEST_MOVE);
    }
    text += strspn(text, " ");
    const talus_pigs_key key = talus_pigs_key_of(text);
    const talus_pigs_kind *bust = named_bust(rules, key.text);
    talus_pigs_move made = {
        .holds = strcmp(key.text, "hold") == 0 ||
                 (strcmp(key.text, "h") == 0 && !talus_pigs_find_name(rules, "h"))};
    for (size_t die = 0; bust && die < rules->dice; die++) {
        made.faces[die] = bust->roll.faces[die];
    }
    const talus_status status =
        made.holds || bust ? TALUS_OK : read_faces(&made, rules, text, ctx);
    if (status == TALUS_OK) {
        *move = made;
    }
    return status;
}

/* Replaces the choice so far with a chance of `weight` in all the weight seen. */
static bool takes_over(double *seen, double weight, talus_rng *rng)
{
    *seen += weight;
    return weight > 0 && talus_rng_unit(rng) * *seen < weight;
}

static size_t draw_outcome(const talus_pigs_estimate *estimate, talus_rng *rng)
{
    const talus_pigs_rules *rules = estimate->rules;
    size_t drawn = 0;
    double seen = 0;
    for (size_t i = 0; i < rules->outcome_count; i++) {
        const double chance =
            rules->outcomes[i].effect == TALUS_PIGS_REROLL
                ? estimate->reroll_chance
                : estimate->outcome_chances[i] * (1 - estimate->reroll_chance);
        drawn = takes_over(&seen, chance, rng) ? i : drawn;
    }
    return drawn;
}

/* The outcome comes first, since the pairs model knows nothing finer; then faces to fit.
 */
talus_pigs_move talus_pigs_draw_roll(const talus_pigs_estimate *estimate, talus_rng *rng)
{
    const talus_pigs_rules *rules = estimate->rules;
    const talus_pigs_rulebook *book = talus_pigs_rulebook_of(rules);
    const size_t outcome = draw_outcome(estimate, rng);
    talus_pigs_roll roll = {{0}};
    double seen = 0;
    for (const talus_pigs_kind *kind = book->kinds; kind < book->kinds + book->kind_count;
         kind++) {
        double weight = kind->outcome == outcome ? kind->ways : 0;
        for (size_t die = 0; die < rules->dice; die++) {
            weight *= estimate->face_chances[kind->roll.faces[die]] + LEAST_FACE_CHANCE;
        }
        roll = takes_over(&seen, weight, rng) ? kind->roll : roll;
    }
    for (size_t face = 0; face < rules->face_count; face++) {
        if (rules->faces[face].together &&
            talus_pigs_alike_outcome(rules, face) == outcome &&
            takes_over(&seen, estimate->face_chances[face] + LEAST_FACE_CHANCE, rng)) {
            memset(roll.faces, (int)face, rules->dice);
        }
    }
    talus_pigs_move move = {0};
    for (size_t die = 0; die < rules->dice; die++) {
        const size_t place = (size_t)talus_rng_below(rng, die + 1);
        move.faces[die] = move.faces[place];
        move.faces[place] = roll.faces[die];
    }
    return move;
}
