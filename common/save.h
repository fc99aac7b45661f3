/**
 * @file
 * Writing a file so that no good one is ever lost, and `--save`, which writes NumPy's `.npy`.
 *
 * The data goes into a temporary file beside the real one, which takes the real name only once it
 * is complete. A full disk or Ctrl-C leaves the old file as it was.
 */
#ifndef COMMON_SAVE_H
#define COMMON_SAVE_H

#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "vectors.h"

/** Replaces the last part of `path`, which has room for `PATH_MAX` bytes, by `name`. */
static inline char *common_set_file_name(char *path, const char *name) {
    char *slash = strrchr(path, '/'), *start = slash && name[0] != '/' ? slash + 1 : path;
    snprintf(start, PATH_MAX - (start - path), "%s", name);
    return path;
}

/** Puts in `target` where `path` leads through symbolic links, even if no file is there yet. */
static inline char *common_follow_links(const char *path, char target[PATH_MAX]) {
    snprintf(target, PATH_MAX, "%.*s", PATH_MAX - 1, path);
    for (int hops = 0; hops < 40; hops++) { // as many as Linux follows
        char next[PATH_MAX] = "";
        if (readlink(target, next, sizeof next - 1) < 0) break;
        common_set_file_name(target, next);
    }
    return target;
}

/** Refuses a path that could not be written, before any time is spent on the run. */
static inline void require_savable(const char *path) {
    char folder[PATH_MAX];
    common_set_file_name(common_follow_links(path, folder), ".");
    struct stat file;
    bool exists = stat(path, &file) == 0;
    int problem = 0;
    if (!exists && (errno != ENOENT || !*path))
        problem = errno;
    else if (exists && S_ISDIR(file.st_mode))
        problem = EISDIR;
    else if (exists && access(path, W_OK) != 0)
        problem = EACCES;
    if (!problem && (!exists || S_ISREG(file.st_mode)) && access(folder, W_OK) != 0)
        problem = errno;
    if (problem) exit_with_error(EXIT_USAGE, "cannot save to '%s': %s", path, strerror(problem));
}

/** Starts a `.npy` file with up to 3 `sides` and a `type` such as `<f4`. False on failure. */
static inline bool write_npy_header(FILE *file, const char *type, const size_t shape[], int sides) {
    char lengths[64], text[128];
    for (int k = 0, used = 0; k < sides; k++)
        used += snprintf(lengths + used, sizeof lengths - used, k ? ", %zu" : "%zu", shape[k]);
    snprintf(text, sizeof text, "{'descr': '%s', 'fortran_order': False, 'shape': (%s%s), }", type,
             lengths, sides == 1 ? "," : "");
    // Magic, version 1.0, and the length of the padded text: the data starts at byte 128.
    const int text_bytes = 118;
    return fprintf(file, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, text_bytes, 0, text_bytes - 1, text) > 0;
}

/** Writes version 1.0 of the `.npy` format: a text header, then a, b and c. False on failure. */
static inline bool write_npy(FILE *file, Vectors h) {
    const size_t shape[] = {3, h.n};
    bool ok = write_npy_header(file, "<f4", shape, 2);

    const float *rows[] = {h.a, h.b, h.c};
    for (size_t row = 0; row < 3; row++) {
        for (size_t start = 0; ok && start < h.n; start += PROGRESS_STRIDE) {
            size_t count = min_size(PROGRESS_STRIDE, h.n - start);
            ok = fwrite(rows[row] + start, sizeof(float), count, file) == count;
            show_progress("saving", ok ? row * h.n + start + count : 3 * h.n, 3 * h.n);
        }
    }
    return ok && fflush(file) == 0;
}

/** Returns the temporary file's name. It is static because a signal handler needs it. */
static inline char *partial_file_name(void) {
    static char name[PATH_MAX];
    return name;
}

/** Removes the temporary file, then lets the signal end the program as it would have. */
static inline void remove_partial_file(int signal_number) {
    unlink(partial_file_name());
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

/** Arranges that the temporary file does not outlive the program. */
static inline void guard_partial_file(void) {
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (int k = 0; k < 3; k++)
        if (signal(endings[k], remove_partial_file) == SIG_IGN) signal(endings[k], SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // so that a limit on file size is an error like a full disk
}

/** Writes `data` to an open file, in some format. Returns false on failure. */
typedef bool CommonWriter(FILE *file, const void *data);

/** Writes to an open file and closes it. Returns 0, or the `errno` of what failed. */
static inline int common_write_and_close(FILE *file, CommonWriter *writer, const void *data) {
    if (!file) return errno;
    bool ok = writer(file, data) && fflush(file) == 0 && !ferror(file) &&
              (fsync(fileno(file)) == 0 || errno == EINVAL); // a pipe cannot be synced
    int problem = ok ? 0 : errno ? errno : EIO;
    return fclose(file) != 0 && ok ? errno : problem;
}

/** Puts a complete file in the place of `path`, or changes nothing. Returns 0 or an `errno`. */
static inline int common_replace_file(const char *path, mode_t mode, CommonWriter *writer,
                                      const void *data) {
    char *partial = partial_file_name();
    snprintf(partial, PATH_MAX, "%s", path);
    guard_partial_file();
    int descriptor = mkstemp(common_set_file_name(partial, ".saving-XXXXXX"));
    if (descriptor < 0) return errno;
    struct stat old; // its owner stays, where we are allowed to arrange that
    if (stat(path, &old) == 0 && fchown(descriptor, old.st_uid, old.st_gid) != 0) errno = 0;
    fchmod(descriptor, mode);

    int problem = common_write_and_close(fdopen(descriptor, "wb"), writer, data);
    if (!problem && rename(partial, path) != 0) problem = errno;
    if (problem) unlink(partial);
    return problem;
}

/** Saves `data` at `path`, or exits. A file keeps its permissions, and a link stays a link. */
static inline void common_save(const char *path, CommonWriter *writer, const void *data) {
    mode_t mask = umask(0);
    umask(mask);
    struct stat old;
    char target[PATH_MAX];
    bool exists = stat(path, &old) == 0;
    int problem;
    if (exists ? S_ISREG(old.st_mode) && realpath(path, target) : errno == ENOENT)
        problem = common_replace_file(common_follow_links(path, target),
                                      exists ? old.st_mode & 0777 : 0666 & ~mask, writer, data);
    else // a pipe or a device
        problem = common_write_and_close(fopen(path, "wb"), writer, data);
    if (problem) exit_with_error(EXIT_FAILURE, "cannot save to '%s': %s", path, strerror(problem));
}

/** write_npy() as the CommonWriter of Vectors. */
static inline bool common_write_vectors(FILE *file, const void *h) {
    return write_npy(file, *(const Vectors *)h);
}

/** common_write_and_close() for the vectors. */
static inline int write_and_close(FILE *file, Vectors h) {
    return common_write_and_close(file, common_write_vectors, &h);
}

/** common_replace_file() for the vectors. */
static inline int replace_file(const char *path, mode_t mode, Vectors h) {
    return common_replace_file(path, mode, common_write_vectors, &h);
}

/** Saves a, b and c as float32 of shape (3, n), which `numpy.load` reads. Exits on failure. */
static inline void save_vectors(const char *path, Vectors h) {
    common_save(path, common_write_vectors, &h);
}

#endif
