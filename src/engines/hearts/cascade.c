#include "engines/hearts/cascade.h"

#include <stdlib.h>

#include "engines/hearts/search.h"

typedef struct {
    double re;
    double im;
} mean_score;

typedef struct {
    const talus_hearts_knowledge *knowledge;
    double holds[CARD_SLOTS][OPPONENTS];
} reckoner;

typedef struct {
    talus_hearts_move move;
    mean_score expected;
    double badness;
    unsigned height; /* settles ties: high cards go first */
} rating;

static talus_hearts_score points_of(uint64_t cards, const talus_hearts_rules *rules)
{
    return pile_score(cards & ~TEN_OF_CLUBS, rules);
}

/* The chance that `who` holds none of `cards`, taking them as independent. */
static double lacks(const reckoner *self, unsigned who, uint64_t cards)
{
    double chance = 1;
    for (cards &= self->knowledge->limits.unseen; cards; cards &= cards - 1) {
        chance *= 1 - self->holds[talus_lowest_bit(cards)][who];
    }
    return chance;
}

/* P1 V1 + (1 - P1) P2 V2 + ..., over the point cards in `dumps`, most painful first. */
static mean_score cascade_sum(const reckoner *self, unsigned who, uint64_t dumps)
{
    static const uint64_t by_pain[] = {QUEEN_OF_SPADES, JACK_OF_DIAMONDS, ALL_HEARTS};
    const talus_hearts_rules *rules = &self->knowledge->view->rules;
    mean_score sum = {0};
    double none_yet = 1;
    dumps &= self->knowledge->limits.unseen & (MOON_CARDS | special_cards(rules));
    for (size_t i = 0; i < TALUS_COUNT(by_pain); i++) {
        for (uint64_t rest = dumps & by_pain[i]; rest; rest &= rest - 1) {
            const double chance = self->holds[talus_lowest_bit(rest)][who];
            const talus_hearts_score value = points_of(nth_card(rest, 0), rules);
            sum.re += none_yet * chance * value.re;
            sum.im += none_yet * chance * value.im;
            none_yet *= 1 - chance;
        }
    }
    return sum;
}

static mean_score expected_score(const reckoner *self, unsigned card)
{
    const talus_hearts_state *state = &self->knowledge->state;
    if (state->trick && !(cards_over(state->top) & only(card))) {
        return (mean_score){0};
    }
    const talus_hearts_score on_table =
        points_of(state->trick | only(card), &self->knowledge->view->rules);
    mean_score sum = {on_table.re, on_table.im};
    double wins = 1;
    for (unsigned who = 0; who < OPPONENTS - state->played_count % SEATS; who++) {
        const double is_void = lacks(self, who, whole_suit(card));
        const mean_score following = cascade_sum(self, who, cards_under(card));
        const mean_score discarding = cascade_sum(self, who, ~whole_suit(card));
        sum.re += following.re + is_void * discarding.re;
        sum.im += following.im + is_void * discarding.im;
        /* He takes the trick only if he must. */
        wins *= 1 - lacks(self, who, cards_under(card)) *
                        (1 - lacks(self, who, cards_over(card)));
    }
    return (mean_score){wins * sum.re, wins * sum.im};
}

static double size_after(const talus_hearts_view *view, talus_hearts_score now,
                         mean_score change)
{
    const double re = now.re + change.re;
    const double im = now.im + change.im;
    return view->rules.scoring == TALUS_HEARTS_STANDARD ? re : sqrt(re * re + im * im);
}

/* The best card expects the least; the best pass is of those that would expect most if
 * led. */
static void rate_cards(rating ratings[CARD_SLOTS],
                       const talus_hearts_knowledge *knowledge)
{
    const talus_hearts_view *view = knowledge->view;
    reckoner self = {.knowledge = knowledge};
    uint64_t counts[CARD_SLOTS][OPPONENTS];
    talus_hearts_deals_with(counts, &knowledge->deals);
    for (unsigned card = 0; card < CARD_SLOTS; card++) {
        for (unsigned who = 0; who < OPPONENTS; who++) {
            self.holds[card][who] =
                (double)counts[card][who] / (double)knowledge->deals.count;
        }
    }
    const talus_hearts_score now =
        add_scores(view->totals[view->seat],
                   points_of(knowledge->state.taken[view->seat], &view->rules));
    for (uint64_t rest = view->hand; rest; rest &= rest - 1) {
        const unsigned card = talus_lowest_bit(rest);
        const mean_score expected = expected_score(&self, card);
        const double size = size_after(view, now, expected);
        ratings[card] =
            (rating){only(card), expected,
                     view->phase == TALUS_HEARTS_PASS ? -size : size, rank_of(card)};
    }
}

static rating rate_move(talus_hearts_move move, const rating cards[CARD_SLOTS],
                        const talus_hearts_knowledge *knowledge)
{
    const talus_hearts_view *view = knowledge->view;
    rating sum = {.move = move};
    if (view->phase == TALUS_HEARTS_MOON) {
        talus_hearts_score totals[SEATS];
        talus_hearts_score_hand(totals, knowledge->state.taken, (talus_hearts_moon)move,
                                &view->rules);
        for (unsigned seat = 0; seat < SEATS; seat++) {
            totals[seat] = add_scores(totals[seat], view->totals[seat]);
        }
        sum.badness = -talus_hearts_standing(totals, view->seat, &view->rules);
        return sum;
    }
    for (; move; move &= move - 1) {
        const rating *card = &cards[talus_lowest_bit(move)];
        sum.expected.re += card->expected.re;
        sum.expected.im += card->expected.im;
        sum.badness += card->badness;
        sum.height += card->height;
    }
    return sum;
}

static int best_first(const void *first, const void *second)
{
    const rating *a = first;
    const rating *b = second;
    if (a->badness != b->badness) {
        return a->badness < b->badness ? -1 : 1;
    }
    if (a->height != b->height) {
        return a->height > b->height ? -1 : 1;
    }
    return (a->move < b->move) - (a->move > b->move);
}

void talus_hearts_cascade(talus_hearts_advice *advice,
                          const talus_hearts_knowledge *knowledge)
{
    rating cards[CARD_SLOTS] = {{0}};
    rating ratings[TALUS_HEARTS_MAX_CHOICES];
    talus_hearts_moves moves;
    rate_cards(cards, knowledge);
    talus_hearts_list_moves(&moves, knowledge);
    for (size_t i = 0; i < moves.count; i++) {
        ratings[i] = rate_move(moves.moves[i], cards, knowledge);
    }
    qsort(ratings, moves.count, sizeof ratings[0], best_first);
    const talus_hearts_estimate unknown = {NAN, NAN, NAN};
    advice->count = moves.count;
    for (size_t i = 0; i < moves.count; i++) {
        advice->options[i] = (talus_hearts_option){
            .move = ratings[i].move,
            .trick_re = {ratings[i].expected.re, NAN, NAN},
            .trick_im = {ratings[i].expected.im, NAN, NAN},
            .hand_re = unknown,
            .hand_im = unknown,
            .win = unknown,
            .loss = unknown,
        };
    }
}
