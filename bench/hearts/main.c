/*
 * Speed, calibration and strength at Hearts. The matches are short, or at a low level;
 * with the argument "full" they are long, at the usual level, and take over an hour.
 * With "odds" only the calibration is measured, at full length.
 */
#include <string.h>
#include <time.h>

#include "base/context.h"
#include "commands/hearts/outside.h"
#include "engines/hearts/policy.h"
#include "hearts/calibration.h"
#include "support/measure.h"

enum {
    PLAYOUTS = 200000,
    DEALS = 1000000,
    PEER_PLAYOUTS = 100000,
    MATCH_SEED = 1001
};

typedef struct {
    talus_hearts_policy policy;
    talus_hearts_actor actor; /* plays in place of the policy, if it has a network */
    talus_hearts_deals deals;
    uint64_t digest;
} workload;

/* From the first card to the last, with a new deal for each hundred. */
static void run_playouts(void *state)
{
    workload *work = state;
    talus_rng rng;
    talus_rng_init(&rng, 1, 0);
    talus_hearts_state start;
    work->digest = 0;
    for (unsigned i = 0; i < PLAYOUTS; i++) {
        if (i % 100 == 0) {
            talus_hearts_state_init(&start, work->policy.rules);
            talus_hearts_shuffle(start.hands, &rng);
            talus_hearts_exchange(&start, (const uint64_t[SEATS]){0}, 0);
        }
        talus_hearts_state end = start;
        if (work->actor.network) {
            talus_hearts_act(&end, &work->actor, DECK, talus_rng_next(&rng));
        } else {
            talus_hearts_play_out(&end, &work->policy, DECK, talus_rng_next(&rng));
        }
        work->digest = talus_mix_bits(work->digest + end.taken[0]);
    }
}

static void draw_deals(void *state)
{
    workload *work = state;
    talus_rng rng;
    talus_rng_init(&rng, 1, 0);
    work->digest = 0;
    for (unsigned i = 0; i < DEALS; i++) {
        uint64_t hands[OPPONENTS];
        talus_hearts_deals_draw(hands, &work->deals, &rng);
        work->digest = talus_mix_bits(work->digest + hands[0]);
    }
}

/* In millions a second. */
static double measure_rate(const char *label, void (*run)(void *state), workload *work,
                           double count)
{
    const double rate = count / talus_bench_best(run, work, 3).cpu / 1e6;
    talus_bench_line(label, "%.3f million a second; digest %08x", rate,
                     (unsigned)work->digest);
    return rate;
}

static void measure_speed(const talus_hearts_rules *rules,
                          const talus_hearts_model *model)
{
    const talus_ctx ctx = {0};
    const talus_hearts_score totals[SEATS] = {{0}};
    workload work = {
        .policy = {.rules = rules, .totals = totals, .vector = talus_use_avx2(&ctx)}};
    const double random = measure_rate("random playouts", run_playouts, &work, PLAYOUTS);
    work.policy.model = model;
    const double learned =
        measure_rate("playouts by the tables", run_playouts, &work, PLAYOUTS);
    talus_hearts_stakes stakes;
    talus_hearts_stakes_init(&stakes, rules, totals, 0, model->winning[rules->scoring]);
    work.actor = (talus_hearts_actor){.network = &model->wits->network,
                                      .setting.stakes = &stakes,
                                      .vector = work.policy.vector};
    measure_rate("playouts by the network", run_playouts, &work, PLAYOUTS);
    /* 36 unseen cards, and two opponents with a void. */
    const uint64_t unseen = LANES * 0x1FF;
    const talus_hearts_limits limits = {
        unseen, {unseen, unseen & ~ONE_SUIT, unseen & ~ALL_HEARTS}, {12, 12, 12}};
    talus_hearts_deals_init(&work.deals, &limits);
    const double deals = measure_rate("exact deals", draw_deals, &work, DEALS);
    talus_bench_at_least("million random playouts a second", random, 1);
    talus_bench_at_least("million exact deals a second", deals, 2);
    if (!talus_bench_has_program("xinxin")) {
        talus_bench_line("xinxin's playouts", "skipped: xinxin is not on PATH");
        return;
    }
    const double peer = PEER_PLAYOUTS /
                        talus_bench_shell(3, "xinxin --playouts %d", PEER_PLAYOUTS).cpu /
                        1e6;
    talus_bench_line("xinxin's playouts", "%.3f million a second", peer);
    talus_bench_line("random and policy playouts over xinxin's", "%.1f and %.1f",
                     random / peer, learned / peer);
}

