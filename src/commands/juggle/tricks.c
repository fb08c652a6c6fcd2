#include "commands/juggle/juggle.h"

static talus_status run_tricks(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    (void)call;
    talus_juggle_tricks *known = NULL;
    TALUS_TRY(talus_juggle_tricks_new(&known, ctx));
    static const talus_column columns[] = {{"name", "Name"},
                                           {"initials", "Short"},
                                           {"pattern", "Siteswap"},
                                           {"about", "What happens"},
                                           {"hands", NULL}};
    talus_report_answer(report, "%zu tricks can be given by name.", known->trick_count);
    talus_report_table *table =
        talus_report_add_table(report, "tricks", "Tricks", columns, TALUS_COUNT(columns));
    for (size_t i = 0; i < known->trick_count; i++) {
        const talus_juggle_trick *trick = &known->tricks[i];
        talus_add_row(table, talus_text(trick->name), talus_text(trick->initials),
                      talus_text(trick->pattern), talus_text(trick->about),
                      talus_text(trick->hands));
    }
    talus_juggle_tricks_free(known);
    return TALUS_OK;
}

const talus_command talus_command_juggle_tricks = {
    .name = "juggle tricks",
    .summary = "The tricks known by name",
    .example = "talus juggle tricks",
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_tricks,
};
