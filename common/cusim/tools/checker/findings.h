/* Decides which finding to report. Some are deferred, because a later one may explain them. */
#ifndef CUSIM_FINDINGS_H
#define CUSIM_FINDINGS_H

#include "phrases.h"

/** The launch that this host thread is checking, or NULL. */
extern __thread const CusimLaunch *checked_launch;

/** Adds a "launched here" note, if a kernel is running. */
void add_launch(Report *report);

/** Stops the program with this finding, or with an earlier one that is likely to be its cause. */
_Noreturn void stop_at_finding(Report *report, const char *advice);

/** Defers a race, whose advice may still change. It is reported before any later finding. */
void defer_race(const Report *report, const char *advice);
void change_advice_on_race(const char *advice);
void report_deferred_race(void);

/** Defers an uninitialized read, because its real cause may be a race that is found later. */
void defer_uninitialized_read(const Access *access);

/** Reports the deferred read, if there is one. */
void report_deferred_read(bool only_if_shared);

/** Reports a failed launch that the program has not checked for, if there is one. */
void report_unchecked_launch(void);

#endif
