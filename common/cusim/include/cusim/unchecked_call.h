/*
 * What a CUDA call becomes, with the checks on, where it stands as a statement:
 *
 *     cudaFree(p);    cusim::UncheckedCall{"cudaFree", cusim_here()}, cudaFree(p);
 *
 * The same goes, in brackets, for a call whose result is put in a variable that nothing reads.
 * If the name turns out to be the program's own, with another result, the comma is the plain one.
 */
#ifndef CUSIM_UNCHECKED_CALL_H
#define CUSIM_UNCHECKED_CALL_H

#include "abi.h"
#include "keywords.h"

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((visibility("default"))) void cusim_drop_result(cudaError_t error, const char *name,
                                                              CusimSite site);
#ifdef __cplusplus
}

namespace cusim {

struct UncheckedCall {
    const char *name;
    CusimSite site;
};

CUSIM_INLINE cudaError_t operator,(UncheckedCall call, cudaError_t result) {
    cusim_drop_result(result, call.name, call.site);
    return result;
}

} // namespace cusim
#endif

#endif
