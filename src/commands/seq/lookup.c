#include "commands/seq/seq.h"

#include "base/buffer.h"
#include "base/text.h"
#include "system/file.h"

enum {
    MATCHES_OF_A_TRANSFORM = 3,
    FEWEST_LINKED_TERMS = 6,
    MOST_LINKED_TERMS = 16,
    LONGEST_LINKED_TERMS = 120 /* an entry lists about twice as many characters */
};

static talus_status search_file(talus_seq_search *search, talus_seq_file file,
                                const char *path, talus_ctx *ctx)
{
    talus_reading reading;
    talus_status status = talus_reading_begin(&reading, path, ctx);
    TALUS_THEN(status,
               talus_seq_search_read(
                   search, file, (talus_seq_source){talus_reading_next, &reading}, ctx));
    return talus_seq_reading_end(&reading, status, ctx);
}

typedef struct {
    const char *key;
    const char *words;
    bool is_builtin;
} searched_place;

static talus_status search_place(searched_place *place, talus_seq_search *search,
                                 talus_report *report, const talus_call *call,
                                 talus_ctx *ctx)
{
    const char *stripped = talus_arg_text(call, "stripped");
    const char *names = talus_arg_text(call, "names");
    const bool names_copy = talus_arg_given(call, "copy");
    const bool wants_builtin = talus_arg_given(call, "builtin");
    if ((stripped != NULL) + names_copy + wants_builtin > 1 || (names && !stripped)) {
        return talus_fail(
            ctx, TALUS_ERR_USAGE, "choose one of %s, %s and %s; %s goes with the last",
            talus_arg_title(call, "builtin").text, talus_arg_title(call, "copy").text,
            talus_arg_title(call, "stripped").text, talus_arg_title(call, "names").text);
    }
    if (stripped) {
        *place = (searched_place){
            "file", talus_arena_printf(&report->arena, "the file %s", stripped), false};
        const talus_status status =
            search_file(search, TALUS_SEQ_STRIPPED, stripped, ctx);
        return status == TALUS_OK && names
                   ? search_file(search, TALUS_SEQ_NAMES, names, ctx)
                   : status;
    }
    const char *copy = talus_seq_copy_path(report, call);
    if (names_copy || (!wants_builtin && copy && talus_file_exists(copy))) {
        *place = (searched_place){"copy", "the installed copy of the OEIS", false};
        return search_file(search, TALUS_SEQ_COPY, copy, ctx);
    }
    *place = (searched_place){"builtin", "the built-in table", true};
    return talus_seq_search_builtin(search, ctx);
}

/* Entries differ in how many zeros they start with, so the link leaves those out. */
static void report_link(talus_report *report, const talus_seq_terms *terms)
{
    size_t first = 0;
    while (first + FEWEST_LINKED_TERMS < terms->count &&
           mpz_sgn(terms->values + first) == 0) {
        first++;
    }
    talus_buffer list = {0};
    for (size_t i = first; i < terms->count && i < first + MOST_LINKED_TERMS; i++) {
        if (i > first &&
            list.length + mpz_sizeinbase(terms->values + i, 10) > LONGEST_LINKED_TERMS) {
            break;
        }
        talus_buffer_printf(&list, "%s%s", i > first ? "," : "",
                            talus_report_big(report, terms->values + i).text);
    }
    report->arena.failed |= list.failed;
    talus_report_fact(report, "link", "Search online",
                      talus_report_text(report, "https://oeis.org/search?q=%s",
                                        talus_buffer_text(&list)));
    talus_buffer_clear(&list);
}

static void report_answer(talus_report *report, const talus_seq_results *results,
                          searched_place place)
{
    const talus_seq_match *best = results->matches;
    if (results->total_matches == 0) {
        talus_report_answer(report, "The terms are not in %s%s.", place.words,
                            place.is_builtin ? ", but they may still be in the OEIS"
                                             : "");
    } else if (results->total_matches == 1) {
        talus_report_answer(report, "The terms match %s in %s.", best->id, place.words);
    } else {
        talus_report_answer(report, "The terms match %s sequences in %s, %s best.",
                            talus_count_format(results->total_matches).text, place.words,
                            best->id);
    }
}

