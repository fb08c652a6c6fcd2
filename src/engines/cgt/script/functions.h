/* The functions and methods of the language. */
#ifndef TALUS_CGT_SCRIPT_FUNCTIONS_H
#define TALUS_CGT_SCRIPT_FUNCTIONS_H

#include "engines/cgt/script/parser.h"

/* G.Name(H) and Name(G,H) are the same. */
typedef struct {
    const char *name;
    talus_cgt_datum (*run)(const talus_cgt_call *call);
    int variant;
    uint8_t least; /* arguments, G among them */
    uint8_t most;
    talus_cgt_loop_goal goal; /* for a loop as its argument; `run` gets only a list */
    bool gives_count;
} talus_cgt_function;

#define TALUS_CGT_OF_SOME(name, run, variant, least, most)                               \
    {                                                                                    \
        name, run, variant, least, most, TALUS_CGT_LOOP_TO_LIST, false                   \
    }
#define TALUS_CGT_OF_ONE(name, run, variant) TALUS_CGT_OF_SOME(name, run, variant, 1, 1)
#define TALUS_CGT_COUNT_OF(name, run, variant)                                           \
    {                                                                                    \
        name, run, variant, 1, 1, TALUS_CGT_LOOP_TO_LIST, true                           \
    }

/* Each ends with a NULL name. In a name, letter case and underscores do not matter. */
extern const talus_cgt_function talus_cgt_value_functions[];
extern const talus_cgt_function talus_cgt_play_functions[];
extern const talus_cgt_function talus_cgt_list_functions[];

#endif
