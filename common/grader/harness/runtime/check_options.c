// Stores the options that a harness sets for its check.
#include "runtime.h"

#include <stdlib.h>

HarnessOptions harness_options = {.forbidden_warning = "", .advised_kind = ""};

void harness_allow(unsigned what) {
    harness_options.allowed |= what;
}

void harness_forbid_warning(const char *kind) {
    harness_options.forbidden_warning = kind;
}

void harness_advise(const char *kind, const char *advice) {
    harness_options.advised_kind = kind;
    harness_options.advice = advice;
}

static void fail_on_exit(void) {
    harness_fail("this ends the program, as CUDA_CHECK does on an error. Here the caller wants to "
                 "continue: return the error instead.");
}

void harness_forbid_exit(void) {
    atexit(fail_on_exit);
}
