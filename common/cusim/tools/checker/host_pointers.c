#include "host_pointers.h"

#include <link.h>
#include <string.h>

#include "api/device/kernels.h"
#include "core/support.h"
#include "host_heap.h"

/** An ELF segment of the program or of a shared library. */
typedef struct {
    uintptr_t start, bytes;
    bool is_constant;
} Segment;

static Segment *segments;
static size_t segment_count;

// The objects that the next launch's reference parameters refer to.
static __thread Segment *references;
static __thread size_t reference_count;

static int list_segments(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size, (void)unused;
    // Go backwards, so that a RELRO part is found before the writable segment that contains it.
    for (int i = object->dlpi_phnum - 1; i >= 0; i--) {
        const ElfW(Phdr) *header = &object->dlpi_phdr[i];
        if (header->p_type == PT_LOAD || header->p_type == PT_GNU_RELRO)
            APPEND(segments, segment_count,
                   (Segment){object->dlpi_addr + header->p_vaddr, header->p_memsz,
                             !(header->p_flags & PF_W)});
    }
    return 0;
}

static bool lies_in(const void *address, const void *start, size_t bytes) {
    return (uintptr_t)address - (uintptr_t)start < bytes;
}

static const Segment *segment_of(const void *address) {
    static size_t libraries_listed;
    if (libraries_listed != library_count) segment_count = 0;
    libraries_listed = library_count;
    if (segment_count == 0) dl_iterate_phdr(list_segments, NULL);
    for (size_t i = 0; i < segment_count; i++)
        if (lies_in(address, (const void *)segments[i].start, segments[i].bytes))
            return &segments[i];
    return NULL;
}

static bool is_argument(const void *pointer, const CusimLaunch *launch) {
    for (size_t at = 0; at + sizeof pointer <= launch->argument_bytes; at += sizeof pointer)
        if (memcmp((const char *)launch->arguments + at, &pointer, sizeof pointer) == 0)
            return true;
    return false;
}

// The rewriter turns each __device__ variable into a reference, which is stored in host memory.
static bool reads_reference(const Access *access) {
    const void *target = NULL;
    if (access->bytes != sizeof target) return false;
    memcpy(&target, access->address, sizeof target);
    const Allocation *variable = allocation_of(target);
    return variable && variable->name && variable->start == target;
}

static bool is_built_in(const void *address) {
    return lies_in(address, &threadIdx, sizeof threadIdx) ||
           lies_in(address, &blockIdx, sizeof blockIdx) ||
           lies_in(address, &blockDim, sizeof blockDim) ||
           lies_in(address, &gridDim, sizeof gridDim);
}

bool kernel_may_use(const Access *access, const CusimLaunch *launch) {
    const char *address = access->address;
    if (is_built_in(address) || lies_in(address, launch->arguments, launch->argument_bytes))
        return true;
    const Segment *segment = segment_of(address);
    if (segment && access->action == READS)
        return segment->is_constant ? !is_argument(address, launch) : reads_reference(access);
    HeapBlock block = heap_block_at(address);
    return block.is_from_kernel && lies_in(address + access->bytes - 1, block.start, block.bytes);
}

void cusim_note_reference(const void *argument, size_t bytes) {
    APPEND(references, reference_count, (Segment){(uintptr_t)argument, bytes, false});
}

void forget_references(void) {
    reference_count = 0;
}

void report_host_pointer(const Access *access) {
    Phrase who =
        phrase("%s %s", thread_phrase(threadIdx, blockIdx).text, verb_for(mode_of(access->action)));
    HeapBlock block = heap_block_at(access->address);
    if (block.is_from_kernel) {
        Report report =
            error_at(access->site, "out-of-bounds", "%s past the %zu bytes that a kernel allocated",
                     who.text, block.bytes);
        stop_at_finding(&report, "Usual cause: a size in elements where bytes are wanted.");
    }
    bool is_null = (uintptr_t)access->address < 1 << 20;
    Report report = error_at(access->site, "host-pointer-on-device", "%s %s", who.text,
                             is_null                       ? "through a null pointer"
                             : block.start                 ? "host memory from malloc or new"
                             : segment_of(access->address) ? "a global variable of the host"
                                                           : "memory that is not the device's");
    for (size_t i = 0; i < reference_count; i++)
        if (lies_in(access->address, (const void *)references[i].start, references[i].bytes))
            stop_at_finding(&report,
                            "Usual cause: a kernel's parameter is a reference, which points "
                            "into the host's memory. Drop the &, and pass it by value.");
    if (!is_null && !block.start)
        stop_at_finding(
            &report,
            "Usual cause: the address of a host variable. Pass a number or a struct by value. An "
            "array or a result needs device memory: cudaMalloc, and cudaMemcpy.");
    stop_at_finding(&report,
                    is_null ? "Usual cause: a cudaMalloc that is missing, or that failed unchecked."
                            : "Usual cause: the host's pointer passed in place of the one from "
                              "cudaMalloc, perhaps inside a struct or a table.");
}
