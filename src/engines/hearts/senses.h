/*
 * What the network looks at. Each fact picks one row of weights: some describe the
 * position, and some one card that could be chosen. A seat senses only what it could see
 * at the table. Changing anything here changes the meaning of the weights: raise their
 * version, and train them again.
 */
#ifndef TALUS_HEARTS_SENSES_H
#define TALUS_HEARTS_SENSES_H

#include "engines/hearts/features.h"
#include "engines/hearts/stakes.h"

/* Each kind of decision has a network of its own. */
enum {
    LEADING,
    FOLLOWING,
    DISCARDING,
    PASSING_ON,
    DECISIONS
};

enum {
    GRADES = 9,       /* see grade_of */
    PLACES = 10,      /* see place_of */
    SCORERS = 6,      /* see scorer_of */
    STAKE_KINDS = 19, /* see sense_stakes */
};

/* The first row of each table. */
enum {
    HELD_ROWS = 0,
    SUIT_ROWS = HELD_ROWS + SUITS * 3 * 6 * 4,
    VOID_ROWS = SUIT_ROWS + SUITS * 6 * 9,
    TIME_ROWS = VOID_ROWS + SUITS * 8,
    SPECIAL_ROWS = TIME_ROWS + DECK,
    GUARD_ROWS = SPECIAL_ROWS + 3 * PLACES * SEATS,
    MOON_ROWS = GUARD_ROWS + 3 * 5 * 3,
    STRENGTH_ROWS = MOON_ROWS + SCORERS * 5 * SEATS,
    TRICK_ROWS = STRENGTH_ROWS + SCORERS * 6 * 3,
    EXIT_ROWS = TRICK_ROWS + SEATS * SEATS * 3,
    STAKE_ROWS = EXIT_ROWS + SEATS * 2 * 4,
    ROLE_ROWS = STAKE_ROWS + STAKE_KINDS * GRADES,
    HEIGHT_ROWS = ROLE_ROWS + ROLES * 2 * ORDERS,
    LENGTH_ROWS = HEIGHT_ROWS + SUITS * 8 * 6,
    COVER_ROWS = LENGTH_ROWS + SUITS * 6 * 9,
    THREAT_ROWS = COVER_ROWS + 4 * 5 * 3 * 2,
    KNOWN_ROWS = THREAT_ROWS + 8 * SEATS * HEIGHTS,
    PRIZE_ROWS = KNOWN_ROWS + SEATS * 4 * 2,
    SENSE_ROWS = PRIZE_ROWS + ROLES * GRADES,
    MAX_POSITION_SENSES = RANKS + 2 * SUITS + 9 + STAKE_KINDS + 2 * OPPONENTS * SUITS,
    CARD_SENSES = 7,
};

/* What a hand is played for, and what each seat remembers of the pass. */
typedef struct {
    const talus_hearts_stakes *stakes;
    uint64_t passes[SEATS]; /* 0 if not known */
    unsigned offset;
} talus_hearts_setting;

typedef struct {
    unsigned decision;
    unsigned count;
    uint16_t position[MAX_POSITION_SENSES];
    unsigned card_count;
    uint8_t cards[RANKS]; /* lowest first */
    uint16_t of_card[RANKS][CARD_SENSES];
} talus_hearts_senses;

/* The facts that the senses of one decision share. */
typedef struct {
    talus_hearts_situation cards;
    unsigned me;
    unsigned place; /* in the trick; or how many cards are chosen for the pass */
    unsigned offset;
    uint64_t known;         /* passed on, and not yet played */
    unsigned voids[SUITS];  /* a bit for each of left, across and right */
    unsigned prizes[SUITS]; /* the grade of taking the suit's card that scores */
} talus_hearts_glance;

TALUS_ALWAYS_INLINE void sense(talus_hearts_senses *senses, unsigned row)
{
    senses->position[senses->count++] = (uint16_t)row;
}

/* A gain in STAKE_UNITs, from 0 (dreadful) through 4 (nothing) to 8 (splendid). */
TALUS_ALWAYS_INLINE unsigned grade_of(int gain)
{
    static const uint8_t steps[] = {0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2,
                                    2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4};
    const unsigned step = steps[at_most((unsigned)(gain < 0 ? -gain : gain), 32)];
    return gain < 0 ? 4 - step : 4 + step;
}

