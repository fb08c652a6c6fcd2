#include "report/report.h"

#include <inttypes.h>
#include <string.h>

#include "base/context.h"

struct talus_kept {
    struct talus_kept *older;
    void *object;
    void (*release)(void *object);
};

void talus_report_clear(talus_report *report)
{
    for (struct talus_kept *kept = report->kept; kept; kept = kept->older) {
        kept->release(kept->object);
    }
    talus_arena_clear(&report->arena);
    *report = (talus_report){0};
}

void talus_report_keep(talus_report *report, void *object, void (*release)(void *object))
{
    /* Without memory the object leaks: the handler may still be using it. */
    struct talus_kept *kept = talus_arena_allocate(&report->arena, 1, sizeof *kept);
    if (kept) {
        *kept = (struct talus_kept){report->kept, object, release};
        report->kept = kept;
    }
}

static talus_item *add_item(talus_report *report, talus_item_kind kind, const char *key,
                            const char *text)
{
    talus_item *item = talus_arena_allocate(&report->arena, 1, sizeof *item);
    if (!item) {
        return NULL;
    }
    item->kind = kind;
    item->key = key ? talus_arena_text(&report->arena, key) : NULL;
    item->text = text ? talus_arena_text(&report->arena, text) : NULL;
    *(report->last ? &report->last->next : &report->first) = item;
    report->last = item;
    return item;
}

static TALUS_PRINTF(3, 0) void add_words(talus_report *report, talus_item_kind kind,
                                         const char *format, va_list arguments)
{
    talus_item *item = add_item(report, kind, NULL, NULL);
    if (item) {
        item->text = talus_arena_vprintf(&report->arena, format, arguments);
    }
}

void talus_report_answer(talus_report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report->answer = talus_arena_vprintf(&report->arena, format, arguments);
    va_end(arguments);
}

void talus_report_heading(talus_report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_words(report, TALUS_ITEM_HEADING, format, arguments);
    va_end(arguments);
}

void talus_report_note(talus_report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_words(report, TALUS_ITEM_NOTE, format, arguments);
    va_end(arguments);
}

void talus_report_listing(talus_report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_words(report, TALUS_ITEM_LISTING, format, arguments);
    va_end(arguments);
}

void talus_report_caution(talus_report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_words(report, TALUS_ITEM_CAUTION, format, arguments);
    va_end(arguments);
}

void talus_report_hint(talus_report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_words(report, TALUS_ITEM_HINT, format, arguments);
    va_end(arguments);
}

void talus_report_fact(talus_report *report, const char *key, const char *label,
                       talus_value value)
{
    talus_item *item = add_item(report, TALUS_ITEM_FACT, key, label);
    if (item) {
        item->value = talus_value_copy(&report->arena, value);
    }
}

talus_report_table *talus_report_add_table(talus_report *report, const char *key,
                                           const char *title, const talus_column *columns,
                                           size_t column_count)
{
    talus_arena *arena = &report->arena;
    talus_report_table *table = talus_arena_allocate(arena, 1, sizeof *table);
    talus_column *copies = talus_arena_allocate(arena, column_count, sizeof *copies);
    talus_item *item = add_item(report, TALUS_ITEM_TABLE, key, title);
    if (!table || !copies || !item) {
        report->lost_table.arena = arena;
        return &report->lost_table;
    }
    for (size_t i = 0; i < column_count; i++) {
        copies[i].key = talus_arena_text(arena, columns[i].key);
        copies[i].label =
            columns[i].label ? talus_arena_text(arena, columns[i].label) : NULL;
    }
    *table = (talus_report_table){
        .arena = arena, .columns = copies, .column_count = column_count};
    item->table = table;
    return table;
}

static talus_plot *add_plot(talus_report *report, const char *key, const char *title)
{
    talus_plot *plot = talus_arena_allocate(&report->arena, 1, sizeof *plot);
    talus_item *item = add_item(report, TALUS_ITEM_PLOT, key, title);
    if (!plot || !item) {
        return NULL;
    }
    talus_scene_init(&plot->scene, &report->arena, item->text);
    if (report->plot_width > 0) {
        plot->scene.width = report->plot_width;
    }
    item->plot = plot;
    return plot;
}

talus_scene *talus_report_plot(talus_report *report, const char *key, const char *title)
{
    talus_plot *plot = add_plot(report, key, title);
    if (!plot) {
        talus_scene_init(&report->lost_scene, &report->arena, "");
        return &report->lost_scene;
    }
    return &plot->scene;
}

void talus_report_plot_later(talus_report *report, const char *key, const char *title,
                             talus_draw draw, void *state)
{
    talus_plot *plot = add_plot(report, key, title);
    if (plot) {
        plot->draw = draw;
        plot->state = state;
    }
}

talus_status talus_plot_draw(talus_plot *plot, talus_ctx *ctx)
{
    if (plot->draw) {
        TALUS_TRY(plot->draw(&plot->scene, plot->state, ctx));
        plot->draw = NULL;
    }
    return plot->scene.arena->failed ? talus_fail_memory(ctx, "the plot") : TALUS_OK;
}

talus_value talus_report_text(talus_report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = talus_arena_vprintf(&report->arena, format, arguments);
    va_end(arguments);
    return talus_text(text);
}

talus_value talus_report_count(talus_report *report, uint64_t count)
{
    return talus_numeral(talus_arena_printf(&report->arena, "%" PRIu64, count));
}

talus_value talus_report_big(talus_report *report, const mpz_t integer)
{
    char *digits =
        talus_arena_allocate(&report->arena, mpz_sizeinbase(integer, 10) + 2, 1);
    return digits ? talus_numeral(mpz_get_str(digits, 10, integer)) : talus_none();
}

talus_value talus_report_fraction(talus_report *report, const mpq_t fraction)
{
    const size_t size = mpz_sizeinbase(mpq_numref(fraction), 10) +
                        mpz_sizeinbase(mpq_denref(fraction), 10) + 3;
    char *digits = talus_arena_allocate(&report->arena, size, 1);
    return digits ? talus_numeral(mpq_get_str(digits, 10, fraction)) : talus_none();
}

const talus_item *talus_report_find(const talus_report *report, talus_item_kind kind,
                                    const char *key)
{
    for (const talus_item *item = report->first; item; item = item->next) {
        if (item->kind == kind && (!key || strcmp(item->key, key) == 0)) {
            return item;
        }
    }
    return NULL;
}
