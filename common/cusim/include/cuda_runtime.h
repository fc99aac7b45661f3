/* The simulator's CUDA runtime header. Like nvcc, cusimcc includes it in every .cu file. */
#ifndef CUSIM_CUDA_RUNTIME_H
#define CUSIM_CUDA_RUNTIME_H

// NVIDIA's helper headers test these, to see which parts of CUDA a program has included.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__
#ifdef __CUDACC__
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#endif

// clang's own CUDA mode only reads programs here, for editors and clang-tidy. It would take every
// function below for the host's, so it is told that they run on both sides.
#ifdef __CUDA__
#include "cusim/keywords.h"
#pragma clang force_cuda_host_device begin
#include <stdlib.h>
#pragma clang force_cuda_host_device end
#include <new> // clang has its own operators for the device
#pragma clang force_cuda_host_device begin
#endif

#include <limits.h>

#include "cusim/api.h"
#include "cusim/driver_entry.h"
#include "cusim/graphs.h"
#include "cusim/hints.h"
#include "cusim/keywords.h"
#include "cusim/launch_attributes.h"
#include "cusim/pools.h"

#ifdef __cplusplus
#include "cusim/overloads.h"
#endif

#if defined(__cplusplus) && (defined(__CUDACC__) || !defined(__CUSIMCC__))
// nvcc lets a program use these without including them.
#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utility>

#include "cusim/asm.h"
#include "cusim/atomics.h"
#include "cusim/launch.h"
#include "cusim/maths.h"
#include "cusim/overflow.h"
#include "cusim/signatures.h"
#include "cusim/simd.h"
#include "cusim/sync.h"
#include "cusim/unchecked_call.h"
#include "cusim/variables.h"
#endif

#ifdef __CUDA__
#pragma clang force_cuda_host_device end
// What clang makes of <<<>>>, if it has not found a toolkit and if it has.
int cudaConfigureCall(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = 0);
int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t bytes = 0, cudaStream_t stream = 0);
#endif

#endif
