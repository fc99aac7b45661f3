/* What mma.h calls. */
#ifndef CUSIM_WMMA_H
#define CUSIM_WMMA_H

#include "abi.h"

typedef enum { CUSIM_MATRIX_A, CUSIM_MATRIX_B, CUSIM_ACCUMULATOR } CusimFragmentUse;

/** The type of a fragment. */
typedef struct {
    CusimFragmentUse use;
    unsigned m, n, k;
    unsigned element_count;  /**< In each lane. */
    unsigned bits, fraction; /**< Of an element. An integer has no fraction. */
    bool is_signed;
} CusimFragment;

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/** Loads or stores a fragment. The matrix's rows, or its columns, are `stride` elements apart. */
void cusim_wmma_move(const CusimFragment *type, void *elements, void *matrix, unsigned stride,
                     bool is_column_major, bool is_store);

/** d = a b + c. `types` and `fragments` are in the order d, a, b, c. */
void cusim_wmma_multiply(const CusimFragment *const *types, void *d, const void *a, const void *b,
                         const void *c, bool saturates);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
