#include "forked_run.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/child.h"
#include "base/hash_table.h"

bool is_forked_run;

bool fork_and_run_ahead(int seconds, Outcome *outcome) {
    Child child = fork_child();
    *outcome = (Outcome){.has_started = child.pid > 0};
    if (child.pid == 0) {
        is_forked_run = true;
        dup2(child.pipe, STDOUT_FILENO);
        dup2(child.pipe, STDERR_FILENO);
        signal(SIGPROF, SIG_DFL);
        setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
    } else if (child.pid > 0) {
        int status = 0;
        Text output = wait_for_child(child, &status);
        outcome->has_finished = WIFEXITED(status);
        for (size_t i = 0; i < output.length; i++)
            outcome->digest = hash_combine(outcome->digest, (unsigned char)output.bytes[i] + 1U);
        free(output.bytes);
    }
    return child.pid == 0;
}
