/* Strings that last until the program ends, lists of them, safe text, and files. */
#ifndef GRADER_UTIL_H
#define GRADER_UTIL_H

#include <err.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/file.h"
#include "base/list.h"
#include "base/memory.h"

/** The exit status when the machine has failed, so that some answer has no mark. */
enum { EXIT_NOT_GRADED = 3 };

/** These end the program: die() when the machine has failed, refuse() when the input is bad. */
#define die(...) errx(EXIT_NOT_GRADED, "error: " __VA_ARGS__)
#define refuse(...) errx(2, "error: %s", printable(format(__VA_ARGS__), true))

/** The top of the course, found from where the program is. */
const char *course_root(void);

/** Valid UTF-8 without control characters: bad bytes become `?`. Newlines stay if asked. */
char *printable(const char *text, bool keep_newlines);

/** The length of the UTF-8 character at `at`, or 0 if the bytes there are none. */
size_t character_length(const char *at);

/** The text in another encoding, as iconv names them. It has no bytes if that cannot be done. */
Text converted(Text text, const char *from, const char *to);

/** The first `lines` lines, each cut to a readable width. */
const char *first_lines(const char *text, int lines);

bool write_text(const char *path, const char *text);

/** False for a link too. */
bool is_plain_file(const char *path);

/** The names in a folder, sorted, apart from hidden ones. */
List list_folder(const char *path);

void remove_tree(const char *path);
double seconds_now(void);

#endif
