#include "engines/dice/standing.h"

#include <math.h>

static void add_points(const talus_dice_rules *rules, int32_t *score, int32_t points)
{
    const talus_dice_rulebook *book = talus_dice_book(rules);
    *score += points;
    if (book->jump_count > 0 && *score > 0 && *score <= TALUS_DICE_MAX_JUMP &&
        book->jumps[*score]) {
        *score = book->jumps[*score];
    }
}

static void score_turn(const talus_dice_rules *rules, talus_dice_standing *standing,
                       talus_dice_turn_end how, int32_t points)
{
    const talus_dice_settings *game = &rules->game;
    int32_t *score = &standing->scores[standing->mover];
    uint8_t *busts = &standing->busts[standing->mover];
    if (how == TALUS_DICE_WIPES) {
        *score = 0;
    } else if (how == TALUS_DICE_BANKS &&
               (game->ending != TALUS_DICE_EXACT || *score + points <= game->goal)) {
        add_points(rules, score, points);
        *busts = 0;
    } else if (game->bust_points > 0) {
        add_points(rules, score, game->bust_points);
    } else if (game->penalty > 0 && ++*busts == game->penalty_after) {
        *score -= game->penalty;
        if (!talus_dice_has_no_end(rules)) {
            *score = talus_dice_most(*score, game->lowest_score);
        }
        *busts = 0;
    }
}

void talus_dice_end_by_scores(talus_dice_standing *standing)
{
    standing->is_over = true;
    standing->winner = standing->scores[0] == standing->scores[1]
                           ? TALUS_DICE_TIED
                           : standing->scores[1] > standing->scores[0];
}

talus_dice_standing talus_dice_end_turn(const talus_dice_rules *rules,
                                        talus_dice_standing standing,
                                        talus_dice_turn_end how, int32_t points)
{
    const talus_dice_settings *game = &rules->game;
    const uint8_t mover = standing.mover;
    score_turn(rules, &standing, how, points);
    if (standing.is_last_turn) {
        const bool is_tied = standing.scores[0] == standing.scores[1];
        standing.is_last_turn = false;
        if (!is_tied || game->tie != TALUS_DICE_TIE_PLAY_ON) {
            talus_dice_end_by_scores(&standing);
        }
        if (is_tied && game->tie == TALUS_DICE_TIE_LEADER) {
            standing.winner = !mover;
        }
    } else if (game->goal > 0 && standing.scores[mover] >= game->goal) {
        standing.is_last_turn = talus_dice_is_answered(rules, &standing);
        standing.is_over = !standing.is_last_turn;
        standing.winner = standing.is_over ? mover : 0;
    }
    standing.mover = game->players == 2 && mover == 0;
    standing.round += standing.mover == 0;
    if (!standing.is_over && game->rounds > 0 &&
        standing.round == (uint32_t)game->rounds) {
        talus_dice_end_by_scores(&standing);
    }
    return standing;
}

double talus_dice_result(const talus_dice_rules *rules,
                         const talus_dice_standing *standing, unsigned seat)
{
    switch (rules->game.aim) {
    case TALUS_DICE_WIN:
        return standing->winner == TALUS_DICE_TIED ? 0.5 : standing->winner == seat;
    case TALUS_DICE_TARGET:
        return standing->scores[seat] >= rules->game.goal;
    case TALUS_DICE_TURNS:
        return standing->round;
    default:
        return standing->scores[seat];
    }
}

int32_t talus_dice_no_dice_points(const talus_dice_rules *rules,
                                  const talus_dice_standing *standing)
{
    const talus_pigs_hold_facts facts = {
        {[TALUS_PIGS_HOLD_ME] = standing->scores[standing->mover],
         [TALUS_PIGS_HOLD_THEM] = standing->scores[!standing->mover]}};
    const double points =
        talus_pigs_hold_rule_value(talus_dice_book(rules)->no_dice, &facts);
    return points >= 1 ? (int32_t)fmin(points + 1e-9, TALUS_DICE_MAX_SCORE) : 1;
}

unsigned talus_dice_count(const uint8_t *by_colour)
{
    unsigned count = 0;
    for (size_t colour = 0; colour < TALUS_DICE_MAX_COLOURS; colour++) {
        count += by_colour[colour];
    }
    return count;
}

void talus_dice_refill(talus_dice_bag *bag, const talus_dice_rules *rules)
{
    const unsigned wanted = (unsigned)rules->game.dice - talus_dice_count(bag->hand);
    if (talus_dice_count(bag->cup) < (rules->game.refills_early ? wanted : 1)) {
        for (size_t colour = 0; colour < rules->colour_count; colour++) {
            bag->cup[colour] = (uint8_t)(talus_dice_book(rules)->colour_dice[colour] -
                                         bag->struck[colour] - bag->hand[colour]);
        }
    }
}

unsigned talus_dice_land_die(talus_dice_bag *bag, const talus_dice_rules *rules,
                             size_t colour, size_t face)
{
    const talus_dice_role role = talus_dice_book(rules)->roles[face];
    if (role != TALUS_DICE_AGAIN) {
        bag->hand[colour]--;
    }
    if (role == TALUS_DICE_STRIKE) {
        bag->struck[colour]++;
    }
    return role == TALUS_DICE_SCORES ? rules->die->faces[face].value.points : 0;
}
