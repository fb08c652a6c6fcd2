/* Rule files with choices: see docs/rule-files.md. The pigs engine reads the faces. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/context.h"
#include "base/embedded.h"
#include "base/text.h"
#include "engines/dice/rulebook.h"

#define MOST_IN_BAG 30
#define LONGEST_CHANGE 1000

static talus_status take_family(talus_dice_rulebook *book, talus_dice_family family,
                                talus_ctx *ctx)
{
    if (book->rules.family != TALUS_DICE_ROLL_OR_HOLD && book->rules.family != family) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "a game may have only one of [groups], [bag], [boxes] and tiles");
    }
    book->rules.family = family;
    return TALUS_OK;
}

static talus_status note_entry(talus_pigs_rulebook *die, char *key, char *value,
                               talus_ctx *ctx)
{
    (void)key;
    (void)value;
    (void)ctx;
    die->face_lines[0] = die->line;
    return TALUS_OK;
}

/* The sections that a file has decide how its faces are read. */
static talus_status find_family(const talus_pigs_rule_text *file, talus_ctx *ctx)
{
    static const char *const sections[] = {[TALUS_DICE_SET_ASIDE] = "groups",
                                           [TALUS_DICE_BAG] = "bag",
                                           [TALUS_DICE_BOXES] = "boxes"};
    talus_dice_rulebook *book = file->book->extension;
    book->rules.family = book->rules.game.tiles > 0 ? TALUS_DICE_TILES : 0;
    for (size_t family = TALUS_DICE_SET_ASIDE; family < TALUS_COUNT(sections); family++) {
        int *line = &file->book->face_lines[0];
        *line = 0;
        TALUS_TRY(talus_pigs_read_section(file, sections[family], note_entry, ctx));
        if (*line > 0 && take_family(book, (talus_dice_family)family, ctx) != TALUS_OK) {
            talus_place_message(ctx, "line %d", *line);
            return TALUS_ERR_INPUT;
        }
    }
    if (book->rules.family == TALUS_DICE_ROLL_OR_HOLD &&
        book->rules.game.fewest_dice < book->rules.game.dice) {
        book->rules.family = TALUS_DICE_HOW_MANY;
    }
    return TALUS_OK;
}

static talus_status take_face(talus_pigs_rulebook *die, char *title, char *value,
                              talus_ctx *ctx)
{
    talus_dice_rulebook *book = die->extension;
    const talus_dice_family family = book->rules.family;
    const talus_dice_role role =
        talus_text_equal_folded(value, "again")    ? TALUS_DICE_AGAIN
        : talus_text_equal_folded(value, "strike") ? TALUS_DICE_STRIKE
                                                   : TALUS_DICE_SCORES;
    if (role != TALUS_DICE_SCORES && family != TALUS_DICE_BAG) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "\"%s\" is for dice from a [bag]", value);
    }
    const bool has_traits = strchr(value, ',') != NULL;
    char one[] = "1";
    TALUS_TRY(
        talus_pigs_take_face(die, title, role == TALUS_DICE_SCORES ? value : one, ctx));
    const talus_pigs_face *face = &die->rules.faces[die->rules.face_count - 1];
    book->roles[die->rules.face_count - 1] = role;
    if (family != TALUS_DICE_ROLL_OR_HOLD && face->together) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "\"together\" is for games whose only choice is to roll or hold");
    }
    if (family == TALUS_DICE_BAG &&
        (has_traits || face->value.effect != TALUS_PIGS_SCORE ||
         face->value.points == 0)) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "a face of a die from a [bag] is 1 point or more, \"again\" or \"strike\"");
    }
    if (family > TALUS_DICE_HOW_MANY && face->value.effect != TALUS_PIGS_SCORE) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "in this game a face is a number, such as \"%.40s = 1\"",
                          title);
    }
    return TALUS_OK;
}

static talus_status add_numbered_faces(talus_dice_rulebook *book, talus_ctx *ctx)
{
    const talus_dice_family family = book->rules.family;
    if (book->rules.die->face_count > 0 && book->sides > 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "give \"sides\" or [faces], but not both");
    }
    if (book->rules.die->face_count > 0 || family <= TALUS_DICE_HOW_MANY ||
        family == TALUS_DICE_BAG) {
        return TALUS_OK;
    }
    for (int side = 1; side <= (book->sides > 0 ? book->sides : 6); side++) {
        char title[12];
        char value[12];
        snprintf(title, sizeof title, "%d", side);
        snprintf(value, sizeof value, "%d", side);
        TALUS_TRY(talus_pigs_take_face(book->die, title, value, ctx));
    }
    return TALUS_OK;
}

