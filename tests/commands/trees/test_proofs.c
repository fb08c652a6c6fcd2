/* The two theorems of docs/proofs.md, with each side checked against its definition. */
#include "base/buffer.h"
#include "support/shell.h"
#include "support/testing.h"

enum {
    LONGEST = 12 /* semilength */
};

static const char dyck_grammar[] = "C = 1 + x C^2, F = 1 + x (C - 1) F";

typedef struct {
    unsigned one_hill;
    unsigned hill_free_returns;
} dyck_tally;

/* Tries every word of up and down steps. Bit i is set if step i goes up. */
static dyck_tally walk_paths(unsigned semilength)
{
    dyck_tally tally = {0};
    for (unsigned word = 0; word < 1U << (2 * semilength); word++) {
        int height = 0;
        unsigned hills = 0;
        unsigned returns = 0;
        for (unsigned i = 0; i < 2 * semilength && height >= 0; i++) {
            height += word >> i & 1 ? 1 : -1;
            returns += height == 0;
            hills += height == 0 && (word << 1 >> i & 1);
        }
        tally.one_hill += height == 0 && hills == 1;
        tally.hill_free_returns += height == 0 && hills == 0 ? returns : 0;
    }
    return tally;
}

/* `seq prove` refuses a series whose terms do not all solve its equations. */
static void prove(const char *outcome, const char *definition, const char *terms)
{
    const json_t *report = talus_test_json("talus seq prove \"$(talus trees equation "
                                           "--outcome %s --series)\" '%s, %s; %s' --json",
                                           outcome, dyck_grammar, definition, terms);
    assert_true(json_is_true(json_object_get(report, "equal")));
}

static void zero_and_fuzzy_games_are_counted_by_dyck_paths(void **state)
{
    (void)state;
    talus_buffer one_hill = {0};
    talus_buffer returns = {0};
    talus_buffer_add_text(&returns, "0 "); /* size n goes with semilength n - 1 */
    for (unsigned n = 0; n <= LONGEST; n++) {
        const dyck_tally tally = walk_paths(n);
        talus_buffer_printf(&one_hill, "%u ", tally.one_hill);
        talus_buffer_printf(&returns, "%u ", tally.hill_free_returns);
    }
    prove("zero", "y = F x F", one_hill.bytes);
    prove("fuzzy", "R = F x (C - 1) F, y = x R", returns.bytes);
    talus_buffer_clear(&one_hill);
    talus_buffer_clear(&returns);
}

static void the_shift_matters(void **state)
{
    (void)state;
    const talus_test_result *result =
        talus_test_shell("talus trees equation --outcome fuzzy --series | talus seq "
                         "prove - '%s, y = F x (C - 1) F; 0, 0, 1' --json",
                         dyck_grammar);
    assert_int_equal(result->exit_code, 1);
    assert_near(talus_test_number(result->json, "first_difference"), 2, 0);
}

static void elimination_agrees_with_guessing_from_the_counts(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"zero", "x*(x + 2)^2*y^2 - (2*x^2 + 1)*y + x = 0"},
        {"positive", "x*(x + 2)^2*y^2 + (3*x^2 + x - 1)*y + x^2 = 0"},
        {"negative", "x*(x + 2)^2*y^2 + (3*x^2 + x - 1)*y + x^2 = 0"},
        {"fuzzy", "x*(x + 2)^2*y^2 + (2*x^3 + 3*x^2 + 2*x - 1)*y + x^3 = 0"},
        {"all", "x*y^2 + (2*x - 1)*y + x = 0"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const json_t *derived =
            talus_test_json("talus trees equation --outcome %s --json", cases[i][0]);
        assert_string_equal(talus_test_text(derived, "equation"), cases[i][1]);
        const json_t *guessed = talus_test_json(
            "talus trees count 200 | talus seq guess --column %s --json", cases[i][0]);
        assert_contains(talus_test_text(guessed, "series"), cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_and_fuzzy_games_are_counted_by_dyck_paths),
        cmocka_unit_test(the_shift_matters),
        cmocka_unit_test(elimination_agrees_with_guessing_from_the_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
