/* What each roll does, and what that does to a turn. */
#include <string.h>

#include "base/context.h"
#include "base/text.h"
#include "engines/pigs/rulebook.h"

talus_pigs_roll talus_pigs_roll_of(const talus_pigs_rules *rules, const size_t *faces)
{
    talus_pigs_roll roll = {{0}};
    for (size_t die = 0; die < rules->dice; die++) {
        size_t place = die;
        for (; place > 0 && roll.faces[place - 1] > faces[die]; place--) {
            roll.faces[place] = roll.faces[place - 1];
        }
        roll.faces[place] = (uint8_t)faces[die];
    }
    return roll;
}

talus_pigs_outcome talus_pigs_roll_outcome(const talus_pigs_rules *rules,
                                           talus_pigs_roll roll)
{
    const talus_pigs_rulebook *book = talus_pigs_rulebook_of(rules);
    for (size_t i = 0; i < book->special_count; i++) {
        if (memcmp(&book->specials[i].roll, &roll, sizeof roll) == 0) {
            return book->specials[i].outcome;
        }
    }
    /* The effects are declared from weakest to strongest. */
    talus_pigs_outcome sum = {TALUS_PIGS_SCORE, 0};
    for (size_t die = 0; die < rules->dice; die++) {
        const talus_pigs_face *face = &rules->faces[roll.faces[die]];
        if (face->together) {
            return face->value;
        }
        sum.effect = face->value.effect > sum.effect ? face->value.effect : sum.effect;
        sum.points += face->value.points;
    }
    if (sum.effect != TALUS_PIGS_SCORE) {
        sum.points = 0;
    } else if (rules->dice > 1 && roll.faces[0] == roll.faces[rules->dice - 1]) {
        sum.points *= book->doubles;
    }
    return sum;
}

talus_pigs_outcome talus_pigs_rules_outcome(const talus_pigs_rules *rules,
                                            const size_t *faces)
{
    return talus_pigs_roll_outcome(rules, talus_pigs_roll_of(rules, faces));
}

size_t talus_pigs_outcome_index(const talus_pigs_rules *rules, talus_pigs_outcome outcome)
{
    size_t index = 0;
    while (index < rules->outcome_count &&
           (rules->outcomes[index].effect != outcome.effect ||
            rules->outcomes[index].points != outcome.points)) {
        index++;
    }
    return index;
}

size_t talus_pigs_alike_outcome(const talus_pigs_rules *rules, size_t face)
{
    talus_pigs_roll roll = {{0}};
    memset(roll.faces, (int)face, rules->dice);
    return talus_pigs_outcome_index(rules, talus_pigs_roll_outcome(rules, roll));
}

static unsigned sort_order(talus_pigs_outcome outcome)
{
    switch (outcome.effect) {
    case TALUS_PIGS_LOSE_EVERYTHING:
        return 0;
    case TALUS_PIGS_REROLL:
        return TALUS_PIGS_MAX_POINTS + 2;
    default:
        return outcome.points + 1;
    }
}

static talus_status refuse_points(const talus_pigs_rules *rules, talus_pigs_roll roll,
                                  unsigned points, talus_ctx *ctx)
{
    talus_set_message(
        ctx,
        "a roll of %s%s%s scores %u; it must score 1 to %s, or be a bust or a "
        "reroll",
        rules->faces[roll.faces[0]].title,
        rules->dice == 1   ? ""
        : rules->dice == 2 ? " + "
                           : " + ... + ",
        rules->dice == 1 ? "" : rules->faces[roll.faces[rules->dice - 1]].title, points,
        talus_count_format(TALUS_PIGS_MAX_POINTS).text);
    const int line =
        talus_pigs_rulebook_of(rules)->face_lines[roll.faces[rules->dice - 1]];
    if (line > 0) {
        talus_place_message(ctx, "line %d", line);
    }
    return TALUS_ERR_INPUT;
}

