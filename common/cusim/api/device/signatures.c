#include "signatures.h"

#include <stdlib.h>

#include "api/calls.h"
#include "core/report.h"
#include "core/support.h"
#include "core/tool_events.h"

enum { STRICTEST_ALIGNMENT = 128 };

typedef struct {
    const void *kernel;
    size_t bytes;
    void (*bind)(void *to, const void *kernel, void **arguments);
    void (*run)(const void *arguments);
    const char *name;
} Signature;

static Signature *signatures;
static size_t signature_count;

static Signature *signature_of(const void *kernel) {
    for (size_t i = 0; i < signature_count; i++)
        if (signatures[i].kernel == kernel) return &signatures[i];
    return NULL;
}

void cusim_note_signature(const void *kernel, size_t bytes,
                          void (*bind)(void *to, const void *kernel, void **arguments),
                          void (*run)(const void *arguments)) {
    lock_runtime();
    if (kernel && !signature_of(kernel))
        APPEND(signatures, signature_count, (Signature){kernel, bytes, bind, run, NULL});
    unlock_runtime();
}

cudaError_t bind_arguments(CusimLaunch *launch, void **arguments) {
    Signature *known = signature_of(launch->kernel);
    if (!known) return fail(cudaErrorInvalidDeviceFunction);
    bool has_parameters = known->bytes > sizeof known->kernel;
    if (has_parameters && !arguments) return fail(cudaErrorInvalidValue);
    void *copy = aligned_alloc(STRICTEST_ALIGNMENT, round_up(known->bytes, STRICTEST_ALIGNMENT));
    if (!copy) stop_too_large();
    known->bind(copy, known->kernel, arguments);
    if (!known->name) known->name = checks_are_on ? function_name(known->kernel) : "a kernel";
    launch->name = known->name;
    launch->run = known->run;
    launch->arguments = copy;
    launch->argument_bytes = known->bytes;
    return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes, cudaStream_t stream) {
    ENTER_DEVICE();
    CusimLaunch launch = {.site = current_call.site,
                          .kernel = kernel,
                          .grid = grid,
                          .block = block,
                          .shared_bytes = shared_bytes,
                          .stream = stream};
    cudaError_t status = bind_arguments(&launch, arguments);
    if (status != cudaSuccess) return status;
    current_call.name = launch.name;
    status = cusim_launch(&launch);
    if (status != cudaSuccess) check_error_query(); // unlike <<<>>>, this call tells the program
    free((void *)launch.arguments);
    return status;
}
