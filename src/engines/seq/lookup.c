/* Keeps the best matches of a pass over the terms, and names them in a second. */
#include "engines/seq/match.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/context.h"
#include "base/embedded.h"
#include "base/text.h"

enum {
    FILTER_SIZE = 1 << 16
};

struct talus_seq_search {
    talus_seq_query query;
    talus_seq_results results;
    size_t most_matches;
    talus_seq_search *sharer;   /* the next that takes the same lines */
    bool was_kept[FILTER_SIZE]; /* by a hash of the id, to pass most names by at once */
};

talus_status talus_seq_search_new(talus_seq_search **search, const talus_seq_terms *terms,
                                  size_t most_matches, talus_ctx *ctx)
{
    if (most_matches < 1 || most_matches > TALUS_SEQ_MAX_MATCHES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "keep from 1 to %d matches",
                          TALUS_SEQ_MAX_MATCHES);
    }
    talus_seq_search *made = calloc(1, sizeof *made);
    if (!made) {
        return talus_fail_memory(ctx, "the search");
    }
    made->most_matches = most_matches;
    made->results.matches = calloc(most_matches + 1, sizeof *made->results.matches);
    const talus_status status = made->results.matches
                                    ? talus_seq_query_init(&made->query, terms, ctx)
                                    : talus_fail_memory(ctx, "the search");
    if (status != TALUS_OK) {
        talus_seq_search_free(made);
        return status;
    }
    *search = made;
    return TALUS_OK;
}

void talus_seq_search_free(talus_seq_search *search)
{
    if (search) {
        for (size_t i = 0; i < search->results.match_count; i++) {
            free(search->results.matches[i].name);
        }
        free(search->results.matches);
        talus_arena_clear(&search->query.arena);
        free(search);
    }
}

const talus_seq_results *talus_seq_search_results(const talus_seq_search *search)
{
    return &search->results;
}

static size_t hash_id(const talus_seq_line *line)
{
    uint64_t start = 0;
    memcpy(&start, line->text,
           line->id_length < sizeof start ? line->id_length : sizeof start);
    return talus_mix_bits(start) % FILTER_SIZE;
}

/* Among equals the earlier entry wins: older sequences tend to be the better known. */
static void keep(talus_seq_search *search, talus_seq_match match,
                 const talus_seq_line *line)
{
    talus_seq_results *results = &search->results;
    talus_seq_match *matches = results->matches;
    memcpy(match.id, line->text, line->id_length);
    results->total_matches++;
    size_t place = results->match_count;
    for (; place > 0 &&
           talus_seq_compare_matches(&match, &matches[place - 1], &search->query) < 0;
         place--) {
        matches[place] = matches[place - 1];
    }
    matches[place] = match;
    search->was_kept[hash_id(line)] |= place < search->most_matches;
    if (results->match_count == search->most_matches) {
        free(matches[results->match_count].name);
    } else {
        results->match_count++;
    }
}

static talus_status give_name(talus_seq_results *results, const talus_seq_line *line,
                              talus_ctx *ctx)
{
    for (size_t i = 0; i < results->match_count; i++) {
        talus_seq_match *match = &results->matches[i];
        if (!match->name && !match->id[line->id_length] &&
            memcmp(match->id, line->text, line->id_length) == 0) {
            const char *name = line->text + line->id_length;
            match->name = strdup(name + strspn(name, " "));
            if (!match->name) {
                return talus_fail_memory(ctx, "a name");
            }
            talus_text_make_printable(match->name);
        }
    }
    return TALUS_OK;
}

static talus_status match_line(talus_seq_search *search, const talus_seq_line *line,
                               talus_ctx *ctx)
{
    static const char dated[] = "# Last Modified: ";
    talus_seq_results *results = &search->results;
    talus_seq_match match;
    if (line->id_length == 0) {
        if (!*results->date && strncmp(line->text, dated, strlen(dated)) == 0) {
            snprintf(results->date, sizeof results->date, "%s",
                     line->text + strlen(dated));
            talus_text_make_printable(results->date);
        }
    } else if (line->is_name) {
        return search->was_kept[hash_id(line)] ? give_name(results, line, ctx) : TALUS_OK;
    } else {
        results->searched++;
        if (talus_seq_query_match(&match, &search->query, line)) {
            keep(search, match, line);
        }
    }
    return TALUS_OK;
}

static talus_status take_line(const talus_seq_line *line, void *user, talus_ctx *ctx)
{
    for (talus_seq_search *search = user; search; search = search->sharer) {
        TALUS_TRY(match_line(search, line, ctx));
    }
    return TALUS_OK;
}

void talus_seq_search_share(talus_seq_search *search, talus_seq_search *other)
{
    other->sharer = search->sharer;
    search->sharer = other;
}

talus_status talus_seq_search_read(talus_seq_search *search, talus_seq_file file,
                                   talus_seq_source source, talus_ctx *ctx)
{
    return talus_seq_read_lines(file, source, take_line, search, ctx);
}

static talus_status read_embedded(void *user, void *bytes, size_t room, size_t *got,
                                  talus_ctx *ctx)
{
    (void)ctx;
    talus_embedded_file *rest = user;
    *got = rest->size < room ? rest->size : room;
    memcpy(bytes, rest->bytes, *got);
    rest->bytes += *got;
    rest->size -= *got;
    return TALUS_OK;
}

talus_status talus_seq_search_builtin(talus_seq_search *search, talus_ctx *ctx)
{
    talus_embedded_file rest = *talus_embedded_find(talus_data_files, "seq/table.txt");
    return talus_seq_search_read(search, TALUS_SEQ_COPY,
                                 (talus_seq_source){read_embedded, &rest}, ctx);
}
