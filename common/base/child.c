#include "child.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "file.h"

Child fork_child(void) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return (Child){-1, -1};
    fflush(NULL); // or both processes would write the output that is still buffered
    pid_t pid = fork();
    if (pid != 0) close(ends[1]);
    if (pid <= 0) close(ends[0]);
    return (Child){pid, pid == 0 ? ends[1] : ends[0]};
}

Text wait_for_child(Child child, int *status) {
    Text report = read_descriptor(child.pipe, SIZE_MAX);
    close(child.pipe);
    *status = -1;
    while (waitpid(child.pid, status, 0) < 0 && errno == EINTR) {
    }
    return report;
}
