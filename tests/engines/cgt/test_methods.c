/* Methods, lists and searches. Values are from Winning Ways, or by hand. */
#include <talus/random.h>

#include "base/buffer.h"
#include "calculator.h"

static void expressions_have_these_answers(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{3|1}.LeftIncentives", "{{2|0}}"},
        {"(3/4).Followers", "{0,1/2,3/4,1}"},
        {"[(*3).StopCount, 7.FollowerCount, ^.Companion, {4|0}.Freeze]", "[18,8,^*,2*]"},
        {"[* : 1, 1 : -1, ^.Pow(2), ^.PowTo(2), (1/2).Cool(-1/2)]",
         "[^*,1/2,^<2>,^[2],1/2*]"},
        {"[(1/2).Overheat(1, 2), {1^|*}.ReducedCanonicalForm]", "[{2|-1},{1|0}]"},
        {"[IsNumber(1/2), (+-1).IsSwitch, ^.is_all_small, *.IsEven]",
         "[true,true,true,false]"},
        {"toads(T.F).LeftOptions", "{toads(\".TF\")}"},
        {"[toads(T^n B^3 F^3) for n from 5 to 7]", "[3/2,5/2,7/2]"},
        {"[[toads(T^a B^(2b-1)) for a from 1 to 2] for b from 1 to 2]", "[[1,2],[3,6]]"},
        {"[domineering(n x 1) + domineering(1xn) for n in [2, 5]]", "[0,0]"},
        {"[clobber((xo)^n).OutcomeClass for n from 1 to 3]", "[N,N,P]"},
        {"[nim(n, n+1).NimValue for n from 7 to 1 by -3 if n % 2 == 1]", "[15,3]"},
        {"[n for n from 1 to 0]", "[]"},
        {"{n % 3 for n from 1 to 9} == {2, 1, 0, 0}", "true"},
        {"first(g for g in boards(toads, 4) if g == 1/2)", "toads(\"T.TF\")"},
        {"first(g for g in boards(toads, 2) if g == ^)", "none"},
        {"argmax(g.Temperature for g in boards(domineering, 2, 2))",
         "domineering(\"..|..\")"},
        {"[count(g == 0 for g in boards(toads, 5)), max(1, 3, 2), sum([1, *])]",
         "[85,3,1*]"},
        {"census(boards(rewrite('T.->.T, TF.->.FT', '.F->F., .TF->FT.'), 6))",
         "[199,238,238,54]"},
        {"[boards(nogo, 2).Size, [4, 5][2]]", "[5,5]"},
        {"S := subtraction([1,2]); [S(n).NimValue for n from 0 to 3]", "[0,1,2,0]"},
        {"1.IsInfinitesimal and 1.AtomicWeight == 0 or not 1 < 0", "true"},
        {"[kayles(5).Genus, (*2 + *2).Genus, nim(1,1).MisereNimValue]", "[4^146,0^0,1]"},
        {"[sum(nim(n) for k in [1, 2]).MisereOutcomeClass for n in [1, 2]]", "[N,P]"},
        {"[toads(), toads(T^0), domineering(0x3), clobber(''), nim(), cram()]",
         "[0,0,0,0,0,0]"},
        {"[col('.-.'), snort('.:A-.-.-:A'), hackenbush('G:AGGG:A'), wythoff(1,2)]",
         "[0,+-2,*2,0]"},
        {"on := 2; max := 3; cram := 1; [on + max + cram, max(1, 2)]", "[6,2]"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        assert_string_equal(result_of(cases[i][0], false).verdict, cases[i][1]);
    }
}

static talus_cgt_game draw_game(talus_rng *rng, int depth)
{
    if (depth == 0 || talus_rng_below(rng, 5) == 0) {
        return value_of("%d/2", (int)talus_rng_below(rng, 5) - 2);
    }
    talus_cgt_game options[4];
    for (size_t i = 0; i < TALUS_COUNT(options); i++) {
        options[i] = draw_game(rng, depth - 1);
    }
    talus_cgt_game game = 0;
    assert_ok(
        talus_cgt_from_options(&game, calculator, options, 2, options + 2, 2, &context),
        &context);
    return game;
}

