/* Fast mode has no tools, so their functions in cusim.h do nothing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cusim.h"
#include "cusim/abi.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

// clang-format off
void cusim_note_extent(const void *start, size_t bytes) {}
void cusim_check_now(void) {}
void cusim_stop_checking(void) {}
void cusim_require_fences(CusimFenceRule rule) {}
CusimCounters cusim_counters(void) { return (CusimCounters){0}; }
void cusim_watch_spread(void) {}
CusimSpread cusim_last_spread(void) { return (CusimSpread){0}; }
void cusim_check_handles(void) {}
void cusim_on_refusal(void (*handler)(const char *text)) {}
void cusim_profile_begin(void) {}
void cusim_profile_end(void) {}
CusimCounts cusim_profile_counts(void) { return (CusimCounts){0}; }
CusimLineCounts cusim_profile_line(size_t index) { return (CusimLineCounts){0}; }
const char *cusim_profile_report(void) { return ""; }
// clang-format on

__attribute__((constructor)) static void explain_missing_profile(void) {
    const char *setting = getenv("CUSIM_PROFILE");
    if (setting && *setting && strcmp(setting, "0") != 0)
        fputs("cusim: there is no profile without the checks. Build with CHECK=1, or without "
              "--fast.\n",
              stderr);
}
