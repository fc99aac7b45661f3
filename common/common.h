/**
 * @file
 * The one header that a step includes.
 *
 * It includes small headers that do one job each. All their functions are `static inline`, so there
 * is no library to link: `nvcc -Icommon step04-giga-scale/main.cu` builds a whole step.
 *
 * Homework includes it too, so its names share a scope with the student's. A new type, macro or
 * function here needs a specific name that a student is unlikely to choose.
 */
#pragma once

#include "backend.h"       // GPU or simulator?
#include "budget.h"        // will this size fit?
#include "cpu.h"           // the sum without a GPU
#include "cuda_check.h"    // CUDA_CHECK, CUDA_CHECK_LAUNCH
#include "device.h"        // vectors in device memory
#include "options.h"       // the command line
#include "pipeline.h"      // step 08's pipeline, for its labs
#include "progress.h"      // a progress line for long work
#include "report_ladder.h" // step 04's table
#include "report_plan.h"   // the grid and the chunks
#include "report_speed.h"  // bandwidths and speed-ups
#include "report_waves.h"  // step 05's ticks and waves
#include "scaling.h"       // fixed cost, slope and break-even
#include "thread_map.h"    // which thread takes which element
#include "timeline.h"      // what the streams did, and when
#include "timer.h"         // ELAPSED_TIME_BEGIN, ELAPSED_TIME_END
#include "vectors.h"       // the seeded inputs
#include "verify.h"        // the comparison with the CPU, and --save
#include "verify_device.h" // the same, for an output on the device
