#include "judge/settings.h"

#include <math.h>
#include <string.h>

#include "base/context.h"
#include "base/decimal.h"
#include "base/text.h"

typedef struct {
    talus_buffer *unheeded;
    talus_arena *arena;
    talus_ctx *ctx;
} settings_file;

static const talus_flags no_flags;

const talus_data_settings talus_data_defaults = {
    .flags = &no_flags,
    .arguments = &no_flags,
    .grading = {.aggregation = TALUS_SCORE_SUM, .accept_score = 1, .highest = INFINITY},
    .max_score = -1,
    .required = &no_flags,
};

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

bool talus_flags_have(const talus_flags *flags, const char *word)
{
    for (size_t i = 0; i < flags->count; i++) {
        if (strcmp(flags->words[i], word) == 0) {
            return true;
        }
    }
    return false;
}

/* `words` are separated by single spaces. */
static bool is_one_of(const char *word, const char *words)
{
    for (size_t length = 0; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (strlen(word) == length && strncmp(word, words, length) == 0) {
            return true;
        }
    }
    return false;
}

static void pass_over(const settings_file *file, const char *name)
{
    talus_buffer_printf(file->unheeded, "%s%.60s", file->unheeded->length ? ", " : "",
                        name);
}

static void pass_over_others(const settings_file *file, const talus_yaml *map,
                             const char *known)
{
    for (const talus_yaml *at = map && map->is_map ? map->first : NULL; at;
         at = at->next) {
        if (!is_one_of(at->key, known)) {
            pass_over(file, at->key);
        }
    }
}

static talus_status refuse(const settings_file *file, const talus_yaml *node,
                           const char *wanted)
{
    return talus_fail(file->ctx, TALUS_ERR_INPUT, "line %zu: %.60s must be %s",
                      node->line, node->key, wanted);
}

/* Adds a string of words, or a list with one word in each item. */
static talus_status read_words(talus_flags *words, const settings_file *file,
                               const talus_yaml *node)
{
    if (!node) {
        return TALUS_OK;
    }
    bool fits = !node->is_map && talus_flags_add(words, file->arena, node->text);
    for (const talus_yaml *item = node->first; item && fits; item = item->next) {
        fits = words->count < TALUS_MOST_FLAGS && !item->first;
        if (fits) {
            words->words[words->count++] = item->text;
        }
    }
    return fits ? TALUS_OK
                : talus_fail(file->ctx, TALUS_ERR_INPUT,
                             "line %zu: expected up to %d words, or a list of them",
                             node->line, TALUS_MOST_FLAGS);
}

static talus_status replace_words(const talus_flags **words, const settings_file *file,
                                  const talus_yaml *node)
{
    if (!node) {
        return TALUS_OK;
    }
    talus_flags *fresh = talus_arena_allocate(file->arena, 1, sizeof *fresh);
    if (!fresh) {
        return talus_fail_memory(file->ctx, "the settings");
    }
    *words = fresh;
    return read_words(fresh, file, node);
}

static bool parse_number(double *number, const char *text)
{
    *number = INFINITY;
    return is_one_of(text, "inf +inf unbounded") || talus_decimal_parse(number, text);
}

