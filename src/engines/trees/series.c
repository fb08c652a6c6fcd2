/*
 * The grammar at level k, as power series in x, which marks a node.
 *
 *   S = Sets(G)       a side's options            G = x S^2   all games
 *   A = Sets(G - L)   options that all lose       L = x A S   the mover loses
 *
 * and the zero games are x A^2. Sets(F) sums e_0 .. e_k, where e_j counts the sets of j
 * distinct members of F; Newton's identities give it from F(x), F(x^2), ..., F(x^j).
 */
#include "engines/trees/count.h"

#include <math.h>

#include "math/system.h"

/* Sets(F) is at most exp(F), so G is at most the root of G = x exp(2G), of growth 2e. */
static const double bits_per_node = 2.4427;

unsigned talus_trees_useful_level(size_t size, unsigned level)
{
    /* Fill a set with the smallest games: size m has at most (2m)^(m-1) / m!. */
    double members = 0;
    double room = (double)size - 1;
    for (unsigned m = 1; m <= room && members < level; m++) {
        const double available = ceil(pow(2.0 * m, m - 1) / tgamma(m + 1));
        const double taken = fmin(available, floor(room / m));
        members += taken;
        room -= taken * m;
    }
    return (unsigned)fmax(1, fmin(members, level));
}

static void add(talus_series_system *system, int weight, size_t first, size_t second)
{
    talus_system_add(
        system, (talus_series_term){.weight = weight, .first = first, .second = second});
}

static size_t define_product(talus_series_system *system, size_t first, size_t second)
{
    const size_t product = talus_system_define(system, 1);
    add(system, 1, first, second);
    return product;
}

static size_t define_times_x(talus_series_system *system, size_t series)
{
    const size_t shifted = talus_system_define(system, 1);
    talus_system_add(system,
                     (talus_series_term){.weight = 1, .first = series, .delay = 1});
    return shifted;
}

/* What define_sets adds: k - 2 stretched copies, k - 1 sizes of set, and one sum. */
static size_t sets_series_count(unsigned level)
{
    return level < 2 ? 1 : 2 * (size_t)level - 2;
}

/* j e_j = sum over i of (-1)^(i-1) F(x^i) e_(j-i) */
static size_t define_sets(talus_series_system *system, size_t members, unsigned level)
{
    size_t stretched[TALUS_TREES_MAX_LEVEL + 1] = {[1] = members};
    size_t exactly[TALUS_TREES_MAX_LEVEL + 1] = {TALUS_SERIES_ONE, members};
    for (unsigned i = 2; i < level; i++) {
        stretched[i] = talus_system_define(system, 1);
        talus_system_add(
            system, (talus_series_term){.weight = 1, .first = members, .stretch = i});
    }
    for (unsigned j = 2; j <= level; j++) {
        exactly[j] = talus_system_define(system, j);
        for (unsigned i = 1; i < j; i++) {
            add(system, i % 2 ? 1 : -1, stretched[i], exactly[j - i]);
        }
        talus_system_add(system, (talus_series_term){.weight = j % 2 ? 1 : -1,
                                                     .first = members,
                                                     .stretch = j});
    }
    const size_t sets = talus_system_define(system, 1);
    for (unsigned j = 0; j <= level; j++) {
        add(system, 1, exactly[j], TALUS_SERIES_ONE);
    }
    return sets;
}

talus_status talus_trees_expand(const talus_trees_series *series, size_t size,
                                unsigned level, talus_ctx *ctx)
{
    level = talus_trees_useful_level(size, level);
    talus_series_system system = {0};
    talus_series_output outputs[4];
    size_t output_count = 0;

    /* G and L come first, and each names ahead the product that ends its part. */
    const size_t games = define_times_x(&system, sets_series_count(level) + 2);
    const size_t sets = define_sets(&system, games, level);
    const size_t both_sides = define_product(&system, sets, sets);
    if (series->games) {
        outputs[output_count++] = (talus_series_output){games, series->games};
    }
    if (series->option_sets) {
        outputs[output_count++] = (talus_series_output){sets, series->option_sets};
    }
    if (series->left_loses && series->zero) {
        const size_t lost =
            define_times_x(&system, both_sides + sets_series_count(level) + 3);
        const size_t won = talus_system_define(&system, 1);
        add(&system, 1, games, TALUS_SERIES_ONE);
        add(&system, -1, lost, TALUS_SERIES_ONE);
        const size_t losing_sets = define_sets(&system, won, level);
        define_product(&system, losing_sets, sets);
        const size_t zero =
            define_times_x(&system, define_product(&system, losing_sets, losing_sets));
        outputs[output_count++] = (talus_series_output){lost, series->left_loses};
        outputs[output_count++] = (talus_series_output){zero, series->zero};
    }
    const talus_status status =
        talus_system_expand(outputs, output_count, &system, size + 1, bits_per_node, ctx);
    talus_system_clear(&system);
    return status;
}
