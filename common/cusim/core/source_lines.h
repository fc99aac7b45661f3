/* From an address in the program to a file and line, by asking addr2line. */
#ifndef CUSIM_SOURCE_LINES_H
#define CUSIM_SOURCE_LINES_H

#include "cusim/abi.h"

typedef struct {
    const char *file;
    int line;
    bool is_user_code; /**< False inside a system header, a library or the simulator. */
} SourceLine;

/** The calls that led to a place, innermost first. */
typedef struct {
    void *sites[32];
    int count;
} CallStack;

/** The line of `site`. Where a library's function was inlined there, the line that called it. */
SourceLine line_of(CusimSite site);

/** Makes line_of() quick for all of these. */
void look_up_lines(const CusimSite *sites, size_t count);

/** The calling thread's stack, from `site` outwards. */
CallStack stack_from(CusimSite site);

/** The innermost site that lies in the user's own code. */
CusimSite user_site(const CallStack *stack);

/** The name of the function that starts at this address, without its parameters. */
const char *function_name(const void *function);

#endif
