/*
 * Hackenbush strings, from the ground up. Left cuts a blue edge, Right a red one and
 * either a green one; all above it falls. A position is its own text.
 */
#include "engines/cgt/rulesets/rulesets.h"

#include <string.h>

#include "base/text.h"

enum {
    MOST_EDGES = 1000
};

static void moves(talus_cgt_list *options, talus_cgt_position position,
                  talus_cgt_side side, void *rules)
{
    (void)rules;
    const char *edges = position.bytes;
    for (size_t cut = position.size; cut-- > 0;) {
        if (edges[cut] != "RB"[side]) {
            talus_cgt_list_add(options, edges, cut);
        }
    }
}

static talus_status parse(talus_cgt_list *position, const char *text, void *rules,
                          talus_ctx *ctx)
{
    (void)rules;
    static const char written[] = "BbLlRrGgEe";
    static const char meanings[] = "BBBBRRGGGG";
    char edges[MOST_EDGES];
    size_t count = 0;
    for (const char *at = text + strspn(text, " ,"); *at;
         at += 1 + strspn(at + 1, " ,")) {
        const char *letter = strchr(written, *at);
        if (!letter) {
            return talus_refuse_letter(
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

const talus_cgt_ruleset talus_ruleset_hackenbush = {
    .name = "hackenbush", .moves = moves, .parse = parse};
