/**
 * @file
 * Opening and reading the user's input file, with a clear error when that fails.
 */
#pragma once

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "fail.h"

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

/** Opens an ordinary file that is not empty for reading, or exits. */
static inline FILE *open_input(const char *path) {
    file_bytes(path); // refuses a pipe, on which fopen would wait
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
