/* For the tests of whole classes. Most hand in empty files, which score 0 without a compiler. */
#ifndef TESTS_GRADER_CLASSES_H
#define TESTS_GRADER_CLASSES_H

#include "grading.h"

/** Runs commands in the scratch folder. `grade` is the grader, and `put` makes empty files. */
static inline CommandResult shell(const char *commands) {
    CommandResult result =
        in_scratch(format_text("grade() { %s \"$@\"; }; put() { for f; do mkdir -p \"$(dirname "
                               "\"$f\")\"; : >\"$f\"; done; }; %s",
                               grader(), commands));
    assert_lacks(result.err, "Sanitizer");
    return result;
}

static inline void need_zip(void) {
    skip_without("zip");
}

#define TO_UPLOAD "grade --roster roster.csv --gradebook out.csv "
#define assert_file(name, text) cr_assert_str_eq(read_file(scratch_path(name)), text)

#endif
