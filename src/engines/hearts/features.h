/*
 * What the policy looks at. A card's appeal is the sum of a few weights, one from each of
 * some small tables, and the policy picks cards with chances in proportion to e^appeal.
 * Each table crosses a few facts that its player can see. Changing anything here changes
 * the meaning of the weights: raise their version, and train them again.
 */
#ifndef TALUS_HEARTS_FEATURES_H
#define TALUS_HEARTS_FEATURES_H

#include "engines/hearts/state.h"

/* The number of values of each fact. */
enum {
    STANCES = 8, /* lead, discard, or duck or win as the second, third or last card */
    ROLES = 25,  /* see role_of */
    ORDERS = 4,  /* the lowest or the highest of the like choices, both or neither */
    HEIGHTS = 5, /* see height_of */
    GUARDS = 8,  /* see queen_guard */
    AIMS = 9,    /* see aim_of */
    MOON_STATES = 6 * 8,
};

/* Each stance and role has a row of weights, which holds these tables. */
enum {
    RANK_TABLE = 0,
    LENGTH_TABLE = RANK_TABLE + 7 * 5 * ORDERS,
    DANGER_TABLE = LENGTH_TABLE + 6 * 10 * ORDERS,
    STAGE_TABLE = DANGER_TABLE + 4 * 3 * 3 * 4,
    MOON_TABLE = STAGE_TABLE + TRICKS * 3 * HEIGHTS,
    COVER_TABLE = MOON_TABLE + MOON_STATES * HEIGHTS,
    GUARD_TABLE = COVER_TABLE + 4 * 5 * ORDERS,
    AIM_TABLE = GUARD_TABLE + GUARDS * 3 * HEIGHTS,
    STAKE_TABLE = AIM_TABLE + AIMS * 3 * HEIGHTS,
    PLAY_ROW = STAKE_TABLE + 7 * 5 * HEIGHTS,
    PLAY_WEIGHTS = STANCES * ROLES * PLAY_ROW,
    PLAIN_FEATURES = 7, /* the last two tables are for rules in which points can help */
    PLAY_FEATURES = 9,
};

/* Each card has a row of weights for passing it. */
enum {
    PASS_LENGTH_TABLE = 0,
    PASS_GUARD_TABLE = PASS_LENGTH_TABLE + 7 * 4,
    PASS_COVER_TABLE = PASS_GUARD_TABLE + 3 * GUARDS,
    PASS_AIM_TABLE = PASS_COVER_TABLE + 5 * 4,
    PASS_HOLDING_TABLE = PASS_AIM_TABLE + AIMS * 3,
    PASS_ROW = PASS_HOLDING_TABLE + AIMS * 8,
    PASS_WEIGHTS = DECK * PASS_ROW,
    PASS_FEATURES = 5,
};

/* The facts that all the cards of one decision share. */
typedef struct {
    uint64_t hand;
    uint64_t out; /* in the other hands */
    uint64_t choices;
    uint64_t live_specials; /* not yet in anyone's pile */
    uint64_t winning;       /* the cards that would take the lead in this trick */
    unsigned stance;        /* if the card is not one of those */
    unsigned voids;         /* of the seats that matter */
    unsigned danger;
    unsigned stage;
    unsigned moon;
    unsigned guard;
    unsigned aim;
    unsigned stake;
} talus_hearts_situation;

/* Whether a player may want points, so that his total matters to the policy. */
static inline bool points_can_help(const talus_hearts_rules *rules)
{
    return rules->jack || rules->scoring == TALUS_HEARTS_COMPLEX;
}

/* The eighth of the plane that a total lies in, or 8 near zero. */
TALUS_ALWAYS_INLINE unsigned aim_of(talus_hearts_score total,
                                    const talus_hearts_rules *rules)
{
    if (rules->scoring == TALUS_HEARTS_STANDARD) {
        return 0;
    }
    const int64_t re_squared = (int64_t)total.re * total.re;
    const int64_t im_squared = (int64_t)total.im * total.im;
    const unsigned octant =
        4U * (total.re < 0) + 2U * (total.im < 0) + (re_squared < im_squared);
    return re_squared + im_squared < 36 ? 8 : octant;
}

/* 0 if QS is gone; else who has it, by how many low spades protect the high ones. */
TALUS_ALWAYS_INLINE unsigned queen_guard(uint64_t hand, uint64_t out)
{
    const unsigned queen = talus_lowest_bit(QUEEN_OF_SPADES);
    const unsigned low = talus_bit_count(hand & cards_under(queen));
    const unsigned mine = 1U + (low > 1) + (low > 3);
    const unsigned theirs = hand & cards_over(queen) ? 4U + (low > 1) + (low > 2) : 7;
    return (hand & QUEEN_OF_SPADES ? mine : 0) | (out & QUEEN_OF_SPADES ? theirs : 0);
}

