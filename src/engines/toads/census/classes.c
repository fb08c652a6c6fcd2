#include "engines/toads/census/classes.h"

#include <stdlib.h>

#include "base/context.h"

static uint64_t choose(int from, int count)
{
    uint64_t ways = 1;
    for (int i = 1; i <= count; i++) {
        ways = ways * (uint64_t)(from - count + i) / (uint64_t)i;
    }
    return ways;
}

uint64_t talus_toads_census_class_size(talus_toads_census_class pieces)
{
    if (pieces.toads < 0 || pieces.frogs < 0 || pieces.blanks < 0) {
        return 0;
    }
    const int animals = pieces.toads + pieces.frogs;
    return choose(animals + pieces.blanks, animals) * choose(animals, pieces.toads);
}

static int larger_first(const void *first, const void *second)
{
    const talus_toads_census_class *a = first;
    const talus_toads_census_class *b = second;
    const uint64_t a_size = talus_toads_census_class_size(*a);
    const uint64_t b_size = talus_toads_census_class_size(*b);
    if (a_size != b_size) {
        return a_size > b_size ? -1 : 1;
    }
    return a->toads != b->toads ? a->toads - b->toads : a->frogs - b->frogs;
}

size_t talus_toads_census_list_classes(talus_toads_census_class *classes, unsigned length)
{
    const int squares = (int)talus_toads_census_swept_length(length);
    size_t count = 0;
    for (int toads = 0; 2 * toads <= squares; toads++) {
        for (int frogs = toads; toads + frogs <= squares; frogs++) {
            classes[count++] =
                (talus_toads_census_class){toads, frogs, squares - toads - frogs};
        }
    }
    qsort(classes, count, sizeof *classes, larger_first);
    return count;
}

uint64_t talus_toads_census_class_share(talus_toads_census_class pieces, unsigned length)
{
    pieces.frogs = (int)length - pieces.toads - pieces.blanks;
    if (pieces.frogs < pieces.toads) {
        return 0;
    }
    return talus_toads_census_class_size(pieces) * (pieces.frogs > pieces.toads ? 2 : 1);
}

talus_status talus_toads_census_check_length(unsigned length, talus_ctx *ctx)
{
    if (length < 1 || length > TALUS_TOADS_CENSUS_MAX_LENGTH) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "cannot count boards of length %u; choose 1 to %d", length,
                          TALUS_TOADS_CENSUS_MAX_LENGTH);
    }
    return TALUS_OK;
}

talus_status talus_toads_census_init(talus_toads_census *census, unsigned length,
                                     talus_ctx *ctx)
{
    TALUS_TRY(talus_toads_census_check_length(length, ctx));
    talus_toads_census_class classes[TALUS_TOADS_CENSUS_MAX_CLASSES];
    *census = (talus_toads_census){.length = length};
    for (size_t i = talus_toads_census_list_classes(classes, length);
         i < TALUS_TOADS_CENSUS_MAX_CLASSES; i++) {
        census->counted[i] = true;
    }
    return TALUS_OK;
}

void talus_toads_census_add(talus_toads_census *census,
                            const talus_toads_census_part *part)
{
    if (part->number >= TALUS_TOADS_CENSUS_MAX_CLASSES || census->counted[part->number]) {
        return;
    }
    census->counted[part->number] = true;
    for (unsigned length = 1; length <= census->length; length++) {
        talus_toads_census_tally_add(&census->lengths[length], part->lengths[length]);
    }
}

double talus_toads_census_progress(const talus_toads_census *census)
{
    double boards = 1;
    for (unsigned i = 0; i < census->length; i++) {
        boards *= 3;
    }
    return (double)talus_toads_census_tally_total(&census->lengths[census->length]) /
           boards;
}
