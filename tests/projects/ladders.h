/* Running a project, and judging what it saved and counted without trusting its own verdict. */
#ifndef TESTS_PROJECTS_LADDERS_H
#define TESTS_PROJECTS_LADDERS_H

#include <stdint.h>

#include "support.h"

/** The contents of a `.npy` file. A vector has 0 rows, and `count` covers all its matrices. */
typedef struct {
    size_t rows, cols, count;
    const void *data;
} SavedArray;

/** Reads `folder/name.npy`, which must be whole and of `type`: `<f4`, `|u1`, `<u4` or `<u8`. */
SavedArray load_array(const char *folder, const char *name, const char *type);

/** Element `index` of an array of halves. */
double half_at(SavedArray array, size_t index);

/** The Judge of projects 16 and 17. */
bool is_half_product(const char *folder);

/** Computes the answer from the inputs in `folder`, and says whether the output there is it. */
typedef bool Judge(const char *folder);

/** Runs the shell command with `--save` added. It must pass. Returns the folder. */
const char *run_and_save(const char *command);

/** Each version passes on the back end under test, at each of `sizes`: "1 33x67". */
void assert_versions_are_right(const char *project, const char *sizes, Judge *judge);

/** Runs the project with the simulator's checks, which must find nothing. Returns its output. */
const char *checked_run(const char *project, const char *arguments);

/** The number in the row of `version` and the column `heading`, such as "store sectors". */
double count_in(const char *table, const char *version, const char *heading);

/**
 * With `old_part` replaced in `file`, one of the project's files, `--version` and SIZE in
 * `arguments` lead to `result = FAIL` on the simulator, and `judge` rejects what was saved.
 */
void assert_fault_is_caught(const char *file, const char *old_part, const char *new_part,
                            const char *arguments, Judge *judge);

#endif
