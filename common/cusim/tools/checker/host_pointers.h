/* Checks a kernel's accesses to memory that CUDA did not allocate. */
#ifndef CUSIM_HOST_POINTERS_H
#define CUSIM_HOST_POINTERS_H

#include "findings.h"

/** True for host memory that a GPU would have a copy of: arguments, constants, a kernel's heap. */
bool kernel_may_use(const Access *access, const CusimLaunch *launch);

_Noreturn void report_host_pointer(const Access *access);

/** Call at the end of a launch, to forget what cusim_note_reference() recorded. */
void forget_references(void);

#endif
