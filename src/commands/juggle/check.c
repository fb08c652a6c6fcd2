#include "commands/juggle/juggle.h"

#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

static const char *kind_of(talus_report *report, const talus_juggle_check *check)
{
    static const char *const timings[] = {"alternating", "synchronous", "mixed time"};
    const bool passing = check->ladder.jugglers > 1;
    if (check->timing == TALUS_JUGGLE_ALTERNATING && !check->multiplex && !passing) {
        return "vanilla";
    }
    return talus_arena_printf(&report->arena, "%s%s%s", timings[check->timing],
                              check->multiplex ? ", multiplex" : "",
                              passing ? ", passing" : "");
}

static void report_states(talus_report *report, const talus_juggle_check *check)
{
    static const talus_column columns[] = {
        {"beat", "Beat"}, {"state", "State"}, {"throw", "Throw"}, {"ground", "Ground"}};
    talus_report_table *table = talus_report_add_table(
        report, "states", "States: the balls due on this beat and each later one",
        columns, TALUS_COUNT(columns));
    for (size_t i = 0; i < check->step_count; i++) {
        const talus_juggle_step *step = &check->steps[i];
        talus_add_row(table, talus_int(step->beat + 1), talus_text(step->state),
                      talus_text(step->throws), talus_bool(step->ground));
    }
}

static void report_parts(talus_report *report, const talus_juggle_check *check)
{
    static const talus_column orbit_columns[] = {{"pattern", "Throws"},
                                                 {"objects", "Objects"}};
    talus_report_table *table =
        talus_report_add_table(report, "orbits", "Orbits: throws that share their balls",
                               orbit_columns, TALUS_COUNT(orbit_columns));
    for (size_t i = 0; i < check->orbit_count; i++) {
        talus_add_row(table, talus_text(check->orbits[i].pattern),
                      talus_int(check->orbits[i].objects));
    }
    static const talus_column part_columns[] = {{"pattern", "Pattern"}};
    table = talus_report_add_table(report, "prime_parts",
                                   check->prime_part_count > 1
                                       ? "Prime parts: loops that visit no state twice"
                                       : NULL,
                                   part_columns, TALUS_COUNT(part_columns));
    for (size_t i = 0; i < check->prime_part_count; i++) {
        talus_add_row(table, talus_text(check->prime_parts[i]));
    }
}

static void report_valid(talus_report *report, const talus_juggle_check *check,
                         const char *name)
{
    const bool is_prime = check->prime_part_count == 1;
    talus_report_answer(report, "%s is valid: %u object%s, period %u, %s, %s.", name,
                        check->objects, talus_plural(check->objects), check->period,
                        check->ground ? "ground state" : "excited",
                        is_prime ? "prime" : "not prime");
    talus_report_fact(report, "objects", NULL, talus_int(check->objects));
    talus_report_fact(report, "ground", NULL, talus_bool(check->ground));
    talus_report_fact(report, "prime", NULL, talus_bool(is_prime));
    talus_report_fact(report, "way_in", *check->way_in ? "Throws in" : NULL,
                      talus_text(check->way_in));
    talus_report_fact(report, "way_out", *check->way_out ? "Throws out" : NULL,
                      talus_text(check->way_out));
    talus_report_note(
        report,
        "Every hand catches as many balls as it throws. The number of objects "
        "is the sum of the throws over the period: %u / %u.",
        check->throw_sum, check->period);
    report_states(report, check);
    report_parts(report, check);
}

static const char *list_throws(talus_report *report,
                               const talus_juggle_collision *collision, bool passing)
{
    talus_buffer text = {0};
    for (size_t i = 0; i < collision->throw_count; i++) {
        const bool is_last = i + 1 == collision->throw_count;
        talus_buffer_printf(&text, "%sthe %s on beat %u",
                            i == 0    ? ""
                            : is_last ? " and "
                                      : ", ",
                            collision->spellings[i], collision->throws[i].beat + 1);
        if (passing) {
            talus_buffer_printf(&text, " by juggler %u",
                                collision->throws[i].juggler + 1);
        }
    }
    const char *copy = talus_arena_text(&report->arena, talus_buffer_text(&text));
    report->arena.failed |= text.failed;
    talus_buffer_clear(&text);
    return copy;
}

