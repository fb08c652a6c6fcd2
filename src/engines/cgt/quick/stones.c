/*
 * Amazons and NoGo on up to 8 by 8. The first word holds the pieces of the player to move
 * and the second the other's. A square that is burnt or off the board is in both.
 */
#include "engines/cgt/quick/quick.h"

#include "base/cpu.h"
#include "engines/cgt/rulesets/bitboard.h"
#include "engines/cgt/rulesets/grid.h"

enum {
    FEWEST_FREE = 8,
    MOST_AMAZON_MOVES = 64 * 8 * 27 /* by where it lands, where from, and the arrow */
};

typedef struct {
    talus_cgt_bitboard mine;
    talus_cgt_bitboard theirs;
    talus_cgt_bitboard free;
} stones;

static stones stones_of(const talus_cgt_quick_state *state)
{
    const uint64_t *words = state->words;
    return (stones){words[0] & ~words[1], words[1] & ~words[0], ~(words[0] | words[1])};
}

/* The state after a move by the owner of `mine`. */
static talus_cgt_quick_state handed_over(stones board, int32_t score)
{
    return (talus_cgt_quick_state){
        .words = {~(board.mine | board.free), ~(board.theirs | board.free)},
        .score = score};
}

static stones read_stones(talus_cgt_position position, talus_cgt_side owner)
{
    const talus_cgt_grid *grid = position.bytes;
    stones board = {0};
    for (int cell = 0; cell < talus_cgt_grid_area(grid); cell++) {
        const talus_cgt_bitboard square =
            UINT64_C(1) << (cell / grid->columns * TALUS_CGT_BITBOARD_SIDE +
                            cell % grid->columns);
        board.mine |= grid->cells[cell] == "xo"[owner] ? square : 0;
        board.theirs |= grid->cells[cell] == "ox"[owner] ? square : 0;
        board.free |= grid->cells[cell] == '.' ? square : 0;
    }
    return board;
}

/* A line falls into parts at once, which the calculator's own search does better. */
static bool suits(talus_cgt_position position)
{
    const talus_cgt_grid *grid = position.bytes;
    return grid->rows > 1 && grid->columns > 1 && grid->rows <= TALUS_CGT_BITBOARD_SIDE &&
           grid->columns <= TALUS_CGT_BITBOARD_SIDE &&
           talus_bit_count(read_stones(position, TALUS_CGT_LEFT).free) >= FEWEST_FREE;
}

/* Keeps a child unless it is WON, and says whether to go on. */
static bool keep(talus_cgt_quick_state *children, size_t *count,
                 talus_cgt_quick_state child)
{
    children[*count] = child;
    *count += child.score != TALUS_CGT_QUICK_WON;
    return child.score != TALUS_CGT_QUICK_LOST;
}

/* Amazons. */

TALUS_ALWAYS_INLINE talus_cgt_bitboard around(talus_cgt_bitboard squares)
{
    const talus_cgt_bitboard wide = squares | talus_cgt_beside(squares);
    return wide | talus_cgt_above_or_below(wide);
}

TALUS_ALWAYS_INLINE talus_cgt_bitboard in_sight(talus_cgt_bitboard from,
                                                talus_cgt_bitboard free)
{
    const talus_cgt_bitboard rightward = free & ~TALUS_CGT_FIRST_COLUMN;
    const talus_cgt_bitboard leftward = free & ~(TALUS_CGT_FIRST_COLUMN << 7);
    talus_cgt_bitboard rays[] = {from, from, from, from, from, from, from, from};
    for (talus_cgt_bitboard seen = 0;;) {
        const talus_cgt_bitboard ends =
            (rays[0] = rays[0] << 1 & rightward) | (rays[1] = rays[1] << 9 & rightward) |
            (rays[2] = rays[2] >> 7 & rightward) | (rays[3] = rays[3] >> 1 & leftward) |
            (rays[4] = rays[4] >> 9 & leftward) | (rays[5] = rays[5] << 7 & leftward) |
            (rays[6] = rays[6] << 8 & free) | (rays[7] = rays[7] >> 8 & free);
        if (!ends) {
            return seen;
        }
        seen |= ends;
    }
}

