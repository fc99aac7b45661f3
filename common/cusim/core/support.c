#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "size.h"

void *allocate_permanent(size_t bytes) {
    enum { BATCH_BYTES = 32 << 10 };
    static char *batch;
    static size_t left;
    bytes = round_up(bytes, sizeof(void *));
    if (left < bytes) batch = allocate_zeroed(1, left = BATCH_BYTES);
    left -= bytes;
    return batch + left;
}

size_t size_setting(const char *name, size_t otherwise) {
    const char *text = getenv(name);
    if (!text || !*text) return otherwise;
    size_t bytes = 0;
    const char *problem = parse_size(text, COUNTS_BYTES, &bytes);
    if (!problem) return bytes;
    fflush(stdout);
    fprintf(stderr, "error: %s=%s: %s\n", name, text, problem);
    _exit(2);
}
