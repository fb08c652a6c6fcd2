/* A game that is accepted must read back the same, and keep its rank through unranking.
 */
#include <stdlib.h>
#include <string.h>
#include <talus/trees.h>

enum {
    LARGEST_RANKED = 40
};

static void check_text(const talus_trees_node *game, talus_trees_notation notation)
{
    talus_ctx ctx = {0};
    talus_trees_node *again = NULL;
    char *text = malloc(TALUS_TREES_TEXT_SIZE(game->size));
    if (!text || talus_trees_format(text, game, notation, &ctx) != TALUS_OK ||
        talus_trees_parse(&again, text, strlen(text), &ctx) != TALUS_OK ||
        memcmp(game, again, game->size * sizeof *game) != 0) {
        abort();
    }
    free(again);
    free(text);
}

static void check_rank(const talus_trees_node *game)
{
    talus_ctx ctx = {0};
    talus_trees_ranker *ranker = NULL;
    talus_trees_node again[LARGEST_RANKED];
    mpz_t rank;
    mpz_t back;
    mpz_inits(rank, back, NULL);
    if (talus_trees_ranker_new(&ranker, game->size, talus_trees_level(game), &ctx) ==
            TALUS_OK &&
        talus_trees_rank(rank, ranker, game, &ctx) == TALUS_OK &&
        (talus_trees_unrank(again, ranker, rank, &ctx) != TALUS_OK ||
         talus_trees_rank(back, ranker, again, &ctx) != TALUS_OK ||
         mpz_cmp(rank, back) != 0 || again->outcome != game->outcome)) {
        abort();
    }
    mpz_clears(rank, back, NULL);
    talus_trees_ranker_free(ranker);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    talus_ctx ctx = {0};
    talus_trees_node *game = NULL;
    if (talus_trees_parse(&game, (const char *)data, size, &ctx) == TALUS_OK) {
        check_text(game, TALUS_TREES_BRACKETS);
        check_text(game, TALUS_TREES_BRACES);
        if (game->size <= LARGEST_RANKED) {
            check_rank(game);
        }
    }
    free(game);
    return 0;
}
