#include "hearts/calibration.h"

#include <math.h>
#include <stdio.h>

#include "math/statistics.h"
#include "support/measure.h"

enum {
    BINS = 10,
    OPPONENTS = 3,
    SPACING = 5,
    SEED = 30000,
    RAREST = 200 /* a tenth is judged if it holds one in this many statements */
};

typedef struct {
    double count[BINS];
    double said[BINS];
    double happened[BINS];
    double uniform_loss; /* summed over cards, in bits */
    double weighted_loss;
    double cards;
} tally;

static void judge_odds(tally *sums, const talus_hearts_game *game, unsigned seat,
                       const talus_hearts_reading *reading,
                       const talus_hearts_model *model)
{
    talus_ctx ctx = {0};
    talus_hearts_view view;
    talus_hearts_odds odds;
    talus_hearts_game_view(&view, game, seat);
    talus_bench_check(
        talus_hearts_card_odds_knowing(&odds, NULL, &view, reading, model, &ctx), &ctx);
    for (unsigned who = 0; who < OPPONENTS; who++) {
        talus_hearts_game_view(&view, game, seat + 1 + who);
        for (unsigned card = 0; card < TALUS_COUNT(odds.chance); card++) {
            const uint64_t deals = odds.deals_with[card][who];
            if (deals == 0 || deals == odds.deals) {
                continue;
            }
            const double chance = odds.chance[card][who];
            const bool holds = view.hand >> card & 1;
            const unsigned bin = (unsigned)fmin(BINS - 1, chance * BINS);
            sums->count[bin]++;
            sums->said[bin] += chance;
            sums->happened[bin] += holds;
            if (holds) {
                sums->cards++;
                sums->uniform_loss -= log2((double)deals / (double)odds.deals);
                sums->weighted_loss -= log2(chance);
            }
        }
    }
}

/* Plays games on, so that the totals vary and the players are known as they are in use.
 */
static void play_hand(tally *sums, tally *strangers, talus_hearts_game *game,
                      const talus_hearts_player players[TALUS_HEARTS_SEATS])
{
    talus_ctx ctx = {0};
    const talus_hearts_model *model = players[0].model;
    talus_hearts_reading readings[TALUS_HEARTS_SEATS];
    for (unsigned seat = 0; seat < TALUS_HEARTS_SEATS; seat++) {
        talus_bench_check(
            talus_hearts_game_reading(&readings[seat], game, seat, model, &ctx), &ctx);
    }
    talus_hearts_view view;
    talus_hearts_game_view(&view, game, 0);
    for (const unsigned hand = view.hands_done; view.hands_done == hand;
         talus_hearts_game_view(&view, game, 0)) {
        talus_hearts_move move = 0;
        talus_hearts_game_view(&view, game, view.turn);
        const talus_hearts_player *player = &players[view.seat];
        if (view.played_count % SPACING == SPACING - 1) {
            judge_odds(sums, game, view.seat, &readings[view.seat], model);
            judge_odds(strangers, game, view.seat, NULL, model);
        }
        talus_bench_check(
            talus_hearts_choose(&move, &view, player, talus_hearts_game_luck(game), &ctx),
            &ctx);
        talus_bench_check(talus_hearts_game_move(game, move, &ctx), &ctx);
    }
}

/* Rare tenths are in brackets. Returns the widest gap among the others, in points. */
static double show_tenths(const char *label, const tally *sums)
{
    char line[BINS * 12] = "";
    int length = 0;
    double widest = 0;
    double statements = 0;
    for (unsigned bin = 0; bin < BINS; bin++) {
        statements += sums->count[bin];
    }
    for (unsigned bin = 0; bin < BINS; bin++) {
        if (sums->count[bin] > 0) {
            const bool is_judged = RAREST * sums->count[bin] >= statements;
            const double said = 100 * sums->said[bin] / sums->count[bin];
            const double happened = 100 * sums->happened[bin] / sums->count[bin];
            widest = is_judged ? fmax(widest, fabs(said - happened)) : widest;
            length += snprintf(line + length, sizeof line - (size_t)length,
                               is_judged ? "%.0f/%.0f " : "(%.0f/%.0f) ", said, happened);
        }
    }
    talus_bench_line(label, "%s- widest gap %.1f", line, widest);
    return widest;
}

void talus_bench_calibrate(const talus_hearts_rules *rules,
                           const talus_hearts_player players[TALUS_HEARTS_SEATS],
                           unsigned hands)
{
    talus_ctx ctx = {0};
    talus_hearts_game *game = NULL;
    tally sums = {0};
    tally strangers = {0};
    talus_sample gains = {0};
    for (unsigned hand = 0; hand < hands; hand++) {
        if (!game || talus_hearts_game_winners(game)) {
            talus_hearts_game_free(game);
            const talus_hearts_setup setup = {.rules = *rules, .seed = SEED + hand};
            talus_bench_check(talus_hearts_game_new(&game, &setup, &ctx), &ctx);
        }
        const tally before = sums;
        play_hand(&sums, &strangers, game, players);
        talus_sample_add(&gains, sums.uniform_loss - sums.weighted_loss -
                                     before.uniform_loss + before.weighted_loss);
    }
    talus_hearts_game_free(game);
    char label[80];
    snprintf(label, sizeof label, "card odds, %s, among %s",
             rules->scoring == TALUS_HEARTS_COMPLEX ? "complex" : "plain",
             players[0].method == players[1].method
                 ? talus_hearts_method_name(players[0].method)
                 : "a mixture");
    talus_bench_line(label, "%.3f bits a card weighted, %.3f uniform; gain %.3f ± %.3f",
                     sums.weighted_loss / sums.cards, sums.uniform_loss / sums.cards,
                     gains.mean * hands / sums.cards,
                     (talus_sample_interval(&gains).high - gains.mean) * hands /
                         sums.cards);
    const double widest = show_tenths("  per cent said/true, by tenths", &sums);
    show_tenths("  the same, from one hand alone", &strangers);
    talus_bench_at_most("points between said and true", widest, 3);
}
