/* From the options of a search to a query, and from a query to words. */
#include "commands/juggle/juggle.h"

#include <string.h>

#include "base/text.h"
#include "commands/numbers.h"

static const talus_param graph_params[] = {
    {
        .name = "balls",
        .help = "The number of objects",
        .type = TALUS_PARAM_INT,
        .default_text = "3",
        .min = 1,
        .max = TALUS_JUGGLE_MAX_BALLS,
    },
    {
        .name = "max-throw",
        .help = "The highest throw, as a number",
        .type = TALUS_PARAM_INT,
        .min = 1,
        .max = TALUS_JUGGLE_MAX_THROW,
    },
    {.name = "synchronous", .help = "Both hands throw together"},
    {
        .name = "multiplex",
        .help = "A hand may throw this many balls at once",
        .type = TALUS_PARAM_INT,
        .default_text = "1",
        .min = 1,
        .max = TALUS_JUGGLE_MAX_MULTIPLEX,
    },
};

const talus_param_list talus_juggle_graph_params = {graph_params,
                                                    TALUS_COUNT(graph_params)};

talus_juggle_query talus_juggle_arg_graph(const talus_call *call)
{
    return (talus_juggle_query){
        .balls = (unsigned)talus_arg_int(call, "balls"),
        .max_throw = (unsigned)talus_arg_int(call, "max-throw"),
        .multiplex = (unsigned)talus_arg_int(call, "multiplex"),
        .synchronous = talus_arg_given(call, "synchronous"),
    };
}

static bool read_period(unsigned *period, const char *text)
{
    int64_t number = 0;
    const bool is_read = talus_read_integer(&number, text) == TALUS_NUMBER_READ;
    *period = (unsigned)number;
    return is_read && number >= 1 && number <= TALUS_JUGGLE_MAX_SEARCH_PERIOD;
}

static talus_status read_periods(talus_juggle_request *request, const char *text,
                                 talus_arena *arena, talus_ctx *ctx)
{
    if (talus_text_equal_folded(text, "all")) {
        return TALUS_OK;
    }
    const size_t length = strcspn(text, "-.");
    const char *last = text + length + (strncmp(text + length, "..", 2) == 0) + 1;
    unsigned *first = &request->query.period;
    if (!read_period(first, talus_arena_printf(arena, "%.*s", (int)length, text)) ||
        (text[length] == '.' && text[length + 1] != '.') ||
        !read_period(&request->last_period, text[length] ? last : text) ||
        request->last_period < *first) {
        return talus_fail(ctx, TALUS_ERR_USAGE,
                          "the period takes 1 to 1,000, a range such as 1-6, or all; not "
                          "\"%.40s\"",
                          text);
    }
    if (request->query.synchronous && *first < request->last_period) {
        *first += *first % 2;
        request->last_period -= request->last_period % 2;
    }
    return TALUS_OK;
}

/* Each value may hold several filters, between commas outside brackets. */
static const char **read_filters(size_t *count, const talus_call *call, const char *name,
                                 talus_arena *arena)
{
    const char **filters =
        talus_arena_allocate(arena, TALUS_JUGGLE_MAX_FILTERS + 1, sizeof *filters);
    for (size_t i = 0; filters && i < talus_arg_count(call, name); i++) {
        const char *text = talus_arg_text_at(call, name, i);
        while (*text && *count <= TALUS_JUGGLE_MAX_FILTERS) {
            size_t length = 0;
            for (int depth = 0; text[length] && (text[length] != ',' || depth > 0);
                 length++) {
                depth += (text[length] == '(') - (text[length] == ')');
            }
            const size_t spaces = strspn(text, " ");
            if (spaces < length) {
                filters[(*count)++] = talus_arena_printf(
                    arena, "%.*s", (int)(length - spaces), text + spaces);
            }
            text += length + (text[length] == ',');
        }
    }
    return filters;
}

