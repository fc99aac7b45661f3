/* How a program finds a function of the driver without linking with it. */
#ifndef CUSIM_DRIVER_ENTRY_H
#define CUSIM_DRIVER_ENTRY_H

#include "api.h"

enum cudaGetDriverEntryPointFlags {
    cudaEnableDefault,
    cudaEnableLegacyStream,
    cudaEnablePerThreadDefaultStream
};

typedef enum cudaDriverEntryPointQueryResult {
    cudaDriverEntryPointSuccess,
    cudaDriverEntryPointSymbolNotFound,
    cudaDriverEntryPointVersionNotSufficent
} cudaDriverEntryPointQueryResult;

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

cudaError_t cudaGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                                    cudaDriverEntryPointQueryResult *result CUSIM_OR(NULL));
cudaError_t
cudaGetDriverEntryPointByVersion(const char *name, void **function, unsigned version,
                                 unsigned long long flags,
                                 cudaDriverEntryPointQueryResult *result CUSIM_OR(NULL));

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
