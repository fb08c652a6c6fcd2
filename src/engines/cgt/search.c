/*
 * Who wins a sum, without its value: a depth-first search that stops at the first winning
 * move. Easy parts are replaced by their values, and a part cancels its negative. Left is
 * always the one to move, since the sum is negated after each move.
 */
#include "engines/cgt/list.h"

enum {
    HUNDRED = 100,
    LARGEST_MERGE = 400,   /* the product of two weights, if the forms are to be added */
    DIFFICULTY_SCALE = 32, /* a part costs its difficulty squared, over this */
    LARGEST_SCORE = 1 << 24
};

/*
 * A position's EXTRA, from the lowest bit: its difficulty, whether the hint is known, two
 * verdicts (for it and for its negative, each standing alone) and its advantage.
 */
enum {
    HINT_IS_KNOWN = 1 << 11,
    VERDICT_SHIFT = 12,
    VERDICT_BITS = 2
};

typedef enum {
    UNKNOWN,
    LOSS,
    WIN
} verdict;

/* An option in `expansions`: its gain for the mover, then the parts that it leaves. */
enum {
    OPTION_GAIN,
    OPTION_COUNT,
    OPTION_PARTS
};

/* A move waiting on the stack. */
enum {
    MOVE_TERM, /* a place in the sum */
    MOVE_OPTION,
    MOVE_WORDS
};

static talus_cgt_hint hint_for(talus_cgt *cgt, talus_cgt_term part)
{
    uint32_t *record = talus_cgt_term_record(cgt, part);
    if (!(record[TALUS_CGT_RECORD_EXTRA] & HINT_IS_KNOWN)) {
        talus_cgt_position position;
        const size_t ruleset = talus_cgt_position_load(&position, cgt, part);
        const talus_cgt_ruleset *rules = &talus_cgt_traits_of(cgt, ruleset)->calls;
        if (!rules->hint || ruleset & TALUS_CGT_IMPARTIAL_VERSION ||
            talus_cgt_failed(cgt)) {
            return (talus_cgt_hint){0};
        }
        const talus_cgt_hint hint = rules->hint(position, rules->rules);
        record[TALUS_CGT_RECORD_EXTRA] |=
            (uint32_t)(uint16_t)hint.advantage << 16 | HINT_IS_KNOWN |
            (hint.difficulty < HINT_IS_KNOWN ? hint.difficulty : HINT_IS_KNOWN - 1U);
    }
    return (talus_cgt_hint){(int16_t)(record[TALUS_CGT_RECORD_EXTRA] >> 16),
                            record[TALUS_CGT_RECORD_EXTRA] % HINT_IS_KNOWN};
}

/* Values pay only in a sum, which a ruleset that never splits cannot make by itself. */
static bool is_easy(talus_cgt *cgt, talus_cgt_term part, bool is_alone)
{
    const talus_cgt_ruleset *rules = &talus_cgt_term_traits(cgt, part)->calls;
    return rules->hint || rules->split ? hint_for(cgt, part).difficulty <= TALUS_CGT_EASY
                                       : !is_alone;
}

/* The part's value if that is known or easy; else the part. */
static talus_cgt_term settle(talus_cgt *cgt, talus_cgt_term part, bool is_alone)
{
    if (talus_cgt_term_is_form(part) ||
        (!talus_cgt_term_record(cgt, part)[TALUS_CGT_RECORD_VALUE] &&
         !is_easy(cgt, part, is_alone))) {
        return part;
    }
    return talus_cgt_term_of_form(talus_cgt_part_value(cgt, part));
}

static int64_t clamp_score(talus_cgt_dyadic score)
{
    return score > LARGEST_SCORE    ? LARGEST_SCORE
           : score < -LARGEST_SCORE ? -LARGEST_SCORE
                                    : (int64_t)score;
}

/* How much Left would like to leave this term, in hundredths of a move. */
static int64_t appeal(talus_cgt *cgt, talus_cgt_term term)
{
    if (talus_cgt_term_is_form(term)) {
        const talus_cgt_node *node = &cgt->nodes[talus_cgt_term_subject(term)];
        const talus_cgt_dyadic stops =
            (node->reach[TALUS_CGT_LEFT] - node->reach[TALUS_CGT_RIGHT]) / 256;
        return clamp_score(stops * (HUNDRED / 2) / (TALUS_CGT_DYADIC_ONE / 256)) +
               clamp_score(node->ups);
    }
    const talus_cgt_hint hint = hint_for(cgt, term);
    return (int64_t)talus_cgt_side_sign(talus_cgt_term_mover(term, TALUS_CGT_LEFT)) *
               hint.advantage -
           hint.difficulty * hint.difficulty / DIFFICULTY_SCALE;
}

