#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

bool show_commands;

static char *folder;
static List temporary_files;

void die(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    fputs("cusimcc: error: ", stderr);
    vfprintf(stderr, pattern, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

void out_of_memory(void) {
    die("out of memory");
}

pid_t start(List *command, bool is_silent) {
    for (size_t i = 0; show_commands && i < command->count; i++)
        fprintf(stderr, "%s%c", command->items[i], i + 1 < command->count ? ' ' : '\n');
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (is_silent)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int error = posix_spawnp(&child, command->items[0], &actions, NULL,
                             (char *const *)command->items, environ);
    if (error) die("cannot run %s: %s", command->items[0], strerror(error));
    posix_spawn_file_actions_destroy(&actions);
    free((void *)command->items);
    *command = (List){0};
    return child;
}

int finish(pid_t child) {
    int status = 0;
    if (waitpid(child, &status, 0) < 0) die("lost a command: %s", strerror(errno));
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int run(List *command) {
    return finish(start(command, false));
}

static void remove_temporary_files(void) {
    for (size_t i = 0; i < temporary_files.count; i++)
        unlink(temporary_files.items[i]);
    rmdir(folder);
}

static void on_interruption(int signal_number) {
    remove_temporary_files();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

const char *temporary_path(const char *suffix) {
    if (!folder) {
        const char *parent = getenv("TMPDIR");
        folder = format("%s/cusimcc-XXXXXX", parent && *parent ? parent : "/tmp");
        if (!mkdtemp(folder)) die("cannot create %s: %s", folder, strerror(errno));
        atexit(remove_temporary_files);
        signal(SIGINT, on_interruption);
        signal(SIGTERM, on_interruption);
    }
    add_item(&temporary_files, format("%s/%zu%s", folder, temporary_files.count, suffix));
    return temporary_files.items[temporary_files.count - 1];
}

const char *write_temporary(const char *suffix, Text text) {
    const char *path = temporary_path(suffix);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(text.bytes, 1, text.length, file) != text.length || fclose(file) != 0)
        die("cannot write %s: %s", path, strerror(errno));
    return path;
}
