/* What the calling host thread is doing: which runtime call it is in, and whether it runs a kernel.
 */
#ifndef CUSIM_CONTEXT_H
#define CUSIM_CONTEXT_H

#include "cusim/abi.h"

/** The runtime call that the program is in. */
typedef struct {
    CusimSite site;
    const char *name;
} Call;

extern __thread Call current_call;

extern __thread bool in_kernel;

#endif