static talus_status take_special(talus_pigs_rulebook *die, char *roll, char *value,
                                 talus_ctx *ctx)
{
    const talus_dice_rulebook *book = die->extension;
    return book->rules.family == TALUS_DICE_ROLL_OR_HOLD
               ? talus_pigs_take_special(die, roll, value, ctx)
               : talus_fail(ctx, TALUS_ERR_INPUT,
                            "[rolls] is for games whose only choice is to roll or hold");
}

static talus_status take_group(talus_pigs_rulebook *die, char *dice, char *score,
                               talus_ctx *ctx)
{
    talus_dice_rulebook *book = die->extension;
    if (talus_text_equal_folded(dice, "nothing")) {
        return talus_dice_read_whole(&book->nothing, "points", score, 1,
                                     TALUS_PIGS_MAX_POINTS, ctx);
    }
    if (book->pattern_count == TALUS_DICE_MAX_GROUPS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a game may have at most %d groups",
                          TALUS_DICE_MAX_GROUPS);
    }
    /* A group of more dice than the game has never comes up, so that dice may be changed.
     */
    talus_dice_pattern *group = &book->patterns[book->pattern_count++];
    TALUS_TRY(talus_dice_pattern_parse(group, &die->rules, TALUS_DICE_MAX_HAND, dice,
                                       score, ctx));
    if (group->size == 0) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "a group lists its dice, such as \"5\", \"a a a\" or \"run of 5\"");
    }
    return TALUS_OK;
}

/* Copies a name for a box or a colour, which a player must be able to type. */
static talus_status take_name(const char **names, size_t *count, talus_pigs_rulebook *die,
                              const char *name, talus_ctx *ctx)
{
    const talus_pigs_key key = talus_pigs_key_of(name);
    if (!key.text[0] || strlen(name) > TALUS_PIGS_MAX_NAME_LENGTH ||
        strpbrk(name, ",;")) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "\"%.60s\" cannot be a name; use 1 to %d letters or digits",
                          name, TALUS_PIGS_MAX_NAME_LENGTH);
    }
    for (size_t i = 0; i < *count; i++) {
        if (strcmp(talus_pigs_key_of(names[i]).text, key.text) == 0) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "the name \"%s\" is taken already",
                              name);
        }
    }
    names[(*count)++] = talus_arena_text(&die->arena, name);
    return TALUS_OK;
}

static talus_status take_box(talus_pigs_rulebook *die, char *name, char *value,
                             talus_ctx *ctx)
{
    talus_dice_rulebook *book = die->extension;
    talus_dice_rules *rules = &book->rules;
    if (rules->box_count == TALUS_DICE_MAX_BOXES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a game may have at most %d boxes",
                          TALUS_DICE_MAX_BOXES);
    }
    TALUS_TRY(take_name(rules->boxes, &rules->box_count, die, name, ctx));
    char *dice = talus_pigs_next_item(&value, ",");
    return talus_dice_pattern_parse(&book->patterns[book->pattern_count++], &die->rules,
                                    (unsigned)rules->game.dice, dice,
                                    talus_pigs_next_item(&value, ""), ctx);
}

/* One weight for each face, split by spaces or commas. */
static talus_status read_weights(double *weights, const talus_pigs_rules *die, char *text,
                                 talus_ctx *ctx)
{
    size_t count = 0;
    double sum = 0;
    for (char *item = NULL; (item = talus_pigs_next_item(&text, " ,[]")) != NULL;) {
        double weight = 0;
        if (*item &&
            (!talus_pigs_read_number(&weight, item) || weight < 0 || weight > 1e15)) {
            return talus_fail(
                ctx, TALUS_ERR_INPUT,
                "a weight must be a number from 0 to 10^15, such as 2 or 1/6, "
                "not \"%.40s\"",
                item);
        }
        if (*item && count++ < die->face_count) {
            sum += weights[count - 1] = weight;
        }
    }
    if (count != die->face_count) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "give one weight for each of the %zu faces, and not %zu",
                          die->face_count, count);
    }
    for (size_t face = 0; face < count && sum > 0; face++) {
        weights[face] /= sum;
    }
    return sum > 0 ? TALUS_OK
                   : talus_fail(ctx, TALUS_ERR_INPUT, "give some face a weight above 0");
}

