/*
 * Valid patterns near an invalid one. If d balls too many land in crowded hands, then at
 * least d throws must change, and sending d of those to the d vacancies is enough. The
 * likely slips, a missing * and two beats in the wrong order, are tried first.
 */
#include "engines/juggle/pattern.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"

enum {
    MAX_SUGGESTIONS = 6,
    MAX_CHANGES = 500,
    MAX_SWAP_PERIOD = 100,
    MAX_STEPS = 2000000
};

typedef struct {
    size_t toss;
    talus_juggle_throw becomes;
} change;

typedef struct {
    unsigned long cost;
    change changes[MAX_CHANGES];
} repair;

typedef struct {
    const talus_juggle_pattern *pattern;
    unsigned beats; /* slots repeat after this many */
    size_t tosses;  /* in those beats */
    int *surplus;
    bool *is_changed;
    talus_juggle_throw vacancies[MAX_CHANGES]; /* their beat, juggler and hand */
    size_t vacancy_count;
    repair current;
    repair best[MAX_SUGGESTIONS];
    size_t best_count;
    unsigned long steps;
} repairer;

/* Alternating hands follow from the beat, so one period tells all. */
static size_t slot_of(const repairer *r, unsigned beat, unsigned juggler,
                      talus_juggle_hand hand)
{
    const bool alternates = r->pattern->timing == TALUS_JUGGLE_ALTERNATING;
    return talus_juggle_slot(r->pattern->jugglers, beat % r->beats, juggler,
                             alternates ? TALUS_JUGGLE_RIGHT : hand);
}

static size_t landing_of(const repairer *r, const talus_juggle_throw *throw)
{
    return slot_of(r, throw->beat + throw->height, throw->to_juggler, throw->to_hand);
}

/* Keeping the number of objects matters more than the size of the changes. */
static void rank_repair(repairer *r)
{
    long drift = 0;
    long distance = 0;
    for (size_t i = 0; i < r->vacancy_count; i++) {
        const change *made = &r->current.changes[i];
        const long by =
            (long)made->becomes.height - (long)r->pattern->tosses[made->toss].is.height;
        drift += by;
        distance += labs(by);
    }
    r->current.cost = (unsigned long)(labs(drift) * 1000 + distance);
    size_t at = r->best_count;
    while (at > 0 && r->best[at - 1].cost > r->current.cost) {
        at--;
    }
    if (at < MAX_SUGGESTIONS) {
        r->best_count += r->best_count < MAX_SUGGESTIONS;
        memmove(&r->best[at + 1], &r->best[at],
                (r->best_count - at - 1) * sizeof(repair));
        r->best[at] = r->current;
    }
}

/* `throw` sent to `vacancy` with the nearest height below its own, or else above. */
static bool aim(talus_juggle_throw *throw, const repairer *r,
                const talus_juggle_throw *vacancy, bool above)
{
    const unsigned lands = (throw->beat + throw->height) % r->beats;
    const unsigned down = (lands + r->beats - vacancy->beat) % r->beats;
    if (!above && down > throw->height) {
        return false;
    }
    throw->height += (above ? r->beats : 0) - down;
    throw->to_juggler = vacancy->juggler;
    throw->to_hand = r->pattern->timing == TALUS_JUGGLE_ALTERNATING
                         ? talus_juggle_swap(throw->hand, throw->height)
                         : vacancy->hand;
    const bool stays =
        throw->to_hand == throw->hand && throw->to_juggler == throw->juggler;
    return throw->height <= TALUS_JUGGLE_MAX_THROW && (throw->height > 0 || stays);
}

static void fill_vacancies(repairer *r, size_t filled)
{
    if (filled == r->vacancy_count) {
        r->steps += filled;
        rank_repair(r);
        return;
    }
    for (size_t i = 0; i < r->tosses && (r->steps++ < MAX_STEPS || !r->best_count); i++) {
        const talus_juggle_throw *throw = &r->pattern->tosses[i].is;
        int *surplus = &r->surplus[landing_of(r, throw)];
        if (*surplus <= 0 || r->is_changed[i] || r->steps > 10UL * MAX_STEPS) {
            continue;
        }
        --*surplus;
        r->is_changed[i] = true;
        for (int above = 0; above < 2; above++) {
            change *made = &r->current.changes[filled];
            *made = (change){i, *throw};
            if (aim(&made->becomes, r, &r->vacancies[filled], above)) {
                fill_vacancies(r, filled + 1);
            }
        }
        r->is_changed[i] = false;
        ++*surplus;
    }
}

/* False if there are too many. */
static bool find_vacancies(repairer *r)
{
    const talus_juggle_toss *tosses = r->pattern->tosses;
    for (size_t i = 0; i < r->tosses; i++) {
        const talus_juggle_throw *throw = &tosses[i].is;
        r->surplus[landing_of(r, throw)]++;
        r->surplus[slot_of(r, throw->beat, throw->juggler, throw->hand)]--;
    }
    for (size_t i = 0; i < r->tosses; i++) {
        const talus_juggle_throw *throw = &tosses[i].is;
        int *surplus = &r->surplus[slot_of(r, throw->beat, throw->juggler, throw->hand)];
        for (; *surplus < 0; ++*surplus) {
            if (r->vacancy_count == MAX_CHANGES) {
                return false;
            }
            r->vacancies[r->vacancy_count++] = *throw;
        }
    }
    return true;
}

