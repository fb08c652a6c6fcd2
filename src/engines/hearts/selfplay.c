/*
 * Policy gradient by self-play of whole games. At each decision the likely cards are
 * played out on the same deal with the same luck, and the network moves towards those
 * that did better. In plain Hearts a critic, learned alongside, ends those playouts
 * early. A price on certainty keeps close choices mixed. Tables play side by side, and
 * their lessons are learned in order, so threads do not change the weights.
 */
#include "engines/hearts/selfplay.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/jobs.h"
#include "engines/hearts/critic.h"
#include "engines/hearts/descent.h"

#define FIRST_RATE 0.0025
#define FRESH_PRICE 0.6
#define LATER_PRICE 0.3
#define UNLIKELY 0.15 /* a card with less chance is tried only now and then */
#define WILDEST 50.0  /* points; rarer swings would drown the other lessons */
#define CRITIC_PACE 0.15
#define HINDSIGHT 0.7 /* how much the critic learns from tricks beyond the next */

enum {
    TABLES = 32,
    MAX_LESSONS = DECK + SEATS * PASSED,
    WARMING_ROUNDS = 50,
    JUDGED_TRICKS = 10, /* the last tricks are quicker to play than to judge */
    NEAR_THE_GOAL = 70, /* the critic does not see the game ending */
};

typedef struct {
    talus_hearts_thought thought;
    float slopes[RANKS];
    /* Where the decision was made. */
    talus_hearts_state state;
    unsigned seat;
    uint64_t chosen; /* for the pass, before it */
    unsigned pick;
} lesson;

/* What the critic made of one seat at the start of a trick. */
typedef struct {
    talus_hearts_thought thought;
    float slopes[RANKS];
    double value;
} verdict;

typedef struct {
    talus_rng rng;
    talus_hearts_rules rules;
    talus_hearts_score totals[SEATS];
    unsigned hands_done;
    talus_hearts_stakes stakes;
    talus_hearts_actor actor;
    uint64_t key;
    unsigned lesson_count;
    lesson lessons[MAX_LESSONS];
    const talus_hearts_network *critic; /* NULL if this hand is not judged */
    unsigned horizon;                   /* tricks that a playout lasts */
    unsigned judged_tricks;
    verdict verdicts[JUDGED_TRICKS][SEATS];
} table;

typedef struct {
    const talus_hearts_course *course;
    double price;
    bool vector;
    unsigned horizon;
    talus_hearts_network critic;
    table tables[TABLES];
} school;

/* Now and then with house rules. Complex weights also serve plain Hearts with the jack.
 */
static void start_game(table *self, talus_hearts_scoring scoring)
{
    const bool with_jack =
        scoring == TALUS_HEARTS_COMPLEX && talus_rng_below(&self->rng, 16) == 0;
    talus_hearts_rules_init(&self->rules, with_jack ? TALUS_HEARTS_STANDARD : scoring);
    self->rules.jack |= with_jack;
    if (talus_rng_below(&self->rng, 32) == 0) {
        self->rules.moon = TALUS_HEARTS_MOON_OFF;
    }
    memset(self->totals, 0, sizeof self->totals);
    self->hands_done = 0;
}

static unsigned draw_lesson(table *self, const talus_hearts_state *state, unsigned seat,
                            uint64_t chosen, bool passing)
{
    lesson *next = &self->lessons[self->lesson_count];
    if (passing) {
        talus_hearts_think_of_pass(&next->thought, state, seat, chosen, &self->actor);
    } else {
        talus_hearts_think(&next->thought, state, &self->actor);
    }
    next->state = *state;
    next->seat = seat;
    next->chosen = chosen;
    next->pick = talus_hearts_thought_draw(
        &next->thought, &self->actor, seat,
        passing ? passing_step(seat, chosen) : state->played_count, self->key);
    self->lesson_count += next->thought.senses.card_count > 1;
    return next->thought.senses.cards[next->pick];
}

static void judge_trick(table *self, const talus_hearts_state *state)
{
    verdict *verdicts = self->verdicts[self->judged_tricks++];
    for (unsigned seat = 0; seat < SEATS; seat++) {
        verdicts[seat].value = talus_hearts_critic_value(
            &verdicts[seat].thought, self->critic, state, seat, &self->actor);
    }
}

/* Each verdict moves towards the later ones, and through them to the hand's `gain`. */
static void mark_verdicts(table *self, unsigned seat, double gain)
{
    for (unsigned trick = self->judged_tricks; trick-- > 0;) {
        verdict *past = &self->verdicts[trick][seat];
        past->slopes[0] =
            (float)(CRITIC_PACE * fmax(-WILDEST, fmin(WILDEST, gain - past->value)));
        gain = past->value + HINDSIGHT * (gain - past->value);
    }
}

/* The number of tricks after which the playouts of a decision stop. */
static unsigned last_trick(const table *self, const lesson *past)
{
    const unsigned trick = past->state.played_count / SEATS + self->horizon;
    return trick < self->judged_tricks ? trick : TRICKS;
}

