/* __device__, __constant__, __managed__ and __shared__ variables. See cusim/variables.h. */
#ifndef CUSIM_EXEC_VARIABLES_H
#define CUSIM_EXEC_VARIABLES_H

#include "core/allocations.h"

/** cusim_variable(), for a variable that is declared at `site`. */
void *find_variable(const void *initial, const CusimShape *shape, const char *name,
                    CusimMemoryKind kind, bool is_constant, CusimSite site);

/** With the checks on, the one array behind every `extern __shared__`. */
Allocation *dynamic_shared_memory(void);

#endif
