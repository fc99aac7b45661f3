#include "faults.h"

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/allocations.h"
#include "core/forked_run.h"
#include "core/report.h"
#include "core/tool_events.h"
#include "stops.h"

enum { HANDLER_STACK_BYTES = 256 << 10 };

static struct sigaction earlier_actions[NSIG];
static uintptr_t main_stack_top;

static CusimSite faulting_site(const void *context) {
    const mcontext_t *registers = &((const ucontext_t *)context)->uc_mcontext;
#if defined(__x86_64__)
    void *instruction = (void *)registers->gregs[REG_RIP];
#elif defined(__aarch64__)
    void *instruction = (void *)registers->pc;
#else
    void *instruction = __builtin_return_address(0);
    (void)registers;
#endif
    CallStack stack = stack_from(instruction);
    stack.sites[0] = (char *)instruction + 1; // as if it were a return address
    return user_site(&stack);
}

// A local array larger than the stack reaches far below it, but not as far as other memory.
static bool overflows_main_stack(uintptr_t address) {
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_STACK, &limit);
    uintptr_t depth = main_stack_top - address;
    return depth > limit.rlim_cur / 2 && depth < (uintptr_t)1 << 34;
}

static void explain_host_fault(const void *address, const void *context) {
    const Allocation *meant = in_arena(address) ? allocation_of(address) : NULL;
    if (is_live(meant) && meant->kind == CUSIM_DEVICE) {
        Report report = error_at(faulting_site(context), "device-pointer-on-host",
                                 "the host uses device memory, and crashes as it would with a GPU");
        add_note(&report, meant->made_at, "allocated here");
        print_report(&report, "Usual cause: a cudaMalloc pointer used without a cudaMemcpy.");
    } else if (!meant && overflows_main_stack((uintptr_t)address)) {
        Report report = error_at(faulting_site(context), "crash", "the host's stack is full");
        print_report(&report,
                     "Usual cause: a large array declared as a local variable. Use malloc.");
    } else if (checks_are_on) {
        Report report = error_at(faulting_site(context), "crash",
                                 "the host uses address %p, where there is no memory", address);
        print_report(&report,
                     "Usual cause: a null or unset pointer, or an index far out of range.");
    }
}

static void on_fault(int signal_number, siginfo_t *fault, void *context) {
    if (is_forked_run) _exit(write(STDOUT_FILENO, "crash", 5) < 0);
    if (cusim_in_kernel()) check_launch_end(); // a deferred finding may be the cause
    if (cusim_in_kernel() && signal_number == SIGFPE)
        stop_unsupported(
            faulting_site(context),
            "a kernel divides an integer by zero, where a GPU continues with an undefined value");
    if (cusim_in_kernel() && checks_are_on)
        stop_unsupported(faulting_site(context),
                         "a kernel crashes: its stack is full, or it has overrun a local array");
    // x86 reports a misaligned 16-byte access without an address.
    bool is_misaligned = fault->si_code == SI_KERNEL || signal_number == SIGBUS;
    if (cusim_in_kernel())
        abort_with(is_misaligned ? cudaErrorMisalignedAddress : cudaErrorIllegalAddress);

    // A guest's host code goes on after a finding, and so makes the access that was reported.
    if (is_guest && device_error && in_arena(fault->si_addr) && checks_are_on) {
        size_t page = (size_t)getpagesize();
        if (mprotect((void *)((uintptr_t)fault->si_addr / page * page), page,
                     PROT_READ | PROT_WRITE) == 0)
            return;
    }
    suspend_checks();
    check_unchecked_calls(); // a null pointer may come from a call that failed
    if (signal_number == SIGSEGV && fault->si_code > 0) explain_host_fault(fault->si_addr, context);
    sigaction(signal_number, &earlier_actions[signal_number], NULL);
    if (fault->si_code <= 0) raise(signal_number); // a real fault repeats on return
}

static pthread_key_t handler_stack;

static void free_handler_stack(void *start) {
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    munmap(start, HANDLER_STACK_BYTES);
}

void catch_faults_of_this_thread(void) {
    static __thread bool is_done;
    if (is_done) return;
    is_done = true;
    stack_t stack = {0};
    if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE)) return;
    stack = (stack_t){.ss_size = HANDLER_STACK_BYTES};
    stack.ss_sp =
        mmap(NULL, HANDLER_STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stack.ss_sp == MAP_FAILED) return;
    sigaltstack(&stack, NULL);
    pthread_setspecific(handler_stack, stack.ss_sp);
}

__attribute__((constructor(101))) static void catch_faults(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE};
    main_stack_top = (uintptr_t)__builtin_frame_address(0);
    pthread_key_create(&handler_stack, free_handler_stack);
    catch_faults_of_this_thread();
    struct sigaction action = {.sa_sigaction = on_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &action, &earlier_actions[signals[i]]);
}
