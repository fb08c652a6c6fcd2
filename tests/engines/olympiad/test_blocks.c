#include "engines/olympiad/marking.h"
#include "support/testing.h"

typedef struct {
    uint32_t total;
    uint32_t largest;
    uint32_t row[16];
    size_t length;
    mpz_t rank;
} listing;

/* Lists the rows of one length in dictionary order, and asks for each by its number. */
static void list_rows(listing *list, size_t filled, uint32_t left)
{
    if (filled < list->length) {
        for (uint32_t block = 1; block <= list->largest && block <= left; block++) {
            list->row[filled] = block;
            list_rows(list, filled + 1, left - block);
        }
    } else if (left == 0) {
        talus_ctx ctx = {0};
        uint32_t row[16];
        size_t length = 0;
        mpz_add_ui(list->rank, list->rank, 1);
        assert_ok(talus_olympiad_blocks_arrange(row, &length, NULL, list->total,
                                                list->largest, list->rank, &ctx),
                  &ctx);
        assert_int_equal(length, list->length);
        assert_memory_equal(row, list->row, length * sizeof *row);
    }
}

static void arrangements_agree_with_a_full_list(void **state)
{
    (void)state;
    static const uint32_t largests[] = {1, 2, 5, 9, 10};
    for (size_t i = 0; i < TALUS_COUNT(largests); i++) {
        for (uint32_t total = 1; total <= 12; total++) {
            listing list = {.total = total, .largest = largests[i]};
            mpz_init(list.rank);
            for (list.length = 1; list.length <= total; list.length++) {
                list_rows(&list, 0, total);
            }
            talus_ctx ctx = {0};
            mpz_add_ui(list.rank, list.rank, 1);
            assert_int_equal(talus_olympiad_blocks_arrange(list.row, &list.length, NULL,
                                                           total, list.largest, list.rank,
                                                           &ctx),
                             TALUS_ERR_INPUT);
            mpz_clear(list.rank);
        }
    }
}

/* The block sizes lie on both sides of the switch between the two fast methods. */
static void counts_agree_with_the_plain_recurrence(void **state)
{
    (void)state;
    enum {
        LAST = 4000
    };
    static const uint32_t largests[] = {1, 2, 9, 10, 48, 49, 60, 5000};
    static mpz_t counts[LAST + 1];
    mpz_t count;
    mpz_init(count);
    for (size_t i = 0; i < TALUS_COUNT(largests); i++) {
        for (uint32_t total = 0; total <= LAST; total++) {
            mpz_init_set_ui(counts[total], total == 0);
            for (uint32_t block = 1; block <= largests[i] && block <= total; block++) {
                mpz_add(counts[total], counts[total], counts[total - block]);
            }
        }
        for (uint32_t total = 1; total <= LAST; total += total < 130 ? 1 : 129) {
            talus_ctx ctx = {0};
            assert_ok(talus_olympiad_blocks_count(count, total, largests[i], &ctx), &ctx);
            require(mpz_cmp(count, counts[total]) == 0, "total %u, blocks to %u", total,
                    largests[i]);
        }
        for (uint32_t total = 0; total <= LAST; total++) {
            mpz_clear(counts[total]);
        }
    }
    talus_ctx ctx = {.should_cancel = talus_test_always_cancel};
    assert_int_equal(talus_olympiad_blocks_count(count, 1000000, 10, &ctx),
                     TALUS_ERR_CANCELLED);
    mpz_clear(count);
}

static void wrong_answers_and_inputs_are_named(void **state)
{
    (void)state;
    const talus_olympiad_problem blocks = TALUS_OLYMPIAD_BLOCKS;
    assert_true(talus_test_accepts(blocks, "4 5", "112\n"));
    talus_test_rejects(blocks, "4 5", "121", "expected 112"); /* counted from 0 */
    talus_test_rejects(blocks, "4 5", "1 1 2", "expected 112");
    talus_test_rejects(blocks, "4 5", "0112", "expected 112");
    talus_test_refuses(blocks, "4 9", "from 1 to 8");
    talus_test_refuses(blocks, "64 1", "at most 63");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrangements_agree_with_a_full_list),
        cmocka_unit_test(counts_agree_with_the_plain_recurrence),
        cmocka_unit_test(wrong_answers_and_inputs_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
