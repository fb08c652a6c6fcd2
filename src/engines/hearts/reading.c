#include "engines/hearts/reading.h"

#include "base/context.h"
#include "engines/hearts/exponential.h"
#include "engines/hearts/model.h"
#include "engines/hearts/replay.h"

/* People who sit together tend to play alike: the odds of that, over chance. */
#define KINSHIP 10.0
/* The first guess counts for this many hands, and each hand fades by this factor. */
#define FIRST_GUESS 0.3
#define FADING 0.8
/*
 * The factors are fitted to quick policies. Players who search are harder to foresee than
 * those, and a formula is easier than a short training finds.
 */
#define CAREFUL_TRUST 0.74
#define SIMPLE_TRUST 1.09
#define SIMPLE_BOLDNESS 0.1

static const talus_hearts_reading strangers = {
    {{0.45, 0.25, 0.3}, {0.45, 0.25, 0.3}, {0.45, 0.25, 0.3}}};

/* `kept` are the other cards that he is now known to have held then. */
static unsigned add_deed_tells(unsigned *tells, const talus_hearts_deed *deed,
                               uint64_t kept, uint64_t specials)
{
    const unsigned card = deed->card;
    const unsigned era = 0U + (deed->trick > 2) + (deed->trick > 6);
    const unsigned kind = kind_of(card, specials & deed->live);
    const bool follows = deed->act > DISCARDED;
    const uint64_t across = !follows           ? 0
                            : card > deed->top ? cards_under(deed->top)
                                               : cards_over(deed->top);
    const uint64_t lower = cards_under(card) & ~across;
    const uint64_t higher = cards_over(card) & ~across;
    unsigned count = 0;
    tells[count++] = CARD_TELLS + (deed->act * DECK + deck_index(card)) * ERAS + era;
    const unsigned margins = (6 * deed->act + count_to(deed->live & lower, 5)) * 4 +
                             count_to(deed->live & higher, 3);
    tells[count++] = MARGIN_TELLS + margins * ERAS + era;
    const unsigned spared =
        (3 * (deed->act * CARD_KINDS + kind) + count_to(kept & lower, 2)) * 3 +
        count_to(kept & higher, 2);
    tells[count++] = SPARED_TELLS + (2 * spared + ((kept & across) != 0)) * ERAS + era;
    for (kept &= follows ? 0 : ~whole_suit(card); kept; kept &= kept - 1) {
        const unsigned other = talus_lowest_bit(kept);
        const unsigned kinds = (deed->act * CARD_KINDS + kind) * CARD_KINDS +
                               kind_of(other, specials & deed->live);
        tells[count++] = KEPT_TELLS + 3 * kinds + (rank_of(other) + 3 > rank_of(card)) +
                         (rank_of(other) > rank_of(card));
    }
    return count;
}

unsigned talus_hearts_list_tells(unsigned tells[MAX_TELLS],
                                 const talus_hearts_knowledge *knowledge, unsigned who)
{
    const talus_hearts_view *view = knowledge->view;
    talus_hearts_deeds deeds;
    talus_hearts_list_deeds(&deeds, view);
    unsigned count = 0;
    const bool gave = view->pass_offset && who + 1 == SEATS - view->pass_offset;
    for (uint64_t gifts = gave ? view->received : 0; gifts; gifts &= gifts - 1) {
        tells[count++] = GIFT_TELLS + deck_index(talus_lowest_bit(gifts));
    }
    uint64_t kept =
        who + 1 == view->pass_offset ? view->passed & knowledge->limits.unseen : 0;
    for (unsigned i = deeds.counts[who]; i-- > 0;) {
        const talus_hearts_deed *deed = &deeds.of[who][i];
        count += add_deed_tells(tells + count, deed, kept, knowledge->state.specials);
        kept |= only(deed->card);
    }
    return count;
}

