/** @file
 *  Running the book's tools from a test.
 */
#ifndef TESTS_BOOK_BOOK_H
#define TESTS_BOOK_BOOK_H

#include "support.h"

/** Runs a tool of the current folder's docs/tools/, such as "record.py --check". */
static inline CommandResult tool(const char *command) {
    skip_without("python3");
    return run_command("python3 docs/tools/%s", command);
}

#endif