/* Lists Left's options in `expansions`, after their number, and returns where. */
static uint32_t expand(talus_cgt *cgt, talus_cgt_term term, uint32_t unused)
{
    (void)unused;
    talus_cgt_words *stack = &cgt->stack;
    talus_cgt_words *expansions = &cgt->expansions;
    const size_t start = stack->count;
    const size_t first = expansions->count;
    const bool is_negated = talus_cgt_term_kind_of(term) == TALUS_CGT_TERM_NEGATED;
    if (first > UINT32_MAX / 2) {
        talus_cgt_work_fail(
            &cgt->work, TALUS_ERR_LIMIT,
            "the game is too large: its moves have reached 8 GB of memory");
    }
    talus_cgt_part_push_options(cgt, term, talus_cgt_term_mover(term, TALUS_CGT_LEFT));
    talus_cgt_words_push(&cgt->work, expansions, 0);
    for (size_t i = start; i < stack->count && !talus_cgt_failed(cgt);
         i += 1 + stack->at[i]) {
        const size_t option = expansions->count;
        int64_t gain = -appeal(cgt, term);
        talus_cgt_words_push(&cgt->work, expansions, 0);
        talus_cgt_words_push(&cgt->work, expansions, stack->at[i]);
        for (size_t j = 1; j <= stack->at[i]; j++) {
            talus_cgt_term part = settle(cgt, stack->at[i + j], true);
            part = is_negated ? talus_cgt_term_negative(cgt, part) : part;
            gain += appeal(cgt, part);
            talus_cgt_words_push(&cgt->work, expansions, part);
        }
        if (!talus_cgt_failed(cgt)) {
            expansions->at[option + OPTION_GAIN] =
                (uint32_t)(clamp_score(gain) + LARGEST_SCORE);
            expansions->at[first]++;
        }
    }
    stack->count = start;
    return (uint32_t)first;
}

static bool is_cheap_to_add(const talus_cgt *cgt, talus_cgt_form g, talus_cgt_form h)
{
    return g == 0 || h == 0 ||
           (uint64_t)cgt->nodes[g].weight * cgt->nodes[h].weight <= LARGEST_MERGE;
}

/* Adds up the small forms, cancels opposite terms and sorts the rest. */
static void tidy(talus_cgt *cgt, size_t start)
{
    talus_cgt_words *stack = &cgt->stack;
    talus_cgt_form small = 0;
    size_t end = start;
    for (size_t i = start; i < stack->count; i++) {
        const talus_cgt_term term = stack->at[i];
        if (talus_cgt_term_is_form(term) &&
            is_cheap_to_add(cgt, small, talus_cgt_term_subject(term))) {
            small = talus_cgt_form_add(cgt, small, talus_cgt_term_subject(term));
            continue;
        }
        const talus_cgt_term negative = talus_cgt_term_negative(cgt, term);
        size_t match = start;
        while (match < end && stack->at[match] != negative) {
            match++;
        }
        cgt->work.steps += match - start;
        if (match < end) {
            stack->at[match] = stack->at[--end];
        } else {
            stack->at[end++] = term;
        }
    }
    stack->count = end;
    if (small) {
        talus_cgt_push(cgt, talus_cgt_term_of_form(small));
    }
    talus_cgt_words_sort(stack, start);
}

/* A position lies between two integers, if its ruleset counts the moves of each side. */
static bool add_bounds(talus_cgt_dyadic stops[2], talus_cgt *cgt, talus_cgt_term part)
{
    const talus_cgt_ruleset_info *info = talus_cgt_term_traits(cgt, part);
    if (!info->bounds ||
        talus_cgt_term_ruleset(cgt, part) & TALUS_CGT_IMPARTIAL_VERSION) {
        return false;
    }
    talus_cgt_position position;
    talus_cgt_position_load(&position, cgt, part);
    if (!talus_cgt_work_step(&cgt->work, 1)) {
        return false;
    }
    const talus_cgt_bounds bounds = info->bounds(position, info->calls.rules);
    TALUS_CGT_EACH_SIDE(side)
    {
        const talus_cgt_side mover = talus_cgt_term_mover(part, side);
        stops[side] += talus_cgt_side_sign(side) * TALUS_CGT_DYADIC_ONE *
                       ((int64_t)bounds.possible[mover] - bounds.safe[!mover]);
    }
    return true;
}

