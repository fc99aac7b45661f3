/* Extended regular expressions that ignore letter case. A pattern must be a string constant. */
#ifndef GRADER_PATTERN_H
#define GRADER_PATTERN_H

#include "base/list.h"
#include "base/text.h"

/** Returns the whole match and then each group, or an empty list if there is no match. */
List match(const char *pattern, const char *text);
bool matches(const char *pattern, const char *text);

/** Returns `text` up to the first match, or all of it if there is no match. */
char *before_match(const char *pattern, const char *text);

#endif
