/*
 * Toads and Frogs. Left's toads go right and Right's frogs go left, by a step into a
 * blank or a jump over one opponent. A position is its own text, or a strip if it is a
 * part that fits one.
 */
#include "engines/cgt/rulesets/toads.h"

#include <string.h>

#include "engines/cgt/quick/quick.h"

#include "engines/cgt/rulesets/rulesets.h"

enum {
    LONGEST_EASY = 10
};

int talus_cgt_toads_target(const char *board, int length, int square, talus_cgt_side side)
{
    const int step = side == TALUS_CGT_LEFT ? 1 : -1;
    if (board[square] != "TF"[side]) {
        return -1;
    }
    int target = square + step;
    if (target >= 0 && target < length && board[target] == "FT"[side]) {
        target += step;
    }
    return target >= 0 && target < length && board[target] == '.' ? target : -1;
}

/*
 * Pieces with no blank among them, from a TT to an FF, never move and are never jumped.
 * Each end of the board acts as TTFF. Returns those of the run that starts at `start`.
 */
static talus_cgt_toads_span find_wall(const char *board, int length, int start, int end)
{
    int first = start;
    while (start > 0 && first < end &&
           (board[first] != 'T' || (first + 1 < length && board[first + 1] != 'T'))) {
        first++;
    }
    int last = end;
    while (end < length && last > first &&
           (board[last - 1] != 'F' || (last > 1 && board[last - 2] != 'F'))) {
        last--;
    }
    return (talus_cgt_toads_span){first, last};
}

bool talus_cgt_toads_next_part(talus_cgt_toads_span *part, const char *board, int length)
{
    int start = part->end;
    for (int run = start; run < length;) {
        int end = run;
        while (end < length && board[end] != '.') {
            end++;
        }
        const talus_cgt_toads_span wall = find_wall(board, length, run, end);
        if (wall.start < wall.end) {
            if (wall.start > start) {
                *part = (talus_cgt_toads_span){start, wall.start};
                return true;
            }
            start = wall.end;
        }
        run = end + 1;
    }
    *part = (talus_cgt_toads_span){start, length};
    return start < length;
}

static void moves(talus_cgt_list *options, talus_cgt_position position,
                  talus_cgt_side side, void *rules)
{
    (void)rules;
    talus_cgt_strip strip;
    if (talus_cgt_strip_load(&strip, position)) {
        talus_cgt_strip_add_moves(options, strip, side);
        return;
    }
    char board[TALUS_CGT_TOADS_LONGEST];
    const int length = (int)position.size;
    memcpy(board, position.bytes, position.size);
    for (int square = 0; square < length; square++) {
        const int target = talus_cgt_toads_target(board, length, square, side);
        if (target >= 0) {
            board[target] = board[square];
            board[square] = '.';
            talus_cgt_list_add(options, board, position.size);
            board[square] = board[target];
            board[target] = '.';
        }
    }
}

/* Every blank has a frog to its left and a toad to its right: see toads_strip.c. */
static bool is_death_leap(const char *board, int length)
{
    for (int i = 0; i < length; i++) {
        if (board[i] == '.' &&
            ((i > 0 && board[i - 1] != 'F') || (i + 1 < length && board[i + 1] != 'T'))) {
            return false;
        }
    }
    return true;
}

static void add_long_part(talus_cgt_list *parts, const char *board, int length)
{
    char mirror[TALUS_CGT_TOADS_LONGEST];
    int toads = 0;
    int blanks = 0;
    int lead = 0;
    bool will_meet = false;
    for (int i = 0; i < length; i++) {
        const bool is_toad = board[i] == 'T';
        const bool is_frog = board[i] == 'F';
        mirror[length - 1 - i] = (char)(is_toad ? 'F' : is_frog ? 'T' : '.');
        will_meet |= is_frog && toads > 0;
        lead += is_frog ? -blanks : is_toad ? 0 : toads;
        toads += is_toad;
        blanks += !is_toad && !is_frog;
    }
    if (!will_meet &&
        !parts
             ->is_literal) { /* each piece then has one step for each blank ahead of it */
        talus_cgt_list_add_number(parts, lead, 0);
    } else if (parts->is_literal || !is_death_leap(board, length)) {
        talus_cgt_add_part_or_negative(parts, board, mirror, (size_t)length);
    }
}

static void split(talus_cgt_list *parts, talus_cgt_position position, void *rules)
{
    (void)rules;
    talus_cgt_strip strip;
    if (talus_cgt_strip_load(&strip, position)) {
        talus_cgt_strip_split(parts, strip);
        return;
    }
    const char *board = position.bytes;
    for (talus_cgt_toads_span part = {0};
         talus_cgt_toads_next_part(&part, board, (int)position.size);) {
        const int length = part.end - part.start;
        if (length <= TALUS_CGT_STRIP_LONGEST) {
            talus_cgt_strip_split(parts,
                                  talus_cgt_strip_from_text(board + part.start, length));
        } else {
            add_long_part(parts, board + part.start, length);
        }
    }
}

/* A long part is judged a strip at a time. */
static talus_cgt_hint hint(talus_cgt_position part, void *rules)
{
    (void)rules;
    talus_cgt_strip strip;
    const bool is_strip = talus_cgt_strip_load(&strip, part);
    const int length = is_strip ? (int)strip.length : (int)part.size;
    int lead = 0;
    for (int start = 0; start < length; start += TALUS_CGT_STRIP_LONGEST) {
        if (!is_strip) {
            const int rest = length - start;
            strip = talus_cgt_strip_from_text(
                (const char *)part.bytes + start,
                rest < TALUS_CGT_STRIP_LONGEST ? rest : TALUS_CGT_STRIP_LONGEST);
        }
        lead += talus_cgt_strip_advantage(strip);
    }
    const int held = lead > INT16_MAX ? INT16_MAX : lead < -INT16_MAX ? -INT16_MAX : lead;
    return (talus_cgt_hint){(int16_t)held,
                            (uint16_t)(length + TALUS_CGT_EASY - LONGEST_EASY)};
}

static talus_status parse(talus_cgt_list *position, const char *text, void *rules,
                          talus_ctx *ctx)
{
    (void)rules;
    char board[TALUS_CGT_TOADS_LONGEST + 1];
    const talus_status status = talus_cgt_toads_read(board, text, ctx);
    if (status == TALUS_OK) {
        talus_cgt_list_add(position, board, strlen(board));
    }
    return status;
}

const talus_cgt_ruleset_info talus_cgt_toads = {
    .calls =
        {.name = "toads", .moves = moves, .parse = parse, .split = split, .hint = hint},
    .other_name = "ToadsAndFrogs",
    .letters = "TF.",
    .writing = TALUS_CGT_WRITTEN_AS_TOADS,
    .splits_literally = true,
    .quick = &talus_cgt_quick_toads,
};