static void report_matches(talus_report *report, const talus_seq_results *results)
{
    static const talus_column columns[] = {{"id", "Id"},           {"matched", "Matched"},
                                           {"dropped", "Dropped"}, {"shift", "Shift"},
                                           {"signs", "Signs"},     {"name", "Name"}};
    static const char *const signs[] = {"same", "negated", "differ"};
    const bool has_matches = results->match_count > 0;
    const char *title =
        results->match_count < results->total_matches
            ? talus_arena_printf(&report->arena,
                                 "The best %zu; a higher limit shows more",
                                 results->match_count)
            : "Matches";
    talus_report_table *table = talus_report_add_table(
        report, "matches", has_matches ? title : NULL, columns, TALUS_COUNT(columns));
    for (size_t i = 0; i < results->match_count; i++) {
        const talus_seq_match *match = &results->matches[i];
        talus_add_row(table, talus_text(match->id), talus_int((int64_t)match->matched),
                      talus_int((int64_t)match->dropped),
                      talus_int((int64_t)match->shift), talus_text(signs[match->signs]),
                      talus_text(match->name ? match->name : ""));
    }
    if (has_matches) {
        talus_report_note(report,
                          "Dropped counts your first terms that were left out, and "
                          "Shift the entry's. A match of terms is not a proof.");
    }
}

static void report_results(talus_report *report, const talus_seq_results *results,
                           searched_place place, const talus_seq_terms *terms)
{
    report_matches(report, results);
    talus_report_fact(report, "found", NULL, talus_bool(results->total_matches > 0));
    talus_report_fact(report, "match_count", NULL,
                      talus_int((int64_t)results->total_matches));
    talus_report_fact(report, "source", NULL, talus_text(place.key));
    talus_report_fact(report, "sequences", NULL, talus_int((int64_t)results->searched));
    talus_report_fact(report, "searched", "Searched",
                      talus_report_text(report, "%s: %s sequence%s%s%s", place.words,
                                        talus_count_format(results->searched).text,
                                        talus_plural(results->searched),
                                        *results->date ? ", as of " : "", results->date));
    report_link(report, terms);
    talus_seq_report_terms(report, terms);
    if (place.is_builtin) {
        talus_report_note(report,
                          "The table holds only this project's own sequences, under "
                          "their ids in the OEIS (oeis.org, CC BY-SA 4.0).");
        talus_report_hint(report, "To search all of it, see talus seq import --help.");
    }
}

/* The searches for simple transforms of the terms; NULL where one tells nothing. */
typedef struct {
    talus_seq_search *searches[TALUS_SEQ_TRANSFORM_COUNT];
    const char *names[TALUS_SEQ_TRANSFORM_COUNT];
    talus_seq_search *first; /* which shares its pass with the rest */
} transforms;

static talus_status prepare_transforms(transforms *all, const talus_seq_terms *terms,
                                       talus_ctx *ctx)
{
    for (size_t i = 0; i < TALUS_SEQ_TRANSFORM_COUNT; i++) {
        talus_seq_terms changed;
        TALUS_TRY(talus_seq_transform(&changed, &all->names[i], terms, i, ctx));
        const talus_status status =
            changed.count > 0 ? talus_seq_search_new(&all->searches[i], &changed,
                                                     MATCHES_OF_A_TRANSFORM, ctx)
                              : TALUS_OK;
        talus_seq_terms_clear(&changed);
        TALUS_TRY(status);
        if (all->searches[i] && all->first) {
            talus_seq_search_share(all->first, all->searches[i]);
        }
        all->first = all->first ? all->first : all->searches[i];
    }
    return TALUS_OK;
}

