#include "unchecked_calls.h"

#include "api/calls.h"
#include "core/support.h"
#include "cusim/unchecked_call.h"
#include "phrases.h"

typedef struct {
    CusimSite site;
    const char *name;
    cudaError_t error;
    pthread_t thread;
} Failure;

static Failure *failures;
static size_t failure_count;

static bool is_noted(CusimSite site) {
    for (size_t i = 0; i < failure_count; i++)
        if (failures[i].site == site && pthread_equal(failures[i].thread, pthread_self()))
            return true;
    return false;
}

void cusim_drop_result(cudaError_t error, const char *name, CusimSite site) {
    if (error == cudaSuccess) return;
    lock_runtime();
    // Skip a kernel's sticky error: every later call returns it, but did not cause it.
    if (error != device_error && !is_noted(site))
        APPEND(failures, failure_count, (Failure){site, name, error, pthread_self()});
    unlock_runtime();
}

void forget_dropped_results(void) {
    size_t kept = 0;
    for (size_t i = 0; i < failure_count; i++) // cudaGetLastError() never returns "not ready"
        if (failures[i].error == cudaErrorNotReady ||
            !pthread_equal(failures[i].thread, pthread_self()))
            failures[kept++] = failures[i];
    failure_count = kept;
}

static const char *usual_cause(cudaError_t error) {
    switch (error) {
    case cudaErrorMemoryAllocation:
        return "more memory than there is, or a size that was negative";
    case cudaErrorInvalidSymbol:
        return "an & or quotes around the variable's name, or a variable of the host's";
    case cudaErrorInvalidMemcpyDirection:
        return "the wrong cudaMemcpyKind";
    case cudaErrorInvalidResourceHandle:
        return "a stream or an event that was never created or recorded, or is destroyed";
    case cudaErrorNotReady:
        return "no cudaEventSynchronize on the second event";
    case cudaErrorNotPermitted:
        return "a CUDA call inside a host function";
    case cudaErrorStreamCaptureUnsupported:
    case cudaErrorStreamCaptureImplicit:
        return "a wait, an allocation or the default stream in the middle of a capture";
    case cudaErrorStreamCaptureUnjoined:
        return "a stream that forks from a capture, and is not joined again by an event";
    default:
        return "a wrong argument, or a call at the wrong time";
    }
}

void check_unchecked_calls(void) {
    lock_runtime();
    for (size_t i = 0; i < failure_count; i++) {
        const Failure *failure = &failures[i];
        Report report = warning_at(
            failure->site, "unchecked-call", "%s failed with %s (%s), and the program never looked",
            failure->name, cudaGetErrorName(failure->error), cudaGetErrorString(failure->error));
        warn_once(&report, phrase("Usual cause: %s. Test the result of every CUDA call.",
                                  usual_cause(failure->error))
                               .text);
    }
    failure_count = 0;
    unlock_runtime();
}
