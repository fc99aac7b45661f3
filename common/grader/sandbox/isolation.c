#include "isolation.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "file_access.h"

static char *scratch;               // holds the folders of all jobs
static const char *machine_problem; // if set, no answer can be graded

const char *job_folder(pid_t worker) {
    return format("%s/job-%d", scratch, (int)worker);
}

static bool make_job_folder(const char *folder) {
    return mkdir(folder, 0700) == 0 &&
           (isolation != ISOLATION_NOBODY || chown(folder, NOBODY_ID, NOBODY_ID) == 0);
}

const char *new_job_folder(void) {
    const char *folder = job_folder(getpid());
    if (machine_problem) die("%s", machine_problem);
    if (!make_job_folder(folder)) die("cannot create %s: %s", folder, strerror(errno));
    return folder;
}

static void remove_scratch(void) {
    remove_tree(scratch);
}

// Mode 0711 lets the user nobody reach a job's folder, but not list the others.
static void make_scratch(void) {
    const char *parent = getenv("TMPDIR");
    if (!parent || *parent != '/') parent = "/tmp";
    require_unreadable(parent);
    scratch = format("%s/grade-XXXXXX", parent);
    atexit(remove_scratch);
    struct statvfs disk;
    if (!mkdtemp(scratch) || chmod(scratch, 0711) != 0 || statvfs(scratch, &disk) != 0)
        machine_problem = format("cannot create a folder in %s: %s", parent, strerror(errno));
    else if (disk.f_flag & ST_NOEXEC)
        machine_problem = format("no program may run in %s; set TMPDIR to another folder", parent);
}

// Builds a tiny program with that isolation. Returns the error message, or NULL on success.
static const char *try_isolation(Isolation candidate) {
    static const char script[] = "\"$0\" --version && echo 'int main() {}' | " HOST_CXX
                                 " -include stddef.h -x c++ - -o program";
    const char *cusimcc = format("%s/build/cusim/bin/cusimcc", course_root());
    const char *argv[] = {"sh", "-c", script, cusimcc, NULL};
    Command command = {argv, job_folder(0), .may_write = true, .cpu_seconds = 10, .seconds = 20};
    add_item(&command.readable, cusimcc);
    isolation = candidate;
    const char *error = make_job_folder(command.folder) ? NULL : strerror(errno);
    Outcome outcome = error ? (Outcome){0} : run_sandboxed(command);
    remove_tree(command.folder);
    return outcome.status == 0 ? error : first_lines(outcome.errors.bytes, 1);
}

const char *choose_isolation(bool try_bubblewrap, SandboxPolicy policy) {
    make_scratch();
    if (machine_problem || (try_bubblewrap && !try_isolation(ISOLATION_BUBBLEWRAP)) ||
        !try_isolation(ISOLATION_LANDLOCK))
        return "";
    // If the compiler fails without a sandbox too, then the sandbox is not the problem.
    const char *error = try_isolation(ISOLATION_NONE);
    if (error)
        machine_problem = format("the compiler cannot run. Is this machine short of disk space, "
                                 "memory or processes? (%s)",
                                 error);
    if (error || policy == TRUST_ANSWERS) return "";
    if (policy == REQUIRE_SANDBOX)
        refuse("no sandbox works here, so an answer could read or delete your files. Nothing was "
               "graded.\nInstall bubblewrap (sudo apt install bubblewrap), or use a kernel with "
               "Landlock (Linux 5.13 or later).\nIf you trust the files, or this machine holds "
               "nothing of value, add --allow-no-sandbox.");
    if (geteuid() != 0 || try_isolation(ISOLATION_NOBODY)) isolation = ISOLATION_NONE;
    const char *warning = format("No sandbox: answers run with all the rights of %s.",
                                 isolation == ISOLATION_NOBODY ? "the user nobody" : "the grader");
    warnx("warning: %s", warning);
    return format("%s\n", warning);
}

void require_unreadable(const char *path) {
    const char *real = path ? realpath(path, NULL) : NULL;
    List readable = {0};
    add_items(&readable, system_paths().items);
    add_item(&readable, format("%s/common", course_root()));
    for (size_t i = 0; real && i < readable.count; i++) {
        const char *folder = realpath(readable.items[i], NULL);
        if (folder && starts_with(format("%s/", real), format("%s/", folder)))
            refuse("every answer can read %s, so move %s out of it", folder, real);
    }
}
