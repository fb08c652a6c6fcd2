#include "hearts/calibration.h"

#include <math.h>
#include <stdio.h>

#include "math/statistics.h"
#include "support/measure.h"

enum {
    BINS = 10,
    OPPONENTS = 3,
    SPACING = 5,
    SEED = 20000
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
                       const talus_hearts_model *model)
{
    talus_ctx ctx = {0};
    talus_hearts_view view;
    talus_hearts_odds odds;
    talus_hearts_game_view(&view, game, seat);
    talus_bench_check(talus_hearts_card_odds(&odds, &view, model, &ctx), &ctx);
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

/* Plays games on, so that the totals vary as they do in use. */
static void play_hand(tally *sums, talus_hearts_game *game,
                      const talus_hearts_player *player)
{
    talus_ctx ctx = {0};
    talus_hearts_view view;
    talus_hearts_game_view(&view, game, 0);
    for (const unsigned hand = view.hands_done; view.hands_done == hand;
         talus_hearts_game_view(&view, game, 0)) {
        talus_hearts_move move = 0;
        talus_hearts_game_view(&view, game, view.turn);
        if (view.played_count % SPACING == SPACING - 1) {
            judge_odds(sums, game, view.seat, player->model);
        }
        talus_bench_check(
            talus_hearts_choose(&move, &view, player, talus_hearts_game_luck(game), &ctx),
            &ctx);
        talus_bench_check(talus_hearts_game_move(game, move, &ctx), &ctx);
    }
}

void talus_bench_calibrate(const talus_hearts_rules *rules,
                           const talus_hearts_player *player, unsigned hands)
{
    talus_ctx ctx = {0};
    talus_hearts_game *game = NULL;
    tally sums = {0};
    talus_sample gains = {0};
    for (unsigned hand = 0; hand < hands; hand++) {
        if (!game || talus_hearts_game_winners(game)) {
            talus_hearts_game_free(game);
            const talus_hearts_setup setup = {.rules = *rules, .seed = SEED + hand};
            talus_bench_check(talus_hearts_game_new(&game, &setup, &ctx), &ctx);
        }
        const tally before = sums;
        play_hand(&sums, game, player);
        talus_sample_add(&gains, sums.uniform_loss - sums.weighted_loss -
                                     before.uniform_loss + before.weighted_loss);
    }
    talus_hearts_game_free(game);
    char label[80];
    snprintf(label, sizeof label, "card odds, %s, among %s",
             rules->scoring == TALUS_HEARTS_COMPLEX ? "complex" : "plain",
             talus_hearts_method_names[player->method]);
    talus_bench_line(label, "%.3f bits a card weighted, %.3f uniform; gain %.3f ± %.3f",
                     sums.weighted_loss / sums.cards, sums.uniform_loss / sums.cards,
                     gains.mean * hands / sums.cards,
                     (talus_sample_interval(&gains).high - gains.mean) * hands /
                         sums.cards);
    char line[BINS * 12] = "";
    int length = 0;
    for (unsigned bin = 0; bin < BINS; bin++) {
        if (sums.count[bin] > 0) {
            length += snprintf(line + length, sizeof line - (size_t)length, "%.0f/%.0f ",
                               100 * sums.said[bin] / sums.count[bin],
                               100 * sums.happened[bin] / sums.count[bin]);
        }
    }
    talus_bench_line("  per cent said/true, by tenths", "%s", line);
}
