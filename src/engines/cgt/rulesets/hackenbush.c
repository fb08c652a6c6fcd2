/*
 * Hackenbush. Left cuts a blue edge, Right a red one and either a green one; all that has
 * lost the ground falls. A string, from the ground up, is its own text. Any other picture
 * is a drawing and the edges that are left of it.
 */
#include "engines/cgt/rulesets/drawing.h"

#include <string.h>

#include "base/text.h"
#include "engines/cgt/methods.h"

enum {
    MOST_EDGES = 1000
};

static const char written[] = "BbLlRrGgEe_"; /* _ is an edge that is gone */
static const char meanings[] = "BBBBRRGGGG_";

typedef struct {
    uint32_t zero; /* which tells it from a string */
    uint32_t drawing;
    uint64_t edges;
} picture;

static const picture *as_picture(talus_cgt_position position)
{
    const picture *found = position.bytes;
    return position.size == sizeof *found && found->zero == 0 ? found : NULL;
}

static const talus_cgt_drawing *drawing_of(const talus_cgt *cgt, const picture *standing)
{
    return cgt->shelf[standing->drawing].bytes;
}

static void moves(talus_cgt_list *options, talus_cgt_position position,
                  talus_cgt_side side, void *cgt)
{
    const picture *standing = as_picture(position);
    if (standing) {
        const talus_cgt_drawing *drawing = drawing_of(cgt, standing);
        for (uint64_t left = standing->edges & drawing->owned[side]; left;
             left &= left - 1) {
            picture next = *standing;
            next.edges = talus_cgt_drawing_reach(drawing, next.edges & ~(left & -left),
                                                 drawing->grounded);
            talus_cgt_list_add(options, &next, sizeof next);
        }
        return;
    }
    const char *edges = position.bytes;
    for (size_t cut = 0; cut < position.size; cut++) {
        if (edges[position.size - 1 - cut] != "RB"[side]) {
            talus_cgt_list_add(options, edges, position.size - 1 - cut);
        }
    }
}

/*
 * The colon principle: an edge of a tree is worth its ordinal sum with all that stands on
 * it. Those edges are the ones that it touches and that are not `below`.
 */
static talus_cgt_form tree_value(talus_cgt *cgt, const talus_cgt_drawing *drawing,
                                 uint64_t edges, uint64_t below)
{
    talus_cgt_form sum = 0;
    for (uint64_t left = edges & below; left; left &= left - 1) {
        const unsigned edge = talus_lowest_bit(left);
        const talus_cgt_form above =
            tree_value(cgt, drawing, edges & ~below, drawing->touches[edge]);
        talus_cgt_sides cuts;
        TALUS_CGT_EACH_SIDE(side)
        {
            cuts.start[side] = cgt->stack.count;
            if (drawing->owned[side] >> edge & 1) {
                talus_cgt_push(cgt, 0);
            }
        }
        sum = talus_cgt_form_add(
            cgt, sum, talus_cgt_ordinal_sum(cgt, talus_cgt_enter_base(cgt, cuts), above));
    }
    return sum;
}

static void split(talus_cgt_list *parts, talus_cgt_position position, void *cgt)
{
    const picture *standing = as_picture(position);
    const talus_cgt_drawing *drawing = standing ? drawing_of(cgt, standing) : NULL;
    if (drawing && drawing->is_tree) {
        talus_cgt_push(cgt, talus_cgt_term_of_form(tree_value(
                                cgt, drawing, standing->edges, drawing->grounded)));
    } else {
        talus_cgt_list_add(parts, position.bytes, position.size);
    }
}

static talus_status parse_picture(talus_cgt_list *position, const char *text,
                                  talus_cgt *cgt, talus_ctx *ctx)
{
    talus_cgt_drawing drawing;
    TALUS_TRY(talus_cgt_drawing_read_edges(&drawing, text, written, ctx));
    for (size_t i = 0; i < drawing.count; i++) {
        const char colour = meanings[strchr(written, text[drawing.places[i]]) - written];
        TALUS_CGT_EACH_SIDE(side)
        {
            drawing.owned[side] |= (uint64_t)(colour == 'G' || colour == "BR"[side]) << i;
        }
    }
    const picture standing = {
        .drawing = talus_cgt_shelve(cgt, &drawing, sizeof drawing),
        .edges = talus_cgt_drawing_reach(&drawing, drawing.owned[0] | drawing.owned[1],
                                         drawing.grounded),
    };
    talus_cgt_list_add(position, &standing, sizeof standing);
    return TALUS_OK;
}

static talus_status parse(talus_cgt_list *position, const char *text, void *cgt,
                          talus_ctx *ctx)
{
    if (strpbrk(text, "(:_")) {
        return parse_picture(position, text, cgt, ctx);
    }
    char edges[MOST_EDGES];
    size_t count = 0;
    for (const char *at = text + strspn(text, " ,"); *at;
         at += 1 + strspn(at + 1, " ,")) {
        const char *letter = strchr(written, *at);
        if (!letter) {
            return talus_cgt_refuse_letter(
                text, at,
                "write B or L for a blue edge, R for a red one and "
                "G or E for a green one",
                ctx);
        }
        if (count == MOST_EDGES) {
            return talus_fail(ctx, TALUS_ERR_LIMIT, "a string has at most %s edges",
                              talus_count_format(MOST_EDGES).text);
        }
        edges[count++] = meanings[letter - written];
    }
    talus_cgt_list_add(position, edges, count);
    return TALUS_OK;
}

static void format(talus_cgt_list *text, talus_cgt_position position, void *cgt)
{
    const picture *standing = as_picture(position);
    if (!standing) {
        talus_cgt_list_add(text, position.bytes, position.size);
        return;
    }
    talus_cgt_drawing drawing = *drawing_of(cgt, standing);
    for (size_t i = 0; i < drawing.count; i++) {
        if (!(standing->edges >> i & 1)) {
            drawing.text[drawing.places[i]] = '_';
        }
    }
    talus_cgt_list_add(text, drawing.text, strlen(drawing.text));
}

const talus_cgt_ruleset_info talus_cgt_hackenbush = {
    .calls =
        {
            .name = "hackenbush",
            .moves = moves,
            .parse = parse,
            .format = format,
            .split = split,
        },
    .letters = "BRG",
    .writing = TALUS_CGT_WRITTEN_AS_STRIP,
};
