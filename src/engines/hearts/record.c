/*
 * A record is lines of text: a version, the setup, and then the moves, each line named
 * after the phase that it answers. It holds no scores; reading it plays the game again.
 * Version 2 adds the opponents talus2, and the lines `joined` and `took` of a real table.
 * A game that needs none of them is written as version 1.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/hearts/rules.h"

#define MAGIC "talus-hearts-record"
#define BLANKS " \t\r"

const char *const talus_hearts_phase_names[] = {"deal", "pass", "receive", "lead",
                                                "play", "moon", "over"};

typedef struct {
    talus_hearts_setup setup;
    talus_hearts_record record; /* its game begins at the first move */
    talus_hearts_start start;
    bool has_version;
    bool has_seed;
} reader;

static const char *key_of(size_t phase)
{
    return phase == TALUS_HEARTS_OVER ? "took" : talus_hearts_phase_names[phase];
}

/* Cuts the next word off `*cursor`; "" after the last. */
static char *next_word(char **cursor)
{
    char *word = *cursor + strspn(*cursor, BLANKS);
    char *end = word + strcspn(word, BLANKS);
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

static bool read_whole(uint64_t *number, const char *word)
{
    const size_t digits = talus_leading_digits(word);
    *number = strtoull(word, NULL, 10);
    return digits > 0 && !word[digits] &&
           (digits < 20 || (digits == 20 && strcmp(word, "18446744073709551615") <= 0));
}

static talus_status read_version(reader *self, const char *key, char *rest,
                                 talus_ctx *ctx)
{
    if (!talus_text_equal_folded(key, MAGIC)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "this is not a record of Hearts, which starts \"" MAGIC " 1\"");
    }
    const char *version = next_word(&rest);
    if (strcmp(version, "1") != 0 && strcmp(version, "2") != 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "this record is of a newer version; update talus");
    }
    self->has_version = true;
    return TALUS_OK;
}

static talus_status read_rules(talus_hearts_rules *rules, char *rest, talus_ctx *ctx)
{
    talus_status status = TALUS_OK;
    for (char *key = next_word(&rest); *key && status == TALUS_OK;
         key = next_word(&rest)) {
        char *value = key + strcspn(key, "=");
        if (*value) {
            *value++ = '\0';
        }
        status = talus_hearts_rules_set(rules, key, value, ctx);
    }
    return status;
}

/* The method, the level, and the aggression in millionths. */
static talus_status read_opponents(talus_hearts_player *player, char *rest,
                                   talus_ctx *ctx)
{
    const char *name = next_word(&rest);
    talus_hearts_method method = TALUS_HEARTS_SEARCH;
    while (talus_hearts_method_name(method) &&
           !talus_text_equal_folded(name, talus_hearts_method_name(method))) {
        method++;
    }
    uint64_t level = 0;
    uint64_t aggression = 0;
    if (!talus_hearts_method_name(method) || !read_whole(&level, next_word(&rest)) ||
        !read_whole(&aggression, next_word(&rest)) || *next_word(&rest) || level < 1 ||
        level > TALUS_HEARTS_MAX_LEVEL ||
        aggression > TALUS_HEARTS_MAX_AGGRESSION * UINT64_C(1000000)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the opponents are a name, a level and aggression in "
                          "millionths, as in \"talus 3 1000000\"");
    }
    *player = (talus_hearts_player){
        .method = method,
        .level = (unsigned)level,
        .aggression = (double)aggression / 1e6,
    };
    return TALUS_OK;
}

/* The hands that were played before the record begins, and the totals after them. */
static talus_status read_start(talus_hearts_start *start, char *rest, talus_ctx *ctx)
{
    uint64_t hands = 0;
    if (!read_whole(&hands, next_word(&rest)) || hands > TALUS_HEARTS_MAX_HANDS) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "\"joined\" takes the number of hands played, and four totals");
    }
    start->hands_done = (unsigned)hands;
    return talus_hearts_totals_parse(start->totals, rest, ctx);
}

static talus_status read_setting(reader *self, const char *key, char *rest,
                                 talus_ctx *ctx)
{
    if (self->record.game) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "\"%.20s\" is not a move", key);
    }
    if (talus_text_equal_folded(key, "rules")) {
        return read_rules(&self->setup.rules, rest, ctx);
    }
    if (talus_text_equal_folded(key, "opponents")) {
        return read_opponents(&self->record.opponents, rest, ctx);
    }
    if (talus_text_equal_folded(key, "joined")) {
        return read_start(&self->start, rest, ctx);
    }
    const char *value = next_word(&rest);
    const bool is_one_word = !*next_word(&rest);
    if (talus_text_equal_folded(key, "seed")) {
        self->has_seed = is_one_word && read_whole(&self->setup.seed, value);
        return self->has_seed
                   ? TALUS_OK
                   : talus_fail(ctx, TALUS_ERR_INPUT, "the seed is one whole number");
    }
    if (talus_text_equal_folded(key, "table")) {
        self->setup.real_table = talus_text_equal_folded(value, "real");
        return is_one_word &&
                       (self->setup.real_table || talus_text_equal_folded(value, "dealt"))
                   ? TALUS_OK
                   : talus_fail(ctx, TALUS_ERR_INPUT, "the table is real or dealt");
    }
    return talus_fail(ctx, TALUS_ERR_INPUT, "\"%.20s\" is neither a setting nor a move",
                      key);
}

static talus_status begin_game(reader *self, talus_ctx *ctx)
{
    if (!self->has_seed && !self->setup.real_table) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the record gives no seed, so the cards are unknown");
    }
    TALUS_TRY(talus_hearts_game_new(&self->record.game, &self->setup, ctx));
    return talus_hearts_game_join(self->record.game, &self->start, ctx);
}

