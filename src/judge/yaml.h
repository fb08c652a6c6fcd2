/* A YAML document as a tree in an arena. Every scalar stays as it was written. */
#ifndef TALUS_JUDGE_YAML_H
#define TALUS_JUDGE_YAML_H

#include "base/arena.h"

typedef struct talus_yaml {
    const char *key;  /* "" unless its parent is a map */
    const char *text; /* "" unless it is a scalar */
    bool is_map;
    bool is_list;
    size_t line;
    const struct talus_yaml *first; /* of its members or items */
    const struct talus_yaml *next;
} talus_yaml;

/* The root is a map, empty for an empty text. Errors: INPUT (with the line), MEMORY. */
TALUS_MUST_CHECK talus_status talus_yaml_parse(const talus_yaml **root,
                                               talus_arena *arena, const char *text,
                                               size_t size, talus_ctx *ctx);

/* NULL if `map` is NULL, is no map, or lacks the key. */
const talus_yaml *talus_yaml_find(const talus_yaml *map, const char *key);

/* The member's text; NULL if there is no such member. */
const char *talus_yaml_text(const talus_yaml *map, const char *key);

#endif
