/* The seccomp filter, which lists the system calls that a sandboxed command may make. */
#ifndef GRADER_SYSCALL_FILTER_H
#define GRADER_SYSCALL_FILTER_H

#include <stdbool.h>

/** Applies the filter to this process and its future children. Returns false on failure. */
bool load_syscall_filter(bool may_write);

/** Returns a descriptor from which bubblewrap can read the filter, or -1. */
int export_syscall_filter(bool may_write);

#endif