TALUS_ALWAYS_INLINE talus_cgt_bitboard in_reach(talus_cgt_bitboard from,
                                                talus_cgt_bitboard open)
{
    for (talus_cgt_bitboard before = 0; from != before;) {
        before = from;
        from = around(from) & open;
    }
    return from;
}

/* Each amazon steps on through `own` squares, and shoots at the one that it left. */
TALUS_ALWAYS_INLINE int count_steps(talus_cgt_bitboard amazons, talus_cgt_bitboard own)
{
    int steps = 0;
    for (; amazons; amazons &= amazons - 1) {
        for (talus_cgt_bitboard at = amazons & -amazons; (at = around(at) & own);
             steps++) {
            at &= -at;
            own ^= at;
        }
    }
    return steps;
}

/* A side has at most a move for each free square in its regions. */
TALUS_ALWAYS_INLINE talus_cgt_quick_state judge_amazons(stones board)
{
    const talus_cgt_bitboard open = board.mine | board.theirs | board.free;
    const talus_cgt_bitboard mine = in_reach(board.mine, open) & board.free;
    const talus_cgt_bitboard theirs = in_reach(board.theirs, open) & board.free;
    if (!(around(board.theirs) & board.free) ||
        count_steps(board.mine, mine & ~theirs) >= (int)talus_bit_count(theirs)) {
        return handed_over(board, TALUS_CGT_QUICK_LOST);
    }
    if (count_steps(board.theirs, theirs & ~mine) > (int)talus_bit_count(mine)) {
        return handed_over(board, TALUS_CGT_QUICK_WON);
    }
    /* A square belongs to whoever is fewer moves from it. */
    talus_cgt_bitboard near[] = {in_sight(board.mine, board.free),
                                 in_sight(board.theirs, board.free)};
    int32_t score =
        (int32_t)talus_bit_count(near[0]) - 2 * (int32_t)talus_bit_count(near[1]);
    for (talus_cgt_bitboard taken = 0; (near[0] | near[1]) != taken;) {
        score += 4 * ((int32_t)talus_bit_count(near[0] & ~taken) -
                      (int32_t)talus_bit_count(near[1] & ~taken));
        taken = near[0] | near[1];
        near[0] = around(near[0]) & board.free;
        near[1] = around(near[1]) & board.free;
    }
    return handed_over(board, score);
}

TALUS_ALWAYS_INLINE size_t expand_amazons(talus_cgt_quick_state *children,
                                          const talus_cgt_quick_state *state,
                                          talus_cgt_quick_knowledge *knowledge)
{
    (void)knowledge;
    const stones board = stones_of(state);
    size_t count = 0;
    for (talus_cgt_bitboard from = board.mine; from; from &= from - 1) {
        for (talus_cgt_bitboard to = in_sight(from & -from, board.free); to;
             to &= to - 1) {
            const talus_cgt_bitboard move = (from & -from) | (to & -to);
            for (talus_cgt_bitboard shot = in_sight(to & -to, board.free ^ move); shot;
                 shot &= shot - 1) {
                const stones next = {board.mine ^ move, board.theirs,
                                     board.free ^ move ^ (shot & -shot)};
                if (!keep(children, &count, judge_amazons(next))) {
                    return count;
                }
            }
        }
    }
    return count;
}

TALUS_CGT_QUICK_EXPANDERS(expand_amazons)

static talus_cgt_quick_state load_amazons(talus_cgt_position position,
                                          talus_cgt_side mover,
                                          talus_cgt_quick_knowledge *knowledge)
{
    (void)knowledge;
    return judge_amazons(read_stones(position, talus_cgt_other_side(mover)));
}

