#include "referee.h"

enum {
    TWO_OF_CLUBS = 0,
    TEN_OF_CLUBS = 8,
    JACK_OF_DIAMONDS = 25,
    QUEEN_OF_SPADES = 58,
    HEARTS = 2
};

void referee_start(referee *self, const talus_hearts_rules *rules,
                   const talus_hearts_cards hands[4])
{
    *self =
        (referee){.rules = *rules, .queen_taker = -1, .jack_taker = -1, .ten_taker = -1};
    for (int seat = 0; seat < 4; seat++) {
        for (int card = 0; card < 64; card++) {
            if (hands[seat] >> card & 1) {
                self->hands[seat][self->sizes[seat]++] = card;
                self->leader = card == TWO_OF_CLUBS ? seat : self->leader;
            }
        }
    }
}

int referee_turn(const referee *self)
{
    return (self->leader + self->played) % 4;
}

static bool is_barred(const referee *self, int card)
{
    if (self->played < 4) {
        return self->rules.first_trick != TALUS_HEARTS_BAR_NOTHING &&
               (card / 16 == HEARTS || card == QUEEN_OF_SPADES ||
                (card == TEN_OF_CLUBS &&
                 self->rules.first_trick == TALUS_HEARTS_BAR_TEN));
    }
    const bool is_broken =
        self->rules.breaking == TALUS_HEARTS_BREAK_FREE || self->heart_fell ||
        (self->rules.breaking == TALUS_HEARTS_BREAK_EITHER && self->queen_fell);
    return self->played % 4 == 0 && card / 16 == HEARTS && !is_broken;
}

talus_hearts_cards referee_legal(const referee *self)
{
    if (self->played == 0) {
        return 1;
    }
    const int seat = referee_turn(self);
    const int led = self->played % 4 ? self->trick[0] / 16 : -1;
    bool can_follow = false;
    for (int i = 0; i < self->sizes[seat]; i++) {
        can_follow |= self->hands[seat][i] / 16 == led;
    }
    talus_hearts_cards allowed = 0;
    talus_hearts_cards barred = 0;
    for (int i = 0; i < self->sizes[seat]; i++) {
        const int card = self->hands[seat][i];
        if (!can_follow || card / 16 == led) {
            *(is_barred(self, card) ? &barred : &allowed) |= UINT64_C(1) << card;
        }
    }
    return allowed ? allowed : barred;
}

static void gather_trick(referee *self)
{
    int best = 0;
    for (int i = 1; i < 4; i++) {
        if (self->trick[i] / 16 == self->trick[0] / 16 &&
            self->trick[i] > self->trick[best]) {
            best = i;
        }
    }
    self->leader = (self->leader + best) % 4;
    for (int i = 0; i < 4; i++) {
        const int card = self->trick[i];
        self->hearts_of[self->leader] += card / 16 == HEARTS;
        self->queen_taker = card == QUEEN_OF_SPADES ? self->leader : self->queen_taker;
        self->jack_taker = card == JACK_OF_DIAMONDS ? self->leader : self->jack_taker;
        self->ten_taker = card == TEN_OF_CLUBS ? self->leader : self->ten_taker;
    }
}

void referee_play(referee *self, int card)
{
    const int seat = referee_turn(self);
    for (int i = 0; i < self->sizes[seat]; i++) {
        if (self->hands[seat][i] == card) {
            self->hands[seat][i] = self->hands[seat][--self->sizes[seat]];
        }
    }
    self->heart_fell |= card / 16 == HEARTS;
    self->queen_fell |= card == QUEEN_OF_SPADES;
    self->trick[self->played++ % 4] = card;
    if (self->played % 4 == 0) {
        gather_trick(self);
    }
}

/* `real` points and queens as they count for `taker`. */
static talus_hearts_score value_for(const referee *self, int taker, int real, int queens)
{
    if (self->rules.scoring == TALUS_HEARTS_STANDARD) {
        return (talus_hearts_score){real + 13 * queens, 0};
    }
    return taker == self->ten_taker ? (talus_hearts_score){-26 * queens, 2 * real}
                                    : (talus_hearts_score){real, 13 * queens};
}

talus_hearts_score referee_score(const referee *self, int seat, talus_hearts_moon choice)
{
    const int jack = self->rules.jack && seat == self->jack_taker ? -10 : 0;
    const int shooter = self->queen_taker;
    if (self->rules.moon == TALUS_HEARTS_MOON_OFF || self->hearts_of[shooter] < 13) {
        return value_for(self, seat, self->hearts_of[seat] + jack,
                         seat == self->queen_taker);
    }
    const talus_hearts_moon way =
        self->rules.moon == TALUS_HEARTS_MOON_CHOICE ? choice : self->rules.moon;
    const int share =
        way == TALUS_HEARTS_MOON_SELF ? -(seat == shooter) : seat != shooter;
    const talus_hearts_score own = value_for(self, seat, jack, 0);
    const talus_hearts_score moon = value_for(self, shooter, 13, 1);
    return (talus_hearts_score){own.re + share * moon.re, own.im + share * moon.im};
}
