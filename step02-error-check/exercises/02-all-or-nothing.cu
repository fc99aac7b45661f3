// 02-all-or-nothing: allocate every buffer, or none (write it, about 20 minutes, 10 points)
//
// CUDA_CHECK ends the program, which a library must never do. Write allocate_all, which makes count
// device allocations (1 or more): bytes[i] bytes for buffers[i]. It returns cudaSuccess if it got
// them all. The caller frees each one later.
//
// If an allocation fails, the caller will continue and try something smaller. So then:
//   - return that allocation's error;
//   - free what you had allocated, and set all count entries of buffers to NULL;
//   - leave no error behind for the caller's next cudaGetLastError to find.
//
// On entry, buffers holds leftover values that are not yours to free.
//
// Check it with `make homework`. Stuck? `make hint EX=02-all-or-nothing`.
#include "common.h"

cudaError_t allocate_all(void **buffers, const size_t *bytes, int count) {
    // TODO: allocate each buffer, and undo everything if one fails.
    return cudaSuccess;
}
