#include "engines/hearts/belief.h"

#include <string.h>

#include "engines/hearts/exponential.h"

static unsigned act_of(const talus_hearts_state *state, unsigned card)
{
    const bool last = state->played_count % SEATS == SEATS - 1;
    if (!state->trick) {
        return LED;
    }
    if (suit_of(card) != suit_of(state->top)) {
        return DISCARDED;
    }
    if (state->played_count < SEATS) {
        return OPENED;
    }
    if (card < state->top) {
        return last ? DUCKED_LAST : DUCKED;
    }
    return state->trick & MOON_CARDS ? WON_POINTS : last ? WON_LAST : WON;
}

/* 0 on a hold hand; else whether he took my pass, gave me his, both or neither. */
static unsigned pass_tie(const talus_hearts_view *view, unsigned who)
{
    const bool exchanged = view->pass_offset && view->phase >= TALUS_HEARTS_LEAD;
    return exchanged ? 1U + (who + 1 == view->pass_offset) +
                           2U * (who + 1 == SEATS - view->pass_offset)
                     : 0;
}

static unsigned add_deed_clues(unsigned *clues, const talus_hearts_deed *deed,
                               unsigned card, uint64_t specials, unsigned aim)
{
    const unsigned kind = kind_of(card, specials & deed->live);
    const unsigned kind_played = kind_of(deed->card, specials & deed->live);
    const bool same_suit = suit_of(card) == suit_of(deed->card);
    if (!same_suit && deed->act > DISCARDED) {
        return 0;
    }
    clues[0] = AIM_CLUES + (aim * CARD_KINDS + kind) * (PASS_TIES + 2 * ACTS) +
               PASS_TIES + 2 * deed->act + same_suit;
    if (!same_suit) {
        const unsigned played =
            (deed->act * CARD_KINDS + kind_played) * 3 + rank_of(deed->card) / 5;
        clues[1] =
            SWITCH_CLUES + (2 * played + (deed->trick > 5)) * DECK + deck_index(card);
        return 2;
    }
    const uint64_t between = card < deed->card
                                 ? cards_over(card) & cards_under(deed->card)
                                 : cards_under(card) & cards_over(deed->card);
    /* Would this card have been on the other side of the card to beat? */
    const bool crosses =
        deed->act > DISCARDED && (card > deed->top) != (deed->card > deed->top);
    const unsigned side = crosses ? 2 : card > deed->card;
    const unsigned round =
        at_most(talus_bit_count(whole_suit(card) & ~deed->live) / 4, 2);
    const unsigned kinds = (deed->act * CARD_KINDS + kind_played) * CARD_KINDS + kind;
    clues[1] = SUIT_CLUES +
               ((3 * kinds + side) * 4 + count_to(between & deed->live, 3)) * 3 + round;
    clues[2] =
        RANK_CLUES + (deed->act * DECK + deck_index(deed->card)) * RANKS + rank_of(card);
    return 3;
}

unsigned talus_hearts_belief_clues(unsigned clues[MAX_CLUES],
                                   const talus_hearts_belief *belief, unsigned who,
                                   unsigned card)
{
    const talus_hearts_view *view = belief->knowledge->view;
    const uint64_t specials = belief->knowledge->state.specials;
    const unsigned aim = aim_of(view->totals[opponent_seat(view, who)], &view->rules);
    const unsigned tie = pass_tie(view, who);
    uint64_t gifts = view->received & whole_suit(card);
    unsigned count = 0;
    if (tie) {
        clues[count++] =
            PASS_CLUES + (3 * tie + count_to(gifts, 2)) * DECK + deck_index(card);
        clues[count++] =
            AIM_CLUES +
            (aim * CARD_KINDS + kind_of(card, specials)) * (PASS_TIES + 2 * ACTS) + tie;
    }
    for (; tie >= 3 && gifts; gifts &= gifts - 1) {
        clues[count++] =
            GIFT_CLUES + deck_index(talus_lowest_bit(gifts)) * RANKS + rank_of(card);
    }
    for (unsigned i = 0; i < belief->deeds.counts[who]; i++) {
        count +=
            add_deed_clues(clues + count, &belief->deeds.of[who][i], card, specials, aim);
    }
    return count;
}

void talus_hearts_list_deeds(talus_hearts_deeds *deeds, const talus_hearts_view *view)
{
    talus_hearts_state state = {.turn = view->first_leader};
    memset(deeds->counts, 0, sizeof deeds->counts);
    for (unsigned i = 0; i < view->played_count; i++) {
        if (i > 0 && state.turn != view->seat) {
            const unsigned who = opponent_at(view, state.turn);
            deeds->of[who][deeds->counts[who]++] = (talus_hearts_deed){
                .live = ALL_CARDS & ~state.played,
                .card = view->played[i],
                .top = state.top,
                .act = act_of(&state, view->played[i]),
                .trick = i / SEATS,
            };
        }
        play_card(&state, view->played[i]);
    }
}