static talus_status add_outcome(talus_pigs_rules *rules, talus_pigs_roll roll,
                                talus_ctx *ctx)
{
    const talus_pigs_outcome outcome = talus_pigs_roll_outcome(rules, roll);
    if (talus_pigs_outcome_index(rules, outcome) < rules->outcome_count) {
        return TALUS_OK;
    }
    if (outcome.effect == TALUS_PIGS_SCORE) {
        if (outcome.points < 1 || outcome.points > TALUS_PIGS_MAX_POINTS) {
            return refuse_points(rules, roll, outcome.points, ctx);
        }
        size_t scores = 0;
        for (size_t i = 0; i < rules->outcome_count; i++) {
            scores += rules->outcomes[i].effect == TALUS_PIGS_SCORE;
        }
        if (scores == TALUS_PIGS_MAX_SCORES) {
            return talus_fail(ctx, TALUS_ERR_LIMIT,
                              "a game may have at most %d different scores",
                              TALUS_PIGS_MAX_SCORES);
        }
    }
    size_t place = rules->outcome_count++;
    for (; place > 0 && sort_order(rules->outcomes[place - 1]) > sort_order(outcome);
         place--) {
        rules->outcomes[place] = rules->outcomes[place - 1];
    }
    rules->outcomes[place] = outcome;
    return TALUS_OK;
}

/* The multinomial coefficient of the roll. */
static double count_ways(talus_pigs_roll roll, unsigned dice)
{
    double ways = 1;
    unsigned run = 1;
    for (unsigned die = 1; die < dice; die++) {
        run = roll.faces[die] == roll.faces[die - 1] ? run + 1 : 1;
        ways = ways * (die + 1) / run;
    }
    return ways;
}

/* Lists the rolls that begin with the first `die` faces of `roll`; false if too many. */
static bool list_kinds(talus_pigs_rulebook *book, talus_pigs_roll roll, unsigned die)
{
    const talus_pigs_rules *rules = &book->rules;
    if (die == rules->dice) {
        if (book->kind_count == TALUS_PIGS_MAX_KINDS) {
            return false;
        }
        book->kinds[book->kind_count++] =
            (talus_pigs_kind){.roll = roll, .ways = count_ways(roll, rules->dice)};
        return true;
    }
    for (size_t face = die > 0 ? roll.faces[die - 1] : 0; face < rules->face_count;
         face++) {
        roll.faces[die] = (uint8_t)face;
        if (!rules->faces[face].together && !list_kinds(book, roll, die + 1)) {
            return false;
        }
    }
    return true;
}

talus_status talus_pigs_list_rolls(talus_pigs_rulebook *book, talus_ctx *ctx)
{
    talus_pigs_rules *rules = &book->rules;
    book->kind_count = 0;
    rules->outcome_count = 0;
    if (!list_kinds(book, (talus_pigs_roll){{0}}, 0)) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "%u dice with %zu faces give more than %s different rolls",
                          rules->dice, rules->face_count,
                          talus_count_format(TALUS_PIGS_MAX_KINDS).text);
    }
    if (book->kind_count == 0) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "list the faces under [faces], such as \"6 = 6\" or \"1 = bust\"");
    }
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < book->kind_count && status == TALUS_OK; i++) {
        status = add_outcome(rules, book->kinds[i].roll, ctx);
    }
    for (size_t face = 0; face < rules->face_count && status == TALUS_OK; face++) {
        talus_pigs_roll alike = {{0}};
        memset(alike.faces, (int)face, rules->dice);
        status = add_outcome(rules, alike, ctx);
    }
    for (size_t i = 0; i < book->kind_count; i++) {
        book->kinds[i].outcome = talus_pigs_outcome_index(
            rules, talus_pigs_roll_outcome(rules, book->kinds[i].roll));
    }
    return status;
}

talus_pigs_standing talus_pigs_after_hold(talus_pigs_standing standing)
{
    return (talus_pigs_standing){.banked = standing.banked + standing.turn, .over = true};
}

talus_pigs_standing talus_pigs_after_roll(talus_pigs_standing standing,
                                          talus_pigs_outcome outcome, unsigned goal)
{
    if (outcome.effect == TALUS_PIGS_LOSE_EVERYTHING) {
        return (talus_pigs_standing){.over = true};
    }
    if (outcome.effect == TALUS_PIGS_BUST) {
        return (talus_pigs_standing){.banked = standing.banked, .over = true};
    }
    standing.turn += outcome.points;
    standing.over = false;
    return standing.banked + standing.turn >= goal ? talus_pigs_after_hold(standing)
                                                   : standing;
}
