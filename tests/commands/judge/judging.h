/* What the judge's tests share. All of them work in one scratch folder. */
#ifndef TALUS_TESTS_JUDGING_H
#define TALUS_TESTS_JUDGING_H

#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

/* Writes a file below the scratch folder, and makes the folders on its way. */
void talus_test_put(const char *name, const char *text);

/* The words that start a line of sh there, with $root and an empty $TMPDIR. */
const char *talus_test_in_scratch(void);

/*
 * Runs `talus judge WORDS --json` there. It must give `verdict`, with `reason` as a part
 * of its reason unless that is NULL, and leave nothing in its temporary folder.
 */
json_t *talus_test_judge(const char *verdict, const char *reason, const char *format, ...)
    TALUS_PRINTF(3, 4);

/* The same, but it must be refused with `exit_code` and name `cause`. */
void talus_test_judge_refuses(int exit_code, const char *cause, const char *words);

void talus_test_expect_no_litter(void);

#endif
