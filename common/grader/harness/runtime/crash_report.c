// Sends the call stack when an answer crashes, runs out of time or calls exit.
#include "runtime.h"

#include <execinfo.h>
#include <link.h>
#include <signal.h>
#include <stdlib.h>

enum { MAX_FRAMES = 48, NUMBER_CHARS = 21, SIGNAL_STACK_BYTES = 128 * 1024 };

static const int fatal_signals[] = {SIGSEGV, SIGBUS,  SIGFPE, SIGILL,
                                    SIGTRAP, SIGABRT, SIGSYS, SIGXCPU};
static struct sigaction earlier_actions[NSIG];

void harness_send_call_stack(void) {
    void *frames[MAX_FRAMES];
    char text[MAX_FRAMES * NUMBER_CHARS] = "";
    char *end = text;
    int count = backtrace(frames, MAX_FRAMES);
    uintptr_t load_address = _r_debug.r_map->l_addr; // The loader lists the program first.
    for (int i = 0; i < count; i++) {
        // A return address is just past its call, and may already belong to the next line.
        uintptr_t address = (uintptr_t)frames[i] - load_address - 1;
        // printf may not be called from a signal handler.
        for (int shift = 8 * sizeof address - 4; shift >= 0; shift -= 4)
            *end++ = "0123456789abcdef"[(address >> shift) & 15];
        *end++ = ' ';
    }
    harness_send(RECORD_FRAMES, text);
}

static void on_fatal_signal(int number, siginfo_t *info, void *context) {
    // The simulator's own handler knows more about a fault on device memory.
    const struct sigaction *earlier = &earlier_actions[number];
    // In a forked child, the sandbox may turn the signal of abort() into SIGSYS.
    if (number == SIGABRT || number == SIGSYS) harness_end_dry_run();
    harness_send_call_stack();
    if (earlier->sa_flags & SA_SIGINFO) earlier->sa_sigaction(number, info, context);
    signal(number, SIG_DFL);
    raise(number);
}

static void on_exit_call(void) {
    harness_end_dry_run();
    harness_send_call_stack();
}

void harness_install_crash_handlers(void) {
    void *frame;
    backtrace(&frame, 1); // The first call loads the unwinder, which a signal handler may not do.
    atexit(on_exit_call);

    // An overflowed stack has no room for the handler.
    static char signal_stack[SIGNAL_STACK_BYTES];
    stack_t stack = {.ss_sp = signal_stack, .ss_size = sizeof signal_stack};
    sigaltstack(&stack, NULL);

    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++)
        sigaction(fatal_signals[i], &action, &earlier_actions[fatal_signals[i]]);
}