typedef struct {
    talus_hearts_match match;
    talus_hearts_standings standings;
} contest;

static void run_match(void *state)
{
    contest *self = state;
    talus_ctx ctx = {0};
    talus_bench_check(talus_hearts_match_play(&self->standings, &self->match, &ctx),
                      &ctx);
}

/* Gives `player` every seat that is still empty, and returns the CPU time of the match.
 */
static double play(contest *self, talus_hearts_player *player)
{
    for (unsigned i = 0; i < SEATS; i++) {
        if (!self->match.entrants[i].name) {
            self->match.entrants[i] =
                (talus_hearts_entrant){talus_hearts_method_name(player->method),
                                       talus_hearts_enter_player, player};
        }
    }
    return talus_bench_best(run_match, self, 1).cpu;
}

static void play_cascade(const talus_hearts_rules *rules, talus_hearts_player player)
{
    talus_hearts_player cascade = {.method = TALUS_HEARTS_CASCADE};
    contest self = {.match = {.rules = *rules,
                              .deals = 500 / SEATS,
                              .whole_games = true,
                              .seed = MATCH_SEED}};
    for (unsigned i = 1; i < SEATS; i++) {
        self.match.entrants[i] =
            (talus_hearts_entrant){"cascade", talus_hearts_enter_player, &cascade};
    }
    play(&self, &player);
    const talus_hearts_estimate *won = &self.standings.entrants[0];
    talus_bench_line("500 games against three cascades",
                     "level %u won %.1f%% (%.1f to %.1f)", player.level, 100 * won->mean,
                     100 * won->low, 100 * won->high);
    talus_bench_at_least("per cent of games won", 100 * won->mean, 60);
}

static void dismiss_outsiders(void *state)
{
    const contest *self = state;
    for (unsigned i = 1; i < SEATS; i += 2) {
        talus_hearts_outsider_free(self->match.entrants[i].user);
    }
}

static void play_xinxin(const talus_hearts_rules *rules, talus_hearts_player player,
                        unsigned hands)
{
    if (!talus_bench_has_program("xinxin")) {
        talus_bench_line("two against two xinxin", "skipped: xinxin is not on PATH");
        return;
    }
    contest self = {
        .match = {.rules = *rules, .deals = hands / SEATS, .seed = MATCH_SEED}};
    for (unsigned i = 1; i < SEATS; i += 2) {
        talus_ctx ctx = {0};
        talus_hearts_outsider *peer = talus_hearts_outsider_new("exec xinxin", 600);
        talus_bench_check(peer ? TALUS_OK : talus_fail_memory(&ctx, "xinxin"), &ctx);
        self.match.entrants[i] =
            (talus_hearts_entrant){"xinxin", talus_hearts_enter_outsider, peer};
    }
    const double own_time = play(&self, &player);
    /* A child's CPU time is counted when it ends. */
    const double peer_time = talus_bench_best(dismiss_outsiders, &self, 1).cpu;
    const talus_hearts_estimate *gap = &self.standings.difference;
    talus_bench_line("two against two xinxin",
                     "%.2f points a hand better (%.2f to %.2f) over %u hands", -gap->mean,
                     -gap->high, -gap->low, hands);
    if (hands >= 2000) {
        talus_bench_at_least("points a hand better than xinxin", -gap->mean, 1.75);
    }
    talus_bench_at_most("CPU time over xinxin's", own_time / peer_time, 1);
}

typedef struct {
    talus_hearts_player player;
    clock_t spent;
} timed_player;

static talus_status choose_timed(talus_hearts_move *move, const talus_hearts_view *view,
                                 uint64_t seed, unsigned worker, void *user,
                                 talus_ctx *ctx)
{
    timed_player *self = user;
    const clock_t start = clock();
    const talus_status status =
        talus_hearts_enter_player(move, view, seed, worker, &self->player, ctx);
    self->spent += clock() - start;
    return status;
}

/* Plain hands two against two, or whole complex games one against three, on one thread.
 */
