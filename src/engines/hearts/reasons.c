/*
 * Why one move beats another, in a player's words. A cause is a prize and the seat that
 * ends up with it. Its weight is how much more often that happens after the better move,
 * times what it is worth to the viewer; the weightiest causes are told, with their
 * figures.
 */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "base/text.h"
#include "engines/hearts/forecast.h"
#include "engines/hearts/stakes.h"

#define BEYOND_LUCK 2.5 /* standard errors */
#define MOON_ALARM 0.1  /* a chance of a moon that is worth a warning by itself */

static const char *const seats[] = {"you", "left", "across", "right"};
static const char *const capitals[] = {"You", "Left", "Across", "Right"};
static const char *const prizes[] = {"the queen", "the jack of diamonds",
                                     "the ten of clubs", "hearts"};

typedef struct {
    unsigned step; /* seats from the viewer */
    unsigned prize;
    double weight;
} cause;

typedef struct {
    const talus_hearts_knowledge *knowledge;
    const talus_hearts_view *view;
    talus_hearts_forecast forecast;
    talus_hearts_move moves[2];
    talus_hearts_text names[2];
    bool told[PRIZES];
    talus_hearts_reason reason;
} speaker;

static void say(speaker *self, const char *format, ...) TALUS_PRINTF(2, 3);

static void say(speaker *self, const char *format, ...)
{
    const size_t length = strlen(self->reason.text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->reason.text + length, sizeof self->reason.text - length, format,
              arguments);
    va_end(arguments);
}

static talus_hearts_score total_of(const speaker *self, unsigned step)
{
    return self->view->totals[(self->view->seat + step) % SEATS];
}

static uint64_t pile_of(const speaker *self, unsigned step)
{
    return self->knowledge->state.taken[(self->view->seat + step) % SEATS];
}

static bool is_complex(const speaker *self)
{
    return self->view->rules.scoring == TALUS_HEARTS_COMPLEX;
}

static talus_hearts_text score_text(const speaker *self, talus_hearts_score score)
{
    return talus_hearts_score_format(score, &self->view->rules);
}

/* A moon takes the queen and the hearts with it, so they are no causes in those deals. */
static double change_in(const talus_hearts_forecast *forecast, unsigned step,
                        unsigned prize)
{
    const double *better = forecast->takes[0][step];
    const double *worse = forecast->takes[1][step];
    const double in_a_moon = prize == THE_QUEEN ? 1 : prize == A_HEART ? RANKS : 0;
    const double change = better[prize] - worse[prize];
    const double apart = change - in_a_moon * (better[THE_MOON] - worse[THE_MOON]);
    return change * apart > 0 ? apart : 0;
}

/* Whether the two figures that would be told differ by more than luck and rounding. */
static bool stands_out(const talus_hearts_forecast *forecast, unsigned step,
                       unsigned prize)
{
    const double gap = forecast->takes[0][step][prize] - forecast->takes[1][step][prize];
    const double least = prize == A_HEART ? 0.15 : 0.02;
    return fabs(change_in(forecast, step, prize)) >= least &&
           fabs(gap) >= fmax(least, BEYOND_LUCK * forecast->doubt[step][prize]);
}

/*
 * A prize that only passes between two equal rivals is no cause, so its weight is summed
 * over the seats. The seat that adds most is the one to name.
 */
static cause weigh_prize(const talus_hearts_forecast *forecast, unsigned prize)
{
    cause why = {.prize = prize};
    double most = 0;
    for (unsigned step = 0; step < SEATS; step++) {
        const double change = change_in(forecast, step, prize);
        const double weight = change * forecast->gain[step][prize];
        why.weight += weight;
        if (stands_out(forecast, step, prize) && weight > most) {
            most = weight;
            why.step = step;
        }
    }
    why.weight = most > 0 && why.weight > most / 4 ? why.weight : 0;
    return why;
}

/* The weightiest of the prizes not yet told. Its weight is 0 if nothing stands out. */
static cause find_cause(const speaker *self)
{
    cause best = {0};
    for (unsigned prize = 0; prize < PRIZES; prize++) {
        const cause why = weigh_prize(&self->forecast, prize);
        best = !self->told[prize] && why.weight > best.weight ? why : best;
    }
    return best;
}