static double factor_of(const talus_hearts_belief *belief,
                        const talus_hearts_trust *trust, unsigned who, unsigned card)
{
    unsigned clues[MAX_CLUES];
    const unsigned count = talus_hearts_belief_clues(clues, belief, who, card);
    double power = 0;
    for (unsigned style = 0; style < READABLE_STYLES && trust->weights[style]; style++) {
        int sum = 0;
        for (unsigned i = 0; i < count; i++) {
            sum += trust->weights[style][clues[i]];
        }
        const double evidence = (double)sum / BELIEF_UNIT;
        power += trust->powers[who][style] * evidence *
                 (1 + trust->boldness[style] * fabs(evidence));
    }
    /* Held within e^12, so that a product of 39 stays in range. */
    return exponential(fmax(-12, fmin(12, power)));
}

void talus_hearts_belief_init(talus_hearts_belief *belief,
                              const talus_hearts_knowledge *knowledge,
                              talus_hearts_trust trust)
{
    const talus_hearts_limits *limits = &knowledge->limits;
    belief->knowledge = knowledge;
    talus_hearts_list_deeds(&belief->deeds, knowledge->view);
    unsigned count = 0;
    for (uint64_t unseen = limits->unseen; unseen; unseen &= unseen - 1, count++) {
        const unsigned card = talus_lowest_bit(unseen);
        belief->cards[count] = card;
        for (unsigned who = 0; who < OPPONENTS; who++) {
            belief->factors[count][who] = limits->possible[who] & only(card)
                                              ? factor_of(belief, &trust, who, card)
                                              : 0;
        }
    }
    belief->card_count = count;
    memset(belief->rest, 0, (count + 1) * sizeof belief->rest[0]);
    belief->rest[count][1][1] = 1;
    for (unsigned i = count; i-- > 0;) {
        const double *factor = belief->factors[i];
        for (unsigned a = 1; a <= limits->sizes[0] + 1; a++) {
            for (unsigned b = 1; b <= limits->sizes[1] + 1; b++) {
                belief->rest[i][a][b] = factor[0] * belief->rest[i + 1][a - 1][b] +
                                        factor[1] * belief->rest[i + 1][a][b - 1] +
                                        factor[2] * belief->rest[i + 1][a][b];
            }
        }
    }
}

void talus_hearts_belief_chances(double chances[CARD_SLOTS][OPPONENTS],
                                 const talus_hearts_belief *belief)
{
    const unsigned left = belief->knowledge->limits.sizes[0] + 1;
    const unsigned across = belief->knowledge->limits.sizes[1] + 1;
    /* The weight of dealing the cards before i so as to leave that room. */
    double before[RANKS + 3][RANKS + 3] = {{0}};
    before[left][across] = 1;
    for (unsigned i = 0; i < belief->card_count; i++) {
        const double *factor = belief->factors[i];
        double sums[OPPONENTS] = {0};
        for (unsigned a = 1; a <= left; a++) {
            for (unsigned b = 1; b <= across; b++) {
                sums[0] += before[a][b] * belief->rest[i + 1][a - 1][b];
                sums[1] += before[a][b] * belief->rest[i + 1][a][b - 1];
                sums[2] += before[a][b] * belief->rest[i + 1][a][b];
                before[a][b] = factor[0] * before[a + 1][b] +
                               factor[1] * before[a][b + 1] + factor[2] * before[a][b];
            }
        }
        const double total =
            factor[0] * sums[0] + factor[1] * sums[1] + factor[2] * sums[2];
        for (unsigned who = 0; who < OPPONENTS; who++) {
            chances[belief->cards[i]][who] = factor[who] * sums[who] / total;
        }
    }
}

void talus_hearts_belief_draw(uint64_t hands[OPPONENTS],
                              const talus_hearts_belief *belief, talus_rng *rng)
{
    unsigned a = belief->knowledge->limits.sizes[0] + 1;
    unsigned b = belief->knowledge->limits.sizes[1] + 1;
    uint64_t word = 0;
    hands[0] = hands[1] = hands[2] = 0;
    for (unsigned i = 0; i < belief->card_count; i++) {
        word = i % 2 ? word >> 32 : talus_rng_next(rng);
        const double pick = (uint32_t)word * 0x1p-32 * belief->rest[i][a][b];
        const double to_left = belief->factors[i][0] * belief->rest[i + 1][a - 1][b];
        const double to_across = belief->factors[i][1] * belief->rest[i + 1][a][b - 1];
        const unsigned who = 0U + (pick >= to_left) + (pick >= to_left + to_across);
        hands[who] |= only(belief->cards[i]);
        a -= who == 0;
        b -= who == 1;
    }
}
