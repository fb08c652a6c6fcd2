/* What can be learned from rewrite rules before any board is seen. */
#include "engines/cgt/rulesets/rewrite.h"

#include <string.h>

talus_cgt_rule talus_cgt_rule_turned(const talus_cgt_rule *rule, talus_cgt_symmetry how)
{
    const bool is_transposed = how.turn & TALUS_CGT_TURN_TRANSPOSED;
    talus_cgt_rule image = {.rows = is_transposed ? rule->columns : rule->rows,
                            .columns = is_transposed ? rule->rows : rule->columns};
    for (int cell = 0; cell < rule->rows * rule->columns; cell++) {
        int row = cell / rule->columns;
        int column = cell % rule->columns;
        row = how.turn & TALUS_CGT_TURN_UPSIDE_DOWN ? rule->rows - 1 - row : row;
        column = how.turn & TALUS_CGT_TURN_MIRRORED ? rule->columns - 1 - column : column;
        const int place =
            is_transposed ? column * image.columns + row : row * image.columns + column;
        for (unsigned left = rule->before[cell]; left; left &= left - 1) {
            image.before[place] |=
                (uint16_t)(1U << talus_cgt_swapped_letter(talus_lowest_bit(left), how));
        }
        image.row_of[place] = (uint8_t)(place / image.columns);
        image.after[place] = (uint8_t)talus_cgt_swapped_letter(rule->after[cell], how);
    }
    return image;
}

bool talus_cgt_rule_book_has(const talus_cgt_rule_book *book, talus_cgt_side side,
                             const talus_cgt_rule *rule)
{
    for (size_t i = 0; i < book->counts[side]; i++) {
        if (memcmp(&book->rules[side][i], rule, sizeof *rule) == 0) {
            return true;
        }
    }
    return false;
}

static void offer_symmetry(talus_cgt_rule_book *book, talus_cgt_symmetry how)
{
    TALUS_CGT_EACH_SIDE(side)
    {
        for (size_t i = 0; i < book->counts[side]; i++) {
            const talus_cgt_rule image =
                talus_cgt_rule_turned(&book->rules[side][i], how);
            if (!talus_cgt_rule_book_has(
                    book, how.negates ? talus_cgt_other_side(side) : side, &image)) {
                return;
            }
        }
    }
    if (book->symmetry_count < TALUS_COUNT(book->symmetries)) {
        book->symmetries[book->symmetry_count++] = how;
        book->may_transpose |= (how.turn & TALUS_CGT_TURN_TRANSPOSED) != 0;
    }
}

/* Tries every turn, with no letters exchanged and with each pair. */
static void find_symmetries(talus_cgt_rule_book *book)
{
    const int letter_count = (int)strlen(book->letters);
    for (int second = 0; second < letter_count; second++) {
        for (int first = second > 0; first < second + (second == 0); first++) {
            for (unsigned way = 0; way < 2 * TALUS_CGT_TURN_COUNT; way++) {
                offer_symmetry(book, (talus_cgt_symmetry){(uint8_t)(way / 2),
                                                          way % 2,
                                                          {(char)first, (char)second}});
            }
        }
    }
}

/* A sum, over the cells that hold one of `letters`, of 1, the row or the column. */
typedef struct {
    unsigned letters;
    int axis;
    int sign;
} potential;

/* The least by which a rule raises a potential, or -1 if that is not known. */
static int least_rise(const talus_cgt_rule *rule, potential measure)
{
    int count = 0;
    int moment = 0;
    for (int cell = 0; cell < rule->rows * rule->columns; cell++) {
        if (!rule->after[cell]) {
            continue;
        }
        const unsigned counted = rule->before[cell] & measure.letters;
        if (counted && counted != rule->before[cell]) {
            return -1;
        }
        const int change =
            (int)(measure.letters >> rule->after[cell] & 1) - (counted != 0);
        count += change;
        moment +=
            change * (measure.axis == 1 ? cell / rule->columns : cell % rule->columns);
    }
    return measure.axis == 0 ? measure.sign * count : count ? -1 : measure.sign * moment;
}

/* If no open rule lowers a potential, those that raise it can be used only so often. */
static bool close_rules(uint64_t open[2], const talus_cgt_rule_book *book,
                        potential measure)
{
    uint64_t rising[2] = {0};
    TALUS_CGT_EACH_SIDE(side)
    {
        for (uint64_t left = open[side]; left; left &= left - 1) {
            const int rise =
                least_rise(&book->rules[side][talus_lowest_bit(left)], measure);
            if (rise < 0) {
                return false;
            }
            rising[side] |= rise > 0 ? left & -left : 0;
        }
    }
    open[0] &= ~rising[0];
    open[1] &= ~rising[1];
    return rising[0] | rising[1];
}

static bool always_ends(const talus_cgt_rule_book *book)
{
    const unsigned letter_count = (unsigned)strlen(book->letters);
    uint64_t open[] = {talus_low_bits((unsigned)book->counts[0]),
                       talus_low_bits((unsigned)book->counts[1])};
    for (bool has_closed = true; has_closed;) {
        has_closed = false;
        for (unsigned pair = 0; pair < letter_count * letter_count; pair++) {
            const unsigned letters =
                1U << pair / letter_count | 1U << pair % letter_count;
            for (int way = 0; way < 6; way++) {
                has_closed |= close_rules(
                    open, book, (potential){letters, way / 2, way % 2 ? -1 : 1});
            }
        }
    }
    return !(open[0] | open[1]);
}

/* Only now is it known which letters ? stands for. */
static void list_letters(talus_cgt_rule_book *book)
{
    book->letter_count = (unsigned)strlen(book->letters) - 1;
    TALUS_CGT_EACH_SIDE(side)
    {
        for (size_t i = 0; i < book->counts[side]; i++) {
            talus_cgt_rule *rule = &book->rules[side][i];
            for (int cell = 0; cell < rule->rows * rule->columns; cell++) {
                rule->before[cell] &= (uint16_t)talus_low_bits(book->letter_count + 1);
                book->read_letters |= rule->before[cell];
            }
        }
    }
}

void talus_cgt_rule_book_study(talus_cgt_rule_book *book)
{
    list_letters(book);
    find_symmetries(book);
    book->may_loop = !always_ends(book);
}
