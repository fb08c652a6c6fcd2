#include "engines/hilo/brute.h"

#include "support/testing.h"

/* Bit i of a pattern of calls is set if seat i called higher. */
typedef struct {
    const brute_game *game;
    unsigned deck; /* a digit for each level: the copies left */
    unsigned card;
    unsigned players;
} place;

static unsigned digit(const talus_hilo_rules *rules, unsigned card)
{
    return rules->copies > 0 ? (unsigned)lround(pow(rules->copies + 1, card - 1)) : 0;
}

static unsigned full_deck(const talus_hilo_rules *rules)
{
    return rules->copies > 0 ? digit(rules, rules->levels + 1) - 1 : 0;
}

static unsigned copies_left(const talus_hilo_rules *rules, unsigned deck, unsigned card)
{
    const unsigned unit = digit(rules, card);
    return unit > 0 ? deck / unit % (rules->copies + 1) : 1;
}

static bool is_right(const place *at, bool higher, unsigned next)
{
    const talus_hilo_ties ties = at->game->setup.rules.ties;
    if (next == at->card) {
        return ties == (higher ? TALUS_HILO_TIES_HIGHER : TALUS_HILO_TIES_LOWER);
    }
    return higher == (next > at->card);
}

static double after_card(const place *at, unsigned calls, unsigned seat, unsigned next)
{
    const talus_hilo_setup *setup = &at->game->setup;
    unsigned left = 0;
    unsigned ahead = 0;
    for (unsigned other = 0; other < at->players; other++) {
        left += is_right(at, calls >> other & 1, next);
        ahead += other < seat && is_right(at, calls >> other & 1, next);
    }
    if (left == 0 && !setup->rules.no_winner) {
        left = at->players;
        ahead = seat;
    } else if (!is_right(at, calls >> seat & 1, next)) {
        return 0;
    }
    return at->game->wins[at->deck - digit(&setup->rules, next)][next][left]
                         [setup->play == TALUS_HILO_IN_TURN ? ahead : 0];
}

static double payoff(const place *at, unsigned calls, unsigned seat)
{
    const talus_hilo_rules *rules = &at->game->setup.rules;
    double sum = 0;
    double cards = 0;
    for (unsigned next = 1; next <= rules->levels; next++) {
        const unsigned copies = copies_left(rules, at->deck, next);
        sum += copies > 0 ? copies * after_card(at, calls, seat, next) : 0;
        cards += copies;
    }
    return sum / cards;
}

static double prefer(double higher, double lower)
{
    return fabs(higher - lower) < 1e-11 ? 0.5 : higher > lower;
}

/* Every seat's chance when the first `called` seats have made `calls`. */
static void search(double *wins, const place *at, unsigned called, unsigned calls)
{
    double higher[BRUTE_PLAYERS] = {0};
    double lower[BRUTE_PLAYERS] = {0};
    if (called < at->players) {
        search(higher, at, called + 1, calls | 1U << called);
        search(lower, at, called + 1, calls);
    }
    for (unsigned seat = 0; seat < at->players; seat++) {
        wins[seat] = called == at->players
                         ? payoff(at, calls, seat)
                         : lower[seat] + prefer(higher[called], lower[called]) *
                                             (higher[seat] - lower[seat]);
    }
}

/* A seat's chance when those from `called` on each call higher with `chance`. */
static double average(const place *at, unsigned seat, unsigned called, unsigned calls,
                      double chance)
{
    if (called == at->players) {
        return payoff(at, calls, seat);
    }
    return chance * average(at, seat, called + 1, calls | 1U << called, chance) +
           (1 - chance) * average(at, seat, called + 1, calls, chance);
}

static double best_when_last(const place *at, unsigned called, unsigned calls,
                             double chance)
{
    if (called + 1 == at->players) {
        return fmax(payoff(at, calls | 1U << called, called), payoff(at, calls, called));
    }
    return chance * best_when_last(at, called + 1, calls | 1U << called, chance) +
           (1 - chance) * best_when_last(at, called + 1, calls, chance);
}

