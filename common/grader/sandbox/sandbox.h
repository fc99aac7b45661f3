/* Running an untrusted command in a child process, isolated and within resource limits. */
#ifndef GRADER_SANDBOX_H
#define GRADER_SANDBOX_H

#include "grader/support/support.h"

/** How commands are kept away from the rest of the machine. The last two are not sandboxes. */
typedef enum {
    ISOLATION_BUBBLEWRAP, /**< Namespaces contain only the files that the command needs. */
    ISOLATION_LANDLOCK,   /**< The kernel refuses to open any other file. */
    ISOLATION_NOBODY,     /**< The grader is root, and runs commands as the user nobody. */
    ISOLATION_NONE
} Isolation;

/** What run_sandboxed() uses. choose_isolation() sets it. */
extern Isolation isolation;

/** Why a command was stopped. */
typedef enum {
    NOT_STOPPED,
    OUT_OF_TIME,
    OUT_OF_MEMORY,
    TOO_MUCH_OUTPUT,
    TOO_MANY_PROCESSES,
    MACHINE_STALLED /**< The machine was suspended, or too busy to run it. */
} StopReason;

enum { MEMORY_LIMIT_MIB = 512, OUTPUT_LIMIT_MIB = 64, PROCESS_LIMIT = 16, NOBODY_ID = 65534 };

/** The exit status of a command that could not be started. */
enum { CANNOT_START = 126 };

typedef struct {
    const char *const *argv;
    const char *folder; /**< Its working directory, which it may read. */
    bool may_write;     /**< In that folder. Only the compiler may, never a student's program. */
    List readable;      /**< What else it may read, besides the system's programs and libraries. */
    const char *input;
    int cpu_seconds;
    double seconds;     /**< The limit on processor time plus time spent sleeping. */
    void (*show)(Text); /**< If set, gets the output as it arrives, and an empty text at the end. */
} Command;

typedef struct {
    int status; /**< 128 + N if signal N ended it. */
    StopReason stopped;
    double seconds;      /**< How much of Command.seconds it used. */
    Text output, errors; /**< Only the end of a long text is kept. */
    Text records;        /**< What it wrote to PROTOCOL_FD. */
} Outcome;

/** Runs the command, and then kills any process that it has left behind. */
Outcome run_sandboxed(Command command);

#endif
