#include "engines/hearts/critic.h"

#define POINTS_AN_APPEAL 2.0

_Static_assert((int)CRITIC_ROWS <= (int)SENSE_ROWS, "the critic's rows must fit");

/* How the lowest and the highest of each opponent's suits stand. `hands` start from mine.
 */
TALUS_ALWAYS_INLINE void sense_ends(talus_hearts_senses *senses,
                                    const uint64_t hands[SEATS], uint64_t live)
{
    for (unsigned i = 0; i < OPPONENTS * SUITS; i++) {
        const uint64_t held = hands[1 + i / SUITS] & ONE_SUIT << 16 * (i % SUITS);
        for (unsigned end = 0; end < 2 && held; end++) {
            const uint64_t beyond = end ? cards_over(talus_highest_bit(held))
                                        : cards_under(talus_lowest_bit(held));
            sense(senses, END_ROWS +
                              (5 * (2 * i + end) + count_to(live & beyond, 4)) * 4 +
                              count_to(hands[0] & beyond, 3));
        }
    }
}

TALUS_ALWAYS_INLINE void sense_everything(talus_hearts_senses *senses,
                                          const talus_hearts_state *state, unsigned me,
                                          const talus_hearts_setting *setting)
{
    talus_hearts_state mine = *state;
    mine.turn = me;
    sense_all(senses, &mine, setting, 0, false);
    const uint64_t live = ALL_CARDS & ~state->played;
    uint64_t hands[SEATS];
    unsigned holder = SEATS; /* of QS */
    for (unsigned step = 0; step < SEATS; step++) {
        hands[step] = state->hands[(me + step) % SEATS];
        holder = hands[step] & QUEEN_OF_SPADES ? step : holder;
    }
    sense_ends(senses, hands, live);

    uint16_t *rows = senses->of_card[0];
    const uint64_t his = holder < SEATS ? hands[holder] : 0;
    unsigned shortest = 4;
    for (unsigned suit = 0; suit < SUITS; suit++) {
        const uint64_t lane = ONE_SUIT << 16 * suit;
        rows[suit] =
            (uint16_t)(SHAPE_ROWS + 64 * suit + 16 * count_to(hands[1] & lane, 3) +
                       4 * count_to(hands[2] & lane, 3) + count_to(hands[3] & lane, 3));
        shortest = suit == SPADES ? shortest : count_to(his & lane, shortest);
    }
    const unsigned leader = (state->turn - me) % SEATS;
    const unsigned guards =
        count_to(his & cards_under(talus_lowest_bit(QUEEN_OF_SPADES)), 4);
    const unsigned scorer = scorer_of(state, me);
    const uint64_t shooter = scorer == 5 ? 0 : hands[scorer < SEATS ? scorer : leader];
    const unsigned leaks = count_to(shooter & fill_down(live & ~shooter) & ALL_HEARTS, 4);
    rows[4] = (uint16_t)(HOLDER_ROWS + (5 * holder + guards) * SEATS + leader);
    rows[5] = (uint16_t)(HOLDER_ROWS + (5 * (5 + holder) + shortest) * SEATS + leader);
    rows[6] = (uint16_t)(LEADER_ROWS + (SCORERS * leader + scorer) * 5 + leaks);
    senses->card_count = 1;
}

TALUS_TARGET_AVX2 static void sense_everything_avx2(talus_hearts_senses *senses,
                                                    const talus_hearts_state *state,
                                                    unsigned me,
                                                    const talus_hearts_setting *setting)
{
    sense_everything(senses, state, me, setting);
}

double talus_hearts_critic_value(talus_hearts_thought *thought,
                                 const talus_hearts_network *critic,
                                 const talus_hearts_state *state, unsigned seat,
                                 const talus_hearts_actor *actor)
{
    if (actor->vector) {
        sense_everything_avx2(&thought->senses, state, seat, &actor->setting);
    } else {
        sense_everything(&thought->senses, state, seat, &actor->setting);
    }
    talus_hearts_rate(thought, critic, actor->vector);
    /* The network adds to the gain from the tricks that have been taken. */
    const talus_hearts_stakes *stakes = actor->setting.stakes;
    talus_hearts_score totals[SEATS];
    double gains[SEATS];
    for (unsigned taker = 0; taker < SEATS; taker++) {
        totals[taker] = add_scores(stakes->totals[taker],
                                   pile_score(state->taken[taker], stakes->rules));
    }
    talus_hearts_stakes_gains(gains, stakes, totals);
    return gains[seat] + POINTS_AN_APPEAL * thought->appeals[0] / APPEAL_UNIT;
}
