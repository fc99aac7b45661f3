#include "trace.h"

#include "api/calls.h"
#include "api/usage.h"
#include "core/source_lines.h"
#include "core/support.h"

typedef struct {
    CusimOperation operation;
    CusimSite site;
    Ticket ticket;
    Clock after, awaited;
} Entry;

static Entry *entries;
static size_t entry_count;
static bool is_recording;

void trace_work(const Work *work, CusimOperation operation) {
    if (!is_recording) return;
    Entry entry = {operation, work->site, work->ticket, {0}, {0}};
    entry.operation.stream = (int)stream_of(work->ticket)->number;
    entry.operation.name = work->name;
    set_clock(&entry.after, work->after);
    set_clock(&entry.awaited, &host_clock);
    APPEND(entries, entry_count, entry);
}

void cusim_trace_begin(void) {
    ENTER();
    while (entry_count > 0) {
        clear_clock(&entries[--entry_count].after);
        clear_clock(&entries[entry_count].awaited);
    }
    usage.peak_device_bytes = usage.device_bytes;
    usage.peak_pinned_bytes = usage.pinned_bytes;
    is_recording = true;
}

void cusim_trace_end(void) {
    is_recording = false;
}

size_t cusim_trace_count(void) {
    return entry_count;
}

CusimOperation cusim_trace_operation(size_t index) {
    ENTER();
    if (index >= entry_count) return (CusimOperation){0};
    CusimOperation operation = entries[index].operation;
    SourceLine place = line_of(entries[index].site);
    operation.file = place.file;
    operation.line = place.line;
    return operation;
}

bool cusim_trace_ordered(size_t earlier, size_t later) {
    if (earlier >= later || later >= entry_count) return false;
    return clock_covers(&entries[later].after, entries[earlier].ticket) ||
           clock_covers(&entries[later].awaited, entries[earlier].ticket);
}

const char *cusim_file_of(const void *code) {
    ENTER();
    return line_of((const char *)code + 1).file; // a site is a return address, just past its code
}
