#include "base/context.h"
#include "base/text.h"
#include "engines/juggle/search/walk.h"

typedef struct {
    const talus_juggle_graph *graph;
    talus_buffer text;
    talus_juggle_visit visit;
    void *user;
} speller;

static bool spell(const uint32_t *arcs, size_t length, void *user)
{
    speller *s = user;
    talus_juggle_spell_walk(&s->text, s->graph, arcs, length);
    return !s->text.failed && s->visit(talus_buffer_text(&s->text), s->user);
}

static talus_status list_walks(const talus_juggle_graph *graph, talus_juggle_visit visit,
                               void *user, talus_ctx *ctx)
{
    speller s = {.graph = graph, .visit = visit, .user = user};
    talus_juggle_tour tour = {
        .effort = graph->plan->query.effort, .visit = spell, .user = &s};
    talus_status status = talus_juggle_walk(&tour, graph, ctx);
    if (s.text.failed) {
        status = talus_fail_memory(ctx, "the patterns");
    } else if (status == TALUS_OK && tour.team.ran_out) {
        status = talus_fail(ctx, TALUS_ERR_LIMIT,
                            "the list is not complete: its effort of %s steps ran out",
                            talus_count_format(tour.effort).text);
    }
    talus_buffer_clear(&s.text);
    return status;
}

talus_status talus_juggle_list(const talus_juggle_query *query, talus_juggle_visit visit,
                               void *user, talus_ctx *ctx)
{
    talus_arena arena = {0};
    talus_juggle_plan plan;
    talus_juggle_graph graph;
    talus_status status = talus_juggle_plan_init(&plan, query, &arena, ctx);
    TALUS_THEN(status, talus_juggle_graph_build(&graph, &plan, ctx));
    if (status == TALUS_OK && visit) {
        status = list_walks(&graph, visit, user, ctx);
    }
    talus_arena_clear(&arena);
    return status;
}
