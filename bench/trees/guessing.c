/* Whole commands, with their start-up, against the guessing package of FriCAS. */
#include "trees/parts.h"

#include "support/measure.h"

static void compare(const char *label, const char *counts, const char *function,
                    const char *rules_found)
{
    talus_bench_shell(1,
                      "talus trees count %s --csv | cut -d, -f3 | tail -n +2 | tr -d "
                      "'\\r' | paste -sd, - >terms",
                      counts);
    const double own = talus_bench_shell(3, "talus seq guess terms >guessed").cpu;
    talus_bench_line(label, "%.3f s of CPU, for all four kinds of rule", own);
    if (!talus_bench_has_program("fricas")) {
        talus_bench_line("FriCAS", "skipped");
        return;
    }
    const double peer =
        talus_bench_shell(1,
                          "printf '%%s\\n' \"#%s([$(cat terms)])\" ')quit' | "
                          "fricas -nosman >answer && grep -q '(1)  %s' answer",
                          function, rules_found)
            .cpu;
    talus_bench_line("FriCAS", "%.3f s of CPU, for %s alone: %.0f times as long", peer,
                     function, peer / own);
}

void talus_bench_guessing(void)
{
    talus_bench_heading("Sequences: guessing the zero counts");
    compare("thinkless, 30 terms: finds the equation", "30", "guessAlg", "1");
    compare("level 2, 300 terms: finds nothing", "300 --level 2", "guessPRec", "0");
}
