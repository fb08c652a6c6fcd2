/* Games as text. Neither direction recurses, so depth is no limit. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/trees/game.h"

/* The marks before Left's options, between the two sides, and after Right's. */
typedef struct {
    const char *open;
    const char *middle;
    const char *close;
} punctuation;

static const punctuation notations[] = {
    [TALUS_TREES_BRACKETS] = {"[{", "},{", "}]"},
    [TALUS_TREES_BRACES] = {"{", "|", "}"},
};

typedef struct {
    uint32_t node;
    bool is_on_right;
} open_node;

typedef struct {
    const char *text;
    size_t length;
    size_t at;
    const punctuation *marks;
    talus_trees_node *nodes;
    size_t node_count;
    size_t node_capacity;
    open_node *open;
    size_t depth;
    size_t open_capacity;
} game_reader;

static char peek(game_reader *in)
{
    while (in->at < in->length && talus_is_space(in->text[in->at])) {
        in->at++;
    }
    if (in->at == in->length) {
        return '\0';
    }
    return in->text[in->at];
}

static talus_status expect(game_reader *in, const char *marks, talus_ctx *ctx)
{
    for (; *marks; marks++, in->at++) {
        if (peek(in) == *marks) {
            continue;
        }
        if (in->at == in->length) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "the game ends where \"%c\" is needed", *marks);
        }
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "expected \"%c\" at character %zu of the game, not \"%.1s\"; write "
            "it like [{[{},{}]},{}] or {{|}|}",
            *marks, in->at + 1, in->text + in->at);
    }
    return TALUS_OK;
}

static talus_status begin_node(game_reader *in, talus_ctx *ctx)
{
    if (in->node_count == TALUS_TREES_MAX_NODES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "the game passes the limit of %s nodes",
                          talus_count_format(TALUS_TREES_MAX_NODES).text);
    }
    if (in->depth > 0) {
        const open_node parent = in->open[in->depth - 1];
        talus_trees_node *node = &in->nodes[parent.node];
        uint16_t *count = parent.is_on_right ? &node->right_count : &node->left_count;
        if (++*count > TALUS_TREES_MAX_LEVEL) {
            return talus_fail(ctx, TALUS_ERR_LIMIT,
                              "a side passes the limit of %d options at character %zu",
                              TALUS_TREES_MAX_LEVEL, in->at + 1);
        }
    }
    talus_trees_node *nodes = talus_array_reserve(in->nodes, &in->node_capacity,
                                                  in->node_count + 1, sizeof *nodes);
    in->nodes = nodes ? nodes : in->nodes;
    open_node *open =
        talus_array_reserve(in->open, &in->open_capacity, in->depth + 1, sizeof *open);
    in->open = open ? open : in->open;
    if (!nodes || !open) {
        return talus_fail_memory(ctx, "the game");
    }
    open[in->depth++] = (open_node){(uint32_t)in->node_count, false};
    nodes[in->node_count++] = (talus_trees_node){0};
    return expect(in, in->marks->open, ctx);
}

/* Reads on from the start of a side, or from the end of an option. */
static talus_status read_step(game_reader *in, talus_ctx *ctx)
{
    open_node *top = &in->open[in->depth - 1];
    const talus_trees_node *node = &in->nodes[top->node];
    const bool side_is_empty =
        (top->is_on_right ? node->right_count : node->left_count) == 0;
    if (peek(in) == (side_is_empty ? in->marks->open[0] : ',')) {
        in->at += !side_is_empty;
        return begin_node(in, ctx);
    }
    if (!top->is_on_right) {
        top->is_on_right = true;
        return expect(in, in->marks->middle, ctx);
    }
    in->depth--;
    return expect(in, in->marks->close, ctx);
}

talus_status talus_trees_parse(talus_trees_node **game, const char *text, size_t length,
                               talus_ctx *ctx)
{
    game_reader in = {.text = text, .length = length};
    if (length >= 3 && memcmp(text, "\uFEFF", 3) == 0) {
        in.at = 3;
    }
    in.marks = &notations[peek(&in) == '{' ? TALUS_TREES_BRACES : TALUS_TREES_BRACKETS];
    talus_status status = begin_node(&in, ctx);
    while (status == TALUS_OK && in.depth > 0) {
        status = read_step(&in, ctx);
    }
    if (status == TALUS_OK && (peek(&in) || in.at < length)) {
        status = talus_fail(
            ctx, TALUS_ERR_INPUT,
            "there is more after the game, at character %zu; give one game", in.at + 1);
    }
    free(in.open);
    if (status != TALUS_OK) {
        free(in.nodes);
        return status;
    }
    talus_trees_solve(in.nodes, in.node_count);
    *game = in.nodes;
    return TALUS_OK;
}

/* The options of an open node that are still to be written. */
typedef struct {
    uint16_t left;
    uint16_t right;
} options_left;

static char *put(char *end, const char *marks)
{
    while (*marks) {
        *end++ = *marks++;
    }
    return end;
}

static inline void write_game(char *end, const talus_trees_node *game, options_left *open,
                              const punctuation *marks)
{
    size_t depth = 0;
    for (size_t i = 0; i < game->size; i++) {
        options_left top = {game[i].left_count, game[i].right_count};
        end = put(end, marks->open);
        if (top.left == 0) {
            end = put(end, marks->middle);
        }
        /* Close every node that this one completes. */
        while (top.left == 0 && top.right == 0) {
            end = put(end, marks->close);
            if (depth == 0) {
                break;
            }
            top = open[--depth];
            if (top.left > 0) {
                end = put(end, --top.left > 0 ? "," : marks->middle);
            } else if (--top.right > 0) {
                *end++ = ',';
            }
        }
        open[depth++] = top;
    }
    *end = '\0';
}

talus_status talus_trees_format(char *text, const talus_trees_node *game,
                                talus_trees_notation notation, talus_ctx *ctx)
{
    options_left few[64];
    options_left *open =
        game->size <= TALUS_COUNT(few) ? few : malloc(game->size * sizeof *open);
    if (!open) {
        return talus_fail_memory(ctx, "the game");
    }
    write_game(text, game, open, &notations[notation]);
    if (open != few) {
        free(open);
    }
    return TALUS_OK;
}