/* In each suit, every rank up to the highest of `cards`. */
TALUS_ALWAYS_INLINE uint64_t fill_down(uint64_t cards)
{
    cards |= cards >> 1 & ALL_CARDS;
    cards |= cards >> 2 & ALL_CARDS;
    cards |= cards >> 4 & LANES * 0x0FFF;
    return cards | (cards >> 8 & LANES * 0x00FF);
}

/* Who could still shoot the moon, and how near he is. `losers` are the beatable cards. */
TALUS_ALWAYS_INLINE unsigned moon_state(const talus_hearts_state *state, uint64_t losers,
                                        unsigned seats_to_come)
{
    const uint64_t points = state->played & ~state->trick & MOON_CARDS;
    unsigned scorers = 0;
    for (unsigned seat = 0; seat < SEATS; seat++) {
        scorers |= (unsigned)((state->taken[seat] & MOON_CARDS) != 0) << seat;
    }
    if (scorers & (scorers - 1)) {
        return talus_bit_count(ALL_HEARTS & ~state->played) / 2;
    }
    if (!(scorers & ~(1U << state->turn))) {
        const unsigned weakness =
            at_most((talus_bit_count(losers & ~ALL_HEARTS) + 1) / 2, 3);
        return (scorers ? 16U : 8U) + (losers & ALL_HEARTS ? 4U : 0U) + weakness;
    }
    const unsigned place = scorers & seats_to_come          ? 24
                           : scorers >> state->top_seat & 1 ? 32
                                                            : 40;
    return place + (points & QUEEN_OF_SPADES ? 4 : 0) +
           at_most(talus_bit_count(points & ALL_HEARTS) / 3, 3);
}

/* Which way the player's total points, and what this trick and TC would do to it. */
TALUS_ALWAYS_INLINE void find_stakes(talus_hearts_situation *situation,
                                     const talus_hearts_state *state,
                                     talus_hearts_score total,
                                     const talus_hearts_rules *rules)
{
    const uint64_t pile = state->taken[state->turn];
    const uint64_t live_ten = situation->live_specials & TEN_OF_CLUBS;
    const bool has_ten = pile & state->specials & TEN_OF_CLUBS;
    const talus_hearts_score now = add_scores(total, pile_score(pile, rules));
    /* With TC, points turn a quarter to the left: turn the total to the right instead. */
    const talus_hearts_score facing = {has_ten ? now.im : now.re,
                                       has_ten ? -now.re : now.im};
    situation->aim = 3 * aim_of(facing, rules) + (has_ten ? 2 : live_ten != 0);

    const uint64_t won = pile | state->trick;
    const double after = size_of(add_scores(total, pile_score(won, rules)), rules);
    const double trick = after - size_of(now, rules);
    const double ten =
        size_of(add_scores(total, pile_score(won | live_ten, rules)), rules) - after;
    situation->stake = 5U * (0U + (trick > -8) + (trick > -3) + (trick > -0.3) +
                             (trick > 0.3) + (trick > 3) + (trick > 8)) +
                       (ten > -8) + (ten > -1) + (ten > 1) + (ten > 8);
}

TALUS_ALWAYS_INLINE talus_hearts_situation situate(const talus_hearts_state *state,
                                                   uint64_t choices)
{
    const uint64_t hand = state->hands[state->turn];
    const uint64_t out = ALL_CARDS & ~state->played & ~hand;
    const unsigned place = state->played_count % SEATS;
    const bool follows = place && choices & whole_suit(state->top);
    const unsigned later = (7U >> place) << (state->turn + 1);
    const unsigned seats_to_come = (later | later >> SEATS) & 15;
    const uint64_t losers = hand & fill_down(out);
    /* Cards under every one that is out: leading one gives up the lead for certain. */
    const uint64_t exits = losers & ((out | LANES << 15) - LANES);
    const unsigned queen = (hand & QUEEN_OF_SPADES ? 1 : 0) |
                           (out & QUEEN_OF_SPADES ? 2 : 0) |
                           (state->trick & QUEEN_OF_SPADES ? 3 : 0);
    return (talus_hearts_situation){
        .hand = hand,
        .out = out,
        .choices = choices,
        .live_specials = state->specials & (hand | out | state->trick),
        .winning = follows ? cards_over(state->top) : 0,
        .stance = follows ? 2 * place : place != 0,
        .voids =
            state->voids & 0x1111 * (follows ? seats_to_come : 15 ^ 1U << state->turn),
        .danger = 3 * queen + count_to(state->trick & ALL_HEARTS, 2),
        .stage = 3 * (state->played_count / SEATS) + count_to(exits, 2),
        .moon = moon_state(state, losers, seats_to_come),
        .guard = queen_guard(hand, out),
    };
}