/* "12% of the time after 4S, against 41% after KS" */
static void say_chances(speaker *self, double better, double worse)
{
    say(self, "%.0f%% of the time after %s, against %.0f%% after %s. ", 100 * better,
        self->names[0].text, 100 * worse, self->names[1].text);
}

static void say_queen_holder(speaker *self)
{
    const double *holds = self->forecast.holds_queen;
    unsigned likeliest = 0;
    for (unsigned who = 1; who < OPPONENTS; who++) {
        likeliest = holds[who] > holds[likeliest] ? who : likeliest;
    }
    const uint64_t *possible = self->knowledge->limits.possible;
    const unsigned holders = 0U + ((possible[0] & QUEEN_OF_SPADES) != 0) +
                             ((possible[1] & QUEEN_OF_SPADES) != 0) +
                             ((possible[2] & QUEEN_OF_SPADES) != 0);
    const char *name = capitals[1 + likeliest];
    if (holders == 0 || self->view->phase == TALUS_HEARTS_PASS) {
        return;
    }
    if (holders == 1) {
        say(self, "%s holds the queen%s. ", name,
            self->view->passed & QUEEN_OF_SPADES ? ", as you passed her" : "");
    } else if (holds[likeliest] >= 0.55) {
        say(self, "%s probably holds the queen (%.0f%%). ", name,
            fmin(99, 100 * holds[likeliest]));
    } else {
        say(self, "The queen is still out: left %.0f%%, across %.0f%%, right %.0f%%. ",
            100 * holds[0], 100 * holds[1], 100 * holds[2]);
    }
}

static void say_what_the_ten_does(speaker *self)
{
    const talus_hearts_score pile = {(int)lround(self->forecast.pile_re),
                                     (int)lround(self->forecast.pile_im)};
    const talus_hearts_score turned = {-2 * pile.im, 2 * pile.re};
    if (pile.re || pile.im) {
        say(self, "The ten of clubs would turn your hand, about %s, into %s. ",
            score_text(self, pile).text, score_text(self, turned).text);
    }
}

/* What a prize does to the viewer from his place on the plane. False if that is obvious.
 */
static bool say_worth(speaker *self, unsigned prize)
{
    const bool helps = self->forecast.gain[0][prize] > 0;
    const double growth = self->forecast.growth[prize];
    if (!is_complex(self) || (!helps && (prize == THE_QUEEN || prize == A_HEART))) {
        return false;
    }
    if (prize == THE_TEN) {
        say_what_the_ten_does(self);
    }
    say(self, "From %s, %s %s you", score_text(self, total_of(self, 0)).text,
        prize == A_HEART ? "each heart" : prizes[prize], helps ? "helps" : "hurts");
    if (helps == (growth < 0) && fabs(growth) >= 0.1) {
        say(self, ", %s about %.*f %s your magnitude. ", helps ? "taking" : "adding",
            fabs(growth) < 3, fabs(growth), helps ? "off" : "to");
    } else {
        say(self, " in the long run: it leaves you where later points %s. ",
            helps ? "cost less" : "cost more");
    }
    return true;
}

static void say_rival(speaker *self, unsigned step, unsigned prize)
{
    const talus_hearts_rules *rules = &self->view->rules;
    const double size = size_of(total_of(self, step), rules);
    unsigned behind = 0;
    for (unsigned other = 0; other < SEATS; other++) {
        behind += size < size_of(total_of(self, other), rules);
    }
    say(self, "It suits you if %s ", seats[step]);
    if (self->view->hands_done > 0 || size != 0) {
        say(self, "(%son %s) ", behind == OPPONENTS ? "leading " : "",
            score_text(self, total_of(self, step)).text);
    }
    say(self, "%s %s, and %s takes ",
        self->forecast.gain[step][prize] > 0 ? "gets" : "misses", prizes[prize],
        seats[step]);
}

