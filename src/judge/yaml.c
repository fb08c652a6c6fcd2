#include "judge/yaml.h"

#include <string.h>
#include <yaml.h>

#include "base/context.h"

enum {
    MOST_BRACKETS = 1000, /* libyaml's time grows with the square of their depth */
    DEEPEST = 16,         /* aliases can make a tree endless, */
    MOST_BYTES = 4000000  /* or vast */
};

typedef struct {
    yaml_document_t document;
    talus_arena *arena;
    size_t bytes;
    talus_ctx *ctx;
} copier;

static const char *copy_text(copier *from, const yaml_node_t *node)
{
    if (!node || node->type != YAML_SCALAR_NODE) {
        return "";
    }
    from->bytes += node->data.scalar.length;
    return talus_arena_text(from->arena, (const char *)node->data.scalar.value);
}

static talus_status copy_node(talus_yaml **result, copier *from, const yaml_node_t *node,
                              unsigned depth)
{
    from->bytes += sizeof **result;
    if (depth > DEEPEST || from->bytes > MOST_BYTES) {
        return talus_fail(from->ctx, TALUS_ERR_INPUT,
                          "line %zu: this is nested too deeply, or repeats too much",
                          node->start_mark.line + 1);
    }
    talus_yaml *copy = *result = talus_arena_allocate(from->arena, 1, sizeof *copy);
    if (!copy) {
        return talus_fail_memory(from->ctx, "the settings");
    }
    *copy = (talus_yaml){.key = "",
                         .text = copy_text(from, node),
                         .is_map = node->type == YAML_MAPPING_NODE,
                         .is_list = node->type == YAML_SEQUENCE_NODE,
                         .line = node->start_mark.line + 1};
    const ptrdiff_t count =
        copy->is_map    ? node->data.mapping.pairs.top - node->data.mapping.pairs.start
        : copy->is_list ? node->data.sequence.items.top - node->data.sequence.items.start
                        : 0;
    for (ptrdiff_t i = count; i-- > 0;) {
        const yaml_node_pair_t pair =
            copy->is_map ? node->data.mapping.pairs.start[i]
                         : (yaml_node_pair_t){0, node->data.sequence.items.start[i]};
        talus_yaml *child = NULL;
        TALUS_TRY(copy_node(&child, from,
                            yaml_document_get_node(&from->document, pair.value),
                            depth + 1));
        child->key = copy_text(from, yaml_document_get_node(&from->document, pair.key));
        child->next = copy->first;
        copy->first = child;
    }
    return TALUS_OK;
}

static talus_status copy_root(const talus_yaml **root, copier *from)
{
    static const talus_yaml empty = {.key = "", .text = "", .is_map = true};
    const yaml_node_t *node = yaml_document_get_root_node(&from->document);
    talus_yaml *copy = NULL;
    if (node) {
        TALUS_TRY(copy_node(&copy, from, node, 0));
    }
    if (copy && (copy->is_list || *copy->text)) {
        return talus_fail(from->ctx, TALUS_ERR_INPUT, "expected lines of \"key: value\"");
    }
    *root = copy && copy->is_map ? copy : &empty;
    return from->arena->failed ? talus_fail_memory(from->ctx, "the settings") : TALUS_OK;
}

talus_status talus_yaml_parse(const talus_yaml **root, talus_arena *arena,
                              const char *text, size_t size, talus_ctx *ctx)
{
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
    copier from = {.arena = arena, .ctx = ctx};
    talus_status status = TALUS_OK;
    if (yaml_parser_load(&parser, &from.document)) {
        status = copy_root(root, &from);
        yaml_document_delete(&from.document);
    } else {
        status = talus_fail(ctx, TALUS_ERR_INPUT, "line %zu: this is not YAML: %s",
                            parser.problem_mark.line + 1,
                            parser.problem ? parser.problem : "no memory");
    }
    yaml_parser_delete(&parser);
    return status;
}

const talus_yaml *talus_yaml_find(const talus_yaml *map, const char *key)
{
    const talus_yaml *member = map && map->is_map ? map->first : NULL;
    while (member && strcmp(member->key, key) != 0) {
        member = member->next;
    }
    return member;
}

const char *talus_yaml_text(const talus_yaml *map, const char *key)
{
    const talus_yaml *member = talus_yaml_find(map, key);
    return member ? member->text : NULL;
}
