/* The many names of a face or a roll, whatever their case, spacing and punctuation. */
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/pigs/rulebook.h"

/* Dashes, curly quotes and the minus sign: U+2000 to U+203F, and U+2212. */
static bool is_wide_punctuation(const char *text)
{
    return strncmp(text, "\xE2\x80", 2) == 0 || strncmp(text, "\xE2\x88\x92", 3) == 0;
}

talus_pigs_key talus_pigs_key_of(const char *text)
{
    talus_pigs_key key = {{0}};
    size_t length = 0;
    const bool only_dashes = text[strspn(text, "-")] == '\0';
    for (const char *at = text; *at; at++) {
        if (is_wide_punctuation(at) && at[2]) {
            at += 2;
            continue;
        }
        const char letter = talus_to_lower(*at);
        const bool is_sign =
            letter == '-' && (only_dashes || (at == text && talus_is_digit(at[1])));
        const bool in_number =
            at > text && talus_is_digit(at[-1]) && talus_is_digit(at[1]);
        if (is_sign || in_number || talus_is_digit(letter) || talus_is_lower(letter) ||
            (unsigned char)letter >= 0x80) {
            if (length == TALUS_PIGS_MAX_NAME_LENGTH) {
                return (talus_pigs_key){{0}};
            }
            key.text[length++] = letter;
        }
    }
    return key;
}

/* The place of the first name whose key is not below `key`. */
static size_t place_of(const talus_pigs_rulebook *book, const char *key)
{
    size_t low = 0;
    for (size_t high = book->name_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (strcmp(book->names[middle].key.text, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static const talus_pigs_name *find_exactly(const talus_pigs_rulebook *book,
                                           const char *key)
{
    const size_t place = place_of(book, key);
    const bool found =
        place < book->name_count && strcmp(book->names[place].key.text, key) == 0;
    return found ? &book->names[place] : NULL;
}

const talus_pigs_name *talus_pigs_find_name(const talus_pigs_rules *rules,
                                            const char *key)
{
    const talus_pigs_rulebook *book = talus_pigs_rulebook_of(rules);
    const talus_pigs_name *name = find_exactly(book, key);
    const size_t length = strlen(key);
    if (name || length < 4 || key[length - 1] != 's') {
        return name;
    }
    talus_pigs_key singular = {{0}};
    memcpy(singular.text, key, length - 1);
    return find_exactly(book, singular.text);
}

talus_status talus_pigs_add_name(talus_pigs_rulebook *book, talus_pigs_name name,
                                 talus_ctx *ctx)
{
    name.key = talus_pigs_key_of(name.text);
    if (!name.key.text[0] || strlen(name.text) > TALUS_PIGS_MAX_NAME_LENGTH) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "\"%.60s\" cannot be a name; use 1 to %d letters or digits",
                          name.text, TALUS_PIGS_MAX_NAME_LENGTH);
    }
    const talus_pigs_name *known = find_exactly(book, name.key.text);
    if (known && (known->is_roll != name.is_roll ||
                  memcmp(&known->roll, &name.roll, sizeof name.roll) != 0)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the name \"%s\" is taken already",
                          name.text);
    }
    if (known) {
        return TALUS_OK;
    }
    if (book->name_count == TALUS_PIGS_MAX_NAMES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "rules may have at most %s names",
                          talus_count_format(TALUS_PIGS_MAX_NAMES).text);
    }
    const size_t place = place_of(book, name.key.text);
    memmove(&book->names[place + 1], &book->names[place],
            (book->name_count++ - place) * sizeof name);
    name.text = talus_arena_text(&book->arena, name.text);
    book->names[place] = name;
    return book->arena.failed ? talus_fail_memory(ctx, "the rules") : TALUS_OK;
}

const char *talus_pigs_nearest_name(bool *is_close, const talus_pigs_rules *rules,
                                    const char *text)
{
    const talus_pigs_rulebook *book = talus_pigs_rulebook_of(rules);
    const talus_pigs_key key = talus_pigs_key_of(text);
    const char *nearest = rules->face_count > 0 ? rules->faces[0].title : "";
    double least = 2;
    for (size_t i = 0; i <= book->name_count; i++) {
        const talus_pigs_name *name = i < book->name_count ? &book->names[i] : NULL;
        const talus_pigs_key known =
            name ? name->key : talus_pigs_key_of(rules->bust_title);
        const size_t length = strlen(known.text);
        const size_t longer = length > strlen(key.text) ? length : strlen(key.text);
        /* Codes and initials are near everything. */
        const double distance =
            length < (name && name->is_roll ? 4U : 3U)
                ? 2
                : (double)talus_edit_distance(key.text, known.text) / (double)longer;
        if (distance < least) {
            least = distance;
            nearest = !name           ? rules->bust_title
                      : name->is_roll ? name->text
                                      : rules->faces[name->roll.faces[0]].title;
        }
    }
    *is_close = least < 0.34;
    return nearest;
}

talus_status talus_pigs_rules_face(size_t *face, const talus_pigs_rules *rules,
                                   const char *name, talus_ctx *ctx)
{
    const talus_pigs_name *found =
        talus_pigs_find_name(rules, talus_pigs_key_of(name).text);
    if (found && !found->is_roll) {
        *face = found->roll.faces[0];
        return TALUS_OK;
    }
    if (found) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "\"%.60s\" is a whole roll; name each %s",
                          name, rules->piece);
    }
    bool is_close = false;
    return talus_fail(ctx, TALUS_ERR_INPUT,
                      "\"%.60s\" is no way for a %s to land; the nearest name is \"%s\"",
                      name, rules->piece,
                      talus_pigs_nearest_name(&is_close, rules, name));
}
