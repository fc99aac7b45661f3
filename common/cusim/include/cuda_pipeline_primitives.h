/* Programs include this name too. */
#include "cuda_pipeline.h"