talus_status talus_juggle_arg_request(talus_juggle_request *request, talus_report *report,
                                      talus_call *call, talus_ctx *ctx)
{
    *request = (talus_juggle_request){.query = talus_juggle_arg_graph(call)};
    talus_juggle_query *query = &request->query;
    const bool is_ground = talus_arg_given(call, "ground");
    const bool is_excited = talus_arg_given(call, "excited");
    const bool is_longest = talus_arg_given(call, "longest");
    if (is_ground && is_excited) {
        return talus_blame(call, "excited",
                           talus_fail(ctx, TALUS_ERR_USAGE,
                                      "no pattern is both ground and excited; leave "
                                      "them out to have both kinds"));
    }
    query->level = is_ground    ? TALUS_JUGGLE_GROUND
                   : is_excited ? TALUS_JUGGLE_EXCITED
                                : TALUS_JUGGLE_ANY_LEVEL;
    query->prime = is_longest || talus_arg_given(call, "prime");
    query->repeats = !query->prime && talus_arg_given(call, "repeats");
    query->effort = (uint64_t)talus_arg_int(call, "effort");
    query->with = read_filters(&query->with_count, call, "with", &report->arena);
    query->without = read_filters(&query->without_count, call, "without", &report->arena);
    const char *periods = talus_arg_text(call, "period");
    if (!is_longest && !periods) {
        return talus_blame(call, "period",
                           talus_fail(ctx, TALUS_ERR_USAGE,
                                      "give %s, such as 5, 1-6 or all, or ask for %s",
                                      talus_arg_title(call, "period").text,
                                      talus_arg_title(call, "longest").text));
    }
    talus_status status =
        read_periods(request, periods ? periods : "all", &report->arena, ctx);
    if (status == TALUS_OK && is_longest && query->period > 0) {
        status = talus_fail(
            ctx, TALUS_ERR_USAGE, "%s searches all periods, so leave out %s",
            talus_arg_title(call, "longest").text, talus_arg_title(call, "period").text);
    }
    return talus_blame(call, "period", status);
}

bool talus_juggle_next_period(talus_juggle_request *request)
{
    request->query.period += request->query.synchronous ? 2 : 1;
    return request->query.period <= request->last_period;
}

static void add_filters(talus_buffer *text, bool are_wanted, const char *const *filters,
                        size_t count, talus_arena *arena)
{
    const char *lead = are_wanted ? ", with " : ", without ";
    const char *last = are_wanted ? " and " : " or ";
    for (size_t i = 0; i < count; i++) {
        talus_buffer_printf(text, "%s%s",
                            i == 0           ? lead
                            : i + 1 == count ? last
                                             : ", ",
                            talus_juggle_brief(arena, filters[i], 20));
    }
}

const char *talus_juggle_request_name(talus_report *report,
                                      const talus_juggle_request *request, bool is_plural)
{
    static const char *const levels[] = {"", "ground-state ", "excited "};
    const talus_juggle_query *query = &request->query;
    talus_buffer text = {0};
    talus_buffer_printf(&text, "%s%s%spattern%s of %u ball%s",
                        query->prime ? "prime " : "", levels[query->level],
                        query->synchronous ? "synchronous " : "", is_plural ? "s" : "",
                        query->balls, talus_plural(query->balls));
    if (query->period > 0) {
        talus_buffer_printf(&text, ", period %u", query->period);
    }
    if (request->last_period > query->period) {
        talus_buffer_printf(&text, " to %u", request->last_period);
    }
    if (query->max_throw > 0) {
        talus_buffer_printf(&text, ", throws up to %u", query->max_throw);
    }
    if (query->multiplex > 1) {
        talus_buffer_printf(&text, ", up to %u at once", query->multiplex);
    }
    add_filters(&text, true, query->with, query->with_count, &report->arena);
    add_filters(&text, false, query->without, query->without_count, &report->arena);
    const char *name = talus_arena_text(&report->arena, talus_buffer_text(&text));
    report->arena.failed |= text.failed;
    talus_buffer_clear(&text);
    return name;
}
