/* The variables that every kernel sees. Only this file is built with -g, so that gdb knows them. */
#include "cusim/abi.h"

__thread uint3 threadIdx, blockIdx;
__thread dim3 blockDim, gridDim;
