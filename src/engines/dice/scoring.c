/* What groups, boxes and tiles score. The solvers and the game in play both ask here. */
#include "base/bits.h"
#include "base/context.h"
#include "engines/dice/rulebook.h"

/* Smaller sets come first, so the rest of a set is known when one group is taken out. */
static void score_groups(talus_dice_rulebook *book)
{
    const talus_dice_hands *hands = &book->hands;
    for (size_t index = 1; index < hands->count; index++) {
        const talus_dice_set *set = &hands->sets[index];
        int32_t best = TALUS_DICE_NO_MATCH;
        for (size_t i = 0; i < book->pattern_count; i++) {
            if (book->patterns[i].size == set->size) {
                best = talus_dice_most(
                    best,
                    talus_dice_pattern_points(&book->patterns[i], book->rules.die, set));
            }
        }
        const uint32_t all = (1U << set->size) - 1;
        for (uint32_t part = 1; part < all; part += 2) {
            const int32_t one =
                book->set_points[talus_dice_set_of(hands, set->faces, part)];
            const int32_t rest =
                one < 0
                    ? one
                    : book->set_points[talus_dice_set_of(hands, set->faces, all ^ part)];
            best = rest < 0 ? best : talus_dice_most(best, one + rest);
        }
        book->set_points[index] = best;
    }
}

static void score_boxes(talus_dice_rulebook *book)
{
    const talus_dice_hands *hands = &book->hands;
    const size_t boxes = book->rules.box_count;
    const unsigned dice = (unsigned)book->rules.game.dice;
    for (size_t box = boxes; box-- > 0;) {
        const talus_dice_pattern *pattern = &book->patterns[box];
        for (size_t hand = hands->first[dice]; hand < hands->count; hand++) {
            book->set_points[hand * boxes + box] =
                talus_dice_most(0, talus_dice_pattern_points(pattern, book->rules.die,
                                                             &hands->sets[hand]));
        }
        if (pattern->kind == TALUS_DICE_EVERY) {
            book->upper_boxes |= 1U << box;
            book->face_boxes[pattern->face] = (int)box;
        } else if (pattern->letter_counts[0] == dice &&
                   pattern->scoring == TALUS_DICE_FIXED) {
            book->alike_box = (int)box;
        }
    }
}

talus_status talus_dice_score_sets(talus_dice_rulebook *book, talus_ctx *ctx)
{
    const talus_dice_rules *rules = &book->rules;
    TALUS_TRY(talus_dice_hands_init(&book->hands, &book->die->arena,
                                    rules->die->face_count, (unsigned)rules->game.dice,
                                    ctx));
    const bool has_boxes = rules->family == TALUS_DICE_BOXES;
    book->set_points = talus_arena_allocate(
        &book->die->arena, book->hands.count * (has_boxes ? rules->box_count : 1),
        sizeof *book->set_points);
    if (!book->set_points) {
        return talus_fail_memory(ctx, "the rules");
    }
    (has_boxes ? score_boxes : score_groups)(book);
    return TALUS_OK;
}

int32_t talus_dice_aside_points(const talus_dice_rulebook *book, const uint8_t *faces,
                                unsigned count, uint32_t mask)
{
    const int32_t points = book->set_points[talus_dice_set_of(&book->hands, faces, mask)];
    const bool takes_all =
        (int32_t)count == book->rules.game.dice && mask + 1 == 1U << count;
    if (points >= 0 || !takes_all || book->nothing == 0) {
        return points;
    }
    for (uint32_t part = 1; part < mask; part++) {
        if (book->set_points[talus_dice_set_of(&book->hands, faces, part)] >= 0) {
            return TALUS_DICE_NO_MATCH;
        }
    }
    return book->nothing;
}

/* Whether all the dice are alike, with the box for that already filled. */
static bool is_alike_again(const talus_dice_rulebook *book, uint32_t used, size_t hand)
{
    const talus_dice_set *set = &book->hands.sets[hand];
    return book->alike_box >= 0 && used >> book->alike_box & 1 &&
           set->faces[0] == set->faces[set->size - 1];
}