static talus_status read_limits(talus_settings *settings, const settings_file *file,
                                const talus_yaml *limits)
{
    const talus_yaml *multipliers = talus_yaml_find(limits, "time_multipliers");
    const struct {
        const talus_yaml *map;
        const char *key;
        double *value;
        uint64_t most;
    } known[] = {
        {limits, "time_limit", &settings->seconds, TALUS_MOST_SECONDS},
        {limits, "memory", &settings->memory, TALUS_MOST_MEMORY},
        {limits, "output", &settings->output, TALUS_MOST_OUTPUT},
        {limits, "code", &settings->code, 1000000000},
        {limits, "compilation_time", &settings->compilation_seconds, TALUS_MOST_SECONDS},
        {limits, "compilation_memory", &settings->compilation_memory, TALUS_MOST_MEMORY},
        {limits, "validation_time", &settings->validation_seconds, TALUS_MOST_SECONDS},
        {limits, "validation_memory", &settings->validation_memory, TALUS_MOST_MEMORY},
        {limits, "validation_output", &settings->validation_output, TALUS_MOST_OUTPUT},
        {settings->passes > 0 ? limits : NULL, "validation_passes", &settings->passes,
         TALUS_MOST_PASSES},
        {limits, "time_resolution", &settings->time_resolution, TALUS_MOST_SECONDS},
        {limits, "time_multiplier", &settings->time_multiplier, 1000},
        {multipliers, "ac_to_time_limit", &settings->time_multiplier, 1000},
    };
    for (size_t i = 0; i < TALUS_COUNT(known); i++) {
        const talus_yaml *node = talus_yaml_find(known[i].map, known[i].key);
        double *value = known[i].value;
        if (node && !(parse_number(value, node->text) && *value > 0 &&
                      *value <= (double)known[i].most)) {
            return refuse(file, node,
                          talus_arena_printf(file->arena, "a number above 0 and up to %s",
                                             talus_count_format(known[i].most).text));
        }
    }
    /* The margins above the limit say if a package is sound, and change no verdict. */
    pass_over_others(file, multipliers, "ac_to_time_limit time_limit_to_tle");
    pass_over_others(file, limits,
                     "time_limit memory output code compilation_time compilation_memory "
                     "validation_time validation_memory validation_output "
                     "validation_passes time_resolution time_multiplier time_multipliers "
                     "time_safety_margin");
    return TALUS_OK;
}

static talus_status read_kind(talus_settings *settings, const settings_file *file,
                              const talus_yaml *root)
{
    talus_flags kinds = {0};
    TALUS_TRY(read_words(&kinds, file, talus_yaml_find(root, "type")));
    TALUS_TRY(read_words(&kinds, file, talus_yaml_find(root, "validation")));
    for (size_t i = 0; i < kinds.count; i++) {
        if (!is_one_of(kinds.words[i],
                       "pass-fail scoring interactive multi-pass default custom score")) {
            return talus_fail(file->ctx, TALUS_ERR_INPUT,
                              "the problem is %.60s, and such problems are not judged",
                              kinds.words[i]);
        }
    }
    settings->is_scoring = talus_flags_have(&kinds, "scoring");
    settings->is_interactive = talus_flags_have(&kinds, "interactive");
    settings->passes = talus_flags_have(&kinds, "multi-pass") ? 2 : 0;
    settings->refuses_validator = talus_flags_have(&kinds, "default");
    settings->wants_validator = talus_flags_have(&kinds, "custom") ||
                                settings->is_interactive || settings->passes > 0;
    return TALUS_OK;
}

talus_status talus_settings_read(talus_settings *settings, talus_buffer *unheeded,
                                 const talus_yaml *root, talus_arena *arena,
                                 talus_ctx *ctx)
{
    static const char *const flag_keys[] = {"validator_flags", "output_validator_flags",
                                            "output_validator_args"};
    const settings_file file = {unheeded, arena, ctx};
    const char *version = talus_yaml_text(root, "problem_format_version");
    const talus_yaml *grading = talus_yaml_find(root, "grading");
    const char *objective = talus_yaml_text(
        grading ? grading : talus_yaml_find(root, "scoring"), "objective");
    const char *writing = talus_yaml_text(root, "allow_file_writing");
    const bool is_legacy = !version || is_one_of(version, "legacy legacy-icpc");
    *settings = (talus_settings){
        .is_legacy = is_legacy,
        .time_multiplier = is_legacy ? 5 : 2,
        .time_resolution = 1,
        .wants_low_score = objective && strcmp(objective, "min") == 0,
        .constants = talus_yaml_find(root, "constants"),
    };
    TALUS_TRY(read_kind(settings, &file, root));
    TALUS_TRY(read_limits(settings, &file, talus_yaml_find(root, "limits")));
    TALUS_TRY(
        read_words(&settings->languages, &file, talus_yaml_find(root, "languages")));
    if (talus_flags_have(&settings->languages, "all")) {
        settings->languages = no_flags;
    }
    for (size_t i = 0; i < TALUS_COUNT(flag_keys); i++) {
        TALUS_TRY(
            read_words(&settings->flags, &file, talus_yaml_find(root, flag_keys[i])));
    }
    if (!is_legacy &&
        !is_one_of(version, "2023-07 2023-07-draft 2025-09 2025-09-draft draft")) {
        pass_over(&file, "problem_format_version");
    }
    if (writing && !talus_text_equal_folded(writing, "true")) {
        pass_over(&file, "allow_file_writing");
    }
    pass_over_others(
        &file, root,
        "problem_format_version type name uuid version author credits source "
        "source_url license rights_owner embargo_until keywords limits "
        "languages allow_file_writing constants validation validator_flags "
        "output_validator_flags output_validator_args grading scoring");
    return TALUS_OK;
}