static void play_hand(talus_hearts_score totals[SEATS], table *self)
{
    talus_hearts_setting *setting = &self->actor.setting;
    talus_hearts_state state;
    talus_hearts_state_init(&state, &self->rules);
    talus_hearts_shuffle(state.hands, &self->rng);
    self->key = talus_rng_next(&self->rng);
    self->lesson_count = 0;
    for (unsigned i = 0; i < SEATS * PASSED && setting->offset; i++) {
        uint64_t *pass = &setting->passes[i / PASSED];
        *pass |= only(draw_lesson(self, &state, i / PASSED, *pass, true));
    }
    talus_hearts_exchange(&state, setting->passes, setting->offset);
    self->judged_tricks = 0;
    while (!is_settled(&state)) {
        if (self->critic && !state.trick && self->judged_tricks < JUDGED_TRICKS) {
            judge_trick(self, &state);
        }
        play_card(&state, draw_lesson(self, &state, state.turn, 0, false));
    }
    talus_hearts_stakes_settle(totals, &self->stakes, state.taken);
}

/* What the mover would have gained by `card`. */
static double try_card(const table *self, const lesson *past, unsigned card)
{
    talus_hearts_state state = past->state;
    talus_hearts_actor actor = self->actor;
    if (past->thought.senses.decision == PASSING_ON) {
        const uint64_t pass = talus_hearts_act_pass(
            &state, past->seat, past->chosen | only(card), &actor, self->key);
        actor.setting.passes[past->seat] = pass;
        talus_hearts_exchange(&state, actor.setting.passes, actor.setting.offset);
    } else {
        play_card(&state, card);
    }
    talus_hearts_act(&state, &actor, SEATS * last_trick(self, past), self->key);
    if (!is_settled(&state)) {
        talus_hearts_thought thought;
        return talus_hearts_critic_value(&thought, self->critic, &state, past->seat,
                                         &actor);
    }
    talus_hearts_score totals[SEATS];
    double gains[SEATS];
    talus_hearts_stakes_settle(totals, &self->stakes, state.taken);
    talus_hearts_stakes_gains(gains, &self->stakes, totals);
    return gains[past->seat];
}

/* Sets the slopes. `gain` is what the card that was drawn led to. */
static void mark_lesson(lesson *past, table *self, double gain, double price)
{
    const talus_hearts_thought *thought = &past->thought;
    const unsigned count = thought->senses.card_count;
    /* A pass has many likely cards, and each costs a whole hand to try. */
    const double unlikely = thought->senses.decision == PASSING_ON ? 0.8 : UNLIKELY;
    double weights[RANKS];
    double values[RANKS] = {0};
    double sum = 0;
    double total_weight = 0;
    talus_hearts_thought_chances(weights, thought);
    for (unsigned i = 0; i < count; i++) {
        if (i != past->pick && talus_rng_unit(&self->rng) * unlikely >= weights[i]) {
            weights[i] = 0;
            continue;
        }
        const double more =
            i == past->pick ? 0 : try_card(self, past, thought->senses.cards[i]) - gain;
        values[i] = fmax(-WILDEST, fmin(WILDEST, more)) -
                    price * thought->appeals[i] / APPEAL_UNIT;
        weights[i] = fmax(weights[i], unlikely);
        sum += weights[i] * values[i];
        total_weight += weights[i];
    }
    for (unsigned i = 0; i < count; i++) {
        const bool is_compared = weights[i] > 0 && weights[i] < total_weight;
        past->slopes[i] =
            is_compared ? (float)(weights[i] * (values[i] - sum / total_weight)) : 0;
    }
}

static talus_status play_table(size_t index, void *state, talus_ctx *ctx)
{
    (void)ctx;
    school *all = state;
    table *self = &all->tables[index];
    talus_hearts_stakes_init(&self->stakes, &self->rules, self->totals, self->hands_done,
                             all->course->model->winning[self->rules.scoring]);
    self->actor = (talus_hearts_actor){
        .network = all->course->network,
        .setting = {.stakes = &self->stakes,
                    .offset = (unsigned)talus_rng_below(&self->rng, SEATS)},
        .vector = all->vector,
    };
    self->critic = points_can_help(&self->rules) ? NULL : &all->critic;
    for (unsigned seat = 0; seat < SEATS; seat++) {
        self->critic = self->totals[seat].re < NEAR_THE_GOAL ? self->critic : NULL;
    }
    self->horizon = all->horizon;
    talus_hearts_score totals[SEATS];
    double gains[SEATS];
    play_hand(totals, self);
    talus_hearts_stakes_gains(gains, &self->stakes, totals);
    for (unsigned seat = 0; seat < SEATS; seat++) {
        mark_verdicts(self, seat, gains[seat]);
    }
    for (unsigned i = 0; i < self->lesson_count; i++) {
        lesson *past = &self->lessons[i];
        const unsigned last = last_trick(self, past);
        mark_lesson(past, self,
                    last < TRICKS ? self->verdicts[last][past->seat].value
                                  : gains[past->seat],
                    all->price);
    }
    memcpy(self->totals, totals, sizeof totals);
    /* Plain games are often cut short, as their late hands teach little that is new. */
    if (talus_hearts_winners(totals, ++self->hands_done, &self->rules) ||
        (!points_can_help(&self->rules) && talus_rng_below(&self->rng, 4) == 0)) {
        start_game(self, all->course->scoring);
    }
    return TALUS_OK;
}

