/* Names: variables, constants, functions and rulesets. */
#include "engines/cgt/script/functions.h"

#include <string.h>

#include "base/text.h"

/* No variable may have these names. It hides any other function or constant. */
static const char reserved[] =
    "mean temperature birthday left_stop LeftStop right_stop RightStop atomic_weight "
    "AtomicWeight cool heat times Tiny Miny compare outcome";

/* What CGSuite has by these names, talus does not. */
static const char unsupported[] =
    "def class if then else while do begin end var import yield listof setof tableof "
    "omega Player inf Nothing Class ToString Apply Thermograph Plot Explorer Table Graph "
    "Grid "
    "Strip Random UptimalExpansion IsUptimal Subordinate ConwayProduct OrdinalProduct "
    "ConjunctiveSum SelectiveSum NimSum NimProduct NimInverse NimDiv NimExp "
    "MisereCanonicalForm Distinguisher MisereMinus Mate IsTame Variety UpsumVariety "
    "DownsumVariety IsStable IsPlumtree SensibleOptions SensibleLeftOptions "
    "SensibleRightOptions SensibleLines NimValueSequence CheckPeriodicity Decomposition "
    "FoxAndGeese Fission Konane Kings Queens Rooks AntiClobber GenClobber Spawning "
    "Turning Cutcake MaundyCake ArcKayles ChildishHackenbush HeapRuleset GenWythoff";

static bool is_among(const char *name, const char *words)
{
    for (const char *word = words; *word; word += *word == ' ') {
        talus_cgt_name copy = {0};
        const size_t length = strcspn(word, " ");
        memcpy(copy.text, word, length);
        if (talus_text_equal_folded(name, copy.text)) {
            return true;
        }
        word += length;
    }
    return false;
}

bool talus_cgt_is_unsupported(const char *name, size_t length)
{
    talus_cgt_name copy = {0};
    memcpy(copy.text, name, length < sizeof copy.text ? length : 0);
    return is_among(copy.text, unsupported);
}

static const talus_cgt_function *const function_tables[] = {
    talus_cgt_value_functions, talus_cgt_play_functions, talus_cgt_list_functions};

static const talus_cgt_function *find_function(const char *name)
{
    for (size_t i = 0; i < TALUS_COUNT(function_tables); i++) {
        for (const talus_cgt_function *at = function_tables[i]; at->name; at++) {
            if (talus_cgt_names_agree(name, at->name)) {
                return at;
            }
        }
    }
    return NULL;
}

bool talus_cgt_name_is_reserved(const talus_cgt *cgt, const char *name)
{
    const int ruleset = talus_cgt_ruleset_find(cgt, name);
    return (strlen(name) > 3 && is_among(name, reserved)) ||
           (ruleset >= 0 && !cgt->rulesets[ruleset].yields_its_name &&
            talus_text_equal_folded(name, cgt->rulesets[ruleset].calls.name));
}

/* A variable's VALUE is an id, and its EXTRA the kind plus 1; or 0 if it is not set. */
void talus_cgt_variable_set(talus_cgt *cgt, const char *name,
                            const talus_cgt_datum *datum)
{
    const size_t start = cgt->stack.count;
    talus_cgt_push_bytes(cgt, name, strlen(name));
    const talus_cgt_entry entry = talus_cgt_enter_stack(cgt, &cgt->variables, start);
    if (entry) {
        uint32_t *record = talus_cgt_dictionary_record(&cgt->variables, entry);
        record[TALUS_CGT_RECORD_VALUE] = datum ? datum->id : 0;
        record[TALUS_CGT_RECORD_EXTRA] = datum ? datum->kind + 1 : 0;
    }
}

bool talus_cgt_look_up(talus_cgt_datum *datum, talus_cgt_parser *parser, const char *name,
                       size_t length)
{
    for (const talus_cgt_binding *bound = parser->bindings; bound; bound = bound->outer) {
        if (bound->length == length && memcmp(bound->name, name, length) == 0) {
            *datum = bound->datum;
            return true;
        }
    }
    talus_cgt *cgt = parser->cgt;
    const size_t start = cgt->stack.count;
    talus_cgt_push_bytes(cgt, name, length);
    const uint32_t *record = talus_cgt_dictionary_record(
        &cgt->variables,
        talus_cgt_dictionary_find(&cgt->work, &cgt->variables, cgt->stack.at + start,
                                  cgt->stack.count - start));
    cgt->stack.count = start;
    if (record[TALUS_CGT_RECORD_EXTRA]) {
        *datum =
            (talus_cgt_datum){(talus_cgt_datum_kind)(record[TALUS_CGT_RECORD_EXTRA] - 1),
                              record[TALUS_CGT_RECORD_VALUE]};
    }
    return record[TALUS_CGT_RECORD_EXTRA];
}