static talus_aggregation aggregation_named(const char *name)
{
    static const char *const names[] = {[TALUS_SCORE_PASS_FAIL] = "pass-fail",
                                        [TALUS_SCORE_SUM] = "sum",
                                        [TALUS_SCORE_MIN] = "min",
                                        [TALUS_SCORE_MAX] = "max",
                                        [TALUS_SCORE_MEAN] = "avg"};
    for (size_t i = TALUS_SCORE_PASS_FAIL; i < TALUS_COUNT(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            return (talus_aggregation)i;
        }
    }
    return TALUS_SCORE_UNSTATED;
}

static talus_status read_grader_flags(talus_grading *grading, const settings_file *file,
                                      const talus_yaml *node)
{
    talus_flags flags = {0};
    TALUS_TRY(read_words(&flags, file, node));
    grading->aggregation = TALUS_SCORE_SUM;
    grading->always_accepts = false;
    grading->accepts_any = talus_flags_have(&flags, "accept_if_any_accepted");
    grading->ignores_sample = talus_flags_have(&flags, "ignore_sample");
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.words[i];
        if (is_one_of(flag, "sum avg min max")) {
            grading->aggregation = aggregation_named(flag);
        } else if (is_one_of(flag, "worst_error first_error always_accept")) {
            grading->always_accepts = strcmp(flag, "always_accept") == 0;
        } else if (!is_one_of(flag, "accept_if_any_accepted ignore_sample")) {
            pass_over(file, flag);
        }
    }
    return TALUS_OK;
}

static talus_status read_grading(talus_grading *grading, const settings_file *file,
                                 const talus_yaml *node)
{
    grading->is_stated = true;
    if (strcmp(node->key, "grader_flags") == 0) {
        return read_grader_flags(grading, file, node);
    }
    if (strcmp(node->key, "on_reject") == 0) {
        grading->goes_on = strcmp(node->text, "continue") == 0;
        return is_one_of(node->text, "break continue")
                   ? TALUS_OK
                   : refuse(file, node, "break or continue");
    }
    if (strcmp(node->key, "grading") == 0) {
        grading->is_custom = strcmp(node->text, "custom") == 0;
        return is_one_of(node->text, "default custom")
                   ? TALUS_OK
                   : refuse(file, node, "default or custom");
    }
    if (strcmp(node->key, "range") == 0) {
        const char *space = strrchr(node->text, ' ');
        return space && parse_number(&grading->highest, space + 1)
                   ? TALUS_OK
                   : refuse(file, node, "two numbers");
    }
    double *score = strcmp(node->key, "accept_score") == 0 ? &grading->accept_score
                                                           : &grading->reject_score;
    return parse_number(score, node->text) && isfinite(*score)
               ? TALUS_OK
               : refuse(file, node, "a number");
}