static void scatter(int8_t *weights, size_t count, unsigned reach, talus_rng *rng)
{
    for (size_t i = 0; i < count; i++) {
        weights[i] = (int8_t)((int)talus_rng_below(rng, 2 * reach + 1) - (int)reach);
    }
}

/* Only rows that every decision uses start at random, so that unused ones stay 0. */
static void start_afresh(talus_hearts_network *network, unsigned first_row,
                         unsigned end_row, unsigned reach, talus_rng *rng)
{
    memset(network->layers, 0, sizeof network->layers);
    for (unsigned decision = 0; decision < DECISIONS; decision++) {
        talus_hearts_layers *layers = &network->layers[decision];
        for (unsigned row = first_row; row < end_row; row++) {
            scatter(layers->rows[row], FIRST_WIDTH, reach, rng);
        }
        for (unsigned i = 0; i < FIRST_WIDTH; i++) {
            scatter(layers->links[i], SECOND_WIDTH, 20, rng);
        }
        for (unsigned k = 0; k < SECOND_WIDTH; k++) {
            layers->votes[k] = k % 2 ? VOTE_UNIT : -VOTE_UNIT;
        }
    }
    talus_hearts_network_pack(network);
}

static void learn_round(talus_hearts_descent *descent, const school *self, double rate)
{
    for (unsigned t = 0; t < TABLES; t++) {
        for (unsigned i = 0; i < self->tables[t].lesson_count; i++) {
            const lesson *past = &self->tables[t].lessons[i];
            bool has_slope = false;
            for (unsigned c = 0; c < past->thought.senses.card_count; c++) {
                has_slope |= past->slopes[c] != 0;
            }
            if (has_slope) {
                talus_hearts_descent_add(descent, &past->thought, past->slopes);
            }
        }
    }
    talus_hearts_descent_step(descent, (float)rate);
}

static void teach_critic(talus_hearts_descent *descent, const school *self, double rate)
{
    for (unsigned t = 0; t < TABLES; t++) {
        for (unsigned i = 0; i < SEATS * self->tables[t].judged_tricks; i++) {
            const verdict *past = &self->tables[t].verdicts[i / SEATS][i % SEATS];
            talus_hearts_descent_add(descent, &past->thought, past->slopes);
        }
    }
    talus_hearts_descent_step(descent, (float)rate);
}

talus_status talus_hearts_self_play(const talus_hearts_course *course, talus_ctx *ctx)
{
    school *self = calloc(1, sizeof *self);
    if (!self) {
        return talus_fail_memory(ctx, "training");
    }
    self->course = course;
    self->vector = talus_use_avx2(ctx);
    for (unsigned t = 0; t < TABLES; t++) {
        /* No game or match draws from the last streams, so none meets a training deal. */
        talus_rng_init(&self->tables[t].rng, course->seed, UINT64_MAX - 1 - t);
        start_game(&self->tables[t], course->scoring);
    }
    if (course->is_fresh) {
        start_afresh(course->network, ROLE_ROWS, LENGTH_ROWS, 24, &self->tables[0].rng);
    }
    start_afresh(&self->critic, SHAPE_ROWS, CRITIC_ROWS, 12, &self->tables[0].rng);
    talus_hearts_descent *descent =
        talus_hearts_descent_new(course->network, self->vector);
    talus_hearts_descent *criticism =
        talus_hearts_descent_new(&self->critic, self->vector);
    talus_status status =
        descent && criticism ? TALUS_OK : talus_fail_memory(ctx, "training");
    const double first_price = course->is_fresh ? FRESH_PRICE : LATER_PRICE;
    const uint64_t rounds = (course->hands + TABLES - 1) / TABLES;
    for (uint64_t round = 0; round < rounds && status == TALUS_OK; round++) {
        const double left = 1 - (double)round / (double)rounds;
        self->price = APPEAL_PRICE + (first_price - APPEAL_PRICE) * left * left;
        /* The critic's errors matter more as the policy improves; at first it knows
         * nothing. */
        self->horizon = !course->is_fresh && left > 0.95 ? TRICKS : left > 0.4 ? 2 : 3;
        status = talus_run_jobs(play_table, self, TABLES, NULL, ctx);
        if (status == TALUS_OK) {
            const double warmth = fmin(1, (double)(round + 1) / WARMING_ROUNDS);
            learn_round(descent, self, FIRST_RATE * warmth * left);
            teach_critic(criticism, self, FIRST_RATE * warmth * left);
            talus_progress(ctx, "learning to play", 1 - left);
            status = talus_poll(ctx);
        }
    }
    free(criticism);
    free(descent);
    free(self);
    return status;
}