/* "Green = 6, sides 3 2 1" */
static talus_status take_colour(talus_pigs_rulebook *die, char *name, char *value,
                                talus_ctx *ctx)
{
    talus_dice_rulebook *book = die->extension;
    const size_t colour = book->rules.colour_count;
    if (colour == TALUS_DICE_MAX_COLOURS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a bag may have at most %d kinds of dice",
                          TALUS_DICE_MAX_COLOURS);
    }
    TALUS_TRY(take_name(book->rules.colours, &book->rules.colour_count, die, name, ctx));
    int32_t count = 0;
    TALUS_TRY(talus_dice_read_whole(&count, "the number of dice",
                                    talus_pigs_next_item(&value, ","), 0, MOST_IN_BAG,
                                    ctx));
    book->colour_dice[colour] = (uint8_t)count;
    const char *word = talus_pigs_next_item(&value, " ");
    if (!word || !talus_text_equal_folded(word, "sides")) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "say how many sides show each face, as in \"6, sides 3 2 1\"");
    }
    return read_weights(book->colour_chances[colour], &die->rules, value, ctx);
}

/* "8, 9, 10 = 11" */
static talus_status take_jump(talus_pigs_rulebook *die, char *scores, char *value,
                              talus_ctx *ctx)
{
    talus_dice_rulebook *book = die->extension;
    if (!talus_dice_pushes_luck(&book->rules)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "[jumps] has no place in this game");
    }
    int32_t to = 0;
    TALUS_TRY(talus_dice_read_whole(&to, "a score", value, 2, TALUS_DICE_MAX_JUMP, ctx));
    for (; scores; book->jump_count++) {
        int32_t from = 0;
        TALUS_TRY(talus_dice_read_whole(&from, "a score that jumps up",
                                        talus_pigs_next_item(&scores, ","), 1, to - 1,
                                        ctx));
        if (book->jumps[from]) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "%d is listed twice", (int)from);
        }
        book->jumps[from] = (uint16_t)to;
    }
    return TALUS_OK;
}

static talus_status apply_change(talus_dice_rulebook *book, const char *change,
                                 talus_ctx *ctx)
{
    if (!strchr(change, '=') || strlen(change) > LONGEST_CHANGE) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "\"%.60s\" should be a line of [game], such as \"min bank = 300\"", change);
    }
    char copy[LONGEST_CHANGE + 1];
    snprintf(copy, sizeof copy, "%s", change);
    talus_text_make_printable(copy);
    char *value = copy;
    char *key = talus_pigs_next_item(&value, "=");
    book->die->line = TALUS_DICE_BY_CHANGE;
    return talus_dice_take_setting(book->die, key, talus_pigs_next_item(&value, ""), ctx);
}

static int32_t common_factor(int32_t a, int32_t b)
{
    while (b != 0) {
        const int32_t rest = a % b;
        a = b;
        b = rest;
    }
    return abs(a);
}

static void measure_scores(talus_dice_rulebook *book)
{
    talus_dice_rules *rules = &book->rules;
    const talus_dice_settings *game = &rules->game;
    int32_t unit = common_factor(game->penalty + game->bust_points, game->lowest_score);
    if (rules->family == TALUS_DICE_SET_ASIDE) {
        unit = common_factor(unit, book->nothing);
        for (size_t set = 1; set < book->hands.count; set++) {
            unit = common_factor(unit, talus_dice_most(book->set_points[set], 0));
        }
    }
    for (size_t i = 0;
         rules->family != TALUS_DICE_SET_ASIDE && i < rules->die->outcome_count; i++) {
        unit = common_factor(unit, (int32_t)rules->die->outcomes[i].points);
        rules->wipes |= rules->die->outcomes[i].effect == TALUS_PIGS_LOSE_EVERYTHING;
    }
    const bool depends = book->no_dice || book->jump_count > 0;
    rules->unit = depends || unit == 0 ? 1 : unit;
    rules->scores_matter = depends || rules->wipes || game->penalty > 0;
}

