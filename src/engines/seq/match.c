/*
 * Terms are compared as text, so no entry is parsed. One term, the anchor, is sought 16
 * places at a time, and the rest are compared outwards from wherever it stands.
 */
#include "engines/seq/match.h"

#include <string.h>

#include "base/context.h"
#include "base/cpu.h"
#include "base/letters.h"
#include "engines/seq/guess.h"

enum {
    MOST_DROPPED = 3,  /* after any leading zeros */
    SHORTEST_PART = 5, /* of a match that leaves out terms of the query */
    SMALL_SHIFT = 3,
    SHORTEST_ENDING = 10, /* of a match with just the last terms of an entry */
    MOST_COMPARED = 1000, /* more than an entry lists */
    LANES = 16
};

typedef unsigned char bytes TALUS_VECTOR(LANES);

talus_status talus_seq_query_init(talus_seq_query *query, const talus_seq_terms *terms,
                                  talus_ctx *ctx)
{
    if (terms->count == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "give at least one term to look up");
    }
    const size_t count = query->count = talus_seq_least(terms->count, MOST_COMPARED);
    query->terms = talus_arena_allocate(&query->arena, count, sizeof *query->terms);
    for (size_t i = 0; i < count && !query->arena.failed; i++) {
        mpz_srcptr value = terms->values + i;
        char *text =
            talus_arena_allocate(&query->arena, mpz_sizeinbase(value, 10) + 2, 1);
        if (text) {
            const char *digits = mpz_get_str(text, 10, value) + (mpz_sgn(value) < 0);
            query->terms[i] =
                (talus_seq_query_term){digits, strlen(digits), mpz_sgn(value)};
        }
    }
    if (query->arena.failed) {
        return talus_fail_memory(ctx, "the terms");
    }
    const size_t spare = count - talus_seq_least(count, SHORTEST_PART);
    query->leading_zeros = talus_seq_least(talus_seq_leading_zeros(terms), spare);
    query->most_dropped = talus_seq_least(query->leading_zeros + MOST_DROPPED, spare);
    query->anchor = query->most_dropped;
    for (size_t i = query->anchor; i < count && i < query->leading_zeros + SHORTEST_PART;
         i++) {
        if (mpz_cmpabs(terms->values + i, terms->values + query->anchor) > 0) {
            query->anchor = i;
        }
    }
    return TALUS_OK;
}

typedef struct {
    bool has_same;
    bool has_opposite;
} sign_tally;

/* Whether the digits from `start` to `end` are the term's. */
static bool is_term(sign_tally *signs, const talus_seq_query_term *term,
                    const char *start, const char *end)
{
    if ((size_t)(end - start) != term->length ||
        memcmp(start, term->digits, term->length) != 0) {
        return false;
    }
    const int agreement = start[-1] == '-' ? -term->sign : term->sign;
    signs->has_same |= agreement > 0;
    signs->has_opposite |= agreement < 0;
    return true;
}

/* Returns the query's place after the last that matched, or 0 if the entry departs. */
static size_t match_onwards(sign_tally *signs, const talus_seq_query *query,
                            const char *at)
{
    size_t place = query->anchor;
    for (; place < query->count && *at; place++) {
        const char *start = at + (*at == '-');
        for (at = start; talus_is_digit(*at);) {
            at++;
        }
        if (!is_term(signs, &query->terms[place], start, at)) {
            return 0;
        }
        at += *at == ',';
    }
    return place;
}

/* `comma` is the first of the entry, and `at` the first digit of a possible anchor. */
static bool match_at(talus_seq_match *match, const talus_seq_query *query,
                     const char *comma, const char *at)
{
    sign_tally signs = {0};
    const size_t end = match_onwards(&signs, query, at);
    if (end == 0) {
        return false;
    }
    size_t dropped = query->anchor;
    const char *before = at - 1 - (at[-1] == '-'); /* the comma before the match */
    for (; dropped > 0 && before > comma; dropped--) {
        const char *start = before;
        while (talus_is_digit(start[-1])) {
            start--;
        }
        if (!is_term(&signs, &query->terms[dropped - 1], start, before)) {
            break;
        }
        before = start - 1 - (start[-1] == '-');
    }
    if (dropped > query->most_dropped) {
        return false;
    }
    *match = (talus_seq_match){.dropped = dropped, .matched = end - dropped};
    match->signs = !signs.has_opposite ? TALUS_SEQ_SAME_SIGNS
                   : signs.has_same    ? TALUS_SEQ_OTHER_SIGNS
                                       : TALUS_SEQ_NEGATED;
    for (const char *letter = comma; letter < before; letter++) {
        match->shift += *letter == ',';
    }
    const size_t telling =
        end - (dropped > query->leading_zeros ? dropped : query->leading_zeros);
    return end == query->count ||
           telling >= (match->shift <= SMALL_SHIFT ? SHORTEST_PART : SHORTEST_ENDING);
}

static bytes load(const char *text)
{
    bytes loaded;
    memcpy(&loaded, text, sizeof loaded);
    return loaded;
}

bool talus_seq_query_match(talus_seq_match *match, const talus_seq_query *query,
                           const talus_seq_line *line)
{
    const talus_seq_query_term *anchor = &query->terms[query->anchor];
    const unsigned char first = (unsigned char)anchor->digits[0];
    const unsigned char last = (unsigned char)anchor->digits[anchor->length - 1];
    const char *text = line->text;
    const char *comma = text + line->id_length + 1;
    bool has_match = false;
    for (size_t i = line->id_length + 2; i + anchor->length <= line->length; i += LANES) {
        const char *end = text + i + anchor->length;
        /* In ASCII a comma, a minus and the final NUL all come before the digits. */
        const bytes hits = (bytes)((load(text + i) == first) & (load(end - 1) == last) &
                                   (load(text + i - 1) <= '-') & (load(end) <= ','));
        uint64_t halves[2];
        memcpy(halves, &hits, sizeof halves);
        for (size_t lane = 0; (halves[0] | halves[1]) && lane < LANES; lane++) {
            talus_seq_match found;
            if (hits[lane] && i + lane + anchor->length <= line->length &&
                match_at(&found, query, comma, text + i + lane) &&
                (!has_match || talus_seq_compare_matches(&found, match, query) < 0)) {
                *match = found;
                has_match = true;
                if (found.dropped == 0 && found.signs == TALUS_SEQ_SAME_SIGNS) {
                    return true; /* a later place can only be worse */
                }
            }
        }
    }
    return has_match;
}

/* Entries often start a term or two earlier, so a small shift is no fault. */
static size_t fault(const talus_seq_match *match, const talus_seq_query *query)
{
    const bool ends_early = match->dropped + match->matched < query->count;
    return ((match->dropped * 3 + match->signs) * 2 + (match->shift > SMALL_SHIFT)) * 2 +
           ends_early;
}

int talus_seq_compare_matches(const talus_seq_match *a, const talus_seq_match *b,
                              const talus_seq_query *query)
{
    return (fault(a, query) > fault(b, query)) - (fault(a, query) < fault(b, query));
}
