#include "engines/hearts/policy.h"

#include <limits.h>

#if TALUS_HAS_AVX2_PATH
#include <immintrin.h>
#endif

static inline uint64_t luck_of_turn(uint64_t key, unsigned played_count)
{
    return talus_mix_bits(key + played_count * UINT64_C(0x9E3779B97F4A7C15));
}

TALUS_ALWAYS_INLINE talus_hearts_situation look(const talus_hearts_state *state,
                                                uint64_t choices,
                                                const talus_hearts_policy *policy)
{
    talus_hearts_situation situation = situate(state, choices);
    if (policy->model->points_can_help) {
        find_stakes(&situation, state, policy->totals[state->turn], policy->rules);
    }
    return situation;
}

TALUS_ALWAYS_INLINE int sum_weights(const talus_hearts_model *model,
                                    const unsigned f[PLAY_FEATURES])
{
    const int8_t *w = model->play;
    const int plain = w[f[0]] + w[f[1]] + w[f[2]] + w[f[3]] + w[f[4]] + w[f[5]] + w[f[6]];
    return model->points_can_help ? plain + w[f[7]] + w[f[8]] : plain;
}

TALUS_ALWAYS_INLINE unsigned draw_card(const talus_hearts_state *state,
                                       const talus_hearts_policy *policy, uint64_t key)
{
    uint64_t choices = distinct_cards(state, legal_cards(state));
    if (!(choices & (choices - 1))) {
        return talus_lowest_bit(choices);
    }
    const talus_hearts_situation situation = look(state, choices, policy);
    const int16_t *noise =
        policy->model->noise + luck_of_turn(key, state->played_count) % NOISE_STARTS;
    const int noisy = !(policy->greedy_seats >> state->turn & 1);
    int best = INT_MIN; /* the appeal in the high bits, and the card in the low six */
    for (; choices; choices &= choices - 1) {
        const unsigned card = talus_lowest_bit(choices);
        unsigned features[PLAY_FEATURES];
        play_features(features, &situation, card);
        const int appeal = sum_weights(policy->model, features) + noisy * noise[card];
        const int entry = appeal * CARD_SLOTS + (int)card;
        best = entry > best ? entry : best;
    }
    return (unsigned)best % CARD_SLOTS;
}

TALUS_ALWAYS_INLINE void play_out(talus_hearts_state *result,
                                  const talus_hearts_policy *policy,
                                  unsigned played_count, uint64_t key,
                                  uint64_t (*nth)(uint64_t cards, unsigned index))
{
    talus_hearts_state state = *result;
    if (policy->model) {
        while (state.played_count < played_count && !is_settled(&state)) {
            play_card(&state, draw_card(&state, policy, key));
        }
    } else {
        while (state.played_count < played_count) {
            const uint64_t legal = legal_cards(&state);
            const uint64_t luck = luck_of_turn(key, state.played_count) >> 32;
            const unsigned index = (unsigned)(luck * talus_bit_count(legal) >> 32);
            play_card(&state, talus_lowest_bit(nth(legal, index)));
        }
    }
    *result = state;
}

#if TALUS_HAS_AVX2_PATH
TALUS_TARGET_AVX2 static inline uint64_t nth_card_by_deposit(uint64_t cards,
                                                             unsigned index)
{
    return _pdep_u64(only(index), cards);
}
#else
#define nth_card_by_deposit nth_card
#endif

TALUS_TARGET_AVX2 static void play_out_avx2(talus_hearts_state *state,
                                            const talus_hearts_policy *policy,
                                            unsigned played_count, uint64_t key)
{
    play_out(state, policy, played_count, key, nth_card_by_deposit);
}

void talus_hearts_play_out(talus_hearts_state *state, const talus_hearts_policy *policy,
                           unsigned played_count, uint64_t key)
{
    if (policy->vector) {
        play_out_avx2(state, policy, played_count, key);
    } else {
        play_out(state, policy, played_count, key, nth_card);
    }
}

void talus_hearts_rate_cards(talus_hearts_appeals *appeals,
                             const talus_hearts_state *state,
                             const talus_hearts_policy *policy)
{
    uint64_t choices = distinct_cards(state, legal_cards(state));
    const talus_hearts_situation situation = look(state, choices, policy);
    appeals->feature_count =
        policy->model->points_can_help ? PLAY_FEATURES : PLAIN_FEATURES;
    for (appeals->count = 0; choices; choices &= choices - 1) {
        const unsigned i = appeals->count++;
        appeals->cards[i] = talus_lowest_bit(choices);
        play_features(appeals->features[i], &situation, appeals->cards[i]);
        appeals->appeals[i] = sum_weights(policy->model, appeals->features[i]);
    }
}

void talus_hearts_rate_passes(talus_hearts_appeals *appeals, uint64_t hand, unsigned seat,
                              unsigned offset, const talus_hearts_policy *policy)
{
    const unsigned aim = aim_of(policy->totals[seat], policy->rules);
    appeals->feature_count = PASS_FEATURES;
    appeals->count = 0;
    for (uint64_t rest = hand; rest; rest &= rest - 1) {
        const unsigned i = appeals->count++;
        appeals->cards[i] = talus_lowest_bit(rest);
        pass_features(appeals->features[i], hand, appeals->cards[i], offset, aim);
        appeals->appeals[i] = 0;
        for (unsigned k = 0; k < PASS_FEATURES; k++) {
            appeals->appeals[i] += policy->model->pass[appeals->features[i][k]];
        }
    }
}

uint64_t talus_hearts_draw_pass(unsigned picks[PASSED],
                                const talus_hearts_appeals *appeals,
                                const talus_hearts_model *model, uint64_t key)
{
    const int16_t *noise = model->noise + key % NOISE_STARTS;
    uint64_t pass = 0;
    for (unsigned k = 0; k < PASSED; k++) {
        int best = INT_MIN; /* as in draw_card */
        for (unsigned i = 0; i < appeals->count; i++) {
            const int entry = (appeals->appeals[i] + noise[i]) * CARD_SLOTS + (int)i;
            const int offered = pass & only(appeals->cards[i]) ? INT_MIN : entry;
            best = offered > best ? offered : best;
        }
        picks[k] = (unsigned)best % CARD_SLOTS;
        pass |= only(appeals->cards[picks[k]]);
    }
    return pass;
}

void talus_hearts_draw_passes(uint64_t passes[SEATS], const uint64_t hands[SEATS],
                              unsigned offset, const talus_hearts_policy *policy,
                              talus_rng *rng)
{
    for (unsigned seat = 0; seat < SEATS; seat++) {
        passes[seat] = 0;
        if (offset) {
            talus_hearts_appeals appeals = {0};
            unsigned picks[PASSED];
            talus_hearts_rate_passes(&appeals, hands[seat], seat, offset, policy);
            passes[seat] = talus_hearts_draw_pass(picks, &appeals, policy->model,
                                                  talus_rng_next(rng));
        }
    }
}