static void methods_obey_their_laws(void **state)
{
    (void)state;
    static const char *const laws[] = {
        "(G - G.ReducedCanonicalForm).IsInfinitesimal",
        "(G + ^* + Tiny(1)).ReducedCanonicalForm == G.ReducedCanonicalForm",
        "G.Companion.Companion == G and (G <= H) == (G.Companion <= H.Companion)",
        "(G.Freeze - G.Mean).IsInfinitesimal",
        "G.FollowerCount == G.Followers.Size",
        "(G + H).Cool(-1/4) == G.Cool(-1/4) + H.Cool(-1/4)",
        "compare(G : H, G : 0) == compare(H, 0) and G : 0 == G",
        ("count(count(i <= j for j in G.Incentives) == 0 for i in {o - G for o in "
         "G.LeftOptions}) == 0"),
    };
    talus_rng rng;
    talus_rng_init(&rng, 19, 0);
    for (int trial = 0; trial < 200; trial++) {
        const talus_cgt_game g = draw_game(&rng, 3);
        assert_ok(talus_cgt_set_variable(calculator, "G", g, &context), &context);
        assert_ok(talus_cgt_set_variable(calculator, "H", draw_game(&rng, 2), &context),
                  &context);
        for (size_t i = 0; i < TALUS_COUNT(laws); i++) {
            require(is_true("%s", laws[i]), "%s for %s", laws[i], text_of(g));
        }
    }
}

static void mistakes_name_their_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"*.ConwayProduct(*)", "CGSuite's ConwayProduct is not supported"},
        {"game.grid.Fission('x')", "CGSuite's Fission is not supported"},
        {"1.Frobnicate", "a method called Frobnicate is not supported"},
        {"[1] + 1", "not a list"},
        {"over.Mean", "loopy value"},
        {"0 & 1", "at least the offside"},
        {"a{a + 1|}", "can only be an option"},
        {"domineering(2x2).Genus", "only an impartial game"},
        {"toads(T^k)", "^ needs a count"},
        {"rewrite('T. -> .', '', 'T.')", "the same shape"},
        {"rewrite('T. -> .T', '', 'TB')", "know only the letters"},
        {"nogo(xo)", "touches no free point"},
        {"max(*, 0)", "confused"},
        {"boards(toads, 30)", "at most 1,000,000,000 boards"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_cgt_game game = 0;
        assert_int_not_equal(talus_cgt_parse(&game, calculator, cases[i][0], &context),
                             TALUS_OK);
        assert_contains(context.message, cases[i][1]);
    }
}

static talus_status log_result(const talus_cgt_result *result, void *log, talus_ctx *ctx)
{
    (void)ctx;
    talus_buffer_printf(log, "%zu ", result->line);
    return TALUS_OK;
}

static talus_status log_remark(const talus_cgt_remark *remark, void *log, talus_ctx *ctx)
{
    (void)ctx;
    talus_buffer_printf(log, "%c%zu:%zu ", remark->status == TALUS_OK ? 'c' : 'e',
                        remark->line, remark->column);
    return TALUS_OK;
}

static void a_script_goes_on_past_a_mistake_and_cautions(void **state)
{
    (void)state;
    static const char script[] = "K := 1\nK := {1|\n1/3}\nK\n3*5\n3^5; 1..0\n{1|2\n7\n"
                                 "{*|*}.MisereOutcomeClass";
    talus_buffer log = {0};
    const talus_cgt_listener listener = {.take = log_result, .user = &log};
    assert_ok(talus_cgt_run_all(calculator, script, strlen(script), &listener, log_remark,
                                &context),
              &context);
    assert_string_equal(log.bytes, "1 e3:1 e4:1 c5:2 5 c6:2 6 c6:7 6 e8:1 8 c9:25 9 ");
    talus_buffer_clear(&log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(methods_obey_their_laws),
        cmocka_unit_test(mistakes_name_their_cause),
        cmocka_unit_test(a_script_goes_on_past_a_mistake_and_cautions),
        cmocka_unit_test(expressions_have_these_answers),
    };
    return cmocka_run_group_tests(tests, open_calculator, close_calculator);
}
