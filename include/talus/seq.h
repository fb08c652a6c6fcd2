/* Integer sequences: reading terms, guessing rules, looking up, proving identities. */
#ifndef TALUS_SEQ_H
#define TALUS_SEQ_H

#include <gmp.h>
#include <talus/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_SEQ_MAX_TERMS 100000
#define TALUS_SEQ_MAX_DIGITS 100000
#define TALUS_SEQ_MAX_INDEX 1000000000
#define TALUS_SEQ_MAX_EXTENSION 10000
#define TALUS_SEQ_MAX_MATCHES 10000

/* Terms. */

typedef struct {
    mpz_ptr values; /* a(first_index + i) is at values + i */
    size_t count;
    int64_t first_index;     /* 0 unless the input numbers its terms */
    char column[64];         /* the heading they stood under, or "" */
    char other_columns[200]; /* the headings of any others, joined by commas */
} talus_seq_terms;

/*
 * Reads a list, a b-file, or a table as aligned text, CSV, JSON or XLSX. `column` is a
 * heading or a number from 1; NULL takes the first column that does not number the rows.
 * Errors: INPUT (naming the line), LIMIT, MEMORY, CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_seq_terms_parse(talus_seq_terms *terms,
                                                              const char *bytes,
                                                              size_t size,
                                                              const char *column,
                                                              talus_ctx *ctx);
TALUS_API void talus_seq_terms_clear(talus_seq_terms *terms);

#define TALUS_SEQ_MAX_FRACTIONS 2000

/*
 * The same, but terms may be fractions such as -3/4. They are put over one `denominator`,
 * which the caller initialises, and `terms` holds the numerators. NULL refuses fractions.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_seq_fractions_parse(talus_seq_terms *terms, mpz_t denominator, const char *bytes,
                          size_t size, const char *column, talus_ctx *ctx);

/* Guessing. Every result is a conjecture that holds exactly for all the terms given. */

typedef enum {
    TALUS_SEQ_POLYNOMIAL,
    TALUS_SEQ_CONSTANT_RECURRENCE,
    TALUS_SEQ_POLYNOMIAL_RECURRENCE,
    TALUS_SEQ_ALGEBRAIC,
    TALUS_SEQ_KIND_COUNT
} talus_seq_kind;

#define TALUS_SEQ_MAX_ORDER 20

/* What came of looking for one kind of rule. An equation's order is its degree in y. */
typedef struct {
    char *formula; /* NULL if none was found */
    size_t order;
    size_t degree;    /* in n, or in x */
    size_t fitted;    /* the first terms, which alone determine the rule */
    size_t confirmed; /* the rest, which it predicted */
    /*
     * How many degrees, from 0, were ruled out at each order from 1. A polynomial has
     * only the entry at 0, and so has a constant recurrence, where it counts orders
     * from 1.
     */
    size_t ruled_out[TALUS_SEQ_MAX_ORDER + 1];
} talus_seq_rule;

/* Estimated: |a(n)| is near c * n!^factorial_power * base^n * n^exponent. */
typedef struct {
    bool is_known;
    unsigned factorial_power;
    double base;
    double exponent;
    /* How far each moves when the last quarter of the terms is left out. */
    double base_drift;
    double exponent_drift;
} talus_seq_growth;

typedef struct {
    bool found;
    talus_seq_kind best; /* the rule that the fewest terms determine */
    talus_seq_rule rules[TALUS_SEQ_KIND_COUNT];
    size_t series_zeros; /* an equation's y has the first term at this power of x */
    bool has_exception;  /* the best rule says nothing of the term at `exception` */
    int64_t exception;
    /* Fewer than were asked for if the best rule leaves a term open. */
    mpz_ptr next_numerators;
    mpz_ptr next_denominators;
    size_t next_count;
    size_t next_room;
    talus_seq_growth growth;
} talus_seq_guess;

/*
 * Fits each kind of rule to at most the first 500 terms, and keeps it only if spare terms
 * confirm it and none contradicts it. Finding nothing is not an error.
 * Errors: LIMIT, MEMORY, CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_seq_guess_init(talus_seq_guess *guess,
                                                             const talus_seq_terms *terms,
                                                             size_t extension,
                                                             talus_ctx *ctx);
TALUS_API void talus_seq_guess_clear(talus_seq_guess *guess);

/* Rules beyond those of a guess, tried when it finds none or a weak one. */
typedef enum {
    TALUS_SEQ_NO_FURTHER_RULE,
    TALUS_SEQ_RATIO_OF_RATIOS, /* a(n) a(n-2) / a(n-1)^2 is a rational function of n */
    TALUS_SEQ_QUADRATIC,       /* a recurrence in products of two terms, as Somos's are */
    TALUS_SEQ_EXPONENTIAL,     /* the exponential generating function is exp(B) or 1/B */
    TALUS_SEQ_PRODUCT /* the generating function is a product of (1 - x^n)^-b(n) */
} talus_seq_further_kind;

typedef struct {
    /* With a further rule `found` is false, but the next terms and `series_zeros` are
     * its. */
    talus_seq_guess guess;
    talus_seq_further_kind kind;
    talus_seq_rule rule;
    bool is_weak;      /* the guess is long, and only a few small terms confirm it */
    size_t unchecked;  /* last terms that the further rule was not followed to */
    char *closed_form; /* of a recurrence with constant coefficients; else NULL */
} talus_seq_study;