static double crowd_chance(const place *at)
{
    const talus_hilo_setup *setup = &at->game->setup;
    double higher = 0;
    double lower = 0;
    for (unsigned next = 1; next <= setup->rules.levels; next++) {
        const double copies =
            setup->crowd.forgets ? 1 : copies_left(&setup->rules, at->deck, next);
        higher += copies * is_right(at, true, next);
        lower += copies * is_right(at, false, next);
    }
    const double *shares = setup->crowd.shares;
    return shares[TALUS_HILO_LIKELIER] * prefer(higher, lower) +
           shares[TALUS_HILO_MATCHING] *
               (higher + lower > 0 ? higher / (higher + lower) : 0.5) +
           shares[TALUS_HILO_RANDOM] / 2;
}

static double rival_chance(const place *at)
{
    if (at->game->setup.play != TALUS_HILO_AT_ONCE) {
        return crowd_chance(at);
    }
    double low = 0;
    double high = 1;
    for (int step = 0; step < 44; step++) {
        const double middle = (low + high) / 2;
        const double gap = average(at, 0, 1, 1, middle) - average(at, 0, 1, 0, middle);
        if (fabs(gap) < 1e-15) {
            break;
        }
        *(gap > 0 ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

static double improve(brute_game *game, const place *at)
{
    double wins[BRUTE_PLAYERS] = {0};
    const talus_hilo_play play = game->setup.play;
    if (play == TALUS_HILO_IN_TURN) {
        search(wins, at, 0, 0);
    } else if (play == TALUS_HILO_REPLY_LAST) {
        wins[0] = best_when_last(at, 0, 0, rival_chance(at));
    } else {
        const double chance = rival_chance(at);
        wins[0] = fmax(average(at, 0, 1, 1, chance), average(at, 0, 1, 0, chance));
    }
    double change = 0;
    for (unsigned seat = 0; seat < BRUTE_PLAYERS; seat++) {
        double *kept = &game->wins[at->deck][at->card][at->players][seat];
        change = fmax(change, fabs(wins[seat] - *kept));
        *kept = wins[seat];
    }
    return change;
}

static void solve_deck(brute_game *game, unsigned deck, unsigned players)
{
    const talus_hilo_rules *rules = &game->setup.rules;
    for (unsigned card = 1; card <= rules->levels; card++) {
        for (unsigned seat = 0; seat < players; seat++) {
            game->wins[deck][card][players][seat] = 1.0 / players;
        }
    }
    double change = players > 1 && (deck > 0 || rules->copies == 0);
    for (int pass = 0; change > 1e-13; pass++) {
        require(pass < 10000, "the brute force does not settle");
        change = 0;
        for (unsigned card = 1; card <= rules->levels; card++) {
            change = fmax(change, improve(game, &(place){game, deck, card, players}));
        }
        change = rules->copies > 0 ? 0 : change;
    }
}

void talus_test_hilo_solve(brute_game *game, const talus_hilo_setup *setup)
{
    *game = (brute_game){.setup = *setup};
    for (unsigned deck = 0; deck <= full_deck(&setup->rules); deck++) {
        for (unsigned players = 1; players <= setup->players; players++) {
            solve_deck(game, deck, players);
        }
    }
}

double talus_test_hilo_chance(const brute_game *game, unsigned players, unsigned seat)
{
    const talus_hilo_rules *rules = &game->setup.rules;
    double sum = 0;
    for (unsigned card = 1; card <= rules->levels; card++) {
        sum += game->wins[full_deck(rules) - digit(rules, card)][card][players][seat];
    }
    return sum / rules->levels;
}

double talus_test_hilo_call(const brute_game *game, talus_hilo_turn turn, bool higher)
{
    const talus_hilo_rules *rules = &game->setup.rules;
    const place at = {game, full_deck(rules) - digit(rules, turn.card), turn.card,
                      turn.players};
    const unsigned you = turn.higher + turn.lower;
    const unsigned calls = ((1U << turn.higher) - 1) | (unsigned)higher << you;
    if (game->setup.play != TALUS_HILO_IN_TURN) {
        return average(&at, you, you + 1, calls, rival_chance(&at));
    }
    double wins[BRUTE_PLAYERS] = {0};
    search(wins, &at, you + 1, calls);
    return wins[you];
}
