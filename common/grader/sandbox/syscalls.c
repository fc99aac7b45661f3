#include "syscalls.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include "grader/support/support.h"

enum { MOST_STEPS = 64, FIRST_X32_CALL = 0x40000000 };

// These are newer than some systems' headers, and have one number on every processor.
enum { CALL_IO_URING_SETUP = 425, CALL_FSOPEN = 430, CALL_MEMFD_SECRET = 447 };

// Of an argument this is the lower half, which is all that an int has.
#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define IF(test, value, steps) BPF_JUMP(BPF_JMP | (test) | BPF_K, (__u32)(value), 0, steps)
#define UNLESS(test, value, steps) BPF_JUMP(BPF_JMP | (test) | BPF_K, (__u32)(value), steps, 0)
#define DENY BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM)
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)

static struct sock_filter steps[MOST_STEPS];
static unsigned short step_count;

#define EMIT(...)                                                                                  \
    do {                                                                                           \
        const struct sock_filter more[] = {__VA_ARGS__};                                           \
        for (size_t step = 0; step < COUNT_OF(more); step++)                                       \
            steps[step_count++] = more[step];                                                      \
    } while (0)

struct sock_fprog syscall_filter(const pid_t *spared, size_t spared_count) {
    static const int denied[] = {SYS_memfd_create,
                                 CALL_MEMFD_SECRET,
                                 SYS_shmget,
                                 SYS_msgget,
                                 SYS_semget,
                                 SYS_mq_open,
                                 SYS_mount,
                                 CALL_IO_URING_SETUP,
                                 CALL_FSOPEN,
                                 SYS_setpriority,
                                 SYS_sched_setscheduler,
                                 SYS_sched_setattr};
    step_count = 0;
    // A 32-bit program's calls have other numbers.
    EMIT(LOAD(arch), UNLESS(BPF_JSET, __AUDIT_ARCH_64BIT, 1), DENY);
    EMIT(LOAD(nr), IF(BPF_JGE, FIRST_X32_CALL, 1), DENY);
    for (size_t i = 0; i < COUNT_OF(denied); i++)
        EMIT(IF(BPF_JEQ, denied[i], 1), DENY);
    // Shared pages stay in memory after a process has let go of them.
    EMIT(IF(BPF_JEQ, SYS_mmap, 4), LOAD(args[3]), IF(BPF_JSET, MAP_SHARED, 1), DENY, ALLOW);
    EMIT(UNLESS(BPF_JEQ, SYS_kill, 1), ALLOW, LOAD(args[0]));
    for (size_t i = 0; i < spared_count; i++)
        EMIT(IF(BPF_JEQ, spared[i], 1), DENY);
    EMIT(ALLOW);
    return (struct sock_fprog){step_count, steps};
}
