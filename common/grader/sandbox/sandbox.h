/* Running untrusted commands: apart from the scorer, within limits, and unable to see much. */
#ifndef GRADER_SANDBOX_H
#define GRADER_SANDBOX_H

#include <sys/types.h>

#include "grader/support/support.h"

/** Which limit ended a command. */
typedef enum {
    WITHIN_LIMITS,
    OUT_OF_TIME,
    OUT_OF_MEMORY,
    TOO_MUCH_OUTPUT,
    TOO_MANY_PROCESSES,
    HELD_UP /**< The machine did not let it run. */
} Breach;

enum { MEMORY_LIMIT_MIB = 512, OUTPUT_LIMIT_MIB = 64, PROCESS_LIMIT = 16 };

/** The status of a command that the machine could not start. */
enum { CANNOT_START = 126 };

typedef struct {
    const char *const *words;
    const char *folder; /**< Where it runs. */
    bool may_write;     /**< There. It is for the compiler, never for an answer's program. */
    const char *input;
    int cpu_seconds;
    double seconds;     /**< Of computing and sleeping together. */
    void (*show)(Text); /**< If set, gets output and errors as they come, and at last no text. */
} Command;

typedef struct {
    int status; /**< 128 + N if signal N ended it. */
    Breach breach;
    double seconds;      /**< Of Command.seconds, how many it used. */
    Text output, errors; /**< Or their ends, if they are long. */
    Text records;        /**< What it wrote to PROTOCOL_FD. */
} Outcome;

/**
 * Finds the best isolation that works here. `hidden` are paths that a command must not see.
 * Prints and returns a warning if it is no sandbox, unless the files are the user's own.
 */
const char *isolate(bool try_bubblewrap, bool is_trusted, List hidden);

/** Where a command finds that part of the course. */
const char *course_path(const char *path);

/** A new, empty folder that this process may run commands in. */
const char *new_job_folder(void);

/** Where that folder of a process is. */
const char *job_path(pid_t worker);

/** Runs it, and ends every process that it has left behind. */
Outcome run_sandboxed(Command command);

#endif