typedef struct {
    talus_juggle_suggestion *items;
    size_t count;
} suggestions;

/* Reading the text back makes sure that what the user is shown is valid. */
static void offer(suggestions *list, const char *text, const char *change_made,
                  talus_arena *arena)
{
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].pattern, text) == 0) {
            return;
        }
    }
    talus_arena scratch = {0};
    talus_ctx quiet = {0};
    talus_juggle_pattern read;
    if (list->count < MAX_SUGGESTIONS &&
        talus_juggle_parse(&read, text, &scratch, &quiet) == TALUS_OK &&
        talus_juggle_is_valid(&read) && talus_juggle_objects(&read) > 0) {
        list->items[list->count++] = (talus_juggle_suggestion){
            talus_arena_text(arena, text), talus_juggle_objects(&read),
            talus_arena_text(arena, change_made)};
    }
    arena->failed |= scratch.failed;
    talus_arena_clear(&scratch);
}

static void offer_swaps(suggestions *list, const talus_juggle_pattern *pattern)
{
    const unsigned stride = talus_juggle_stride(pattern->timing);
    if (pattern->timing == TALUS_JUGGLE_MIXED || pattern->period > MAX_SWAP_PERIOD) {
        return;
    }
    for (unsigned beat = 0; beat + 2 * stride <= pattern->period; beat += stride) {
        talus_arena scratch = {0};
        talus_juggle_pattern swapped = talus_juggle_blank(pattern);
        swapped.arena = &scratch;
        const unsigned after = beat + 2 * stride;
        talus_juggle_append(&swapped, pattern, 0, beat, false);
        talus_juggle_append(&swapped, pattern, beat + stride, stride, false);
        talus_juggle_append(&swapped, pattern, beat, stride, false);
        talus_juggle_append(&swapped, pattern, after, pattern->period - after, false);
        offer(list, talus_juggle_format(&swapped),
              talus_arena_printf(&scratch, "swap beats %u and %u", beat + 1,
                                 beat + stride + 1),
              pattern->arena);
        pattern->arena->failed |= scratch.failed;
        talus_arena_clear(&scratch);
    }
}

static int compare_changes(const void *a, const void *b)
{
    return ((const change *)a)->toss < ((const change *)b)->toss ? -1 : 1;
}

static void offer_repair(suggestions *list, const repairer *r, repair *chosen)
{
    const talus_juggle_pattern *pattern = r->pattern;
    talus_juggle_pattern mended = talus_juggle_blank(pattern);
    talus_juggle_append(&mended, pattern, 0, r->beats, false);
    if (pattern->arena->failed) {
        return;
    }
    qsort(chosen->changes, r->vacancy_count, sizeof *chosen->changes, compare_changes);
    talus_buffer words = {0};
    for (size_t i = 0; i < r->vacancy_count; i++) {
        const change *made = &chosen->changes[i];
        talus_juggle_throw *throw = &mended.tosses[made->toss].is;
        if (r->vacancy_count <= 3) {
            talus_buffer_printf(&words, "%s%s to %s on beat %u", i > 0 ? ", " : "",
                                talus_juggle_format_throw(pattern, throw),
                                talus_juggle_format_throw(pattern, &made->becomes),
                                throw->beat + 1);
        }
        *throw = made->becomes;
    }
    if (r->vacancy_count > 3) {
        talus_buffer_printf(&words, "change %zu throws", r->vacancy_count);
    }
    offer(list, talus_juggle_format(&mended), talus_juggle_keep(pattern->arena, &words),
          pattern->arena);
}

talus_status talus_juggle_find_nearest(talus_juggle_check *check,
                                       const talus_juggle_pattern *pattern,
                                       talus_ctx *ctx)
{
    talus_arena *arena = pattern->arena;
    suggestions list = {
        .items = talus_arena_allocate(arena, MAX_SUGGESTIONS, sizeof *list.items)};
    repairer *r = talus_arena_allocate(arena, 1, sizeof *r);
    int *surplus =
        talus_arena_allocate(arena, talus_juggle_slot_count(pattern), sizeof *surplus);
    bool *is_changed = talus_arena_allocate(arena, pattern->count, sizeof *is_changed);
    if (!list.items || !r || !surplus || !is_changed) {
        return talus_fail_memory(ctx, "the nearest patterns");
    }
    r->pattern = pattern;
    r->beats =
        pattern->timing == TALUS_JUGGLE_ALTERNATING ? pattern->period : pattern->cycle;
    r->tosses = talus_juggle_first_on(pattern, r->beats);
    r->surplus = surplus;
    r->is_changed = is_changed;

    offer(&list, talus_arena_printf(arena, "%s*", check->pattern),
          "add * to repeat it on the other side", arena);
    offer_swaps(&list, pattern);
    if (find_vacancies(r)) {
        fill_vacancies(r, 0);
    }
    for (size_t i = 0; i < r->best_count; i++) {
        offer_repair(&list, r, &r->best[i]);
    }
    check->suggestions = list.items;
    check->suggestion_count = list.count;
    return talus_poll(ctx);
}