static bool find_loopy_constant(talus_cgt_datum *datum, talus_cgt *cgt, const char *name)
{
    static const struct {
        const char *name;
        talus_cgt_loop_kind kind;
        talus_cgt_side sides[2];
    } games[] = {
        {"on", TALUS_CGT_LOOP_ON, {TALUS_CGT_LEFT, TALUS_CGT_LEFT}},
        {"off", TALUS_CGT_LOOP_ON, {TALUS_CGT_RIGHT, TALUS_CGT_RIGHT}},
        {"dud", TALUS_CGT_LOOP_ON, {TALUS_CGT_LEFT, TALUS_CGT_RIGHT}},
        {"over", TALUS_CGT_LOOP_OVER, {TALUS_CGT_LEFT, TALUS_CGT_LEFT}},
        {"under", TALUS_CGT_LOOP_OVER, {TALUS_CGT_RIGHT, TALUS_CGT_RIGHT}},
        {"upon", TALUS_CGT_LOOP_UP_SUM, {TALUS_CGT_LEFT, TALUS_CGT_LEFT}},
        {"downon", TALUS_CGT_LOOP_UP_SUM, {TALUS_CGT_RIGHT, TALUS_CGT_RIGHT}},
    };
    for (size_t i = 0; i < TALUS_COUNT(games); i++) {
        if (strcmp(name, games[i].name) == 0) {
            talus_cgt_sided g = talus_cgt_sided_of(
                talus_cgt_loop_from_name(cgt, games[i].kind, games[i].sides[0]));
            if (games[i].sides[1] != games[i].sides[0]) {
                g.side[1] =
                    talus_cgt_loop_from_name(cgt, games[i].kind, games[i].sides[1]);
            }
            *datum = talus_cgt_datum_of_sided(cgt, g);
            return true;
        }
    }
    return false;
}

static bool find_constant(talus_cgt_datum *datum, talus_cgt *cgt, const char *name)
{
    static const struct {
        const char *name;
        talus_cgt_datum datum;
    } words[] = {
        {"true", {TALUS_CGT_DATUM_TRUTH, true}},
        {"false", {TALUS_CGT_DATUM_TRUTH, false}},
        {"Left", {TALUS_CGT_DATUM_PLAYER, TALUS_CGT_LEFT}},
        {"Right", {TALUS_CGT_DATUM_PLAYER, TALUS_CGT_RIGHT}},
        {"pass", {TALUS_CGT_DATUM_PASS, 0}},
    };
    for (size_t i = 0; i < TALUS_COUNT(words); i++) {
        if (strcmp(name, words[i].name) == 0) {
            *datum = words[i].datum;
            return true;
        }
    }
    for (uint32_t id = 0; talus_cgt_outcome_text(id); id++) {
        if (strcmp(name, talus_cgt_outcome_text(id)) == 0) {
            *datum = (talus_cgt_datum){TALUS_CGT_DATUM_OUTCOME, id};
            return true;
        }
    }
    return find_loopy_constant(datum, cgt, name);
}

typedef enum {
    AS_VARIABLE,
    AS_CALL,
    AS_METHOD,
    IN_PACKAGE
} usage;

static void refuse_name(talus_cgt_parser *parser, const char *name, usage used)
{
    talus_suggestion suggestion = {.word = name};
    for (size_t i = 0; i < TALUS_COUNT(function_tables); i++) {
        for (const talus_cgt_function *at = function_tables[i]; at->name; at++) {
            talus_suggestion_offer(&suggestion, at->name);
        }
    }
    for (size_t i = 0; i < parser->cgt->ruleset_count; i++) {
        talus_suggestion_offer(&suggestion, parser->cgt->rulesets[i].calls.name);
    }
    parser->at -= strlen(name);
    if (is_among(name, "Tiny Miny")) {
        talus_cgt_scan_fail(parser, "Tiny and Miny take a game, as in Tiny(1)");
    } else if (strcmp(name, "for") == 0) {
        talus_cgt_scan_fail(parser,
                            "a loop is supported only in brackets, as in [n.n for n "
                            "from 1 to 9]");
    } else if (used == IN_PACKAGE || is_among(name, unsupported)) {
        talus_cgt_scan_fail(parser, "CGSuite's %s is not supported", name);
    } else if (strlen(name) > 2 && talus_suggestion_is_close(&suggestion)) {
        talus_cgt_scan_fail(parser, "nothing is called %s; did you mean %s?", name,
                            suggestion.nearest);
    } else if (used == AS_VARIABLE || (used == AS_METHOD && strlen(name) <= 2)) {
        talus_cgt_scan_fail(
            parser, "nothing is called %s; set a variable as in %s := {1|0}", name, name);
    } else {
        talus_cgt_scan_fail(parser, "%s called %s is not supported",
                            used == AS_CALL ? "a function or ruleset" : "a method", name);
    }
}

static void refuse_count(talus_cgt_parser *parser, const talus_cgt_function *function,
                         unsigned given)
{
    const unsigned least = function->least - given;
    const unsigned most = function->most - given;
    if (least == most) {
        talus_cgt_scan_fail(parser, "%s takes %u argument%s here", function->name, least,
                            talus_plural(least));
    } else {
        talus_cgt_scan_fail(parser, "%s takes %u to %u arguments here", function->name,
                            least, most);
    }
}