/*
 * A heart is role 24. Each other suit has eight: its special card is gone; it is mine and
 * this card is under it, is it, or is over it; it is out, or on the table, and this card
 * is under or over it.
 */
TALUS_ALWAYS_INLINE unsigned role_of(const talus_hearts_situation *situation,
                                     unsigned card)
{
    static const uint8_t first_role[SUITS] = {0, 8, 24, 16};
    const uint64_t special = situation->live_specials & whole_suit(card);
    const unsigned over = only(card) > special;
    const unsigned mine = 1U + (only(card) >= special) + over;
    const unsigned other = (special & situation->out ? 4 : 6) + over;
    return first_role[suit_of(card)] +
           (special != 0) * (special & situation->hand ? mine : other);
}

/* Against the cards that are out: the lowest, low, high, the highest, or alone. */
TALUS_ALWAYS_INLINE unsigned height_of(unsigned under, unsigned over)
{
    return 0U + (under > 0) + (under > over) + (over == 0) + 3U * (under + over == 0);
}

/* Sets the places of the card's weights. */
TALUS_ALWAYS_INLINE void play_features(unsigned features[PLAY_FEATURES],
                                       const talus_hearts_situation *situation,
                                       unsigned card)
{
    const uint64_t mine = situation->hand & whole_suit(card);
    const uint64_t out = situation->out & whole_suit(card);
    const unsigned under = talus_bit_count(out & cards_under(card));
    const unsigned over = talus_bit_count(out) - under;
    const unsigned height = height_of(under, over);
    const unsigned length = talus_bit_count(mine);
    const bool wins = situation->winning & only(card);
    const uint64_t like =
        situation->choices & (wins ? situation->winning : ~situation->winning);
    const unsigned order = 2U * !(like & cards_under(card)) + !(like & cards_over(card));
    const unsigned voids = count_to(situation->voids >> SEATS * suit_of(card) & 15, 2);
    /* How many cards can duck under my lowest and my second lowest. */
    const uint64_t rest = mine & (mine - 1);
    const unsigned cover =
        5 * count_to(out & (mine - 1) & ~mine, 3) + count_to(out & (rest - 1) & ~rest, 4);

    const unsigned row =
        ((situation->stance + wins) * ROLES + role_of(situation, card)) * PLAY_ROW;
    features[0] =
        row + RANK_TABLE + (5 * at_most(under, 6) + at_most(over, 4)) * ORDERS + order;
    features[1] = row + LENGTH_TABLE +
                  (10 * (at_most(length, 6) - 1) + at_most(under + over, 9)) * ORDERS +
                  order;
    features[2] =
        row + DANGER_TABLE + (3 * situation->danger + voids) * 4 + at_most(under, 3);
    features[3] = row + STAGE_TABLE + situation->stage * HEIGHTS + height;
    features[4] = row + MOON_TABLE + situation->moon * HEIGHTS + height;
    features[5] = row + COVER_TABLE + cover * ORDERS + order;
    features[6] = row + GUARD_TABLE +
                  (3 * situation->guard + at_most(length, 3) - 1) * HEIGHTS + height;
    features[7] = row + AIM_TABLE + situation->aim * HEIGHTS + height;
    features[8] = row + STAKE_TABLE + situation->stake * HEIGHTS + height;
}

TALUS_ALWAYS_INLINE void pass_features(unsigned features[PASS_FEATURES], uint64_t hand,
                                       unsigned card, unsigned offset, unsigned aim)
{
    const uint64_t mine = hand & whole_suit(card);
    const unsigned length = talus_bit_count(mine);
    const unsigned lowest = at_most(rank_of(talus_lowest_bit(mine)) / 2, 4);
    const unsigned court_cards = at_most(talus_bit_count(hand & LANES * 0x1E00) / 2, 3);
    const unsigned holding = (hand & QUEEN_OF_SPADES ? 1 : 0) |
                             (hand & JACK_OF_DIAMONDS ? 2 : 0) |
                             (hand & TEN_OF_CLUBS ? 4 : 0);
    const unsigned row = deck_index(card) * PASS_ROW;
    features[0] = row + PASS_LENGTH_TABLE + 4 * (at_most(length, 7) - 1) +
                  count_to(mine & cards_under(card), 3);
    features[1] =
        row + PASS_GUARD_TABLE + GUARDS * (offset - 1) + queen_guard(hand, ~hand);
    features[2] = row + PASS_COVER_TABLE + 4 * lowest + court_cards;
    features[3] = row + PASS_AIM_TABLE + 3 * aim + (length > 2) + (length > 4);
    features[4] = row + PASS_HOLDING_TABLE + 8 * aim + holding;
}

#endif