/*
 * Guesses the rule of `terms` divided by `denominator`, which is positive, among all the
 * kinds above. Errors: as for a guess.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_seq_study_init(talus_seq_study *study,
                                                             const talus_seq_terms *terms,
                                                             const mpz_t denominator,
                                                             size_t extension,
                                                             talus_ctx *ctx);
TALUS_API void talus_seq_study_clear(talus_seq_study *study);

/* Looking up. */

#define TALUS_SEQ_TRANSFORM_COUNT 9

/*
 * Sets `changed` to a simple transform of the terms, and `*name` to static words for it,
 * such as "the differences". It has no terms if there would be too few to tell much, or
 * nothing new. Errors: MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_seq_transform(talus_seq_terms *changed,
                                                            const char **name,
                                                            const talus_seq_terms *terms,
                                                            size_t index, talus_ctx *ctx);

/* Bytes, gzipped or not. `read` sets `*got` to 0 only at the end. */
typedef struct {
    talus_status (*read)(void *user, void *bytes, size_t room, size_t *got,
                         talus_ctx *ctx);
    void *user;
} talus_seq_source;

typedef enum {
    TALUS_SEQ_STRIPPED, /* the OEIS file of terms */
    TALUS_SEQ_NAMES,    /* the OEIS file of names, to be read after the terms */
    TALUS_SEQ_COPY      /* both, as talus_seq_import writes them */
} talus_seq_file;

typedef enum {
    TALUS_SEQ_SAME_SIGNS,
    TALUS_SEQ_NEGATED,
    TALUS_SEQ_OTHER_SIGNS
} talus_seq_signs;

typedef struct {
    char id[12];
    char *name;     /* NULL until a file of names gives it */
    size_t dropped; /* leading terms of the query that were left out */
    size_t shift;   /* terms of the entry before the first that matched */
    size_t matched; /* up to the end of the query or of the entry */
    talus_seq_signs signs;
} talus_seq_match;

typedef struct {
    talus_seq_match *matches; /* the best first */
    size_t match_count;
    uint64_t total_matches; /* with those that were not kept */
    uint64_t searched;      /* entries */
    char date[80];          /* as the file gives it, or "" */
} talus_seq_results;

typedef struct talus_seq_search talus_seq_search;

/* Keeps the best `most_matches`. Errors: INPUT (no terms), LIMIT, MEMORY. */
TALUS_API TALUS_MUST_CHECK talus_status talus_seq_search_new(talus_seq_search **search,
                                                             const talus_seq_terms *terms,
                                                             size_t most_matches,
                                                             talus_ctx *ctx);
TALUS_API void talus_seq_search_free(talus_seq_search *search);

/* From now on, whatever `search` reads is read for `other` too, which must last as long.
 */
TALUS_API void talus_seq_search_share(talus_seq_search *search, talus_seq_search *other);

/*
 * One pass, in constant memory. Errors: INPUT (damaged, or another kind of file), LIMIT,
 * MEMORY, CANCELLED, and those of the source.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_seq_search_read(talus_seq_search *search,
                                                              talus_seq_file file,
                                                              talus_seq_source source,
                                                              talus_ctx *ctx);

/* The same over the small table of this library's own sequences. */
TALUS_API TALUS_MUST_CHECK talus_status talus_seq_search_builtin(talus_seq_search *search,
                                                                 talus_ctx *ctx);

/* Valid as long as the search. */
TALUS_API const talus_seq_results *
talus_seq_search_results(const talus_seq_search *search);

typedef struct {
    talus_status (*write)(void *user, const void *bytes, size_t size, talus_ctx *ctx);
    void *user;
} talus_seq_sink;

/*
 * Checks every line of a STRIPPED or NAMES file and writes its part of a COPY: call it
 * for the first and then, if wanted, the second. Errors: as for a search, and the sink's.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_seq_import(uint64_t *entry_count,
                                                         talus_seq_sink sink,
                                                         talus_seq_file file,
                                                         talus_seq_source source,
                                                         talus_ctx *ctx);

/* Proving. All of it is exact. */

/* A power series y in x that solves a polynomial equation. */
typedef struct talus_seq_series talus_seq_series;

/*
 * Reads "EQUATIONS; TERMS", such as "y = 1 + x y^2; 1, 1, 2". Letters other than x and y
 * are eliminated, but a lone one stands for y. The terms start at x^0, and must all
 * belong to exactly one solution.
 * Errors: INPUT, LIMIT, MEMORY, CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_seq_series_parse(talus_seq_series **series,
                                                               const char *text,
                                                               size_t length,
                                                               talus_ctx *ctx);
TALUS_API void talus_seq_series_free(talus_seq_series *series);

/* One step of a certificate: a sentence, and the formula that it leads to or NULL. */
typedef struct {
    char *claim;
    char *formula;
} talus_seq_step;

typedef struct {
    bool equal;
    size_t first_difference; /* if not: the power of x, */
    char *coefficients[2];   /* and its coefficient in each */
    char *equations[2];      /* irreducible */
    talus_seq_step steps[16];
    size_t step_count;
} talus_seq_proof;

/* Decides whether two series agree for all n. Errors: LIMIT, MEMORY, CANCELLED. */
TALUS_API TALUS_MUST_CHECK talus_status talus_seq_proof_init(talus_seq_proof *proof,
                                                             const talus_seq_series *a,
                                                             const talus_seq_series *b,
                                                             talus_ctx *ctx);
TALUS_API void talus_seq_proof_clear(talus_seq_proof *proof);

#ifdef __cplusplus
}
#endif
#endif
