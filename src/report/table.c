#include "report/table.h"

#include <assert.h>

#include "base/context.h"

struct talus_row {
    struct talus_row *next;
    talus_value cells[];
};

talus_value talus_value_copy(talus_arena *arena, talus_value value)
{
    if (value.kind == TALUS_VALUE_TEXT || value.kind == TALUS_VALUE_NUMERAL) {
        value.text = talus_arena_text(arena, value.text);
    } else if (value.kind == TALUS_VALUE_LIST) {
        talus_value *items = talus_arena_allocate(arena, value.item_count, sizeof *items);
        if (!items) {
            return talus_none();
        }
        for (unsigned i = 0; i < value.item_count; i++) {
            items[i] = talus_value_copy(arena, value.items[i]);
        }
        value.items = items;
    }
    return value;
}

void talus_add_cells(talus_report_table *table, const talus_value *cells, size_t count)
{
    struct talus_row *row =
        talus_arena_allocate(table->arena, 1, sizeof *row + count * sizeof *cells);
    if (table->arena->failed) {
        return;
    }
    assert(count == table->column_count);
    for (size_t i = 0; i < count; i++) {
        row->cells[i] = talus_value_copy(table->arena, cells[i]);
    }
    *(table->last_row ? &table->last_row->next : &table->first_row) = row;
    table->last_row = row;
}

talus_status talus_sink_cells(talus_row_sink *sink, const talus_value *cells,
                              size_t count, talus_ctx *ctx)
{
    assert(count == sink->column_count);
    (void)count;
    TALUS_TRY(talus_poll(ctx));
    return sink->take(sink, cells, ctx);
}

talus_status talus_send_rows(talus_row_sink *sink, const talus_report_table *table,
                             talus_ctx *ctx)
{
    sink->column_count = table->column_count;
    if (table->stream) {
        return table->stream(sink, table->state, ctx);
    }
    talus_status status = TALUS_OK;
    for (const struct talus_row *row = table->first_row; row && status == TALUS_OK;
         row = row->next) {
        status = sink->take(sink, row->cells, ctx);
    }
    return status;
}
