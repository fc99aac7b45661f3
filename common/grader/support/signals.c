#include "signals.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "support.h"

static sigset_t held;
static int received;

void hold_signals(void) {
    static const int terminating[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    sigaddset(&held, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(terminating); i++) {
        struct sigaction action;
        sigaction(terminating[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&held, terminating[i]); // nohup ignores SIGHUP
    }
    sigprocmask(SIG_BLOCK, &held, NULL);
}

// A destructor runs after the atexit functions, which remove the temporary folders.
__attribute__((destructor)) static void release_signals(void) {
    fflush(NULL);
    if (received) raise(received);
    sigprocmask(SIG_UNBLOCK, &held, NULL);
}

bool wait_for_interruption(long nanoseconds) {
    int number = sigtimedwait(&held, NULL, &(struct timespec){.tv_nsec = nanoseconds});
    if (number > 0 && number != SIGCHLD) received = number;
    return received != 0;
}

void stop_if_interrupted(void) {
    hold_signals();
    if (wait_for_interruption(0)) exit(EXIT_NOT_GRADED);
}
