#include "debugger.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

#include "cusim.h"
#include "forked_run.h"

// DWARF's number for the frame pointer, and the three registers that make a frame.
#if defined(__x86_64__)
#define FRAME_POINTER 6
#define REGISTERS(context)                                                                         \
    { &(context).gregs[REG_RIP], &(context).gregs[REG_RSP], &(context).gregs[REG_RBP] }
#elif defined(__aarch64__)
#define FRAME_POINTER 29
#define REGISTERS(context)                                                                         \
    { &(context).pc, &(context).sp, &(context).regs[29] }
#endif

static uintptr_t frame[3];
static int exit_status;

static struct {
    Report report;
    char advice[512];
} * upcoming;

static unsigned deferred_count;
static bool has_looked_ahead, is_looking_ahead;

// The first line of the file that starts with `start`, from there on.
static bool find_line(const char *path, const char *start, char rest[static 64]) {
    FILE *file = fopen(path, "re");
    bool found = false;
    for (char line[64]; file && !found && fgets(line, sizeof line, file);)
        if ((found = strncmp(line, start, strlen(start)) == 0)) strcpy(rest, line + strlen(start));
    if (file) fclose(file);
    return found;
}

// Another tracer, such as strace, would let the trap kill the program.
static bool is_under_gdb(void) {
    char text[64], path[64];
    if (!find_line("/proc/self/status", "TracerPid:", text)) return false;
    snprintf(path, sizeof path, "/proc/%ld/comm", strtol(text, NULL, 10));
    return find_line(path, "", text) && strstr(text, "gdb");
}

#ifdef REGISTERS
static _Unwind_Reason_Code look_for_frame(struct _Unwind_Context *context, void *site) {
    if (_Unwind_GetIP(context) != (uintptr_t)site) return _URC_NO_REASON;
    frame[0] = (uintptr_t)site - 1; // still in the call, and so on its line
    frame[1] = _Unwind_GetCFA(context);
    frame[2] = _Unwind_GetGR(context, FRAME_POINTER);
    return _URC_END_OF_STACK;
}

// The signals raised here wait for the handler's return, which goes into the frame. gdb stops at
// the first. It passes the second on, which returns here before any instruction has run.
static void return_into_frame(int signal_number, siginfo_t *unused, void *context) {
    (void)unused;
    if (!frame[0]) _exit(exit_status);
    void *registers[] = REGISTERS(((ucontext_t *)context)->uc_mcontext);
    for (int i = 0; i < 3; i++)
        memcpy(registers[i], &frame[i], sizeof *frame);
    frame[0] = 0;
    raise(SIGTRAP);
    raise(signal_number);
}
#endif

void stop_in_debugger(CusimSite site, int status) {
    if (!is_under_gdb()) return;
#ifdef REGISTERS
    _Unwind_Backtrace(look_for_frame, (void *)site);
    struct sigaction action = {.sa_sigaction = return_into_frame, .sa_flags = SA_SIGINFO};
    sigfillset(&action.sa_mask);
    sigaction(SIGURG, &action, NULL);
    exit_status = status;
    if (frame[0]) raise(SIGURG);
#endif
    raise(SIGTRAP);
}

static void look_ahead(void) {
    if (!upcoming)
        upcoming =
            mmap(NULL, sizeof *upcoming, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (upcoming == MAP_FAILED) stop_too_large();
    is_looking_ahead = fork_and_run_ahead(0, &(Outcome){0});
}

unsigned mark_deferred_finding(void) {
    if (!has_looked_ahead && is_under_gdb()) look_ahead();
    has_looked_ahead = true;
    if (upcoming && upcoming->report.deferred_id == deferred_count + 1 && !is_forked_run) {
        upcoming->report.place = line_of(upcoming->report.site); // the child's string is gone
        stop_with(&upcoming->report, upcoming->advice, CUSIM_EXIT_FINDING);
    }
    return ++deferred_count;
}

void end_look_ahead(const Report *report, const char *advice) {
    has_looked_ahead = false;
    if (!is_looking_ahead) return;
    if (report) {
        upcoming->report = *report;
        snprintf(upcoming->advice, sizeof upcoming->advice, "%s", advice);
    }
    _exit(0);
}

void stop_looking_ahead(void) {
    is_looking_ahead = false;
}
