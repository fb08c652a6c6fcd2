/*
 * The order of games of one size: by the nodes on Left's side, then by Left's set, then
 * by Right's. Sets of one total: first those of a single game, by its rank; then by the
 * size of the smallest member, by how many have that size, by which they are (in the
 * combinatorial number system), and last by the set of the other members.
 */
#ifndef TALUS_TREES_RANK_H
#define TALUS_TREES_RANK_H

#include <talus/trees.h>

/* The sets of at most `room` games with `total` nodes, none smaller than `smallest`. */
typedef struct {
    size_t total;
    size_t smallest;
    unsigned room;
} talus_trees_sets;

/* A subgame, and its rank among the games of its size. */
typedef struct {
    size_t at;
    size_t size;
    mpz_t rank;
} talus_trees_ranked;

struct talus_trees_ranker {
    size_t size;
    unsigned level;
    mpz_ptr games;       /* by size */
    mpz_ptr option_sets; /* by total */
    /* From level 3, the sets with room for 2 to level - 1: see table_entry. */
    mpz_ptr table;
    size_t table_length;
    size_t *table_starts;
    talus_trees_ranked *pending; /* a stack, with room for `size` */
    mpz_t zero;
    mpz_t one;
    /* Working space. */
    mpz_t block;
    mpz_t choices;
    mpz_t part;
    mpz_t sides[2];
};

/* How many there are. `sets.room` is less than the level, unless `smallest` is 1. */
mpz_srcptr talus_trees_count_sets(const talus_trees_ranker *ranker,
                                  talus_trees_sets sets);

/* The sets whose smallest members are exactly `copies` games of `size` nodes. */
typedef struct {
    size_t size;
    unsigned copies;
} talus_trees_block;

/* What is left of a set after a block's members. */
static inline talus_trees_sets talus_trees_rest(talus_trees_sets sets,
                                                talus_trees_block block)
{
    return (talus_trees_sets){sets.total - block.copies * block.size, block.size + 1,
                              sets.room - block.copies};
}

static inline talus_trees_block talus_trees_next_block(talus_trees_sets sets,
                                                       talus_trees_block block)
{
    const bool fits =
        block.copies < sets.room && (block.copies + 1) * block.size <= sets.total;
    return fits ? (talus_trees_block){block.size, block.copies + 1}
                : (talus_trees_block){block.size + 1, 1};
}

/* Sets `ranker->block` to the number of sets in the block. */
void talus_trees_count_block(talus_trees_ranker *ranker, talus_trees_sets sets,
                             talus_trees_block block);

#endif