static void play_talus(const talus_hearts_rules *rules, talus_hearts_player player,
                       unsigned count)
{
    const bool is_complex = rules->scoring == TALUS_HEARTS_COMPLEX;
    timed_player sides[2] = {{player, 0}, {player, 0}};
    sides[1].player.method = TALUS_HEARTS_SEARCH;
    talus_hearts_match match = {.rules = *rules,
                                .deals = count / SEATS,
                                .whole_games = is_complex,
                                .seed = MATCH_SEED};
    for (unsigned i = 0; i < SEATS; i++) {
        timed_player *side = &sides[is_complex ? i > 0 : i % 2];
        match.entrants[i] = (talus_hearts_entrant){
            talus_hearts_method_name(side->player.method), choose_timed, side};
    }
    talus_ctx ctx = {.threads = 1};
    talus_hearts_standings standings;
    talus_bench_check(talus_hearts_match_play(&standings, &match, &ctx), &ctx);
    const talus_hearts_estimate *won = &standings.entrants[0];
    const talus_hearts_estimate *gap = &standings.difference;
    if (match.deals < 2) {
        talus_bench_line("talus2 against three talus",
                         "won %.0f of %u games, which only time it", count * won->mean,
                         count);
    } else if (is_complex) {
        talus_bench_line("talus2 against three talus",
                         "won %.1f%% (%.1f to %.1f) of %u games", 100 * won->mean,
                         100 * won->low, 100 * won->high, count);
    } else {
        talus_bench_line("two talus2 against two talus",
                         "%.2f points a hand better (%.2f to %.2f) over %u hands",
                         -gap->mean, -gap->high, -gap->low, count);
    }
    if (count >= 200) {
        talus_bench_at_least("the low end of that interval",
                             is_complex ? 100 * won->low : -gap->high,
                             is_complex ? 32 : 0.75);
    }
    talus_bench_at_most(
        "CPU time of a seat, over talus's",
        (is_complex ? 3 : 1) * (double)sides[0].spent / (double)sides[1].spent, 1);
}

static void measure_odds(const talus_hearts_rules *rules, const talus_hearts_model *model,
                         unsigned searched_hands)
{
    talus_hearts_player mixture[SEATS];
    for (unsigned method = 0; method < SEATS; method++) {
        const talus_hearts_player player = {(talus_hearts_method)method, model, 2, 1,
                                            false};
        const bool is_quick =
            method == TALUS_HEARTS_CASCADE || method == TALUS_HEARTS_RANDOM;
        mixture[method] = player;
        talus_bench_calibrate(
            rules, (const talus_hearts_player[]){player, player, player, player},
            is_quick ? 2000 : searched_hands);
    }
    talus_bench_calibrate(rules, mixture, searched_hands);
}

int main(int argc, char **argv)
{
    const bool is_full = argc > 1 && strcmp(argv[1], "full") == 0;
    const bool is_odds = argc > 1 && strcmp(argv[1], "odds") == 0;
    talus_ctx ctx = {0};
    talus_hearts_rules rules[2];
    talus_hearts_model *models[2] = {NULL};
    talus_bench_heading("Hearts");
    for (size_t i = 0; i < 2; i++) {
        talus_hearts_rules_init(&rules[i], (talus_hearts_scoring)i);
        talus_bench_check(talus_hearts_model_new(&models[i], &rules[i], &ctx), &ctx);
    }
    for (size_t i = 0; i < 2; i++) {
        measure_odds(&rules[i], models[i], is_full || is_odds ? 400 : 100);
    }
    if (!is_odds) {
        talus_hearts_player players[2];
        for (size_t i = 0; i < 2; i++) {
            players[i] = (talus_hearts_player){TALUS_HEARTS_NETWORK, models[i],
                                               TALUS_HEARTS_USUAL_LEVEL, 1, false};
        }
        measure_speed(&rules[TALUS_HEARTS_STANDARD], models[TALUS_HEARTS_STANDARD]);
        play_talus(&rules[TALUS_HEARTS_COMPLEX], players[TALUS_HEARTS_COMPLEX],
                   is_full ? 1000 : 4);
        play_talus(&rules[TALUS_HEARTS_STANDARD], players[TALUS_HEARTS_STANDARD],
                   is_full ? 8000 : 32);
        play_xinxin(&rules[TALUS_HEARTS_STANDARD], players[TALUS_HEARTS_STANDARD],
                    is_full ? 2000 : 16);
        players[TALUS_HEARTS_COMPLEX].level = is_full ? TALUS_HEARTS_USUAL_LEVEL : 1;
        play_cascade(&rules[TALUS_HEARTS_COMPLEX], players[TALUS_HEARTS_COMPLEX]);
    }
    talus_hearts_model_free(models[0]);
    talus_hearts_model_free(models[1]);
    return 0;
}
