/** @file
 * Asking tests/bench/peers/layers.py for PyTorch's times. One process answers for all shapes.
 */
#ifndef BENCH_PYTHON_PEERS_H
#define BENCH_PYTHON_PEERS_H

#include "project.h"

#include "../measure/race.h"

/** Records a copy of `blank` for each of the peers of `task`, with its name and its samples. */
static inline void record_python_peers(const char *task, const size_t size[], Row blank) {
    static FILE *questions, *replies;
    char line[NOTE_BYTES];
    if (!questions) {
        int ends[2];
        if (pipe(ends) != 0)
            exit_with_error(EXIT_FAILURE, "cannot make a pipe: %s", strerror(errno));
        snprintf(line, sizeof line,
                 "\"${PYTHON:-python3}\" tests/bench/peers/layers.py >/dev/fd/%d", ends[1]);
        questions = popen(line, "w");
        replies = fdopen(ends[0], "r");
        if (!questions || !replies)
            exit_with_error(EXIT_FAILURE, "cannot start a shell: %s", strerror(errno));
        close(ends[1]);
        signal(SIGPIPE, SIG_IGN); // without Python nobody reads
    }
    fprintf(questions, "%s %s\n", task, format_shape(size).text);
    fflush(questions);

    while (fgets(line, sizeof line, replies) && strchr(line, ':')) {
        Row row = blank;
        char *rest = line;
        snprintf(row.variant, sizeof row.variant, "%.30s", strsep(&rest, ":"));
        while (row.count < ROUNDS && isdigit(rest[1]))
            row.samples[row.count++] = strtod(rest, &rest);
        if (row.count == 0)
            snprintf(row.note, sizeof row.note, "%.*s", (int)strcspn(rest + 1, "\n"), rest + 1);
        record(&row);
    }
    if (feof(replies)) record_note(blank.group, "PyTorch", "Python did not answer");
}

#endif