static talus_status check_pieces(const talus_dice_rulebook *book, talus_ctx *ctx)
{
    const talus_dice_rules *rules = &book->rules;
    int32_t in_bag = 0;
    for (size_t colour = 0; colour < rules->colour_count; colour++) {
        in_bag += book->colour_dice[colour];
    }
    const int32_t needed = rules->game.dice + rules->game.strikes - 1;
    if (rules->family == TALUS_DICE_BAG && in_bag < needed) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "the bag needs at least %d dice: a full throw, beside the strikes",
            (int)needed);
    }
    for (size_t face = 0;
         rules->family == TALUS_DICE_TILES && face < rules->die->face_count; face++) {
        if (rules->die->faces[face].value.points * (unsigned)rules->game.dice >
            TALUS_DICE_MAX_TILE_TOTAL) {
            return talus_fail(ctx, TALUS_ERR_LIMIT,
                              "with tiles, the dice may add up to at most %d",
                              TALUS_DICE_MAX_TILE_TOTAL);
        }
    }
    return TALUS_OK;
}

static talus_status take_chances(talus_dice_rulebook *book,
                                 const talus_pigs_estimate *estimate, talus_ctx *ctx)
{
    const talus_pigs_rules *die = book->rules.die;
    book->estimate = *estimate;
    double sum = 0;
    for (size_t face = 0; face < die->face_count; face++) {
        const bool counts = die->faces[face].value.effect != TALUS_PIGS_REROLL;
        sum += book->chances[face] = counts ? estimate->face_chances[face] : 0;
    }
    if (sum <= 0 && book->rules.family != TALUS_DICE_ROLL_OR_HOLD) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "this game needs to know how often each face came up");
    }
    for (size_t face = 0; face < die->face_count && sum > 0; face++) {
        book->chances[face] /= sum;
    }
    if (book->hands.count > 0) {
        talus_dice_hands_weigh(&book->hands, book->chances);
    }
    return TALUS_OK;
}

static talus_status weigh_faces(talus_dice_rulebook *book, talus_ctx *ctx)
{
    talus_pigs_rules *die = book->rules.die;
    if (book->weights) {
        char text[LONGEST_CHANGE + 1];
        snprintf(text, sizeof text, "%s", book->weights);
        double weights[TALUS_PIGS_MAX_FACES] = {0};
        TALUS_TRY(read_weights(weights, die, text, ctx));
        for (size_t face = 0; face < die->face_count; face++) {
            die->faces[face].weight = weights[face];
        }
        die->counts = NULL;
    }
    talus_pigs_tally *tally = NULL;
    talus_status status = die->counts ? talus_pigs_tally_new(&tally, die, ctx) : TALUS_OK;
    if (tally) {
        status = talus_pigs_tally_read_builtin(tally, ctx);
    }
    talus_pigs_estimate estimate;
    TALUS_THEN(status,
               talus_pigs_estimate_init(&estimate, die, tally ? &tally->counts : NULL,
                                        TALUS_PIGS_MODEL_BEST, 1, ctx));
    TALUS_THEN(status, take_chances(book, &estimate, ctx));
    talus_pigs_tally_free(tally);
    return status;
}