static void say_moon_danger(speaker *self, unsigned step)
{
    const uint64_t points = pile_of(self, step) & MOON_CARDS;
    const unsigned hearts = talus_bit_count(points & ALL_HEARTS);
    if (!points) {
        say(self, "%s could shoot the moon", capitals[step]);
        return;
    }
    say(self, "%s has every point so far (%s%s", capitals[step],
        points & QUEEN_OF_SPADES ? "the queen" : "",
        points & QUEEN_OF_SPADES && hearts ? " and " : "");
    if (hearts) {
        say(self, "%u heart%s", hearts, talus_plural(hearts));
    }
    say(self, ") and may be shooting the moon");
}

static void say_cause(speaker *self, cause why)
{
    const double better = self->forecast.takes[0][why.step][why.prize];
    const double worse = self->forecast.takes[1][why.step][why.prize];
    const bool is_mine = why.step == 0;
    self->told[why.prize] = true;
    if (why.prize == THE_MOON) {
        if (is_mine) {
            say(self, "You shoot the moon ");
        } else {
            say_moon_danger(self, why.step);
            say(self, ": it comes off ");
        }
        say_chances(self, better, worse);
        return;
    }
    const bool is_named = is_mine && say_worth(self, why.prize);
    if (is_mine) {
        say(self, "You take ");
    } else {
        say_rival(self, why.step, why.prize);
    }
    if (why.prize == A_HEART) {
        say(self, "%.1f hearts on average after %s, against %.1f after %s. ", better,
            self->names[0].text, worse, self->names[1].text);
    } else {
        say(self, "%s ",
            is_mine && !is_named     ? prizes[why.prize]
            : why.prize == THE_QUEEN ? "her"
                                     : "it");
        say_chances(self, better, worse);
    }
    if (why.prize == THE_QUEEN) {
        say_queen_holder(self);
    }
}

/* What the two moves do at once, where they plainly differ. */
static void say_tactic(speaker *self)
{
    const double *takes = self->forecast.takes_trick;
    const uint64_t hand = self->view->hand;
    if (fabs(takes[0] - takes[1]) >= 0.5) {
        const bool is_sure = fabs(takes[0] - takes[1]) == 1;
        say(self,
            takes[0] > takes[1] ? "%s %stakes this trick, and %s %sdoes not. "
                                : "%s %sloses this trick, and %s %stakes it. ",
            self->names[0].text, is_sure ? "" : "usually ", self->names[1].text,
            is_sure ? "" : "usually ");
        return;
    }
    for (unsigned suit = 0; suit < SUITS; suit++) {
        const uint64_t held = hand & ONE_SUIT << 16 * suit;
        if (held && !(held & ~self->moves[0]) && held & ~self->moves[1]) {
            say(self, "%s gets rid of your %s. ", self->names[0].text,
                talus_hearts_suit_name(suit));
            return;
        }
    }
}

static void say_warning(speaker *self)
{
    for (unsigned step = 1; step < SEATS && !self->told[THE_MOON]; step++) {
        const double chance = self->forecast.takes[0][step][THE_MOON];
        if (chance >= MOON_ALARM) {
            say_moon_danger(self, step);
            say(self, ": it comes off %.0f%% of the time. ", 100 * chance);
        }
    }
}

static bool are_alike(const speaker *self)
{
    const talus_hearts_state *state = &self->knowledge->state;
    const uint64_t both = self->moves[0] | self->moves[1];
    return self->view->phase == TALUS_HEARTS_PLAY &&
           !(both & ~cards_alike(state, legal_cards(state), talus_lowest_bit(both)));
}

/* For a choice that changes little, or for no choice. */
static void say_prospects(speaker *self)
{
    const double *takes = self->forecast.takes[0][0];
    const talus_hearts_state *state = &self->knowledge->state;
    if (self->moves[0] != self->moves[1]) {
        say(self,
            are_alike(self) ? "Nobody else holds a card between %s and %s. "
                            : "No card that scores favours %s much over %s. ",
            self->names[0].text, self->names[1].text);
    }
    if (is_settled(state)) {
        say(self, "Every card that scores has been taken, and this hand gives you %s. ",
            score_text(self, pile_score(pile_of(self, 0), &self->view->rules)).text);
        return;
    }
    say(self, "You can expect to end the hand with %.1f hearts", takes[A_HEART]);
    if (QUEEN_OF_SPADES & (state->trick | ~state->played)) {
        say(self, ", and with the queen %.0f%% of the time", 100 * takes[THE_QUEEN]);
    }
    say(self, ". ");
    say_queen_holder(self);
}

