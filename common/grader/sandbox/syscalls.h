/* The system calls that an answer's program is denied. */
#ifndef GRADER_SYSCALLS_H
#define GRADER_SYSCALLS_H

#include <linux/filter.h>
#include <sys/types.h>

/**
 * A seccomp filter. It denies memory that no process is charged for, a lower priority, which would
 * pass for a busy machine, and `kill` aimed at one of the `spared`.
 */
struct sock_fprog syscall_filter(const pid_t *spared, size_t spared_count);

#endif
