/* What the user says about the files, and the names by which parts are addressed. */
#include "base/letters.h"
#include "base/text.h"
#include "engines/pigs/tally/reader.h"

const char *const talus_pigs_part_kinds[] = {"table", "row", "column"};

const char *talus_pigs_role_name(talus_pigs_role role)
{
    static const char *const names[] = {"counts", "shares",    "total", "ignore",
                                        "team",   "positions", "rolls", "scores"};
    return (size_t)role < TALUS_COUNT(names) ? names[role] : NULL;
}

static const char *trimmed(talus_arena *arena, const char *text, size_t length)
{
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    return talus_skip_spaces(talus_arena_printf(arena, "%.*s", (int)length, text));
}

static talus_status parse_meaning(talus_pigs_wish *made, const talus_pigs_rules *rules,
                                  talus_ctx *ctx)
{
    if (made->setting == TALUS_PIGS_SET_ALIAS) {
        const talus_pigs_lexicon lexicon = {.rules = rules,
                                            &(talus_sheet){.separator = ','}};
        const talus_pigs_term term = talus_pigs_term_read(&lexicon, made->meaning);
        size_t face = 0;
        return (term.face != TERM_NONE && term.kind == TERM_NUMBER) ||
                       (talus_pigs_is_label(&term) && term.kind != TERM_ROLL)
                   ? TALUS_OK
                   : talus_pigs_rules_face(&face, rules, made->meaning, ctx);
    }
    for (const char *name; (name = talus_pigs_role_name(made->role)); made->role++) {
        if (talus_text_equal_folded(made->meaning, name)) {
            return TALUS_OK;
        }
    }
    return talus_fail(ctx, TALUS_ERR_INPUT,
                      "\"%.40s\" is no role; choose counts, shares, total, ignore, team, "
                      "positions, rolls or scores",
                      made->meaning);
}

talus_status talus_pigs_tally_set(talus_pigs_tally *tally, talus_pigs_setting setting,
                                  const char *text, talus_ctx *ctx)
{
    talus_pigs_store *store = (talus_pigs_store *)tally;
    if (store->setting_count == TALUS_PIGS_MAX_SETTINGS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "at most 1,000 sheets, roles and aliases may be given");
    }
    talus_pigs_wish made = {.setting = setting, talus_arena_text(&store->arena, text)};
    const char *sign =
        setting == TALUS_PIGS_SET_SHEET ? strchr(text, '\0') : strrchr(text, '=');
    if (!sign || sign == text) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "\"%.60s\" should be like \"%s%s\"", text,
                          setting == TALUS_PIGS_SET_ALIAS ? "b=" : "column 3=ignore",
                          setting == TALUS_PIGS_SET_ALIAS ? tally->rules->faces[0].title
                                                          : "");
    }
    made.what = trimmed(&store->arena, text, (size_t)(sign - text));
    if (*sign) {
        made.meaning = trimmed(&store->arena, sign + 1, strlen(sign + 1));
        TALUS_TRY(parse_meaning(&made, tally->rules, ctx));
    }
    store->settings[store->setting_count++] = made;
    return store->arena.failed ? talus_fail_memory(ctx, "the tally") : TALUS_OK;
}

const char *talus_pigs_tally_unused(const talus_pigs_tally *tally,
                                    talus_pigs_setting setting)
{
    const talus_pigs_store *store = (const talus_pigs_store *)tally;
    for (size_t i = 0; setting != TALUS_PIGS_SET_ALIAS && i < store->setting_count; i++) {
        if (store->settings[i].setting == setting && !store->settings[i].is_used) {
            return store->settings[i].what;
        }
    }
    return NULL;
}

static const char *after_prefix(const char *text, const char *prefix, char mark)
{
    const size_t length = strlen(prefix);
    while (strncmp(text, prefix, length) == 0 && text[length] == mark) {
        text = talus_skip_spaces(text + length + 1);
    }
    return text;
}

const char *talus_pigs_setting_within(const char *text, const char *file)
{
    const char *slash = strrchr(file, '/');
    return after_prefix(after_prefix(text, file, ':'), slash ? slash + 1 : file, ':');
}

