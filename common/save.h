/**
 * @file
 * Writing files so that a full disk or Ctrl-C never damages the old ones.
 *
 * The data goes into a temporary file in the same folder, which gets the real name only when it is
 * complete. Files that belong together get their real names only when all of them are complete.
 */
#pragma once

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fail.h"

#define MAX_PENDING_SAVES 8 /**< The most files that can be replaced together. */

/** Writes `data` to an open file, in some format. Returns false on failure. */
typedef bool SaveFormatFunction(FILE *file, const void *data);

/** The files that have been written, but do not have their real names yet. */
typedef struct {
    bool is_set;                                 /**< True after begin_file_set(). */
    volatile sig_atomic_t count;                 /**< How many there are. */
    volatile sig_atomic_t is_renaming;           /**< True while a signal has to wait. */
    volatile sig_atomic_t delayed_signal;        /**< The signal that is waiting, or 0. */
    char temporary[MAX_PENDING_SAVES][PATH_MAX]; /**< Their names now. */
    char target[MAX_PENDING_SAVES][PATH_MAX];    /**< Their real names. */
} PendingSaves;

/** Returns the program's list of pending files. It is static because a signal handler needs it. */
static inline PendingSaves *pending_saves(void) {
    static PendingSaves pending;
    return &pending;
}

/** Deletes the temporary files. */
static inline void discard_pending_saves(void) {
    PendingSaves *pending = pending_saves();
    for (; pending->count > 0; pending->count--)
        unlink(pending->temporary[pending->count - 1]);
}