static void report_collisions(talus_report *report, const talus_juggle_check *check,
                              const char *name)
{
    static const talus_column columns[] = {{"beat", "Beat"},
                                           {"hand", "Hand"},
                                           {"room", "Room for"},
                                           {"throws", "Landing there"}};
    talus_report_table *table = talus_report_add_table(report, "collisions", "Collisions",
                                                       columns, TALUS_COUNT(columns));
    const bool passing = check->ladder.jugglers > 1;
    for (size_t i = 0; i < check->collision_count; i++) {
        const talus_juggle_collision *collision = &check->collisions[i];
        const char *side =
            collision->throws[0].to_hand == TALUS_JUGGLE_LEFT ? "left" : "right";
        const char *hand =
            passing ? talus_arena_printf(&report->arena, "juggler %u's %s",
                                         collision->throws[0].to_juggler + 1, side)
                    : side;
        const char *throws = list_throws(report, collision, passing);
        talus_add_row(table, talus_int(collision->beat + 1), talus_text(hand),
                      talus_int(collision->room), talus_text(throws));
        if (i == 0) {
            talus_report_answer(
                report,
                "%s is not valid: %s land%s on beat %u in %s%s hand, which throws %s "
                "then.",
                name, talus_juggle_brief(&report->arena, throws, 200),
                collision->throw_count == 1 ? "s" : "", collision->beat + 1,
                passing ? "" : "the ", hand,
                collision->room == 0
                    ? "nothing"
                    : talus_report_text(report, "only %u", collision->room).text);
        }
    }
}

static void report_invalid(talus_report *report, const talus_juggle_check *check,
                           const char *name)
{
    report->answers_no = true;
    talus_report_fact(report, "objects", NULL, talus_none());
    if (check->throw_sum % check->period != 0) {
        talus_report_note(
            report,
            "The throws average %u / %u. That would be the number of objects, "
            "so no order of them can work.",
            check->throw_sum, check->period);
    }
    report_collisions(report, check, name);
    static const talus_column columns[] = {
        {"pattern", "Pattern"}, {"objects", "Objects"}, {"change", "Change"}};
    talus_report_table *table = talus_report_add_table(
        report, "suggestions", check->suggestion_count ? "Nearest valid patterns" : NULL,
        columns, TALUS_COUNT(columns));
    for (size_t i = 0; i < check->suggestion_count; i++) {
        const talus_juggle_suggestion *near = &check->suggestions[i];
        talus_add_row(table, talus_text(near->pattern), talus_int(near->objects),
                      talus_text(near->change));
    }
}

/* Whether it is numbers between spaces, as in "10 8 6", and one has two digits. */
static bool has_two_digit_throw(const char *pattern)
{
    size_t longest = 0;
    for (const char *at = pattern; *at; at += strspn(at, " ")) {
        const size_t length = strspn(at, "0123456789");
        if (length == 0) {
            return false;
        }
        longest = length > longest ? length : longest;
        at += length;
    }
    return longest == 2 && strchr(pattern, ' ');
}

static void note_likely_slips(talus_report *report, const talus_juggle_check *check)
{
    if (has_two_digit_throw(check->pattern)) {
        talus_report_note(report, "Each digit is read as one throw. Write a throw of 10 "
                                  "as a or {10}, 11 as b, and so on.");
    }
    if (strchr(check->pattern, 'p') && !strchr(check->pattern, '<')) {
        talus_report_note(report, "Here p is a throw of 25. To pass, give each juggler's "
                                  "throws, as in <3p 3|3p 3>.");
    }
}

static talus_status run_check(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_juggle_check *check = NULL;
    const char *text = NULL;
    TALUS_TRY(talus_juggle_arg_pattern(&text, report, call, ctx));
    TALUS_TRY(talus_blame(call, "pattern", talus_juggle_check_new(&check, text, ctx)));
    talus_report_fact(report, "pattern", NULL, talus_text(check->pattern));
    talus_report_fact(report, "valid", NULL, talus_bool(check->valid));
    talus_report_fact(report, "period", NULL, talus_int(check->period));
    talus_report_fact(report, "jugglers", NULL, talus_int(check->ladder.jugglers));
    talus_report_fact(report, "kind", check->valid ? "Kind" : NULL,
                      talus_text(kind_of(report, check)));
    note_likely_slips(report, check);
    (check->valid ? report_valid : report_invalid)(
        report, check, talus_juggle_brief(&report->arena, check->pattern, 60));
    talus_juggle_plot_ladder(report, check->pattern, &check->ladder, check->collisions,
                             check->collision_count);
    talus_juggle_check_free(check);
    return TALUS_OK;
}

const talus_command talus_command_juggle_check = {
    .name = "juggle check",
    .summary = "Whether a siteswap can be juggled, and why",
    .details =
        "Reads 531, b97531, {49}1, [54]24, (4,2x)*, (4,4)!, (3^5)42 and <3p|3p>. Put "
        "quotes round a pattern with brackets. The exit is 1 if it is not valid.",
    .example = "talus juggle check 531",
    .shared = &talus_juggle_pattern_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_check,
};
