/**
 * @file
 * Finding the cases, and reading the comments that README.md describes.
 */
#ifndef TESTS_CHECKER_MARKS_H
#define TESTS_CHECKER_MARKS_H

#include <criterion/criterion.h>
#include <criterion/parameterized.h>

/** One case. Criterion copies it to another process, so it holds no pointer. */
typedef struct {
    char folder[64]; /**< its folder, from the top of the checkout */
    char file[96];   /**< its file name */
} Case;

/** The `.cu` files in @p folders (a glob pattern) that @p wanted accepts, as parameters. */
struct criterion_test_params find_cases(const char *folders, int (*wanted)(const char *file));

/** The text of a case. */
const char *case_source(const Case *test_case);

/** What follows @p mark on line @p line of @p source, or NULL if the mark is not on that line. */
const char *mark_on_line(const char *source, int line, const char *mark);

/** What follows the next @p mark from @p *cursor, to the end of its line; NULL after the last. */
const char *next_mark(const char **cursor, const char *mark);

#endif