/* Taken by one of four seats; out; passed to one of three; mine; or on the table. */
TALUS_ALWAYS_INLINE unsigned place_of(uint64_t card, const talus_hearts_glance *glance,
                                      const talus_hearts_state *state)
{
    unsigned place = (card & glance->cards.out ? 4 : 0) +
                     (card & glance->known ? glance->offset : 0) +
                     (card & glance->cards.hand ? 8 : 0) + (card & state->trick ? 9 : 0);
    for (unsigned step = 1; step < SEATS; step++) {
        place += card & state->taken[(glance->me + step) % SEATS] ? step : 0;
    }
    return place;
}

/* The one seat with points, counted from `me`; 4 if nobody has any; 5 if several have. */
TALUS_ALWAYS_INLINE unsigned scorer_of(const talus_hearts_state *state, unsigned me)
{
    static const uint8_t by_set[] = {4, 0, 1, 5, 2, 5, 5, 5, 3, 5, 5, 5, 5, 5, 5, 5};
    unsigned set = 0;
    for (unsigned step = 0; step < SEATS; step++) {
        set |= (unsigned)((state->taken[(me + step) % SEATS] & MOON_CARDS) != 0) << step;
    }
    return by_set[set];
}

TALUS_ALWAYS_INLINE void sense_hand(talus_hearts_senses *senses,
                                    const talus_hearts_glance *glance)
{
    const uint64_t hand = glance->cards.hand;
    const uint64_t out = glance->cards.out;
    for (unsigned suit = 0; suit < SUITS; suit++) {
        const uint64_t lane = ONE_SUIT << 16 * suit;
        sense(senses, SUIT_ROWS + (6 * suit + count_to(hand & lane, 5)) * 9 +
                          count_to(out & lane, 8));
        sense(senses, VOID_ROWS + 8 * suit + glance->voids[suit]);
    }
    for (uint64_t rest = hand; rest; rest &= rest - 1) {
        const unsigned card = talus_lowest_bit(rest);
        const uint64_t under = cards_under(card);
        const unsigned depth = 3 * suit_of(card) + count_to(hand & under, 2);
        sense(senses, HELD_ROWS + (6 * depth + count_to(out & under, 5)) * 4 +
                          count_to(out & cards_over(card), 3));
    }
}

/* Returns the scorer. */
TALUS_ALWAYS_INLINE unsigned sense_table(talus_hearts_senses *senses,
                                         const talus_hearts_glance *glance,
                                         const talus_hearts_state *state)
{
    const uint64_t hand = glance->cards.hand;
    const uint64_t out = glance->cards.out;
    const unsigned place = glance->place;
    sense(senses, TIME_ROWS + state->played_count / SEATS * SEATS + place);
    sense(senses,
          SPECIAL_ROWS + SEATS * place_of(QUEEN_OF_SPADES, glance, state) + place);
    if (state->specials != QUEEN_OF_SPADES) {
        sense(senses, SPECIAL_ROWS + place +
                          SEATS * (PLACES + place_of(JACK_OF_DIAMONDS, glance, state)));
        sense(senses, SPECIAL_ROWS + place +
                          SEATS * (2 * PLACES + place_of(TEN_OF_CLUBS, glance, state)));
    }
    const unsigned queen = talus_lowest_bit(QUEEN_OF_SPADES);
    const unsigned holder = hand & only(queen) ? 1 : out & only(queen) ? 2 : 0;
    sense(senses, GUARD_ROWS + (5 * holder + count_to(hand & cards_under(queen), 4)) * 3 +
                      talus_bit_count(hand & cards_over(queen)));

    const unsigned scorer = scorer_of(state, glance->me);
    const unsigned top = state->trick ? (state->top_seat - glance->me) % SEATS : 0;
    const unsigned hearts = talus_bit_count(state->played & ~state->trick & ALL_HEARTS);
    const uint64_t losers = hand & fill_down(out);
    const uint64_t exits = losers & ((out | LANES << 15) - LANES);
    sense(senses, MOON_ROWS + (5 * scorer + at_most((hearts + 1) / 2, 4)) * SEATS + top);
    sense(senses, STRENGTH_ROWS + (6 * scorer + count_to(losers & ~ALL_HEARTS, 5)) * 3 +
                      count_to(losers & ALL_HEARTS, 2));
    sense(senses, TRICK_ROWS + (SEATS * place + top) * 3 +
                      count_to(state->trick & ALL_HEARTS, 2));
    sense(senses,
          EXIT_ROWS + count_to(exits, 3) +
              4 * (2 * glance->offset + ((state->played & state->breakers) != 0)));
    return scorer;
}

