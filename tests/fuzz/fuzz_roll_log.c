/* A log that is accepted can be written again, and then reads with the same moves. */
#include <stdlib.h>
#include <string.h>
#include <talus/pigs.h>

/* NULL if the log is refused. */
static char *rewritten(const talus_pigs_rules *rules, const void *bytes, size_t size)
{
    talus_ctx ctx = {0};
    talus_pigs_log *log = NULL;
    char *text = NULL;
    if (talus_pigs_log_parse(&log, rules, "worksheet", bytes, size, &ctx) == TALUS_OK &&
        talus_pigs_log_format(&text, log, NULL, &ctx) != TALUS_OK) {
        abort();
    }
    talus_pigs_log_free(log);
    return text;
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++) {
        count += *text == '\n';
    }
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static talus_pigs_rules *rules;
    talus_ctx ctx = {0};
    if (!rules && talus_pigs_rules_builtin(&rules, "worksheet", &ctx) != TALUS_OK) {
        abort();
    }
    char *first = rewritten(rules, data, size);
    char *second = first ? rewritten(rules, first, strlen(first)) : NULL;
    if (first && (!second || count_lines(first) != count_lines(second))) {
        abort();
    }
    talus_free(first);
    talus_free(second);
    return 0;
}