static void say_moon_choice(speaker *self)
{
    const talus_hearts_rules *rules = &self->view->rules;
    for (unsigned move = 0; move < 2; move++) {
        talus_hearts_score scores[SEATS];
        talus_hearts_score_hand(scores, self->knowledge->state.taken,
                                (talus_hearts_moon)self->moves[move], rules);
        double sizes[SEATS];
        unsigned nearest = 1;
        for (unsigned step = 0; step < SEATS; step++) {
            const talus_hearts_score score = scores[(self->view->seat + step) % SEATS];
            sizes[step] = size_of(add_scores(total_of(self, step), score), rules);
            nearest = step > 1 && sizes[step] < sizes[nearest] ? step : nearest;
        }
        say(self, "%s leaves you at %s%.0f, and %s, the best of the rest, at %.0f. ",
            self->moves[move] == TALUS_HEARTS_MOON_SELF ? "Taking it from your total"
                                                        : "Adding it to the others",
            is_complex(self) ? "magnitude " : "", sizes[0], seats[nearest],
            sizes[nearest]);
    }
}

static void speak(speaker *self)
{
    if (self->view->phase == TALUS_HEARTS_MOON) {
        say_moon_choice(self);
        return;
    }
    const cause first = find_cause(self);
    if (first.weight == 0 || are_alike(self)) {
        say_prospects(self);
    } else {
        say_tactic(self);
        say_cause(self, first);
        const cause second = find_cause(self);
        if (second.weight > 0.6 * first.weight) {
            say_cause(self, second);
        }
    }
    say_warning(self);
}

talus_status talus_hearts_explain(talus_hearts_reason *reason,
                                  const talus_hearts_view *view,
                                  const talus_hearts_reading *reading,
                                  const talus_hearts_player *player,
                                  talus_hearts_move better, talus_hearts_move worse,
                                  uint64_t seed, talus_ctx *ctx)
{
    talus_hearts_knowledge knowledge;
    TALUS_TRY(talus_hearts_prepare(&knowledge, view, player, ctx));
    talus_hearts_moves legal;
    talus_hearts_list_moves(&legal, &knowledge);
    unsigned found = 0;
    for (size_t i = 0; i < legal.count; i++) {
        found += 0U + (legal.moves[i] == better) + (legal.moves[i] == worse);
    }
    if (found < 2 || !searches(player)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a reason compares two legal moves, by talus or talus2");
    }
    speaker self = {
        .knowledge = &knowledge,
        .view = view,
        .moves = {better, worse},
        .names = {talus_hearts_move_format(better, view->phase),
                  talus_hearts_move_format(worse, view->phase)},
    };
    const talus_hearts_inquiry inquiry = {&knowledge, player, reading, seed};
    TALUS_TRY(talus_hearts_foresee(&self.forecast, &inquiry, self.moves, ctx));
    speak(&self);
    self.reason.text[strlen(self.reason.text) - 1] = '\0'; /* the last space */
    *reason = self.reason;
    return TALUS_OK;
}

/* The three highest cards, spades first among equals: what a beginner passes. */
static uint64_t highest_three(uint64_t hand)
{
    uint64_t pass = 0;
    for (unsigned i = DECK; talus_bit_count(pass) < PASSED && i-- > 0;) {
        pass |= hand & only(16 * (i % SUITS) + i / SUITS);
    }
    return pass;
}

talus_hearts_move talus_hearts_foil(const talus_hearts_advice *advice,
                                    const talus_hearts_view *view)
{
    const talus_hearts_move best = advice->options[0].move;
    if (view->phase == TALUS_HEARTS_PASS && highest_three(view->hand) != best) {
        return highest_three(view->hand);
    }
    /* Among moves that are clearly worse, the best one that is not a near miss. */
    const double worst =
        advice->options[at_most((unsigned)advice->count, RANKS) - 1].loss.mean;
    for (size_t i = 1; i < advice->count; i++) {
        const talus_hearts_estimate *loss = &advice->options[i].loss;
        if (loss->low > 0 && loss->mean >= worst / 4) {
            return advice->options[i].move;
        }
    }
    return advice->options[advice->count > 1].move;
}