/** A signal handler that deletes the temporary files, and then lets the signal end the program. */
static inline void discard_saves_on_signal(int signal_number) {
    pending_saves()->delayed_signal = signal_number;
    if (pending_saves()->is_renaming) return;
    discard_pending_saves();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

/** Deletes the temporary files, and exits with the cause that the `errno` value `error` names. */
__attribute__((noreturn)) static inline void fail_to_save(int status, const char *path, int error) {
    discard_pending_saves();
    exit_with_error(status, "cannot save to '%s': %s", path, strerror(error));
}

/** Replaces the last part of `path`, which has room for `PATH_MAX` bytes, by `name`. */
static inline char *replace_last_path_part(char *path, const char *name) {
    char *slash = strrchr(path, '/'), *start = slash && name[0] != '/' ? slash + 1 : path;
    snprintf(start, PATH_MAX - (start - path), "%s", name);
    return path;
}

/** Follows symbolic links from `path` to `target`. Unlike `realpath`, the file need not exist. */
static inline char *follow_symbolic_links(const char *path, char target[PATH_MAX]) {
    snprintf(target, PATH_MAX, "%.*s", PATH_MAX - 1, path);
    for (int hops = 0; hops < 40; hops++) { // as many as Linux follows
        char next[PATH_MAX] = "";
        if (readlink(target, next, sizeof next - 1) < 0) break;
        replace_last_path_part(target, next);
    }
    return target;
}

/** Exits before the run if `path` cannot be written, or is the file `input`, which may be NULL. */
static inline void require_savable(const char *path, const char *input) {
    struct stat file, in;
    bool exists = stat(path, &file) == 0;
    if (!exists && (errno != ENOENT || !*path)) fail_to_save(EXIT_USAGE, path, errno);
    // A file can have many paths, but it has only one device and inode number.
    if (exists && input && stat(input, &in) == 0 && file.st_dev == in.st_dev &&
        file.st_ino == in.st_ino)
        exit_with_error(EXIT_USAGE, "cannot save to '%s': it is the input '%s'", path, input);
    if (exists && S_ISDIR(file.st_mode)) fail_to_save(EXIT_USAGE, path, EISDIR);
    if (exists && access(path, W_OK) != 0) fail_to_save(EXIT_USAGE, path, EACCES);

    char folder[PATH_MAX];
    replace_last_path_part(follow_symbolic_links(path, folder), ".");
    if ((!exists || S_ISREG(file.st_mode)) && access(folder, W_OK) != 0)
        fail_to_save(EXIT_USAGE, path, errno);
}

/** Opens a pending file for `path`, with the owner and permissions of `old`, or NULL if it is new.
 */
static inline FILE *open_pending_save(const char *path, const struct stat *old) {
    const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    for (size_t k = 0; k < sizeof signals / sizeof *signals; k++)
        if (signal(signals[k], discard_saves_on_signal) == SIG_IGN) signal(signals[k], SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // makes a limit on file size an ordinary error, like a full disk

    PendingSaves *pending = pending_saves();
    if (pending->count == MAX_PENDING_SAVES) fail_to_save(EXIT_FAILURE, path, EMFILE);
    char *temporary = pending->temporary[pending->count];
    memcpy(temporary, follow_symbolic_links(path, pending->target[pending->count]), PATH_MAX);
    replace_last_path_part(temporary, ".saving-XXXXXX");
    pending->count++;
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) return NULL;

    mode_t mask = umask(0); // the only way to read the mask is to set it
    umask(mask);
    if (old && fchown(descriptor, old->st_uid, old->st_gid) != 0) errno = 0; // usually needs root
    fchmod(descriptor, old ? old->st_mode & 0777 : 0666 & ~mask);
    return fdopen(descriptor, "wb");
}

/** For `atexit`: cleans up after an error between begin_file_set() and commit_file_set(). */
static inline void abandon_file_set(void) {
    discard_pending_saves();
    if (pending_saves()->is_set) fputs("  None of the files was replaced.\n", stderr);
}

/** Makes the files that are saved from now on wait for commit_file_set(). */
static inline void begin_file_set(void) {
    pending_saves()->is_set = true;
    atexit(abandon_file_set);
}

/**
 * Gives all the pending files their real names, or else changes nothing and exits.
 *
 * Linux can only rename one file at a time. So all the old files of a set are first moved aside:
 * then not even `kill -9` can leave a new file beside an old one, and a failure can be undone.
 */
static inline void commit_file_set(void) {
    PendingSaves *pending = pending_saves();
    char backup[MAX_PENDING_SAVES][PATH_MAX + 4];
    const char *from[2 * MAX_PENDING_SAVES], *to[2 * MAX_PENDING_SAVES];
    int backups = 0, done = 0;
    for (int k = 0; k < pending->count && pending->count > 1; k++) {
        if (access(pending->target[k], F_OK) != 0) continue;
        snprintf(backup[k], sizeof backup[k], "%.*s.old", PATH_MAX - 1, pending->temporary[k]);
        from[backups] = pending->target[k];
        to[backups++] = backup[k];
    }
    int renames = backups;
    for (int k = 0; k < pending->count; k++) {
        from[renames] = pending->temporary[k];
        to[renames++] = pending->target[k];
    }

    pending->is_renaming = true;
    while (done < renames && rename(from[done], to[done]) == 0)
        done++;
    if (done < renames) {
        int error = errno;
        for (int k = done - 1; k >= 0; k--)
            rename(to[k], from[k]);
        fail_to_save(EXIT_FAILURE, done < backups ? from[done] : to[done], error);
    }
    for (int k = 0; k < backups; k++)
        unlink(to[k]);
    pending->count = 0;
    pending->is_set = false;
    pending->is_renaming = false;
    if (pending->delayed_signal) raise(pending->delayed_signal);
}

/** Saves `data` at `path`, or exits. A file keeps its permissions, and a link stays a link. */
static inline void save_file_safely(const char *path, SaveFormatFunction *format,
                                    const void *data) {
    struct stat old;
    char resolved[PATH_MAX];
    bool exists = stat(path, &old) == 0;
    // A pipe or a device cannot be replaced, so it is written directly.
    bool can_replace = exists ? S_ISREG(old.st_mode) && realpath(path, resolved) : errno == ENOENT;
    FILE *file = can_replace ? open_pending_save(path, exists ? &old : NULL) : fopen(path, "wb");

    bool ok = file && format(file, data) && fflush(file) == 0 && !ferror(file) &&
              (fsync(fileno(file)) == 0 || errno == EINVAL); // a pipe cannot be synced
    if (!ok || fclose(file) != 0) fail_to_save(EXIT_FAILURE, path, errno ? errno : EIO);
    if (!pending_saves()->is_set) commit_file_set();
}