/* The bit of the upper box for a hand's first face, if that is open. */
static uint32_t open_face_box(const talus_dice_rulebook *book, uint32_t used, size_t hand)
{
    const int box = book->face_boxes[book->hands.sets[hand].faces[0]];
    return box < 0 ? 0 : ~used & 1U << box;
}

uint32_t talus_dice_open_boxes(const talus_dice_rulebook *book, uint32_t used,
                               size_t hand)
{
    const uint32_t open = ~used & ((1U << book->rules.box_count) - 1);
    if (book->rules.game.joker != TALUS_DICE_FORCED_JOKER ||
        !is_alike_again(book, used, hand)) {
        return open;
    }
    const uint32_t own = open_face_box(book, used, hand);
    const uint32_t lower = open & ~book->upper_boxes;
    return own ? own : lower ? lower : open;
}

int32_t talus_dice_fill_box(talus_dice_sheet *sheet, const talus_dice_rulebook *book,
                            size_t hand, size_t box)
{
    const talus_dice_settings *game = &book->rules.game;
    const bool is_upper = book->upper_boxes >> box & 1;
    const bool again = is_alike_again(book, sheet->used, hand);
    int32_t points = book->set_points[hand * book->rules.box_count + box];
    if (again && game->joker != TALUS_DICE_NO_JOKER && !is_upper &&
        !open_face_box(book, sheet->used, hand) &&
        book->patterns[box].scoring == TALUS_DICE_FIXED) {
        points = book->patterns[box].points;
    }
    const int32_t extra = again && sheet->has_extra ? game->extra : 0;
    sheet->has_extra |= game->extra > 0 && (int)box == book->alike_box && points > 0;
    sheet->used |= 1U << box;
    if (is_upper) {
        sheet->upper = (uint16_t)talus_dice_least(sheet->upper + points, game->bonus_at);
    }
    return points + extra;
}

bool talus_dice_allows_one_die(const talus_dice_rules *rules, uint32_t shut)
{
    int32_t most = 0;
    for (size_t face = 0; face < rules->die->face_count; face++) {
        most = talus_dice_most(most, (int32_t)rules->die->faces[face].value.points);
    }
    int32_t measure = 0;
    for (int32_t tile = 1; tile <= rules->game.tiles; tile++) {
        if (!(shut >> (tile - 1) & 1)) {
            measure = tile + (rules->game.one_die_when ? 0 : measure);
        }
    }
    return rules->game.one_die != TALUS_DICE_NEVER_ONE_DIE && measure <= most;
}

double talus_dice_tiles_result(const talus_dice_rules *rules, uint32_t shut)
{
    double result = 0;
    for (int32_t tile = 1; tile <= rules->game.tiles; tile++) {
        if (!(shut >> (tile - 1) & 1)) {
            const double shift = tile < 10 ? 10 : 100;
            result =
                result * (rules->game.aim == TALUS_DICE_LEAST_DIGITS ? shift : 1) + tile;
        }
    }
    return rules->game.aim == TALUS_DICE_SHUT ? result == 0 : result;
}

typedef struct {
    uint32_t *masks;
    size_t count;
    uint32_t shut;
} shut_list;

/* Higher tiles first, and none above `highest`. */
static void add_shuts(shut_list *list, uint32_t chosen, unsigned total, unsigned highest,
                      int32_t tiles_left)
{
    if (total == 0) {
        list->masks[list->count++] = chosen;
        return;
    }
    for (unsigned tile = highest < total ? highest : total; tile > 0 && tiles_left > 0;
         tile--) {
        if (!(list->shut >> (tile - 1) & 1)) {
            add_shuts(list, chosen | 1U << (tile - 1), total - tile, tile - 1,
                      tiles_left - 1);
        }
    }
}

size_t talus_dice_list_shuts(uint32_t *masks, const talus_dice_rules *rules,
                             uint32_t shut, unsigned total)
{
    shut_list list = {.shut = shut};
    list.masks = masks;
    add_shuts(&list, 0, total, (unsigned)rules->game.tiles, rules->game.most_tiles);
    return list.count;
}
