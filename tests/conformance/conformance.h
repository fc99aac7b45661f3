/**
 * @file
 * What the sections of the conformance program share. Each prints `question = answer` lines that
 * must be the same on every GPU and on cusim, so none prints a time, an address or a card's size.
 */
#pragma once

#include <cuda_runtime.h>
#include <stddef.h>

/** Prints a call as it is written, and the name of the error code that it returns. */
#define SHOW(call) show_status(#call, (call))

/** Prints an integer expression as it is written, and its value. */
#define SHOW_NUMBER(expression) show_number(#expression, (long long)(expression))

/** For calls that only prepare a question: a failure is printed, and ends the section. */
#define MUST(call) must_succeed(#call, (call))

/** Prints the name of an error code. */
void show_status(const char *question, cudaError_t status);

/** Prints an integer. */
void show_number(const char *question, long long value);

/** Prints @p count integers that lie in host memory. */
void show_ints(const char *question, const int *values, int count);

/** Downloads and prints @p count integers, at most 64. */
void show_device_ints(const char *question, const int *d_values, int count);

/** Ends the section unless @p status is cudaSuccess. */
void must_succeed(const char *call, cudaError_t status);

/** Allocates @p count integers on the device, and sets them to 0. */
int *device_zeros(size_t count);

/** A group of questions. Each runs in a process of its own. */
typedef struct {
    const char *name;  /**< As in the recording. */
    void (*ask)(void); /**< Prints the answers. */
} Section;

/** The program's sections, and then one without a name. */
extern const Section sections[];
