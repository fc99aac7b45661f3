#include "recovery.h"

#include <link.h>
#include <sys/auxv.h>

bool is_guest;
__thread sigjmp_buf *abort_target;
cudaError_t device_error;

// The linker defines this as the start of the file that the runtime is in.
extern const ElfW(Ehdr) __ehdr_start __attribute__((visibility("hidden")));

__attribute__((constructor(101))) static void find_out_if_guest(void) {
    is_guest = (uintptr_t)&__ehdr_start + __ehdr_start.e_phoff != getauxval(AT_PHDR);
}

void abort_with(cudaError_t error) {
    __atomic_compare_exchange_n(&device_error, &(cudaError_t){cudaSuccess}, error, false,
                                __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    siglongjmp(*abort_target, 1);
}
