#include "engines/hearts/state.h"

void talus_hearts_state_init(talus_hearts_state *state, const talus_hearts_rules *rules)
{
    static const uint64_t bars[] = {
        [TALUS_HEARTS_BAR_POINTS] = MOON_CARDS,
        [TALUS_HEARTS_BAR_TEN] = MOON_CARDS | TEN_OF_CLUBS,
        [TALUS_HEARTS_BAR_NOTHING] = 0,
    };
    static const uint64_t breakers[] = {
        [TALUS_HEARTS_BREAK_EITHER] = MOON_CARDS,
        [TALUS_HEARTS_BREAK_HEART] = ALL_HEARTS,
        [TALUS_HEARTS_BREAK_FREE] = ALL_CARDS,
    };
    *state = (talus_hearts_state){
        .first_trick_bar = bars[rules->first_trick],
        .breakers = breakers[rules->breaking],
        .specials = special_cards(rules),
    };
}

void talus_hearts_shuffle(uint64_t hands[SEATS], talus_rng *rng)
{
    unsigned left[DECK];
    for (unsigned i = 0; i < DECK; i++) {
        left[i] = card_at(i);
    }
    hands[0] = hands[1] = hands[2] = hands[3] = 0;
    for (unsigned count = DECK; count > 0; count--) {
        const uint64_t pick = talus_rng_below(rng, count);
        hands[count % SEATS] |= only(left[pick]);
        left[pick] = left[count - 1];
    }
}

void talus_hearts_exchange(talus_hearts_state *state, const uint64_t passes[SEATS],
                           unsigned offset)
{
    for (unsigned seat = 0; seat < SEATS; seat++) {
        state->hands[seat] &= ~passes[seat];
        state->hands[seat] |= passes[(seat + SEATS - offset) % SEATS];
        if (state->hands[seat] & TWO_OF_CLUBS) {
            state->turn = seat;
        }
    }
}

talus_status talus_hearts_check_card(const talus_hearts_state *state, uint64_t hand,
                                     unsigned card, talus_ctx *ctx)
{
    if (legal_from(state, hand) & only(card)) {
        return TALUS_OK;
    }
    const talus_hearts_text name = talus_hearts_cards_format(only(card));
    if (!(hand & only(card))) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "%s %s", name.text,
                          state->played & only(card) ? "has already been played"
                                                     : "is not in the hand");
    }
    if (!state->played) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%s breaks a rule: 2C must lead the first trick", name.text);
    }
    if (!(obey(hand, duty_to_follow(state)) & only(card))) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%s breaks a rule: follow suit, and %s were led", name.text,
                          talus_hearts_suit_name(suit_of(state->top)));
    }
    if (state->played_count < SEATS) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT, "%s breaks a rule: no heart%s on the first trick",
            name.text, state->first_trick_bar & TEN_OF_CLUBS ? ", QS or TC" : " or QS");
    }
    return talus_fail(
        ctx, TALUS_ERR_INPUT,
        "%s breaks a rule: no heart may be led until a heart%s has been played",
        name.text, state->breakers & QUEEN_OF_SPADES ? " or QS" : "");
}

unsigned talus_hearts_trick_winner(const talus_hearts_card *cards, unsigned count)
{
    talus_hearts_state state = {0};
    for (unsigned i = 0; i < at_most(count, SEATS); i++) {
        play_card(&state, cards[i] % CARD_SLOTS);
    }
    return state.top_seat;
}
