#include "signatures.h"

#include <stdlib.h>

#include "api/calls.h"
#include "core/report.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "cusim/launch_attributes.h"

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

static cudaError_t launch_by_address(const cudaLaunchConfig_t *config, const void *kernel,
                                     void **arguments) {
    CusimLaunch launch = {.site = current_call.site,
                          .kernel = kernel,
                          .grid = config->gridDim,
                          .block = config->blockDim,
                          .shared_bytes = config->dynamicSmemBytes,
                          .stream = config->stream};
    for (unsigned i = 0; i < config->numAttrs; i++) {
        const cudaLaunchAttribute *attribute = &config->attrs[i];
        if (attribute->id == cudaLaunchAttributeCooperative)
            launch.is_cooperative = attribute->val.cooperative;
        if (attribute->id == cudaLaunchAttributeProgrammaticStreamSerialization)
            launch.is_dependent = attribute->val.programmaticStreamSerializationAllowed;
    }
    TRY(bind_arguments(&launch, arguments));
    current_call.name = launch.name;
    cudaError_t status = cusim_launch(&launch);
    if (status != cudaSuccess) check_error_query(); // unlike <<<>>>, this call tells the program
    free((void *)launch.arguments);
    return status;
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes, cudaStream_t stream) {
    ENTER_DEVICE();
    return launch_by_address(&(cudaLaunchConfig_t){grid, block, shared_bytes, stream, NULL, 0},
                             kernel, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
    ENTER_DEVICE();
    cudaLaunchAttribute attribute = {.id = cudaLaunchAttributeCooperative, .val.cooperative = 1};
    return launch_by_address(
        &(cudaLaunchConfig_t){grid, block, shared_bytes, stream, &attribute, 1}, kernel, arguments);
}

// A dependent launch may start early on a card. Here it starts when the one before it has ended.
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                void **arguments) {
    ENTER_DEVICE();
    if (!config || (config->numAttrs && !config->attrs)) return fail(cudaErrorInvalidValue);
    return launch_by_address(config, kernel, arguments);
}
