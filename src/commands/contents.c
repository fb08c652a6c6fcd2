#include "commands/contents.h"

#include <string.h>
#include <talus/pigs.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "system/file.h"

enum {
    SAMPLE_BYTES = 1 << 18,
    FEWEST_BARE_ROLLS = 20,
    EXACT_DIGITS = 14 /* talus writes chances to full precision, and people do not */
};

static bool begins_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* The start of the file, in whole lines if there is more. */
static talus_status read_sample(talus_buffer *sample, const char *path, talus_ctx *ctx)
{
    talus_reading reading;
    talus_status status = talus_reading_begin(&reading, path, ctx);
    for (size_t got = 1;
         status == TALUS_OK && got > 0 && sample->length < SAMPLE_BYTES;) {
        char part[1 << 12];
        status = talus_reading_next(&reading, part, sizeof part, &got, ctx);
        talus_buffer_add(sample, part, status == TALUS_OK ? got : 0);
    }
    talus_reading_end(&reading);
    const char *last_line = strrchr(talus_buffer_text(sample), '\n');
    if (sample->length >= SAMPLE_BYTES && last_line) {
        talus_buffer_truncate(sample, (size_t)(last_line - sample->bytes));
    }
    return status == TALUS_OK && sample->failed ? talus_fail_memory(ctx, path) : status;
}

static const char *kind_by_mark(const char *text)
{
    static const struct {
        const char *mark;
        const char *kind;
    } kinds[] = {
        {TALUS_HEARTS_RECORD_MARK, "a game of Hearts"},
        {TALUS_HEARTS_WEIGHTS_MARK, "weights for Hearts"},
        {TALUS_OEIS_COPY_MARK, "a copy of the OEIS"},
        {"{\"format\": \"talus toads census\"", "a census's checkpoint"},
        {"SQLite format 3", "a database"},
        {"PK\3\4", "a workbook or an archive"},
        {"\xD0\xCF\x11\xE0", "a workbook"},
        {"\x1F\x8B", "an archive"},
    };
    for (size_t i = 0; i < TALUS_COUNT(kinds); i++) {
        if (begins_with(text, kinds[i].mark)) {
            return kinds[i].kind;
        }
    }
    const char *log_heading = strstr(text, ",action,value");
    if (begins_with(text, "player,") && log_heading &&
        log_heading < text + strcspn(text, "\n")) {
        return "a log of games";
    }
    return begins_with(text, "[game]") || strstr(text, "\n[game]") ? "a game's rules"
                                                                   : NULL;
}

static bool is_tally(const talus_buffer *sample, const char *rules_name, bool is_own)
{
    talus_ctx ctx = {0};
    talus_pigs_rules *rules = NULL;
    talus_pigs_tally *tally = NULL;
    talus_status status = talus_pigs_rules_builtin(&rules, rules_name, &ctx);
    TALUS_THEN(status, talus_pigs_tally_new(&tally, rules, &ctx));
    TALUS_THEN(status,
               talus_pigs_tally_read(tally, "", sample->bytes, sample->length, &ctx));
    double count = 0;
    for (size_t i = 0; status == TALUS_OK && i < TALUS_PIGS_MAX_OUTCOMES; i++) {
        count += tally->counts.outcomes[i] +
                 (i < TALUS_PIGS_MAX_FACES ? tally->counts.faces[i] : 0);
    }
    /* An answer such as "1 5" reads as a log of scores too. */
    const bool is_named = strpbrk(sample->bytes, "aeiouAEIOU") != NULL;
    /* Almost any table of small numbers is a doubtful tally of a die, or an odd one. */
    const bool is_doubtful = !is_own && is_named && tally && rules->counts &&
                             talus_pigs_tally_reading(tally).doubt_count > 0;
    const bool is_read = status == TALUS_OK &&
                         !(is_own && !rules->counts && talus_pigs_tally_oddity(tally));
    talus_pigs_tally_free(tally);
    talus_pigs_rules_free(rules);
    return is_doubtful || (is_read && (is_named || count >= FEWEST_BARE_ROLLS));
}

/* Headings such as `me,them,win_if_roll`, as in the CSV that talus writes. */
static bool is_headed_by_keys(const char *text)
{
    return *text >= 'a' && *text <= 'z' &&
           text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_,")] == '\n';
}

static bool has_chances(const char *text)
{
    const char *heading = strstr(text, ",chance");
    if (heading && heading < text + strcspn(text, "\n")) {
        return true;
    }
    const char *point = strchr(text, '.');
    while (point && talus_leading_digits(point + 1) < EXACT_DIGITS) {
        point = strchr(point + 1, '.');
    }
    return point != NULL;
}

/* Some answers list counts, and so read as a tally; their like may replace them. */
static bool is_earlier_answer(const char *text, talus_successor successor)
{
    const size_t first_line = strcspn(text, "\n");
    if (begins_with(text, "{\n  \"answer\"") || begins_with(text, "<!DOCTYPE html") ||
        begins_with(text, "<svg") || begins_with(text, "GIF8")) {
        return true;
    }
    if (successor.format == TALUS_FORMAT_CSV) {
        return is_headed_by_keys(text) && has_chances(text) &&
               (!successor.opening ||
                strncmp(text, successor.opening, first_line + 1) == 0);
    }
    const char *sentence_end = text + first_line - (first_line > 0);
    return successor.format == TALUS_FORMAT_TEXT && strstr(text, "\n  ") &&
           (begins_with(sentence_end, ".\n\n") ||
            begins_with(sentence_end, ".\nCaution: "));
}

static const char *kind_of(const talus_buffer *sample, const char *path,
                           talus_successor successor)
{
    const char *text = talus_buffer_text(sample);
    text += begins_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    if (sample->length == 0 || (successor.mark && begins_with(text, successor.mark)) ||
        is_earlier_answer(text, successor)) {
        return NULL;
    }
    if (kind_by_mark(text)) {
        return kind_by_mark(text);
    }
    const bool is_own = is_headed_by_keys(text) &&
                        !begins_with(text, "card,higher,lower\n") &&
                        successor.format == TALUS_FORMAT_CSV;
    if (is_tally(sample, "worksheet", is_own) || is_tally(sample, "pig", is_own)) {
        return "a tally";
    }
    /* A sheet that talus cannot read as it stands is somebody's work all the same. */
    const char *ending = strrchr(path, '.');
    const bool is_sheet = ending && (talus_text_equal_folded(ending, ".csv") ||
                                     talus_text_equal_folded(ending, ".tsv"));
    return is_sheet && !is_own && strpbrk(text, ",;\t") && strpbrk(text, TALUS_DIGITS)
               ? "a sheet of figures"
               : NULL;
}

talus_status talus_check_contents(const char *path, talus_successor successor,
                                  talus_ctx *ctx)
{
    if (!talus_file_is_regular(path)) {
        return TALUS_OK;
    }
    talus_buffer sample = {0};
    const talus_status status = read_sample(&sample, path, ctx);
    const char *kind = status == TALUS_OK ? kind_of(&sample, path, successor) : NULL;
    talus_buffer_clear(&sample);
    return kind ? talus_fail(ctx, TALUS_ERR_INPUT,
                             "%.300s holds %s, which would be lost; write under another "
                             "name, or delete it first",
                             path, kind)
                : status;
}