const talus_cgt_quick_game talus_cgt_quick_amazons = {
    .suits = suits,
    .load = load_amazons,
    .expand = {expand_amazons_portable, expand_amazons_avx2},
    .most_children = MOST_AMAZON_MOVES,
    .child_steps = 2,
};

/* NoGo. */

TALUS_ALWAYS_INLINE talus_cgt_bitboard next_to(talus_cgt_bitboard points)
{
    return talus_cgt_beside(points) | talus_cgt_above_or_below(points);
}

typedef struct {
    talus_cgt_bitboard last;   /* points that are a block's only liberty */
    talus_cgt_bitboard shared; /* those that are one of several */
    int safe;                  /* eyes that can be filled while each block keeps one */
} liberties;

TALUS_ALWAYS_INLINE liberties find_liberties(talus_cgt_bitboard own,
                                             talus_cgt_bitboard other,
                                             talus_cgt_bitboard free)
{
    const talus_cgt_bitboard eyes = free & ~next_to(free | other);
    talus_cgt_bitboard kept = 0;
    talus_cgt_bitboard touched = 0;
    liberties found = {0};
    while (own) {
        const talus_cgt_bitboard block = talus_cgt_first_region(own);
        const talus_cgt_bitboard points = next_to(block) & free;
        const talus_cgt_bitboard own_eyes = points & eyes;
        *(points & (points - 1) ? &found.shared : &found.last) |= points;
        kept |= own_eyes & kept ? 0 : own_eyes & -own_eyes;
        touched |= own_eyes;
        own ^= block;
    }
    found.safe = (int)talus_bit_count(touched & ~kept);
    return found;
}

/* A point that is closed to a player never opens again. The third word holds the open. */
TALUS_ALWAYS_INLINE talus_cgt_quick_state judge_nogo(stones board)
{
    const liberties mine = find_liberties(board.mine, board.theirs, board.free);
    const liberties theirs = find_liberties(board.theirs, board.mine, board.free);
    const talus_cgt_bitboard roomy = next_to(board.free) & board.free;
    const talus_cgt_bitboard replies = (roomy | theirs.shared) & ~mine.last;
    const int their_moves = (int)talus_bit_count(replies);
    const int my_moves = (int)talus_bit_count((roomy | mine.shared) & ~theirs.last);
    talus_cgt_quick_state state =
        handed_over(board, mine.safe >= their_moves ? TALUS_CGT_QUICK_LOST
                           : theirs.safe > my_moves ? TALUS_CGT_QUICK_WON
                                                    : 2 * my_moves - 3 * their_moves +
                                                          mine.safe - theirs.safe);
    state.words[2] = replies;
    return state;
}

TALUS_ALWAYS_INLINE size_t expand_nogo(talus_cgt_quick_state *children,
                                       const talus_cgt_quick_state *state,
                                       talus_cgt_quick_knowledge *knowledge)
{
    (void)knowledge;
    const stones board = stones_of(state);
    size_t count = 0;
    for (talus_cgt_bitboard open = state->words[2]; open; open &= open - 1) {
        const talus_cgt_bitboard point = open & -open;
        if (!keep(children, &count,
                  judge_nogo(
                      (stones){board.mine | point, board.theirs, board.free ^ point}))) {
            break;
        }
    }
    return count;
}

TALUS_CGT_QUICK_EXPANDERS(expand_nogo)

static talus_cgt_quick_state load_nogo(talus_cgt_position position, talus_cgt_side mover,
                                       talus_cgt_quick_knowledge *knowledge)
{
    (void)knowledge;
    return judge_nogo(read_stones(position, talus_cgt_other_side(mover)));
}

const talus_cgt_quick_game talus_cgt_quick_nogo = {
    .suits = suits,
    .load = load_nogo,
    .expand = {expand_nogo_portable, expand_nogo_avx2},
    .most_children = 64,
    .child_steps = 2,
};
