/* The strategy card: best play at the middle of each band, taken for the whole band. */
#include <math.h>
#include <stdlib.h>

#include "base/bits.h"
#include "base/context.h"
#include "engines/dice/state.h"
#include "engines/dice/strategy.h"

static talus_dice_bands even_bands(talus_dice_measure measure, int32_t first,
                                   int32_t width, int32_t count)
{
    talus_dice_bands bands = {.measure = measure, .count = (size_t)count};
    for (int32_t i = 0; i < count; i++) {
        bands.starts[i] = first + i * width;
    }
    return bands;
}

static talus_dice_bands score_bands(talus_dice_measure measure,
                                    const talus_dice_rules *rules, int32_t end,
                                    int32_t count)
{
    const int32_t units = (int32_t)talus_dice_units(rules, end);
    const int32_t width = talus_dice_most((units + count - 1) / count, 1);
    return even_bands(measure, 0, width * rules->unit,
                      talus_dice_most((units + width - 1) / width, 1));
}

/* The last rounds differ most, so they have a band each. */
static talus_dice_bands round_bands(int32_t rounds, int32_t most)
{
    const int32_t count = talus_dice_least(rounds, most);
    talus_dice_bands bands =
        even_bands(TALUS_DICE_BY_ROUND, rounds - count + 1, 1, count);
    bands.starts[0] = 1;
    return bands;
}

/* About what a good turn brings. */
static int32_t good_turn(const talus_dice_solver *solver)
{
    return (int32_t)fmax(1, round(solver->mean_turn * 2.5 / 2) * 2) * solver->rules->unit;
}

static void choose_bands(talus_dice_card *card, const talus_dice_solver *solver)
{
    const talus_dice_rules *rules = solver->rules;
    const talus_dice_settings *game = &rules->game;
    const bool is_wide = card->moment_count > 1;
    const int32_t step = good_turn(solver);
    card->down = card->across = (talus_dice_bands){.count = 1};
    if (game->rounds > 0) {
        card->down = round_bands(game->rounds, is_wide ? 4 : TALUS_DICE_MAX_BANDS);
    } else if (game->goal > 0) {
        card->down =
            score_bands(TALUS_DICE_BY_MY_SCORE, rules, game->goal,
                        is_wide && game->players == 2 ? 5 : TALUS_DICE_MAX_BANDS);
    }
    if (game->players == 2 && game->rounds > 0) {
        const int32_t half = step / rules->unit / 2 * rules->unit;
        card->across = even_bands(TALUS_DICE_BY_LEAD, -2 * step - half, step, 5);
    } else if (game->players == 2) {
        card->across = score_bands(TALUS_DICE_BY_THEIR_SCORE, rules, game->goal,
                                   is_wide ? 5 : TALUS_DICE_MAX_BANDS);
    } else if (game->rounds > 0 && (game->goal > 0 || rules->wipes)) {
        card->across = score_bands(TALUS_DICE_BY_MY_SCORE, rules,
                                   game->goal > 0 ? game->goal : 5 * step, 5);
    } else if (game->rounds > 0) {
        card->down = (talus_dice_bands){.count = 1};
    }
}

static void place_in_band(talus_dice_standing *standing, const talus_dice_solver *solver,
                          const talus_dice_bands *bands, size_t band)
{
    const talus_dice_rules *rules = solver->rules;
    const int32_t start = bands->starts[band];
    const int32_t width = band + 1 < bands->count ? bands->starts[band + 1] - start
                          : bands->measure == TALUS_DICE_BY_ROUND ? 1
                          : rules->game.goal > 0 ? rules->game.goal - start
                                                 : good_turn(solver);
    const int32_t middle = start + width / 2 / rules->unit * rules->unit;
    if (bands->measure == TALUS_DICE_BY_ROUND) {
        standing->round = (uint32_t)(start + width / 2 - 1);
    } else if (bands->measure == TALUS_DICE_BY_LEAD) {
        const int32_t usual =
            (int32_t)(solver->mean_turn * standing->round) * rules->unit;
        standing->scores[0] = talus_dice_most(usual, middle);
        standing->scores[1] = standing->scores[0] - middle;
    } else if (bands->measure != TALUS_DICE_BY_NOTHING) {
        standing->scores[bands->measure == TALUS_DICE_BY_THEIR_SCORE] = middle;
    }
}

