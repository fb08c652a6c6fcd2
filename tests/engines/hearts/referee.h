/* The rules again, card by card on plain arrays, sharing no code with the engine. */
#ifndef TALUS_TESTS_HEARTS_REFEREE_H
#define TALUS_TESTS_HEARTS_REFEREE_H

#include <talus/hearts.h>

typedef struct {
    talus_hearts_rules rules;
    int hands[4][13];
    int sizes[4];
    int trick[4];
    int leader;
    int played;
    bool heart_fell;
    bool queen_fell;
    int hearts_of[4];
    int queen_taker; /* each -1 until it is taken */
    int jack_taker;
    int ten_taker;
} referee;

/* `hands` are as they stand after the pass. */
void referee_start(referee *self, const talus_hearts_rules *rules,
                   const talus_hearts_cards hands[4]);
int referee_turn(const referee *self);
talus_hearts_cards referee_legal(const referee *self);
void referee_play(referee *self, int card);
talus_hearts_score referee_score(const referee *self, int seat, talus_hearts_moon choice);

#endif
