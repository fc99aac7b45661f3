#include "phrases.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Phrase phrase(const char *format, ...) {
    Phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

const char *verb_for(Mode mode) {
    return mode == READS ? "reads" : mode == WRITES ? "writes" : "atomically updates";
}

Phrase thread_phrase(uint3 thread, uint3 block) {
    return phrase("thread (%u,%u,%u) of block (%u,%u,%u)", thread.x, thread.y, thread.z, block.x,
                  block.y, block.z);
}

static Phrase place_phrase(const Allocation *allocation, const void *address, size_t bytes) {
    ptrdiff_t offset = (const char *)address - allocation->start, size = (ptrdiff_t)bytes;
    Phrase name = allocation->name ? phrase(" in `%s`", allocation->name) : (Phrase){""};
    if (bytes <= 32 && offset % size == 0)
        return phrase("element %td of %zu%s", offset / size, allocation->bytes / bytes, name.text);
    return phrase("%zu bytes from byte %td of %zu%s", bytes, offset, allocation->bytes, name.text);
}

// A 2D variable has a known element type. For pitched memory, assume the size of the access.
static ptrdiff_t cell_bytes(const Allocation *allocation, size_t bytes) {
    return (ptrdiff_t)(allocation->pitch ? bytes : allocation->element_bytes);
}

static ptrdiff_t row_bytes(const Allocation *allocation) {
    return (ptrdiff_t)(allocation->pitch + allocation->row_length * allocation->element_bytes);
}

Phrase cell_phrase(const Allocation *allocation, const void *address, size_t bytes,
                   ptrdiff_t column) {
    ptrdiff_t offset = (const char *)address - allocation->start;
    offset -= column * cell_bytes(allocation, bytes);
    ptrdiff_t row = (offset - (offset < 0) * (row_bytes(allocation) - 1)) / row_bytes(allocation);
    return phrase("%s (row %td, column %td)", place_phrase(allocation, address, bytes).text, row,
                  column);
}

Phrase element_phrase(const Allocation *allocation, const void *address, size_t bytes) {
    ptrdiff_t offset = (const char *)address - allocation->start, row = row_bytes(allocation);
    if (row == 0 || bytes > 32) return place_phrase(allocation, address, bytes);
    return cell_phrase(allocation, address, bytes,
                       (offset % row + row) % row / cell_bytes(allocation, bytes));
}

Phrase work_phrase(CusimOperationKind kind, const char *name, Ticket ticket) {
    const char *prefix = kind == CUSIM_KERNEL ? "kernel " : "";
    const Stream *stream = stream_of(ticket);
    if (stream->node.number) return phrase("%s%s in node %u", prefix, name, stream->node.number);
    if (stream->number == 0) return phrase("%s%s in the default stream", prefix, name);
    return phrase("%s%s in stream %u", prefix, name, stream->number);
}

void add_origin(Report *report, const Allocation *allocation) {
    bool is_registered = allocation->kind == CUSIM_REGISTERED;
    if (allocation->freed_at) add_note(report, allocation->freed_at, "freed here");
    if (allocation->name && strchr(allocation->name, ' '))
        add_note(report, allocation->made_at, "this launch gives it %zu bytes", allocation->bytes);
    else
        add_note(report, allocation->made_at, "%s here",
                 allocation->name ? "declared"
                 : is_registered  ? "registered"
                                  : "allocated");
}