static talus_status read_file(const talus_pigs_rule_text *file,
                              const char *const *changes, size_t change_count,
                              talus_ctx *ctx)
{
    talus_dice_rulebook *book = file->book->extension;
    talus_dice_rules *rules = &book->rules;
    TALUS_TRY(talus_pigs_read_section(file, "game", talus_dice_take_setting, ctx));
    for (size_t i = 0; i < change_count; i++) {
        TALUS_TRY(apply_change(book, changes[i], ctx));
    }
    TALUS_TRY(find_family(file, ctx));
    TALUS_TRY(talus_dice_settle(book, ctx));
    rules->die->dice =
        rules->family == TALUS_DICE_ROLL_OR_HOLD ? (unsigned)rules->game.dice : 1;
    TALUS_TRY(talus_pigs_read_section(file, "faces", take_face, ctx));
    TALUS_TRY(add_numbered_faces(book, ctx));
    TALUS_TRY(talus_pigs_read_section(file, "names", talus_pigs_take_names, ctx));
    TALUS_TRY(talus_pigs_read_section(file, "rolls", take_special, ctx));
    TALUS_TRY(talus_pigs_finish_rules(book->die, ctx));
    TALUS_TRY(talus_pigs_read_section(file, "groups", take_group, ctx));
    TALUS_TRY(talus_pigs_read_section(file, "boxes", take_box, ctx));
    TALUS_TRY(talus_pigs_read_section(file, "bag", take_colour, ctx));
    TALUS_TRY(talus_pigs_read_section(file, "jumps", take_jump, ctx));
    TALUS_TRY(check_pieces(book, ctx));
    if (rules->family == TALUS_DICE_SET_ASIDE || rules->family == TALUS_DICE_BOXES) {
        TALUS_TRY(talus_dice_score_sets(book, ctx));
    }
    measure_scores(book);
    TALUS_TRY(talus_dice_check_scores(book, ctx));
    TALUS_TRY(weigh_faces(book, ctx));
    talus_dice_write_words(book);
    return book->die->arena.failed ? talus_fail_memory(ctx, "the rules") : TALUS_OK;
}

talus_status talus_dice_rules_parse(talus_dice_rules **rules, const char *text,
                                    size_t size, const char *const *changes,
                                    size_t change_count, talus_ctx *ctx)
{
    static const char *const sections[] = {"game", "faces", "rolls", "names", "groups",
                                           "bag",  "boxes", "jumps", NULL};
    talus_pigs_rule_text file = {.text = text, .size = size, .sections = sections};
    TALUS_TRY(talus_pigs_begin_rules(&file, ctx));
    talus_dice_rulebook *book = talus_arena_allocate(&file.book->arena, 1, sizeof *book);
    talus_status status = book ? TALUS_OK : talus_fail_memory(ctx, "the rules");
    if (book) {
        file.book->extension = book;
        book->die = file.book;
        book->rules.die = &file.book->rules;
        book->rules.game = (talus_dice_settings){.dice = 1,
                                                 .fewest_dice = 1,
                                                 .goal = 100,
                                                 .penalty_after = 1,
                                                 .strikes = 1,
                                                 .rolls = 3};
        book->alike_box = -1;
        memset(book->face_boxes, -1, sizeof book->face_boxes);
        for (size_t i = 0; i < size; i++) {
            book->text_hash = talus_mix_bits(book->text_hash + (unsigned char)text[i]);
        }
        status = read_file(&file, changes, change_count, ctx);
    }
    if (status != TALUS_OK) {
        talus_pigs_rules_free(&file.book->rules);
        return status;
    }
    *rules = &book->rules;
    return TALUS_OK;
}

const char *talus_dice_rules_text(const char *name)
{
    char path[80];
    snprintf(path, sizeof path, "rules/%.60s.ini", name);
    const talus_embedded_file *file = talus_embedded_find(talus_data_files, path);
    return file ? file->bytes : NULL;
}

talus_status talus_dice_rules_builtin(talus_dice_rules **rules, const char *name,
                                      const char *const *changes, size_t change_count,
                                      talus_ctx *ctx)
{
    const char *text = talus_dice_rules_text(name);
    return text ? talus_dice_rules_parse(rules, text, strlen(text), changes, change_count,
                                         ctx)
                : talus_fail(ctx, TALUS_ERR_INPUT,
                             "there are no built-in rules \"%.60s\"", name);
}

void talus_dice_rules_free(talus_dice_rules *rules)
{
    if (rules) {
        talus_pigs_rules_free(rules->die);
    }
}

talus_status talus_dice_rules_set_chances(talus_dice_rules *rules,
                                          const talus_pigs_estimate *estimate,
                                          talus_ctx *ctx)
{
    if (rules->family == TALUS_DICE_BAG) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "each kind of dice in a bag has its own chances; write your counts "
            "as its sides under [bag]");
    }
    TALUS_TRY(talus_dice_drop_weights((talus_dice_rulebook *)rules, ctx));
    return take_chances((talus_dice_rulebook *)rules, estimate, ctx);
}

const char *talus_dice_rules_words(const talus_dice_rules *rules)
{
    return talus_dice_book(rules)->words;
}
