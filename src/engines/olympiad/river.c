/* A Friend in Deed. */
#include <stdlib.h>

#include "engines/olympiad/problem.h"

talus_status talus_olympiad_river_parse(talus_olympiad_river *river, const char *text,
                                        size_t size, talus_ctx *ctx)
{
    talus_olympiad_reader reader = talus_olympiad_reader_begin(text, size, ctx);
    const int64_t people = talus_olympiad_reader_int(&reader, "a number of people", 2,
                                                     TALUS_OLYMPIAD_MAX_PEOPLE);
    const int64_t length =
        talus_olympiad_reader_int(&reader, "a length", people, INT32_MAX);
    uint32_t *cuts = calloc((size_t)(people * (people - 1)), sizeof *cuts);
    if (!cuts) {
        return talus_fail_memory(ctx, "the cuts");
    }
    uint32_t *cut = cuts;
    for (int64_t person = 1; person <= people && reader.status == TALUS_OK; person++) {
        for (int64_t i = 0; i < people - 1; i++, cut++) {
            *cut = (uint32_t)talus_olympiad_reader_int(&reader, "a cut", 1, length - 1);
            if (i > 0 && cut[0] <= cut[-1]) {
                talus_olympiad_reader_fail(
                    &reader, TALUS_ERR_INPUT,
                    "person %d's %d cuts must rise, but %u follows %u", (int)person,
                    (int)people - 1, cut[0], cut[-1]);
            }
        }
    }
    const talus_status status =
        talus_olympiad_reader_end(&reader, "the last person's cuts");
    if (status != TALUS_OK) {
        free(cuts);
        return status;
    }
    *river = (talus_olympiad_river){(size_t)people, (uint32_t)length, cuts};
    return TALUS_OK;
}

void talus_olympiad_river_clear(talus_olympiad_river *river)
{
    free(river->cuts);
    *river = (talus_olympiad_river){0};
}

/* Where a person's section `index` starts; the last one ends at index `people`. */
static uint32_t boundary(const talus_olympiad_river *river, size_t person, size_t index)
{
    if (index == 0 || index == river->people) {
        return index == 0 ? 0 : river->length;
    }
    return river->cuts[person * (river->people - 1) + index - 1];
}

/*
 * Round k serves whoever's section k ends first. It ends no later than the section k of
 * anyone still waiting, so no later than their section k + 1 starts.
 */
void talus_olympiad_river_solve(talus_olympiad_section *sections,
                                const talus_olympiad_river *river)
{
    const uint32_t waiting = UINT32_MAX;
    for (size_t person = 0; person < river->people; person++) {
        sections[person].index = waiting;
    }
    for (uint32_t round = 0; round < river->people; round++) {
        size_t served = 0;
        uint64_t first_end = UINT64_MAX;
        for (size_t person = 0; person < river->people; person++) {
            if (sections[person].index == waiting &&
                boundary(river, person, round + 1) < first_end) {
                served = person;
                first_end = boundary(river, person, round + 1);
            }
        }
        sections[served] = (talus_olympiad_section){boundary(river, served, round),
                                                    (uint32_t)first_end, round};
    }
}

static talus_status validate(const char *input, size_t size, talus_ctx *ctx)
{
    talus_olympiad_river river = {0};
    const talus_status status = talus_olympiad_river_parse(&river, input, size, ctx);
    talus_olympiad_river_clear(&river);
    return status;
}

static talus_status answer(talus_buffer *output, const char *input, size_t size,
                           talus_ctx *ctx)
{
    talus_olympiad_river river = {0};
    talus_olympiad_section sections[TALUS_OLYMPIAD_MAX_PEOPLE];
    const talus_status status = talus_olympiad_river_parse(&river, input, size, ctx);
    talus_olympiad_river_solve(sections, &river);
    for (size_t person = 0; person < river.people; person++) {
        talus_buffer_printf(output, "%u %u\n", sections[person].start,
                            sections[person].end);
    }
    talus_olympiad_river_clear(&river);
    return status;
}

static bool is_own_section(const talus_olympiad_river *river, size_t person,
                           talus_olympiad_section section)
{
    for (size_t index = 0; index < river->people; index++) {
        if (boundary(river, person, index) == section.start) {
            return boundary(river, person, index + 1) == section.end;
        }
    }
    return false;
}

static talus_status check(talus_olympiad_reader *output, const char *input, size_t size,
                          talus_ctx *ctx)
{
    talus_olympiad_river river = {0};
    TALUS_TRY(talus_olympiad_river_parse(&river, input, size, ctx));
    talus_olympiad_section sections[TALUS_OLYMPIAD_MAX_PEOPLE];
    for (size_t person = 0; person < river.people; person++) {
        talus_olympiad_section given = {0};
        given.start =
            (uint32_t)talus_olympiad_reader_int(output, "a start", 0, river.length);
        given.end =
            (uint32_t)talus_olympiad_reader_int(output, "an end", 0, river.length);
        if (!is_own_section(&river, person, given)) {
            talus_olympiad_reader_fail(output, TALUS_ERR_INPUT,
                                       "%u to %u is not one of person %zu's sections",
                                       given.start, given.end, person + 1);
        }
        for (size_t other = 0; other < person && output->status == TALUS_OK; other++) {
            if (given.start < sections[other].end && sections[other].start < given.end) {
                talus_olympiad_reader_fail(
                    output, TALUS_ERR_INPUT,
                    "person %zu's %u to %u overlaps person %zu's %u to %u", person + 1,
                    given.start, given.end, other + 1, sections[other].start,
                    sections[other].end);
            }
        }
        sections[person] = given;
    }
    talus_olympiad_river_clear(&river);
    return talus_olympiad_reader_end(output, "the last person's section");
}

const talus_olympiad_problem_rules talus_olympiad_river_rules = {validate, answer, check};