static size_t band_of(const talus_dice_bands *bands, const talus_dice_standing *standing)
{
    const int32_t me = standing->scores[standing->mover];
    const int32_t them = standing->scores[!standing->mover];
    const int32_t measures[] = {0, me, them, me - them, (int32_t)standing->round + 1};
    size_t band = 0;
    while (band + 1 < bands->count &&
           measures[bands->measure] >= bands->starts[band + 1]) {
        band++;
    }
    return band;
}

const int32_t *talus_dice_card_cells(const talus_dice_card *card,
                                     const talus_dice_standing *standing)
{
    return card->cells[band_of(&card->down, standing)][band_of(&card->across, standing)];
}

/* What rolling adds to a modest turn, when only its points count, against one die left.
 */
talus_status talus_dice_value_dice(talus_dice_card *card, const talus_dice_solver *solver,
                                   talus_ctx *ctx)
{
    const talus_dice_graph *graph = &solver->graph;
    if (solver->rules->family != TALUS_DICE_SET_ASIDE) {
        return TALUS_OK;
    }
    talus_dice_turns turns = {0};
    const talus_status status =
        talus_dice_probe(&turns, graph, 2 * graph->widest + 64, ctx);
    if (status == TALUS_OK) {
        const double modest = talus_dice_turns_at(&turns, 0, graph->start)[1] / 3;
        const uint32_t total = (uint32_t)fmin(fmax(modest, 1), graph->widest);
        for (uint32_t dice = 1; dice < graph->node_count; dice++) {
            const double gain = talus_dice_turns_at(&turns, total, dice)[1] - total;
            card->dice_worth[dice - 1] = (int32_t)round(gain * solver->rules->unit);
        }
    }
    free(turns.rows.block);
    return status;
}

/* An upper box's points count twice, for the bonus; its par is set to match at a fair
 * share. */
static void set_pars(talus_dice_card *card, const talus_dice_solver *solver)
{
    const talus_dice_rulebook *book = talus_dice_book(solver->rules);
    const talus_dice_settings *game = &book->rules.game;
    const double empty = talus_dice_sheet_worth(solver, (talus_dice_sheet){0});
    for (size_t box = 0; box < book->rules.box_count; box++) {
        const talus_dice_pattern *pattern = &book->patterns[box];
        card->counts_double[box] = game->bonus > 0 && book->upper_boxes >> box & 1;
        size_t hand = 0;
        for (int32_t die = 0; die < game->dice; die++) {
            const size_t face =
                (pattern->face + (2 * die >= game->dice)) % book->hands.face_count;
            hand = book->hands.plus[hand * book->hands.face_count + face];
        }
        const int32_t share = card->counts_double[box]
                                  ? book->set_points[hand * book->rules.box_count + box]
                                  : 0;
        const talus_dice_sheet sheet = {
            1U << box, (uint16_t)talus_dice_least(share, game->bonus_at), false};
        card->par[box] =
            (int32_t)round(empty - talus_dice_sheet_worth(solver, sheet)) + share;
    }
}

static talus_status fill_cell(int32_t *cells, talus_dice_adviser *adviser,
                              const talus_dice_standing *standing, talus_ctx *ctx)
{
    const talus_dice_rules *rules = adviser->solver->rules;
    if (rules->family != TALUS_DICE_HOW_MANY) {
        return talus_dice_thresholds(cells, adviser, standing, ctx);
    }
    talus_dice_state state = talus_dice_begin(rules, (unsigned)rules->game.players);
    state.standing = *standing;
    talus_dice_advice advice;
    TALUS_TRY(talus_dice_advise(&advice, adviser, &state, ctx));
    /* What throwing none scores changes too fast for a band, so the card always throws.
     */
    size_t best = talus_dice_book(rules)->no_dice != NULL;
    for (size_t i = best + 1; i < advice.count; i++) {
        const double edge = advice.values[i] - advice.values[best];
        best =
            (talus_dice_aims_low(rules) ? -edge : edge) > TALUS_DICE_ROUNDING ? i : best;
    }
    cells[0] = (int32_t)advice.choices[best].what;
    return TALUS_OK;
}

