/**
 * @file
 * Internal functions of the back end for the simulator.
 */
#ifndef HARNESS_BACKEND_H
#define HARNESS_BACKEND_H

#include <cusim.h>

#include "dry_run.h"

/** Stops the checker for the rest of this process. Traffic and threads are then not judged. */
void harness_stop_checking(void);

/** One launch of the current case. Launches count from 0. */
CusimOperation harness_traced_launch(size_t launch);

/** The blocks in a launch's grid. */
size_t harness_blocks_of(CusimOperation launch);

/** The threads in a launch's grid. */
size_t harness_threads_of(CusimOperation launch);

/** The line that queued the operation, or 0 if that is not in the student's file. */
int harness_students_line(CusimOperation operation);

/** Whether it is a source file of the harness or of this library. */
bool harness_owns_file(const char *file);

/** @name work_distribution.cu
 * @{ */

/** Adds the launch that has just run to the totals of the case. */
void harness_record_distribution(size_t launch);

/** Fails if the current case breaks a rule. */
void harness_judge_case_distribution(void);

/** Remembers which rules the case kept, and clears its totals. */
void harness_end_case_distribution(void);

/** Fails if some rule was broken in every case that was large enough to judge. */
void harness_judge_check_distribution(void);

/** @} */

#endif