static void report_transforms(talus_report *report, const transforms *all,
                              searched_place place)
{
    static const talus_column columns[] = {
        {"transform", "Taking"}, {"id", "Id"}, {"matched", "Matched"}, {"name", "Name"}};
    size_t first = 0;
    while (first < TALUS_SEQ_TRANSFORM_COUNT &&
           !(all->searches[first] &&
             talus_seq_search_results(all->searches[first])->match_count > 0)) {
        first++;
    }
    const bool has_matches = first < TALUS_SEQ_TRANSFORM_COUNT;
    if (has_matches) {
        talus_report_answer(
            report, "The terms are not in %s, but %s is what you get by taking %s.",
            place.words, talus_seq_search_results(all->searches[first])->matches->id,
            all->names[first]);
    }
    talus_report_table *table = talus_report_add_table(
        report, "transformed",
        has_matches ? "Matches after a transform, which are no proof" : NULL, columns,
        TALUS_COUNT(columns));
    for (size_t i = first; i < TALUS_SEQ_TRANSFORM_COUNT; i++) {
        const talus_seq_results *results =
            all->searches[i] ? talus_seq_search_results(all->searches[i]) : NULL;
        for (size_t k = 0; results && k < results->match_count; k++) {
            const talus_seq_match *match = &results->matches[k];
            talus_add_row(table, talus_text(all->names[i]), talus_text(match->id),
                          talus_int((int64_t)match->matched),
                          talus_text(match->name ? match->name : ""));
        }
    }
}

/* A second pass, which a pipe does not allow. */
static bool should_transform(const talus_seq_search *search, const talus_call *call)
{
    static const char *const files[] = {"stripped", "names", "copy"};
    for (size_t i = 0; i < TALUS_COUNT(files); i++) {
        if (talus_arg_given(call, files[i]) &&
            !talus_file_is_regular(talus_arg_text(call, files[i]))) {
            return false;
        }
    }
    return talus_seq_search_results(search)->total_matches == 0 &&
           !talus_arg_given(call, "exact");
}

static talus_status run_lookup(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_seq_terms terms = {0};
    talus_seq_search *search = NULL;
    searched_place place = {0};
    talus_status status = talus_seq_arg_terms(&terms, NULL, call, ctx);
    TALUS_THEN(status, talus_seq_search_new(&search, &terms,
                                            (size_t)talus_arg_int(call, "limit"), ctx));
    status =
        status == TALUS_OK ? search_place(&place, search, report, call, ctx) : status;
    transforms changed = {0};
    if (status == TALUS_OK && should_transform(search, call)) {
        status = prepare_transforms(&changed, &terms, ctx);
        TALUS_THEN(status, changed.first
                               ? search_place(&place, changed.first, report, call, ctx)
                               : TALUS_OK);
    }
    if (status == TALUS_OK) {
        report_answer(report, talus_seq_search_results(search), place);
        report_transforms(report, &changed, place);
        report_results(report, talus_seq_search_results(search), place, &terms);
    }
    for (size_t i = 0; i < TALUS_SEQ_TRANSFORM_COUNT; i++) {
        talus_seq_search_free(changed.searches[i]);
    }
    talus_seq_search_free(search);
    talus_seq_terms_clear(&terms);
    return status;
}

static const talus_param params[] = {
    {
        .name = "limit",
        .help = "Show at most this many matches",
        .type = TALUS_PARAM_INT,
        .default_text = "20",
        .min = 1,
        .max = TALUS_SEQ_MAX_MATCHES,
    },
    {
        .name = "stripped",
        .help = "Search this OEIS file of terms, gzipped or not, without installing it",
        .type = TALUS_PARAM_PATH,
        .value_name = "FILE",
    },
    {
        .name = "names",
        .help = "The OEIS file of names that goes with --stripped",
        .type = TALUS_PARAM_PATH,
        .value_name = "FILE",
    },
    TALUS_SEQ_COPY_PARAM,
    {.name = "exact",
     .help = "Do not try differences, sums and the like when nothing matches"},
    {.name = "builtin", .help = "Search the built-in table, even if a copy is installed"},
};

const talus_command talus_command_seq_lookup = {
    .name = "seq lookup",
    .summary = "Find terms in a local copy of the OEIS",
    .details =
        "The terms may stand anywhere in an entry, with any signs, and without their "
        "first few. Until seq import installs a copy, a small built-in table is "
        "searched.",
    .example = "talus seq lookup 1,0,2,4,13,40,130",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_seq_terms_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_lookup,
};
