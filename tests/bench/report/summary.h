/** @file
 * The summary of a run: each ratio, and for each project its mean and its worst shape.
 */
#ifndef BENCH_SUMMARY_H
#define BENCH_SUMMARY_H

#include "results.h"

/** Prints the machine, the ratios that the rows allow, the set-up costs and what is missing. */
void print_summary(FILE *out, const Row *rows, size_t count);

#endif
