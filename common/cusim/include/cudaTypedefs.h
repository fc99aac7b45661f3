/* The types of the driver's functions, for cudaGetDriverEntryPoint. */
#include "cuda.h"

typedef __typeof__(&cuTensorMapEncodeTiled) PFN_cuTensorMapEncodeTiled,
    PFN_cuTensorMapEncodeTiled_v12000;
