#include "syscall_filter.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "grader/support/support.h"

// A call that is not listed fails with ENOSYS, so the C library tries an older one if it can.
// These are left out on purpose:
// - what Landlock does not control: chmod, chown, utimes, xattr, truncate, ioctl and sockets;
// - memory that is not counted for any process: memfd_create and System V objects;
// - a lower priority, with which a slow answer would look like a busy machine;
// - setsid and setpgid, so that one signal to the process group kills everything.
static const char COMPUTING_CALLS[] =
    "read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2 "
    "poll ppoll select pselect6 stat lstat fstat newfstatat statx access faccessat faccessat2 "
    "readlink readlinkat getdents64 getcwd chdir fchdir umask fadvise64 "
    "brk munmap mremap mprotect madvise mincore "
    "fork vfork execve wait4 waitid exit exit_group arch_prctl set_tid_address set_robust_list "
    "rseq futex sched_yield sched_getaffinity getcpu getpid getppid gettid getpgrp "
    "getuid geteuid getgid getegid getrlimit setrlimit getrusage times sysinfo uname getrandom "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait "
    "sigaltstack restart_syscall pause alarm getitimer setitimer timer_create timer_settime "
    "timer_delete nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time";
static const char WRITING_CALLS[] =
    "mmap mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate fallocate";

static bool allow_all(scmp_filter_ctx filter, const char *names) {
    int error = 0;
    char *rest = format("%s", names);
    for (const char *name; (name = strsep(&rest, " "));)
        error |= seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(name), 0);
    return !error;
}

static bool allow_if(scmp_filter_ctx filter, int call, struct scmp_arg_cmp condition) {
    return seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, call, 1, &condition) == 0;
}

// O_TRUNC empties a file even if it is not opened for writing, and Landlock would allow that.
static bool allow_open(scmp_filter_ctx filter, int call, unsigned flags) {
    return allow_if(filter, call, SCMP_CMP(flags, SCMP_CMP_MASKED_EQ, O_TRUNC, 0)) &&
           allow_if(filter, call, SCMP_CMP(flags, SCMP_CMP_MASKED_EQ, O_ACCMODE, O_WRONLY)) &&
           allow_if(filter, call, SCMP_CMP(flags, SCMP_CMP_MASKED_EQ, O_ACCMODE, O_RDWR));
}

// Only this process may receive signals. The filter cannot know the IDs of its children, so raise()
// and abort() in a child get SIGSYS instead, which ends the child too.
static bool allow_signals_to_self(scmp_filter_ctx filter) {
    scmp_datum_t self = (scmp_datum_t)getpid();
    return allow_if(filter, SCMP_SYS(kill), SCMP_A0(SCMP_CMP_EQ, self, 0)) &&
           allow_if(filter, SCMP_SYS(tgkill), SCMP_A0(SCMP_CMP_EQ, self, 0)) &&
           seccomp_rule_add(filter, SCMP_ACT_TRAP, SCMP_SYS(tgkill), 1,
                            SCMP_A0(SCMP_CMP_NE, self, 0)) == 0;
}

// Returns NULL on failure. Signals are left to the caller.
static scmp_filter_ctx new_filter(bool may_write) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    bool is_complete =
        filter && allow_all(filter, COMPUTING_CALLS) && allow_open(filter, SCMP_SYS(open), 1) &&
        allow_open(filter, SCMP_SYS(openat), 2) &&
        allow_if(filter, SCMP_SYS(clone), SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, 0)) &&
        allow_if(filter, SCMP_SYS(prlimit64), SCMP_A0(SCMP_CMP_EQ, 0, 0)) && // its own limits
        // The other commands of fcntl can lock files, or send SIGIO to any process.
        allow_if(filter, SCMP_SYS(fcntl), SCMP_A1(SCMP_CMP_LE, F_SETFL, 0)) &&
        allow_if(filter, SCMP_SYS(fcntl), SCMP_A1(SCMP_CMP_EQ, F_DUPFD_CLOEXEC, 0)) &&
        // Shared pages stay in memory after they are unmapped, and are then not counted.
        (may_write ? allow_all(filter, WRITING_CALLS)
                   : allow_if(filter, SCMP_SYS(mmap), SCMP_A3(SCMP_CMP_MASKED_EQ, MAP_SHARED, 0)));
    return is_complete ? filter : NULL;
}

bool load_syscall_filter(bool may_write) {
    scmp_filter_ctx filter = new_filter(may_write);
    return filter && allow_signals_to_self(filter) && seccomp_load(filter) == 0;
}

// Any signal is safe under bubblewrap, because other processes are outside its PID namespace.
int export_syscall_filter(bool may_write) {
    scmp_filter_ctx filter = new_filter(may_write);
    int ends[2];
    if (!filter || !allow_all(filter, "kill tgkill") || pipe(ends) != 0) return -1;
    return seccomp_export_bpf(filter, ends[1]) == 0 && close(ends[1]) == 0 ? ends[0] : -1;
}