/* The legacy format's map names one validator, and gives the flags for it. */
static talus_status read_validator_flags(talus_data_settings *settings,
                                         const settings_file *file,
                                         const talus_yaml *node)
{
    settings->validator = talus_yaml_text(node, "name");
    settings->flags = &no_flags;
    pass_over_others(file, node, "name flags");
    return replace_words(&settings->flags, file,
                         node->is_map ? talus_yaml_find(node, "flags") : node);
}

/* Drafts of the later format had the same three keys inside `scoring`. */
static talus_status read_scoring(talus_data_settings *settings, const settings_file *file,
                                 const talus_yaml *node)
{
    if (is_one_of(node->key, "max_score score")) {
        return parse_number(&settings->max_score, node->text) && settings->max_score >= 0
                   ? TALUS_OK
                   : refuse(file, node, "a number from 0, or unbounded");
    }
    if (is_one_of(node->key, "score_aggregation aggregation")) {
        settings->aggregation = aggregation_named(node->text);
        return is_one_of(node->text, "pass-fail sum min")
                   ? TALUS_OK
                   : refuse(file, node, "pass-fail, sum or min");
    }
    if (is_one_of(node->key, "require_pass require-pass")) {
        return replace_words(&settings->required, file, node);
    }
    pass_over(file, node->key);
    return TALUS_OK;
}

talus_status talus_data_settings_read(talus_data_settings *settings,
                                      talus_buffer *unheeded, const talus_yaml *root,
                                      talus_arena *arena, talus_ctx *ctx)
{
    static const char not_for_judging[] =
        "input_validator_flags input_validator_args input_visualizer_args "
        "output_visualizer_args full_feedback hint description";
    const settings_file file = {unheeded, arena, ctx};
    for (const talus_yaml *node = root->first; node; node = node->next) {
        if (is_one_of(node->key,
                      "output_validator_flags output_validator_args validator_flags")) {
            TALUS_TRY(read_validator_flags(settings, &file, node));
        } else if (strcmp(node->key, "args") == 0) {
            TALUS_TRY(replace_words(&settings->arguments, &file, node));
        } else if (is_one_of(node->key, "on_reject grading grader_flags accept_score "
                                        "reject_score range")) {
            TALUS_TRY(read_grading(&settings->grading, &file, node));
        } else if (strcmp(node->key, "scoring") == 0 && node->is_map) {
            for (const talus_yaml *inner = node->first; inner; inner = inner->next) {
                TALUS_TRY(read_scoring(settings, &file, inner));
            }
        } else if (!is_one_of(node->key, not_for_judging)) {
            TALUS_TRY(read_scoring(settings, &file, node));
        }
    }
    return TALUS_OK;
}

/* The value for the text after "{{", and the length of that text up to "}}". */
static const char *find_constant(size_t *length, const char *text,
                                 const talus_yaml *constants)
{
    char name[256];
    *length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                           "0123456789_.");
    if (*length >= sizeof name || strncmp(text + *length, "}}", 2) != 0) {
        return NULL;
    }
    memcpy(name, text, *length);
    name[*length] = '\0';
    char *dot = strchr(name, '.');
    const char *variant = dot ? dot + 1 : "value";
    if (dot) {
        *dot = '\0';
    }
    const talus_yaml *constant = talus_yaml_find(constants, name);
    return constant && !constant->is_map && strcmp(variant, "value") == 0
               ? constant->text
               : talus_yaml_text(constant, variant);
}

void talus_constants_apply(talus_buffer *text, const talus_yaml *constants)
{
    const char *bytes = talus_buffer_text(text);
    if (!constants || strlen(bytes) < text->length) { /* a binary file would be spoilt */
        return;
    }
    talus_buffer result = {.failed = text->failed};
    while (*bytes) {
        size_t length = 0;
        const char *value = bytes[0] == '{' && bytes[1] == '{'
                                ? find_constant(&length, bytes + 2, constants)
                                : NULL;
        talus_buffer_add(&result, value ? value : bytes, value ? strlen(value) : 1);
        bytes += value ? length + 4 : 1;
    }
    talus_buffer_clear(text);
    *text = result;
}
