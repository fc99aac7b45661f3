// libFuzzer's entry point: any bytes at all are rewritten or refused, and keep their lines.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "rewrite/rewrite.h"

void out_of_memory(void) {
    abort();
}

static Source source_of(const char *bytes, size_t length) {
    return read_source((Text){.bytes = (char *)bytes, .length = length});
}

static size_t count_lines(const char *text, size_t length) {
    size_t lines = 0;
    for (size_t i = 0; i < length; i++)
        lines += text[i] == '\n';
    return lines;
}

// A token can hold a newline only inside quotes, and the rewriter may repeat such a token.
static bool has_long_token(const Source *source) {
    for (size_t i = 0; i < source->count; i++)
        if (memchr(source->tokens[i].start, '\n', source->tokens[i].end - source->tokens[i].start))
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const char *text = (const char *)bytes;
    Source source = source_of(text, length);
    rewrite(&source, (RewriteOptions){length & 1, length & 2, length & 4 ? 90 : 80, length & 8});
    Text output = edited_text(&source);
    if (!source.error && !has_long_token(&source) &&
        count_lines(output.bytes, output.length) != count_lines(text, length))
        abort();
    free(output.bytes);
    free_source(&source);

    Source host = source_of(text, length / 2),
           device = source_of(text + length / 2, length - length / 2);
    merge_device_pass(&host, &device);
    free(edited_text(&host).bytes);
    free_source(&host);
    free_source(&device);
    return 0;
}