/* A sum may be decided by bounds on its stops, and two forms by comparing them. */
static verdict judge_at_sight(talus_cgt *cgt, size_t start)
{
    talus_cgt_dyadic stops[2] = {0};
    talus_cgt_form last[2] = {0};
    bool is_bounded = true;
    bool are_forms = true;
    bool are_numbers = true;
    for (size_t i = start; i < cgt->stack.count; i++) {
        const talus_cgt_term term = cgt->stack.at[i];
        if (!talus_cgt_term_is_form(term)) {
            are_forms = false;
            if (!is_bounded || !add_bounds(stops, cgt, term)) {
                return UNKNOWN;
            }
            continue;
        }
        last[i % 2] = talus_cgt_term_subject(term);
        are_numbers &= talus_cgt_form_is_number(cgt, last[i % 2]);
        TALUS_CGT_EACH_SIDE(side)
        {
            stops[side] += is_bounded ? talus_cgt_form_stop(cgt, last[i % 2], side) : 0;
            is_bounded &= stops[side] < TALUS_CGT_DYADIC_LIMIT &&
                          stops[side] > -TALUS_CGT_DYADIC_LIMIT;
        }
    }
    if (are_forms && cgt->stack.count - start <= 2) {
        return talus_cgt_form_at_most(cgt, last[0], talus_cgt_form_negative(cgt, last[1]))
                   ? LOSS
                   : WIN;
    }
    if (is_bounded && stops[TALUS_CGT_RIGHT] > 0) {
        return WIN;
    }
    return is_bounded && stops[TALUS_CGT_LEFT] < are_numbers ? LOSS : UNKNOWN;
}

/* Some bits of a record. The records may move, so this holds an index. */
typedef struct {
    const talus_cgt_dictionary *dictionary;
    size_t word;
    unsigned shift;
} verdict_place;

/* A lone position, the commonest sum, keeps its verdict itself and so saves a lookup. */
static verdict_place place_verdict(talus_cgt *cgt, size_t start, bool will_write)
{
    const talus_cgt_term *terms = cgt->stack.at + start;
    const size_t count = cgt->stack.count - start;
    if (count == 1) {
        const unsigned is_negated =
            talus_cgt_term_kind_of(*terms) == TALUS_CGT_TERM_NEGATED;
        return (verdict_place){&cgt->positions,
                               talus_cgt_term_subject(*terms) + TALUS_CGT_RECORD_EXTRA,
                               VERDICT_SHIFT + VERDICT_BITS * is_negated};
    }
    const talus_cgt_entry entry =
        will_write ? talus_cgt_dictionary_enter(&cgt->work, &cgt->searched, terms, count)
                   : talus_cgt_dictionary_find(&cgt->work, &cgt->searched, terms, count);
    return (verdict_place){&cgt->searched, entry + TALUS_CGT_RECORD_VALUE, 0};
}

static verdict verdict_at(verdict_place place)
{
    return (verdict)(place.dictionary->records.at[place.word] >> place.shift &
                     talus_low_bits(VERDICT_BITS));
}

static verdict recall(talus_cgt *cgt, size_t start)
{
    const verdict judged = judge_at_sight(cgt, start);
    return judged != UNKNOWN ? judged : verdict_at(place_verdict(cgt, start, false));
}

/* Pushes Left's moves in the sum, which ends where they begin. */
static void push_moves(talus_cgt *cgt, size_t start)
{
    const size_t end = cgt->stack.count;
    for (size_t i = start; i < end; i++) {
        if (i > start && cgt->stack.at[i] == cgt->stack.at[i - 1]) {
            continue;
        }
        uint32_t option =
            talus_cgt_memo(cgt, TALUS_CGT_MEMO_EXPANSION, expand, cgt->stack.at[i], 0);
        for (uint32_t left = talus_cgt_failed(cgt) ? 0 : cgt->expansions.at[option++];
             left > 0; left--) {
            talus_cgt_push(cgt, (uint32_t)(i - start));
            talus_cgt_push(cgt, option);
            option += OPTION_PARTS + cgt->expansions.at[option + OPTION_COUNT];
        }
    }
}