TALUS_ALWAYS_INLINE unsigned sense_stake(talus_hearts_senses *senses, unsigned kind,
                                         int gain)
{
    const unsigned grade = grade_of(gain);
    sense(senses, STAKE_ROWS + kind * GRADES + grade);
    return grade;
}

TALUS_ALWAYS_INLINE unsigned with_hearts(unsigned pile)
{
    return pile < PILES - 3 * PILE_HEART ? pile + 3 * PILE_HEART : pile;
}

/* What each card that scores would do for me in my pile, and in the others'. */
TALUS_ALWAYS_INLINE void sense_stakes(talus_hearts_senses *senses,
                                      talus_hearts_glance *glance,
                                      const talus_hearts_state *state,
                                      const talus_hearts_stakes *stakes, unsigned scorer)
{
    const unsigned me = glance->me;
    const uint64_t specials = state->specials;
    const unsigned live = pile_number(glance->cards.live_specials, specials);
    const unsigned queen = live & PILE_QUEEN;
    const unsigned jack = live & PILE_JACK;
    const unsigned ten = live & PILE_TEN;
    const int16_t *mine = stakes->piles[me][me];
    const unsigned pile = pile_number(state->taken[me], specials);
    const int now = mine[pile];
    glance->prizes[HEARTS] = sense_stake(senses, 0, 3 * (mine[with_hearts(pile)] - now));
    glance->prizes[SPADES] = sense_stake(senses, 1, mine[pile | queen] - now);
    const unsigned shooter = scorer < SEATS ? (me + scorer) % SEATS : me;
    sense_stake(senses, 2, scorer == 5 ? 0 : stakes->moons[me][shooter] / 3);
    for (unsigned step = 1; step < SEATS; step++) {
        const unsigned seat = (me + step) % SEATS;
        const int16_t *his = stakes->piles[me][seat];
        const unsigned held = pile_number(state->taken[seat], specials);
        const unsigned harm = queen ? held | queen : with_hearts(held);
        sense_stake(senses, 2 + step, (queen ? 1 : 4) * (his[harm] - his[held]));
    }
    if (specials == QUEEN_OF_SPADES) {
        return;
    }
    glance->prizes[DIAMONDS] = sense_stake(senses, 6, mine[pile | jack] - now);
    glance->prizes[CLUBS] = sense_stake(senses, 7, mine[pile | ten] - now);
    sense_stake(senses, 8, mine[pile | ten | queen] - mine[pile | queen]);
    sense_stake(senses, 9, mine[pile | ten | jack] - mine[pile | jack]);
    sense_stake(senses, 10, mine[with_hearts(pile | ten)] - mine[with_hearts(pile)]);
    sense_stake(senses, 11, mine[pile | ten | queen] - mine[pile | ten]);
    sense_stake(senses, 12, mine[with_hearts(with_hearts(pile | queen))] - now);
    if (!state->trick) {
        return;
    }
    const int16_t *his = stakes->piles[me][state->top_seat];
    const uint64_t his_pile = state->taken[state->top_seat];
    const unsigned won = pile_number(his_pile | state->trick, specials);
    const int his_gain = his[won] - his[pile_number(his_pile, specials)];
    const int my_gain =
        mine[pile_number(state->taken[me] | state->trick, specials)] - now;
    sense_stake(senses, 13, my_gain - his_gain);
    sense_stake(senses, 14, 4 * (my_gain - his_gain));
    sense_stake(senses, 15, 6 * (his[with_hearts(won)] - his[won]));
    sense_stake(senses, 16, 2 * (his[won | queen] - his[won]));
    sense_stake(senses, 17, 2 * (his[won | jack] - his[won]));
    sense_stake(senses, 18, 2 * (his[won | ten] - his[won]));
}

