/**
 * @file
 * Reading a project's input from the user's file.
 */
#ifndef COMMON_PROJECT_INPUT_H
#define COMMON_PROJECT_INPUT_H

#include "description.h"

/** Exits with the reason why the file at `path` cannot be read. */
__attribute__((noreturn)) static inline void refuse_input(const char *path, const char *reason) {
    exit_with_error(EXIT_FAILURE, "cannot read '%s': %s", path, reason);
}

/** Returns the length of an ordinary file that is not empty, or exits. A pipe has no length. */
static inline size_t file_bytes(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0) refuse_input(path, strerror(errno));
    if (!S_ISREG(about.st_mode)) refuse_input(path, "it is not a file");
    if (about.st_size == 0) refuse_input(path, "it is empty");
    return (size_t)about.st_size;
}

/** Opens a file for reading, or exits. */
static inline FILE *open_input(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) refuse_input(path, strerror(errno));
    return file;
}

/** Reads the next `bytes` of `file`, which was opened from `path`, or exits. */
static inline void read_input(const char *path, FILE *file, void *data, size_t bytes) {
    if (fread(data, 1, bytes, file) == bytes) return;
    refuse_input(path, ferror(file) ? strerror(errno) : "the file is cut short");
}

/** Reads the first `bytes` of the file at `path`, or exits. */
static inline void read_input_file(const char *path, void *data, size_t bytes) {
    FILE *file = open_input(path);
    read_input(path, file, data, bytes);
    fclose(file);
}

/** Sets the size to that of the data in the file at `path`. For a count, `second_side` is 0. */
static inline void use_size_of_file(Project *project, const char *path, size_t first_side,
                                    size_t second_side) {
    if (project->size_is_given)
        exit_with_error(EXIT_USAGE, "unexpected SIZE '%s': the size is that of '%s'",
                        format_shape(project->size).text, path);
    project->size[0] = first_side;
    project->size[1] = second_side;
    project->size_is_given = true;
}

#endif