/* The arguments in brackets, which a method may go without. */
static talus_cgt_datum read_call(talus_cgt_parser *parser,
                                 const talus_cgt_function *function,
                                 const talus_cgt_datum *receiver)
{
    const char *place = parser->at;
    talus_cgt_call call = {
        .parser = parser, .cgt = parser->cgt, .variant = function->variant};
    if (receiver) {
        call.arguments[call.count++] = *receiver;
    }
    bool is_done = false;
    if ((!receiver || talus_cgt_scan_peek(parser) == '(') &&
        talus_cgt_scan_open(parser, "(")) {
        if (!receiver && talus_cgt_loop_is_next(parser)) {
            call.arguments[call.count++] = talus_cgt_read_loop(parser, function->goal);
            is_done = function->goal != TALUS_CGT_LOOP_TO_LIST;
        } else if (talus_cgt_scan_peek(parser) != ')') {
            do {
                call.arguments[call.count++ % TALUS_CGT_MOST_ARGUMENTS] =
                    talus_cgt_read_expression(parser);
            } while (talus_cgt_scan_accept(parser, ","));
        }
        talus_cgt_scan_close(parser, ")");
    }
    if (call.count < function->least || call.count > function->most) {
        refuse_count(parser, function, receiver != NULL);
    }
    const talus_cgt_datum result =
        is_done || talus_cgt_failed(call.cgt) ? call.arguments[0] : function->run(&call);
    call.cgt->has_simplified_input |=
        result.kind == TALUS_CGT_DATUM_FORM && !function->gives_count;
    parser->has_counted = function->gives_count;
    parser->count = result.id;
    talus_cgt_blame(parser, place);
    return talus_cgt_failed(call.cgt) ? talus_cgt_datum_of_form(0) : result;
}

/* What a name stands for. */
typedef struct {
    const talus_cgt_function *function;
    talus_cgt_datum datum;
} meaning;

static bool pass_package(talus_cgt_parser *parser)
{
    static const char *const packages[] = {"game.grid.", "game.strip.", "game.heap.",
                                           "game.graph."};
    for (size_t i = 0; i < TALUS_COUNT(packages); i++) {
        if (talus_cgt_scan_accept(parser, packages[i])) {
            return true;
        }
    }
    return false;
}

static meaning read_meaning(talus_cgt_parser *parser)
{
    talus_cgt *cgt = parser->cgt;
    const bool is_packaged = pass_package(parser);
    const talus_cgt_name name = talus_cgt_scan_name(parser);
    const char *end = parser->at;
    const bool is_called = talus_cgt_scan_peek(parser) == '(';
    parser->at = end;
    meaning found = {0};
    if (!is_packaged &&
        talus_cgt_look_up(&found.datum, parser, name.text, strlen(name.text)) &&
        (!is_called || found.datum.kind == TALUS_CGT_DATUM_RULESET)) {
        return found;
    }
    const int ruleset = talus_cgt_ruleset_find(cgt, name.text);
    if (ruleset >= 0) {
        found.datum = talus_cgt_ruleset_datum(cgt, (size_t)ruleset, "");
    } else if (is_packaged || (!find_constant(&found.datum, cgt, name.text) &&
                               !(found.function = find_function(name.text)))) {
        refuse_name(parser, name.text,
                    is_packaged ? IN_PACKAGE
                    : is_called ? AS_CALL
                                : AS_VARIABLE);
    }
    return found;
}

talus_cgt_datum talus_cgt_read_named(talus_cgt_parser *parser)
{
    const size_t length = talus_cgt_name_length(parser->at);
    if (parser->at[length] == '{') {
        return talus_cgt_read_labelled(parser, length);
    }
    const meaning found = read_meaning(parser);
    return found.function ? read_call(parser, found.function, NULL) : found.datum;
}

/* A point before a variable or a position is Norton's product. */
static const talus_cgt_function *read_method_name(talus_cgt_parser *parser)
{
    const char *start = parser->at;
    const talus_cgt_name name = talus_cgt_scan_name(parser);
    talus_cgt_datum datum;
    if (*name.text && !talus_cgt_look_up(&datum, parser, name.text, strlen(name.text)) &&
        talus_cgt_ruleset_find(parser->cgt, name.text) < 0) {
        const talus_cgt_function *function = find_function(name.text);
        if (function) {
            return function;
        }
        if (!is_among(name.text, "Tiny Miny game") &&
            !find_constant(&datum, parser->cgt, name.text)) {
            refuse_name(parser, name.text, AS_METHOD);
        }
    }
    parser->at = talus_cgt_failed(parser->cgt) ? parser->at : start;
    return NULL;
}

bool talus_cgt_read_method(talus_cgt_datum *receiver, talus_cgt_parser *parser)
{
    const talus_cgt_function *function = read_method_name(parser);
    if (function) {
        *receiver = read_call(parser, function, receiver);
    }
    return function;
}
