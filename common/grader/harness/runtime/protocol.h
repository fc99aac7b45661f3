/**
 * @file
 * The messages between the scorer and a harness.
 *
 * The scorer starts `program --check NAME` with "TOKEN SEED" on standard input. The
 * harness reads them before any code of the submission runs, and writes records to
 * #PROTOCOL_FD: the token, a #RecordKind, text, and a zero byte. The token is new for each process,
 * so nothing that a submission prints is mistaken for a record.
 */
#ifndef HARNESS_PROTOCOL_H
#define HARNESS_PROTOCOL_H

enum {
    PROTOCOL_FD = 3,             /**< Where records go. */
    PROTOCOL_TOKEN_LENGTH = 32,  /**< Hexadecimal digits in a token. */
    PROTOCOL_RECORD_BYTES = 4000 /**< The longest record, which a pipe writes atomically. */
};

/** Set in the environment when a student reads the output: each case is then named in it. */
#define PROTOCOL_SHOW "HARNESS_SHOW"

/** What a record says. */
typedef enum {
    RECORD_CASE = 'c',    /**< What is being tried. */
    RECORD_LINE = 'n',    /**< The student's line to blame, if the reason names none. */
    RECORD_FRAMES = 's',  /**< The call stack, as addresses in the program's file. */
    RECORD_LEAK = 'l',    /**< The checker's report of a leak. */
    RECORD_FINDING = 'e', /**< The checker's report of an error. */
    RECORD_FAIL = 'f',    /**< The check failed, and why. */
    RECORD_REJECT = 'r',  /**< The answer avoids the task, and how. */
    RECORD_PASS = 'p'     /**< The check ran to its end. */
} RecordKind;

#endif
