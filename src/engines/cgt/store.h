/* What a calculator holds. Each canonical form is stored once, so equality is identity.
 */
#ifndef TALUS_CGT_STORE_H
#define TALUS_CGT_STORE_H

#include "engines/cgt/dictionary.h"
#include "engines/cgt/dyadic.h"

typedef talus_cgt_game talus_cgt_form;

enum {
    TALUS_CGT_MAX_RULESETS = 128,
    TALUS_CGT_IMPARTIAL_VERSION = TALUS_CGT_MAX_RULESETS /* added to a ruleset's index */
};

/* What a script may work out inside the brackets of a position. */
typedef enum {
    TALUS_CGT_WRITTEN_FREELY,
    TALUS_CGT_WRITTEN_AS_TOADS, /* a strip whose reader knows powers */
    TALUS_CGT_WRITTEN_AS_STRIP,
    TALUS_CGT_WRITTEN_AS_GRID,
    TALUS_CGT_WRITTEN_AS_NUMBERS
} talus_cgt_writing;

/* All that is known of a ruleset. */
typedef struct {
    talus_cgt_ruleset calls;
    const char *other_name; /* CGSuite's, where it differs by more than case and _ */
    const char *letters;    /* of a board's squares, if all boards can be listed */
    talus_cgt_writing writing;
    unsigned rule_count; /* arguments that come before the position */
    bool lists_every_move;
    bool splits_literally; /* `split` heeds a list's `is_literal` */
    bool is_impartial;
    bool yields_its_name; /* to a variable, or to a caller's ruleset */
    bool always_may_loop;
    bool (*may_loop)(talus_cgt_position position, void *rules);
    talus_cgt_bounds (*bounds)(talus_cgt_position part, void *rules);
    const struct talus_cgt_quick_game *quick;
} talus_cgt_ruleset_info;

/* Something that positions refer to by its index, such as a set of rewrite rules. */
typedef struct {
    void *bytes;
    size_t size;
} talus_cgt_shelved;

/*
 * A "simple" form is a number plus ups plus a nimber. It is held as those three, and its
 * options are made only when something asks for them.
 */
typedef struct {
    /*
     * reach[LEFT] is the left stop, plus 1 unless the game is at most that stop: so
     * G <= x exactly when reach[LEFT] <= x. reach[RIGHT] is the same for -G.
     */
    talus_cgt_dyadic reach[2];
    talus_cgt_entry
        options; /* in `forms`: the count of Left's, then each side's, sorted */
    talus_cgt_form negative; /* 0 until it is known */
    int32_t ups;
    uint32_t nimber; /* if not simple, at least every nimber among the subpositions */
    uint32_t weight; /* nodes of the tree down to simple forms; saturates */
    uint32_t shape;  /* a hash that is the same in every calculator */
    uint32_t mark;   /* for canonical.c */
    uint16_t height; /* 0 exactly if simple */
    bool all_small;
} talus_cgt_node;

/* A wall of a thermograph from `start` up to the next segment: see thermograph.c. */
typedef struct {
    talus_cgt_dyadic start;
    talus_cgt_dyadic offset;
    int slope;
    bool is_last;
} talus_cgt_segment;

struct talus_cgt {
    talus_cgt_work work;

    talus_cgt_node *nodes;
    size_t node_count;
    size_t node_capacity;
    talus_cgt_dictionary forms;
    talus_cgt_dictionary memo;
    talus_cgt_words stack; /* options being gathered, and other short-lived lists */

    uint64_t *comparisons; /* a cache that may forget */
    size_t comparison_slots;
    size_t comparison_misses;

    /* The form being simplified. */
    talus_cgt_words draft[2];
    talus_cgt_words kept[2];
    talus_cgt_words pending;
    talus_cgt_dyadic draft_reach[2];
    uint32_t draft_mark;

    talus_cgt_segment *segments;
    size_t segment_count;
    size_t segment_capacity;

    talus_cgt_ruleset_info rulesets[TALUS_CGT_MAX_RULESETS];
    size_t ruleset_count;
    size_t added_ruleset_count; /* by the caller */
    talus_cgt_shelved *shelf;
    size_t shelf_count;
    size_t shelf_capacity;
    struct talus_cgt_heap_library *heap_library;
    talus_cgt_dictionary positions;
    talus_cgt_words subject; /* the position that a ruleset is being asked about */
    talus_cgt_words answers; /* and what it has answered: see list.h */

