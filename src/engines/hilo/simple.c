#include "engines/hilo/deck.h"

#include "base/context.h"

talus_status talus_hilo_simple_model(talus_hilo_simple *simple, talus_hilo_turn turn,
                                     const talus_hilo_rules *rules,
                                     const talus_hilo_seen *seen, talus_ctx *ctx)
{
    talus_hilo_deck deck;
    TALUS_TRY(talus_hilo_turn_check(&deck, turn, rules, seen, ctx));
    const talus_hilo_odds odds = talus_hilo_deck_odds(&deck, turn.card, rules);
    const double if_higher = odds.higher / (turn.higher + 1);
    const double if_lower = odds.lower / (turn.lower + 1);
    *simple = (talus_hilo_simple){
        .odds = odds,
        .win_if_higher = if_higher,
        .win_if_lower = if_lower,
        .call_higher = talus_hilo_better_call(if_higher, if_lower),
        .balance = talus_hilo_balance(odds),
    };
    return TALUS_OK;
}
