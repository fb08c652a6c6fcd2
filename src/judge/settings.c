#include "judge/settings.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "base/context.h"
#include "base/decimal.h"
#include "base/text.h"

enum {
    MOST_BRACKETS = 1000 /* libyaml's time grows with the square of their depth */
};

typedef struct {
    yaml_document_t document;
    talus_arena *arena;
    talus_ctx *ctx;
} settings_file;

bool talus_flags_add(talus_flags *flags, talus_arena *arena, const char *text)
{
    static const char spaces[] = " \t\r\n";
    for (text += strspn(text, spaces); *text; text += strspn(text, spaces)) {
        const size_t length = strcspn(text, spaces);
        if (flags->count == TALUS_MOST_FLAGS) {
            return false;
        }
        flags->words[flags->count++] =
            talus_arena_printf(arena, "%.*s", (int)length, text);
        text += length;
    }
    return true;
}

static const char *text_of(const yaml_node_t *node)
{
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value
                                                  : "";
}

static const yaml_node_t *member(settings_file *file, const yaml_node_t *map,
                                 const char *key)
{
    if (!map || map->type != YAML_MAPPING_NODE) {
        return NULL;
    }
    for (const yaml_node_pair_t *pair = map->data.mapping.pairs.start;
         pair < map->data.mapping.pairs.top; pair++) {
        if (strcmp(text_of(yaml_document_get_node(&file->document, pair->key)), key) ==
            0) {
            return yaml_document_get_node(&file->document, pair->value);
        }
    }
    return NULL;
}

/* A string of words, or a list with one word in each item. */
static talus_status read_words(talus_flags *words, settings_file *file,
                               const yaml_node_t *node)
{
    if (!node) {
        return TALUS_OK;
    }
    bool fits = node->type != YAML_MAPPING_NODE &&
                talus_flags_add(words, file->arena, text_of(node));
    if (node->type == YAML_SEQUENCE_NODE) {
        for (const yaml_node_item_t *item = node->data.sequence.items.start;
             item < node->data.sequence.items.top && fits; item++) {
            fits = words->count < TALUS_MOST_FLAGS;
            if (fits) {
                words->words[words->count++] = talus_arena_text(
                    file->arena, text_of(yaml_document_get_node(&file->document, *item)));
            }
        }
    }
    return fits ? TALUS_OK
                : talus_fail(file->ctx, TALUS_ERR_INPUT,
                             "line %zu: expected up to %d words, or a list of them",
                             node->start_mark.line + 1, TALUS_MOST_FLAGS);
}

static talus_status read_limit(double *limit, settings_file *file,
                               const yaml_node_t *root, const char *key, int most)
{
    const yaml_node_t *node = member(file, member(file, root, "limits"), key);
    *limit = 0;
    if (node &&
        (!talus_decimal_parse(limit, text_of(node)) || !(*limit > 0 && *limit <= most))) {
        return talus_fail(file->ctx, TALUS_ERR_INPUT,
                          "line %zu: %s must be a number above 0 and up to %s",
                          node->start_mark.line + 1, key,
                          talus_count_format((uint64_t)most).text);
    }
    return TALUS_OK;
}

static talus_status read_kind(talus_settings *settings, settings_file *file,
                              const yaml_node_t *root)
{
    static const char *const refused[] = {"interactive", "multi-pass", "submit-answer"};
    talus_flags kinds = {0};
    talus_status status = read_words(&kinds, file, member(file, root, "type"));
    TALUS_THEN(status, read_words(&kinds, file, member(file, root, "validation")));
    for (size_t i = 0; i < kinds.count && status == TALUS_OK; i++) {
        settings->wants_validator |= strcmp(kinds.words[i], "custom") == 0;
        settings->refuses_validator |= strcmp(kinds.words[i], "default") == 0;
        for (size_t j = 0; j < TALUS_COUNT(refused); j++) {
            if (strcmp(kinds.words[i], refused[j]) == 0) {
                status = talus_fail(file->ctx, TALUS_ERR_INPUT,
                                    "the problem is %s, and such problems are not judged",
                                    refused[j]);
            }
        }
    }
    return status;
}

static talus_status read_settings(talus_settings *settings, settings_file *file)
{
    static const char *const flag_keys[] = {"validator_flags", "output_validator_flags",
                                            "output_validator_args"};
    const yaml_node_t *root = yaml_document_get_root_node(&file->document);
    if (root && root->type != YAML_MAPPING_NODE &&
        (root->type != YAML_SCALAR_NODE || *text_of(root))) {
        return talus_fail(file->ctx, TALUS_ERR_INPUT, "expected lines of \"key: value\"");
    }
    talus_status status = read_kind(settings, file, root);
    for (size_t i = 0; i < TALUS_COUNT(flag_keys) && status == TALUS_OK; i++) {
        const yaml_node_t *flags = member(file, root, flag_keys[i]);
        settings->has_flags |= flags != NULL;
        status = read_words(&settings->flags, file, flags);
    }
    TALUS_THEN(status, read_limit(&settings->seconds, file, root, "time_limit",
                                  TALUS_MOST_SECONDS));
    TALUS_THEN(status,
               read_limit(&settings->memory, file, root, "memory", TALUS_MOST_MEMORY));
    TALUS_THEN(status,
               read_limit(&settings->output, file, root, "output", TALUS_MOST_OUTPUT));
    return status;
}

talus_status talus_settings_parse(talus_settings *settings, talus_arena *arena,
                                  const char *text, size_t size, talus_ctx *ctx)
{
    *settings = (talus_settings){0};
    size_t brackets = 0;
    for (size_t i = 0; i < size; i++) {
        brackets += text[i] == '[' || text[i] == '{';
    }
    if (brackets > MOST_BRACKETS) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "there may be at most %d brackets",
                          MOST_BRACKETS);
    }
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        return talus_fail_memory(ctx, "the settings");
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    settings_file file = {.arena = arena, .ctx = ctx};
    talus_status status = TALUS_OK;
    if (yaml_parser_load(&parser, &file.document)) {
        status = read_settings(settings, &file);
        yaml_document_delete(&file.document);
    } else {
        status = talus_fail(ctx, TALUS_ERR_INPUT, "line %zu: this is not YAML: %s",
                            parser.problem_mark.line + 1,
                            parser.problem ? parser.problem : "no memory");
    }
    yaml_parser_delete(&parser);
    return status == TALUS_OK && arena->failed ? talus_fail_memory(ctx, "the settings")
                                               : status;
}