talus_status talus_dice_card_init(talus_dice_card *card, const talus_dice_solver *solver,
                                  talus_ctx *ctx)
{
    const talus_dice_rules *rules = solver->rules;
    *card = (talus_dice_card){0};
    if (rules->family == TALUS_DICE_BOXES) {
        set_pars(card, solver);
    }
    if (!talus_dice_pushes_luck(rules)) {
        return TALUS_OK;
    }
    card->moment_count = talus_dice_shares(rules) ? 2 : solver->graph.moment_count;
    choose_bands(card, solver);
    talus_dice_adviser *adviser = NULL;
    talus_status status = talus_dice_adviser_new(&adviser, solver, ctx);
    TALUS_THEN(status, talus_dice_value_dice(card, solver, ctx));
    for (size_t row = 0; row < card->down.count && status == TALUS_OK; row++) {
        talus_dice_standing standings[TALUS_DICE_MAX_BANDS] = {0};
        for (size_t column = 0; column < card->across.count; column++) {
            place_in_band(&standings[column], solver, &card->down, row);
            place_in_band(&standings[column], solver, &card->across, column);
        }
        if (rules->family == TALUS_DICE_BAG) {
            status = talus_dice_adviser_load(adviser, standings, card->across.count, ctx);
        }
        for (size_t column = 0; column < card->across.count; column++) {
            TALUS_THEN(status, fill_cell(card->cells[row][column], adviser,
                                         &standings[column], ctx));
        }
        TALUS_THEN(status, talus_poll(ctx));
    }
    talus_dice_adviser_free(adviser);
    return status;
}

static bool is_straight(const talus_dice_pattern *pattern)
{
    return pattern->kind == TALUS_DICE_RUN ||
           (pattern->kind == TALUS_DICE_LISTED && pattern->letter_count == 0);
}

/* Whether all the dice but one make an open straight, or could with the right last die.
 */
static bool nears_straight(const talus_dice_state *state, uint32_t open, uint32_t kept)
{
    const talus_dice_rulebook *book = talus_dice_book(state->rules);
    const talus_dice_hands *hands = &book->hands;
    const size_t set = talus_dice_set_of(hands, state->shown, kept);
    for (; open != 0; open &= open - 1) {
        const unsigned box = talus_lowest_bit(open);
        size_t makers = 0;
        for (size_t face = 0;
             is_straight(&book->patterns[box]) && face < hands->face_count; face++) {
            const size_t hand = hands->plus[set * hands->face_count + face];
            makers += book->set_points[hand * book->rules.box_count + box] > 0;
        }
        if (makers >=
            (book->patterns[box].size == state->shown_count ? 1 : hands->face_count)) {
            return true;
        }
    }
    return false;
}

/* The dice to keep; all of them where it is time to fill a box. */
static uint32_t pick_keep(const talus_dice_state *state)
{
    const talus_dice_rulebook *book = talus_dice_book(state->rules);
    const uint32_t all = (1U << state->shown_count) - 1;
    const uint32_t open =
        ~state->sheets[state->standing.mover].used & ((1U << book->rules.box_count) - 1);
    const int32_t *points =
        book->set_points + talus_dice_shown_set(state) * book->rules.box_count;
    for (uint32_t rest = open; rest != 0; rest &= rest - 1) {
        const unsigned box = talus_lowest_bit(rest);
        if (points[box] > 0 && book->patterns[box].size == state->shown_count) {
            return all;
        }
    }
    for (unsigned die = state->shown_count; die-- > 0;) {
        if (nears_straight(state, open, all ^ 1U << die)) {
            return all ^ 1U << die;
        }
    }
    uint32_t best = 0;
    unsigned most = 0;
    for (unsigned die = 0; die < state->shown_count; die++) {
        uint32_t alike = 0;
        for (unsigned other = 0; other < state->shown_count; other++) {
            alike |= (uint32_t)(state->shown[other] == state->shown[die]) << other;
        }
        const int box = book->face_boxes[state->shown[die]];
        const unsigned weight = talus_bit_count(alike) + (box >= 0 && open >> box & 1);
        best = weight >= most ? alike : best;
        most = weight >= most ? weight : most;
    }
    return best;
}

size_t talus_dice_card_picks_box(const talus_dice_card *card,
                                 const talus_dice_state *state,
                                 const talus_dice_choice *choices, size_t count)
{
    const uint32_t kept = pick_keep(state);
    size_t best = 0;
    int32_t most = INT32_MIN;
    for (size_t i = 0; i < count; i++) {
        const uint32_t what = choices[i].what;
        if (choices[i].action == TALUS_DICE_ROLL && what == kept) {
            return i;
        }
        if (choices[i].action == TALUS_DICE_FILL) {
            const int32_t edge = talus_dice_choice_points(state, choices[i]) *
                                     (1 + card->counts_double[what]) -
                                 card->par[what];
            best = edge > most ? i : best;
            most = talus_dice_most(edge, most);
        }
    }
    return best;
}