static talus_status read_moves(reader *self, talus_hearts_phase phase, const char *rest,
                               talus_ctx *ctx)
{
    TALUS_TRY(self->record.game ? TALUS_OK : begin_game(self, ctx));
    if (phase == TALUS_HEARTS_OVER) {
        return talus_hearts_game_enter_result(self->record.game, rest, ctx);
    }
    talus_hearts_view view;
    talus_hearts_game_view(&view, self->record.game, 0);
    if (view.phase != phase && view.phase != TALUS_HEARTS_OVER) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "\"%s\" is due here, not \"%s\"",
                          talus_hearts_phase_names[view.phase],
                          talus_hearts_phase_names[phase]);
    }
    return talus_hearts_game_type(self->record.game, rest, ctx);
}

static talus_status read_line(reader *self, char *line, talus_ctx *ctx)
{
    line[strcspn(line, "#")] = '\0';
    const char *key = next_word(&line);
    if (!*key) {
        return TALUS_OK;
    }
    if (!self->has_version) {
        return read_version(self, key, line, ctx);
    }
    for (size_t phase = 0; phase <= TALUS_HEARTS_OVER; phase++) {
        if (talus_text_equal_folded(key, key_of(phase))) {
            return read_moves(self, (talus_hearts_phase)phase, line, ctx);
        }
    }
    return read_setting(self, key, line, ctx);
}

static talus_status read_lines(reader *self, char *text, talus_ctx *ctx)
{
    const char *line_end = strchr(text, '\n') ? "\n" : "\r";
    text += talus_bom_length(text, strlen(text));
    for (size_t number = 1; *text; number++) {
        char *line = text;
        text += strcspn(text, line_end);
        if (*text) {
            *text++ = '\0';
        }
        const talus_status status = read_line(self, line, ctx);
        if (status != TALUS_OK) {
            talus_place_message(ctx, "line %zu", number);
            return status;
        }
    }
    if (!self->has_version) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the record is empty");
    }
    return self->record.game ? TALUS_OK : begin_game(self, ctx);
}

talus_status talus_hearts_record_parse(talus_hearts_record *record, const char *text,
                                       size_t size, talus_ctx *ctx)
{
    if (size > TALUS_HEARTS_MAX_RECORD) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a record is at most %s",
                          talus_bytes_format(TALUS_HEARTS_MAX_RECORD).text);
    }
    if (memchr(text, '\0', size)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a record is text in UTF-8, and this is not");
    }
    char *copy = strndup(text, size);
    if (!copy) {
        return talus_fail_memory(ctx, "the record");
    }
    reader self = {
        .record.opponents = {.level = TALUS_HEARTS_USUAL_LEVEL, .aggression = 1}};
    talus_hearts_rules_init(&self.setup.rules, TALUS_HEARTS_COMPLEX);
    const talus_status status = read_lines(&self, copy, ctx);
    free(copy);
    if (status == TALUS_OK) {
        *record = self.record;
    } else {
        talus_hearts_game_free(self.record.game);
    }
    return status;
}

/* A trick to a line. */
static void write_moves(talus_buffer *lines, const talus_hearts_game *game)
{
    size_t count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&count, game);
    size_t plays = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || steps[i].hand != steps[i - 1].hand) {
            talus_buffer_printf(lines, "\n\n# hand %u", steps[i].hand + 1);
            plays = 0;
        }
        if (steps[i].phase != TALUS_HEARTS_PLAY || plays++ % SEATS == 0) {
            talus_buffer_printf(lines, "\n%s", key_of(steps[i].phase));
        }
        talus_buffer_printf(lines, " %s",
                            talus_hearts_move_format(steps[i].move, steps[i].phase).text);
    }
    talus_buffer_add_char(lines, '\n');
}

static bool has_results(const talus_hearts_game *game)
{
    size_t count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&count, game);
    while (count > 0 && steps[count - 1].phase != TALUS_HEARTS_OVER) {
        count--;
    }
    return count > 0;
}

talus_status talus_hearts_record_format(char **text, const talus_hearts_record *record,
                                        talus_ctx *ctx)
{
    const talus_hearts_setup *setup = talus_hearts_game_setup(record->game);
    const talus_hearts_player *opponents = &record->opponents;
    talus_buffer lines = {0};
    const talus_hearts_start start = talus_hearts_game_start(record->game);
    const bool joined = memcmp(&start, &(talus_hearts_start){0}, sizeof start) != 0;
    const bool is_second =
        joined || has_results(record->game) || opponents->method == TALUS_HEARTS_NETWORK;
    talus_buffer_printf(
        &lines, MAGIC " %d\nrules %s\ntable %s\nseed %" PRIu64 "\nopponents %s %u %ld",
        1 + is_second, talus_hearts_rules_format(&setup->rules).text,
        setup->real_table ? "real" : "dealt", setup->seed,
        talus_hearts_method_name(opponents->method), opponents->level,
        lround(opponents->aggression * 1e6));
    if (joined) {
        talus_buffer_printf(&lines, "\njoined %u", start.hands_done);
        for (unsigned seat = 0; seat < SEATS; seat++) {
            talus_buffer_printf(
                &lines, "%s %s", seat ? "," : "",
                talus_hearts_score_format(start.totals[seat], &setup->rules).text);
        }
    }
    write_moves(&lines, record->game);
    char *result = talus_buffer_take(&lines);
    if (!result) {
        return talus_fail_memory(ctx, "the record");
    }
    *text = result;
    return TALUS_OK;
}