    talus_cgt_dictionary searched;
    talus_cgt_words expansions;
    struct talus_cgt_quick_table *quick;

    bool is_misere;
    talus_cgt_dictionary trees; /* see genus.c */
    talus_cgt_words loops;      /* see loopy/nodes.c */

    talus_cgt_dictionary sums; /* and lists, texts and all else that a script makes */
    talus_cgt_dictionary variables;
    bool has_valued_position;  /* this statement has used the value of a position */
    bool has_simplified_input; /* some form may not be the tree that was typed */
};

static inline const talus_cgt_ruleset_info *talus_cgt_traits_of(const talus_cgt *cgt,
                                                                size_t ruleset)
{
    return &cgt->rulesets[ruleset % TALUS_CGT_MAX_RULESETS];
}

/* The index on the shelf of a copy of these bytes. After a failure it is not to be used.
 */
uint16_t talus_cgt_shelve(talus_cgt *cgt, const void *bytes, size_t size);

/* Starts a calculation on games from outside, which it checks. False if it has failed. */
TALUS_MUST_CHECK bool talus_cgt_begin(talus_cgt *cgt, const talus_cgt_game *games,
                                      size_t count, talus_ctx *ctx);

/* Ends one: hands `form` over unless it has failed. */
TALUS_MUST_CHECK talus_status talus_cgt_deliver(talus_cgt_game *result,
                                                const talus_cgt *cgt,
                                                talus_cgt_form form);

static inline bool talus_cgt_failed(const talus_cgt *cgt)
{
    return talus_cgt_work_failed(&cgt->work);
}

static inline void talus_cgt_push(talus_cgt *cgt, uint32_t word)
{
    talus_cgt_words_push(&cgt->work, &cgt->stack, word);
}

/* Moves the stack from `start` on into a dictionary, as one key. */
talus_cgt_entry talus_cgt_enter_stack(talus_cgt *cgt, talus_cgt_dictionary *dictionary,
                                      size_t start);

/* Takes the words from `start` to before `end` out of the stack. */
void talus_cgt_drop_words(talus_cgt *cgt, size_t start, size_t end);

/* Pushes bytes, padded with zeros to whole words. */
void talus_cgt_push_bytes(talus_cgt *cgt, const void *bytes, size_t size);

/* The functions whose results `memo` keeps. */
typedef enum {
    TALUS_CGT_MEMO_SUM,
    TALUS_CGT_MEMO_COOL,
    TALUS_CGT_MEMO_HEAT,
    TALUS_CGT_MEMO_TIMES,
    TALUS_CGT_MEMO_BIRTHDAY,
    TALUS_CGT_MEMO_ATOMIC_WEIGHT,
    TALUS_CGT_MEMO_WALLS,
    TALUS_CGT_MEMO_BARS,
    TALUS_CGT_MEMO_EXPANSION,
    TALUS_CGT_MEMO_SWITCHES,
    TALUS_CGT_MEMO_BOUND,
    TALUS_CGT_MEMO_PARITY,
    TALUS_CGT_MEMO_STOP_COUNT,
    TALUS_CGT_MEMO_PROJECTION,
    TALUS_CGT_MEMO_COMPANION,
    TALUS_CGT_MEMO_OVERHEAT,
    TALUS_CGT_MEMO_ORDINAL_SUM,
    TALUS_CGT_MEMO_IMPARTIAL,
    TALUS_CGT_MEMO_TREE,
    TALUS_CGT_MEMO_TREE_SUM,
    TALUS_CGT_MEMO_GENUS,
    TALUS_CGT_MEMO_SETTLING,
    TALUS_CGT_MEMO_IS_HEAP,
    TALUS_CGT_MEMO_IS_TAME
} talus_cgt_memo_kind;

typedef uint32_t (*talus_cgt_memo_function)(talus_cgt *cgt, uint32_t a, uint32_t b);

/* compute(cgt, a, b), worked out once and within the depth limit; 0 after a failure. */
uint32_t talus_cgt_memo(talus_cgt *cgt, talus_cgt_memo_kind kind,
                        talus_cgt_memo_function compute, uint32_t a, uint32_t b);

#endif
