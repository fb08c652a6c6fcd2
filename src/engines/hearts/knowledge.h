/* What a seat can deduce for certain from its view. */
#ifndef TALUS_HEARTS_KNOWLEDGE_H
#define TALUS_HEARTS_KNOWLEDGE_H

#include "engines/hearts/deals.h"
#include "engines/hearts/state.h"

typedef struct {
    const talus_hearts_view *view;
    talus_hearts_state state; /* the opponents' hands are empty */
    talus_hearts_limits limits;
    talus_hearts_deals deals;
    uint8_t played_by[DECK];
} talus_hearts_knowledge;

/* Keeps the pointer `view`. INPUT, naming the cause, if no deal allows the view. */
TALUS_MUST_CHECK talus_status talus_hearts_deduce(talus_hearts_knowledge *knowledge,
                                                  const talus_hearts_view *view,
                                                  talus_ctx *ctx);

/* The seat of opponent 0 (left), 1 (across) or 2 (right), and the reverse. */
static inline unsigned opponent_seat(const talus_hearts_view *view, unsigned who)
{
    return (view->seat + 1 + who) % SEATS;
}

static inline unsigned opponent_at(const talus_hearts_view *view, unsigned seat)
{
    return (seat + SEATS - 1 - view->seat) % SEATS;
}

#endif