TALUS_ALWAYS_INLINE void sense_card(uint16_t rows[CARD_SENSES],
                                    const talus_hearts_glance *glance, unsigned card)
{
    const talus_hearts_situation *cards = &glance->cards;
    const unsigned suit = suit_of(card);
    const uint64_t lower = cards_under(card);
    const uint64_t higher = cards_over(card);
    const uint64_t mine = cards->hand & whole_suit(card);
    const uint64_t out = cards->out & whole_suit(card);
    const unsigned under = talus_bit_count(out & lower);
    const unsigned over = talus_bit_count(out & higher);
    const unsigned wins = (cards->winning & only(card)) != 0;
    const uint64_t like = cards->choices & (wins ? cards->winning : ~cards->winning);
    const unsigned order = 2U * !(like & lower) + !(like & higher);
    const unsigned role = role_of(cards, card);
    /* How many cards can duck under my lowest and my second lowest. */
    const uint64_t rest = mine & (mine - 1);
    const unsigned cover =
        5 * count_to(out & (mine - 1) & ~mine, 3) + count_to(out & (rest - 1) & ~rest, 4);
    const unsigned known =
        2U * ((glance->known & lower) != 0) + ((glance->known & higher) != 0);
    const unsigned all[CARD_SENSES] = {
        ROLE_ROWS + (2 * role + wins) * ORDERS + order,
        HEIGHT_ROWS + (8 * suit + at_most(under, 7)) * 6 + at_most(over, 5),
        LENGTH_ROWS + (6 * suit + count_to(rest, 5)) * 9 + at_most(under + over, 8),
        COVER_ROWS + (3 * cover + count_to(mine & lower, 2)) * 2 + !(mine & higher),
        THREAT_ROWS + (SEATS * glance->voids[suit] + glance->place) * HEIGHTS +
            height_of(under, over),
        KNOWN_ROWS + (known ? 4 * glance->offset + known : 0) * 2 + wins,
        PRIZE_ROWS + role * GRADES + glance->prizes[suit],
    };
    for (unsigned i = 0; i < CARD_SENSES; i++) {
        rows[i] = (uint16_t)all[i];
    }
}

/*
 * The senses of the seat to move, which chooses among `choices`. When `passing`, the
 * cards that it has chosen so far are in its pass and no longer in its hand.
 */
TALUS_ALWAYS_INLINE void sense_all(talus_hearts_senses *senses,
                                   const talus_hearts_state *state,
                                   const talus_hearts_setting *setting, uint64_t choices,
                                   bool passing)
{
    const unsigned me = state->turn;
    const uint64_t hand = state->hands[me];
    const uint64_t out = ALL_CARDS & ~state->played & ~hand;
    const bool follows = state->trick && choices & whole_suit(state->top);
    talus_hearts_glance glance = {
        .cards = {.hand = hand,
                  .out = out,
                  .choices = choices,
                  .live_specials = state->specials & (hand | out | state->trick),
                  .winning = follows ? cards_over(state->top) : 0},
        .me = me,
        .place = passing ? RANKS - talus_bit_count(hand) : state->played_count % SEATS,
        .offset = setting->offset,
        .known = setting->passes[me] & out,
    };
    for (unsigned suit = 0; suit < SUITS; suit++) {
        glance.voids[suit] = (state->voids >> SEATS * suit & 15) * 17 >> (me + 1) & 7;
    }
    senses->decision = passing         ? PASSING_ON
                       : !state->trick ? LEADING
                       : follows       ? FOLLOWING
                                       : DISCARDING;
    senses->count = 0;
    const unsigned scorer = sense_table(senses, &glance, state);
    sense_stakes(senses, &glance, state, setting->stakes, scorer);
    sense_hand(senses, &glance);
    unsigned count = 0;
    for (; choices; choices &= choices - 1, count++) {
        senses->cards[count] = (uint8_t)talus_lowest_bit(choices);
        sense_card(senses->of_card[count], &glance, talus_lowest_bit(choices));
    }
    senses->card_count = count;
}

#endif
