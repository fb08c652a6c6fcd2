#include "commands/juggle/juggle.h"

#include "base/text.h"

#define MOST_LETTERS 5e7

static void release_states(void *states)
{
    talus_juggle_states_free(states);
}

static void store_states(talus_report_table *table, const talus_juggle_states *graph)
{
    const talus_juggle_edge *edge = graph->edges;
    talus_buffer ways = {0};
    for (size_t i = 0; i < graph->state_count; i++) {
        talus_buffer_truncate(&ways, 0);
        for (; edge < graph->edges + graph->edge_count && edge->from == i; edge++) {
            talus_buffer_printf(&ways, "%s%s to %s", ways.length ? ", " : "",
                                edge->throws, graph->states[edge->to]);
        }
        talus_add_row(table, talus_text(graph->states[i]),
                      talus_bool(i < graph->ground_count),
                      talus_text(talus_buffer_text(&ways)));
    }
    table->arena->failed |= ways.failed;
    talus_buffer_clear(&ways);
}

static talus_status send_edges(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    const talus_juggle_states *graph = state;
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < graph->edge_count && status == TALUS_OK; i++) {
        const talus_juggle_edge *edge = &graph->edges[i];
        status =
            talus_sink_row(sink, ctx, talus_text(graph->states[edge->from]),
                           talus_text(edge->throws), talus_text(graph->states[edge->to]));
    }
    return status;
}

/* Line `index` of the Graphviz text. No state or throw has a character to escape. */
static void add_dot_line(talus_buffer *line, const talus_juggle_states *graph,
                         size_t index)
{
    if (index == 0) {
        talus_buffer_add_text(line, "digraph siteswap {");
    } else if (index <= graph->ground_count) {
        talus_buffer_printf(line, "  \"%s\" [peripheries=2];", graph->states[index - 1]);
    } else if (index <= graph->ground_count + graph->edge_count) {
        const talus_juggle_edge *edge = &graph->edges[index - graph->ground_count - 1];
        talus_buffer_printf(line, "  \"%s\" -> \"%s\" [label=\"%s\"];",
                            graph->states[edge->from], graph->states[edge->to],
                            edge->throws);
    } else {
        talus_buffer_add_text(line, "}");
    }
}

static talus_status send_dot(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    const talus_juggle_states *graph = state;
    talus_buffer line = {0};
    talus_status status = TALUS_OK;
    for (size_t i = 0;
         i < graph->ground_count + graph->edge_count + 2 && status == TALUS_OK; i++) {
        talus_buffer_truncate(&line, 0);
        add_dot_line(&line, graph, i);
        status = line.failed
                     ? talus_fail_memory(ctx, "the Graphviz text")
                     : talus_sink_row(sink, ctx, talus_text(talus_buffer_text(&line)));
    }
    talus_buffer_clear(&line);
    return status;
}

static void report_tables(talus_report *report, talus_juggle_states *graph, bool as_dot)
{
    static const talus_column line_columns[] = {{"line", "Line"}};
    static const talus_column state_columns[] = {
        {"state", "State"}, {"ground", "Ground"}, {"throws", "Throws"}};
    static const talus_column edge_columns[] = {
        {"from", "From"}, {"throw", "Throw"}, {"to", "To"}};
    talus_report_table *table = NULL;
    if (as_dot) {
        table = talus_report_add_table(report, "dot", "Graphviz", line_columns, 1);
        table->stream = send_dot;
        table->state = graph;
        table->is_whole_text = true;
        return;
    }
    table = talus_report_add_table(
        report, "states", "States: the balls due on this beat and each later one",
        state_columns, TALUS_COUNT(state_columns));
    store_states(table, graph);
    table = talus_report_add_table(report, "edges", NULL, edge_columns,
                                   TALUS_COUNT(edge_columns));
    table->stream = send_edges;
    table->state = graph;
}

static talus_status run_states(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_juggle_query query = talus_juggle_arg_graph(call);
    query.max_throw = query.max_throw ? query.max_throw : query.balls + 2;
    talus_juggle_states *graph = NULL;
    const talus_status status = talus_juggle_states_new(&graph, &query, ctx);
    if (status != TALUS_OK) {
        return talus_blame(call, "max-throw", status);
    }
    if ((double)graph->edge_count * query.max_throw > MOST_LETTERS) {
        talus_juggle_states_free(graph);
        return talus_blame(
            call, "max-throw",
            talus_fail(ctx, TALUS_ERR_LIMIT,
                       "the graph is too large to write out: edges x highest "
                       "throw may be at most 50,000,000"));
    }
    const char *name =
        talus_arena_printf(&report->arena, "%u ball%s and %sthrows up to %u", query.balls,
                           talus_plural(query.balls),
                           query.synchronous ? "synchronous " : "", query.max_throw);
    talus_report_answer(
        report, "With %s there %s %s state%s, joined by %s throw%s.", name,
        graph->state_count == 1 ? "is" : "are",
        talus_count_format(graph->state_count).text, talus_plural(graph->state_count),
        talus_count_format(graph->edge_count).text, talus_plural(graph->edge_count));
    talus_report_fact(report, "state_count", NULL,
                      talus_int((int64_t)graph->state_count));
    talus_report_fact(report, "edge_count", NULL, talus_int((int64_t)graph->edge_count));
    report_tables(report, graph, talus_arg_given(call, "dot"));
    talus_report_plot_later(report, "graph",
                            talus_arena_printf(&report->arena, "The states of %s", name),
                            talus_juggle_draw_states, graph);
    talus_report_keep(report, graph, release_states);
    return TALUS_OK;
}

static const talus_param params[] = {
    {.name = "dot", .help = "Write the graph as Graphviz text"},
};

const talus_command talus_command_juggle_states = {
    .name = "juggle states",
    .summary = "The state graph, whose loops are the siteswaps",
    .details = "Without --max-throw the throws go two higher than the number of balls.",
    .example = "talus juggle states --balls 3 --max-throw 5",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_juggle_graph_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_states,
};