void talus_hearts_weigh_tells(double ratios[STYLES], const unsigned *tells,
                              unsigned count, const talus_hearts_lore *lore)
{
    for (unsigned style = 0; style < READABLE_STYLES; style++) {
        int sum = 0;
        for (unsigned i = 0; i < count; i++) {
            sum += lore->tells[style][tells[i]];
        }
        ratios[style] = exponential((double)sum / TELL_UNIT);
    }
    ratios[TALUS_HEARTS_ERRATIC] = 1;
}

static void normalise(double chances[STYLES])
{
    const double sum = chances[0] + chances[1] + chances[2];
    for (unsigned style = 0; style < STYLES; style++) {
        chances[style] /= sum;
    }
}

void talus_hearts_read_hand(talus_hearts_reading *after,
                            const talus_hearts_reading *before,
                            const talus_hearts_knowledge *knowledge,
                            const talus_hearts_lore *lore)
{
    double alone[OPPONENTS][STYLES];
    for (unsigned who = 0; who < OPPONENTS; who++) {
        unsigned tells[MAX_TELLS];
        const unsigned count = talus_hearts_list_tells(tells, knowledge, who);
        talus_hearts_weigh_tells(alone[who], tells, count, lore);
        for (unsigned style = 0; style < STYLES; style++) {
            alone[who][style] *= (before ? before : &strangers)->chance[who][style];
        }
        normalise(alone[who]);
    }
    for (unsigned who = 0; who < OPPONENTS; who++) {
        for (unsigned style = 0; style < STYLES; style++) {
            after->chance[who][style] = alone[who][style] + KINSHIP * alone[0][style] *
                                                                alone[1][style] *
                                                                alone[2][style];
        }
        normalise(after->chance[who]);
    }
}

talus_hearts_trust talus_hearts_trust_of(const talus_hearts_reading *reading,
                                         const talus_hearts_lore *lore)
{
    talus_hearts_trust trust = {.weights = {lore->beliefs[0], lore->beliefs[1]},
                                .boldness = {0, SIMPLE_BOLDNESS}};
    for (unsigned who = 0; who < OPPONENTS; who++) {
        const double *chance = reading->chance[who];
        /* Strong conclusions wait until he is unlikely to be playing at random. */
        const double readable = 1 - chance[TALUS_HEARTS_ERRATIC];
        trust.powers[who][0] = CAREFUL_TRUST * readable * chance[TALUS_HEARTS_CAREFUL];
        trust.powers[who][1] = SIMPLE_TRUST * readable * chance[TALUS_HEARTS_SIMPLE];
    }
    return trust;
}

double talus_hearts_hedge_of(const talus_hearts_reading *reading)
{
    static const double hedges[STYLES] = {
        [TALUS_HEARTS_CAREFUL] = 0.04, [TALUS_HEARTS_ERRATIC] = 0.6};
    double hedge = 0;
    for (unsigned who = 0; who < OPPONENTS; who++) {
        for (unsigned style = 0; style < STYLES; style++) {
            hedge += hedges[style] * reading->chance[who][style] / OPPONENTS;
        }
    }
    return hedge;
}

void talus_hearts_memory_init(talus_hearts_memory *memory)
{
    *memory = (talus_hearts_memory){strangers, FIRST_GUESS};
}

/* A style is how often a seat's hands look like it, so nobody is judged for good. */
talus_status talus_hearts_remember(talus_hearts_memory *memory,
                                   const talus_hearts_view *view,
                                   const talus_hearts_model *model, talus_ctx *ctx)
{
    talus_hearts_knowledge knowledge;
    talus_hearts_reading seen;
    TALUS_TRY(talus_hearts_deduce(&knowledge, view, ctx));
    talus_hearts_read_hand(&seen, &memory->reading, &knowledge, &model->wits->lore);
    memory->hands = FADING * memory->hands + 1;
    for (unsigned who = 0; who < OPPONENTS; who++) {
        for (unsigned style = 0; style < STYLES; style++) {
            double *chance = &memory->reading.chance[who][style];
            *chance += (seen.chance[who][style] - *chance) / memory->hands;
            /* Leaves room for a change of heart. */
            *chance = fmax(*chance, 0.002);
        }
        normalise(memory->reading.chance[who]);
    }
    return TALUS_OK;
}
