/* Of cuBLASLt, only its handle is simulated. */
#include "cublas_v2.h"
