/* Reading a source file as clean UTF-8, however an editor saved it. */
#ifndef GRADER_TEXT_FILE_H
#define GRADER_TEXT_FILE_H

enum { LARGEST_SOURCE = 512 << 10 };

/** Reads one of the course's own files. Exits if it is not text. */
char *read_course_file(const char *path);

/** Reads a student's file, with its line numbers unchanged. Returns NULL and sets `*problem`. */
const char *read_source(const char *path, const char **problem);

#endif