/* Pushes the negative of the sum that the move at `move` leaves, and returns its start.
 */
static size_t push_reply(talus_cgt *cgt, size_t start, size_t end, size_t move)
{
    const size_t reply = cgt->stack.count;
    const uint32_t *option = cgt->expansions.at + cgt->stack.at[move + MOVE_OPTION];
    for (size_t i = start; i < end; i++) {
        if (i - start != cgt->stack.at[move + MOVE_TERM]) {
            talus_cgt_push(cgt, cgt->stack.at[i]);
        }
    }
    talus_cgt_push_bytes(cgt, option + OPTION_PARTS,
                         option[OPTION_COUNT] * sizeof *option);
    talus_cgt_sum_negate(cgt, reply);
    tidy(cgt, reply);
    return reply;
}

/* Swaps the most promising of the moves from `first` on to the top of the stack. */
static size_t raise_best_move(talus_cgt *cgt, size_t first)
{
    uint32_t *at = cgt->stack.at;
    const uint32_t *gains = cgt->expansions.at + OPTION_GAIN;
    const size_t top = cgt->stack.count - MOVE_WORDS;
    size_t best = first;
    for (size_t move = first; move <= top; move += MOVE_WORDS) {
        best =
            gains[at[move + MOVE_OPTION]] > gains[at[best + MOVE_OPTION]] ? move : best;
    }
    cgt->work.steps += (top - first) / 8;
    for (size_t i = 0; i < MOVE_WORDS; i++) {
        const uint32_t word = at[best + i];
        at[best + i] = at[top + i];
        at[top + i] = word;
    }
    return top;
}

static bool left_wins(talus_cgt *cgt, size_t start);

static bool has_winning_move(talus_cgt *cgt, size_t start)
{
    const size_t end = cgt->stack.count;
    push_moves(cgt, start);
    bool wins = false;
    /* A move that is already known to win saves searching any other. */
    for (size_t move = end; !wins && move < cgt->stack.count && !talus_cgt_failed(cgt);
         move += MOVE_WORDS) {
        const size_t reply = push_reply(cgt, start, end, move);
        wins = recall(cgt, reply) == LOSS;
        cgt->stack.count = reply;
    }
    while (!wins && cgt->stack.count > end && !talus_cgt_failed(cgt)) {
        const size_t move = raise_best_move(cgt, end);
        wins = !left_wins(cgt, push_reply(cgt, start, end, move));
        cgt->stack.count = move;
    }
    cgt->stack.count = end;
    return wins;
}

/* The sum must be tidy, and stays on the stack. */
static bool left_wins(talus_cgt *cgt, size_t start)
{
    verdict found = judge_at_sight(cgt, start);
    if (found != UNKNOWN) {
        return found == WIN;
    }
    const verdict_place place = place_verdict(cgt, start, true);
    found = verdict_at(place);
    if (found == UNKNOWN && talus_cgt_work_enter(&cgt->work)) {
        found = has_winning_move(cgt, start) ? WIN : LOSS;
        talus_cgt_work_leave(&cgt->work);
        if (!talus_cgt_failed(cgt)) {
            place.dictionary->records.at[place.word] |= (uint32_t)found << place.shift;
        }
    }
    return found == WIN;
}

static void prepare(talus_cgt *cgt, size_t start, talus_cgt_side first)
{
    for (size_t i = start; i < cgt->stack.count; i++) {
        const talus_cgt_term settled =
            settle(cgt, cgt->stack.at[i], cgt->stack.count == start + 1);
        cgt->stack.at[i] = settled;
    }
    if (first == TALUS_CGT_RIGHT) {
        talus_cgt_sum_negate(cgt, start);
    }
    tidy(cgt, start);
}

bool talus_cgt_search_wins(talus_cgt *cgt, size_t start, talus_cgt_side first)
{
    prepare(cgt, start, first);
    const bool wins = left_wins(cgt, start);
    cgt->stack.count = start;
    return wins;
}

bool talus_cgt_search_has_refuted(talus_cgt *cgt, size_t start, talus_cgt_side first)
{
    prepare(cgt, start, first);
    const bool loses = recall(cgt, start) == LOSS;
    cgt->stack.count = start;
    return loses;
}