/* Passes over "column 3", "column C" or the like and returns its number; else 0. */
static size_t take_place(const char **text, const char *word)
{
    const char *at = *text;
    while (*word && talus_to_lower(*at) == *word) {
        at++;
        word++;
    }
    at += strspn(at, " ");
    size_t number = 0;
    const bool is_lettered = talus_is_upper(*at) && at > *text && at[-1] == ' ';
    for (;
         (is_lettered ? talus_is_upper(*at) : talus_is_digit(*at)) && number < 100000000;
         at++) {
        number = is_lettered ? 26 * number + (size_t)(*at - 'A' + 1)
                             : 10 * number + (size_t)(*at - '0');
    }
    if (*word || number == 0 || (*at && *at != ' ')) {
        return 0;
    }
    *text = talus_skip_spaces(at);
    return number;
}

static size_t number_of(const talus_pigs_reader *reader, const talus_pigs_verdict *part,
                        talus_pigs_part_kind kind)
{
    return kind == PART_TABLE ? (size_t)(part->table - reader->tables->tables) + 1
           : kind == PART_ROW ? part->line->row->line
                              : part->table->first_column + part->column + 1;
}

static bool addresses(const char *what, const talus_pigs_reader *reader,
                      const talus_pigs_verdict *part)
{
    const char *sheet = part->table->sheet->name;
    what = after_prefix(talus_pigs_setting_within(what, reader->file), sheet, '!');
    if (talus_text_equal_folded(what, part->name->text) ||
        (part->kind == PART_TABLE && talus_text_equal_folded(what, sheet))) {
        return *what;
    }
    const size_t table = take_place(&what, "table");
    const size_t number =
        part->kind == PART_TABLE
            ? table
            : take_place(&what, talus_pigs_part_kinds[part->kind]) +
                  (part->kind == PART_ROW ? take_place(&what, "line") : 0);
    return (table == 0 || table == number_of(reader, part, PART_TABLE)) &&
           number == number_of(reader, part, part->kind) && !*what;
}

talus_pigs_verdict talus_pigs_part_new(const talus_pigs_reader *reader,
                                       talus_pigs_part_kind kind,
                                       const talus_pigs_line *line, size_t column)
{
    talus_pigs_verdict part = {line, column,
                               kind == PART_TABLE ? &reader->table->title
                                                  : talus_pigs_at(line, column),
                               .kind = kind, reader->table};
    for (size_t i = 0; i < reader->store->setting_count; i++) {
        talus_pigs_wish *setting = &reader->store->settings[i];
        if (setting->setting == TALUS_PIGS_SET_ROLE &&
            addresses(setting->what, reader, &part)) {
            part.role = setting->role;
            part.reason = "as you said";
            part.is_fixed = setting->is_used = true;
        }
    }
    return part;
}

bool talus_pigs_is_ignored(const talus_pigs_reader *reader, const talus_pigs_line *line)
{
    for (size_t column = 0; reader->store->setting_count > 0 && column < line->count;
         column++) {
        const talus_pigs_verdict row =
            talus_pigs_part_new(reader, PART_ROW, line, column);
        if (row.is_fixed && row.role == TALUS_PIGS_ROLE_IGNORE) {
            talus_pigs_note(reader, &row, false);
            return true;
        }
    }
    return false;
}

const char *talus_pigs_place(const talus_pigs_reader *reader,
                             const talus_pigs_verdict *part, bool is_whole)
{
    const char *place =
        talus_arena_printf(reader->scratch, "%s %zu", talus_pigs_part_kinds[part->kind],
                           number_of(reader, part, part->kind));
    return is_whole && reader->tables->count > 1 && part->kind != PART_TABLE
               ? talus_arena_printf(reader->scratch, "table %zu %s",
                                    number_of(reader, part, PART_TABLE), place)
               : place;
}

const char *talus_pigs_title(const talus_pigs_reader *reader,
                             const talus_pigs_verdict *part)
{
    return *part->name->text && part->name->kind != TERM_NUMBER
               ? talus_arena_printf(reader->scratch, "\"%.40s\"", part->name->text)
               : talus_pigs_place(reader, part, true);
}

const char *talus_pigs_add_role(const talus_pigs_reader *reader, const char *lines,
                                const talus_pigs_verdict *part, talus_pigs_role role)
{
    return talus_arena_printf(reader->scratch, "%s%s=%s\n", lines,
                              talus_pigs_place(reader, part, true),
                              talus_pigs_role_name(role));
}
