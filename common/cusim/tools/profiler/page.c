/* The profile as one page: the files in page/, and between them its data as JSON. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/hash_table.h"
#include "output.h"

enum { MAX_SOURCE_BYTES = 4 << 20 };

#define EMBED(name, path)                                                                          \
    __asm__(".section .rodata\n" #name ": .incbin \"common/cusim/tools/profiler/page/" path "\"\n" \
            ".byte 0\n.previous");                                                                 \
    extern const char(name)[] __attribute__((visibility("hidden")))
EMBED(PAGE_MARKUP, "page.html");
EMBED(PAGE_STYLE, "page.css");
EMBED(PAGE_SCRIPT, "page.js");

// With `<` escaped, no text can end the script element that it stands in.
static void write_string(FILE *file, const char *before, const char *text) {
    fprintf(file, "%s\"", before);
    for (const unsigned char *at = (const unsigned char *)text; at && *at; at++)
        fprintf(file, *at < ' ' || strchr("\"\\<", *at) ? "\\u%04x" : "%c", *at);
    fputc('"', file);
}

static void write_counts(FILE *file, const CusimCounts *counts, double cost) {
    fprintf(file,
            ",\"cost\":%.0f,\"sectors\":%zu,\"wavefronts\":%zu,\"atomics\":%zu,\"barriers\":%zu,"
            "\"matrices\":%zu",
            cost,
            counts->global_load_sectors + counts->global_store_sectors + counts->bulk_copy_sectors,
            counts->shared_load_wavefronts + counts->shared_store_wavefronts,
            use_of(counts, ATOMIC).actual, counts->barriers, counts->matrix_instructions);
}

// Each lane has its offset in the array, or null if it is idle.
static void write_request(FILE *file, const Line *line, Kind kind) {
    const Sample *sample = &line->worst[kind];
    Use use = use_of(&line->of.counts, kind);
    fprintf(file,
            "{\"kind\":%d,\"count\":%zu,\"total\":%zu,\"actual\":%u,\"least\":%u,\"bytes\":%u,"
            "\"lanes\":[",
            kind, use.requests, use.actual, sample->cost.actual, sample->cost.least,
            sample->pattern.bytes);
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        uintptr_t address = sample->pattern.addresses[lane] & -(uintptr_t)sample->pattern.bytes;
        if (sample->pattern.lanes >> lane & 1)
            fprintf(file, "%zd", (ssize_t)(address - (uintptr_t)sample->allocation->start));
        else
            fputs("null", file);
        fputs(lane + 1 < WARP_SIZE ? "," : "]}", file);
    }
}

static void write_line(FILE *file, const Line *line) {
    write_string(file, "{\"file\":", line->of.file);
    fprintf(file, ",\"line\":%d,\"requests\":[", line->of.line);
    const char *comma = "";
    for (Kind kind = 0; kind < KINDS; kind++) {
        if (!line->worst[kind].cost.actual) continue;
        fputs(comma, file);
        write_request(file, line, kind);
        comma = ",";
    }
    fputc(']', file);
    write_counts(file, &line->of.counts, weighted_cost(&line->of.counts));
    fputc('}', file);
}

static void write_problem(FILE *file, const Kernel *kernel, const Problem *problem) {
    char *evidence = evidence_for(kernel, problem), *cure = cure_for(kernel, problem);
    write_string(file, "{\"name\":", name_of(problem->kind));
    write_string(file, ",\"evidence\":", evidence);
    write_string(file, ",\"cure\":", cure);
    fprintf(file, ",\"share\":%.0f,\"lines\":[", 100 * problem->share);
    for (size_t i = 0; i < problem->line_count; i++)
        fprintf(file, "%s%td", i ? "," : "", problem->lines[i] - kernel->lines);
    fputs("]}", file);
    free(evidence), free(cure);
}

static void write_kernel(FILE *file, const Kernel *kernel) {
    Verdict verdict = judge(kernel);
    write_string(file, "{\"title\":", kernel->title);
    write_string(file, ",\"limit\":", verdict.limit);
    write_string(file, ",\"file\":", line_of(kernel->start).file);
    fprintf(file, ",\"line\":%d,\"launches\":%zu,\"blocks\":%zu,\"threads\":%zu",
            line_of(kernel->start).line, kernel->counts.launches, kernel->blocks, kernel->threads);
    write_counts(file, &kernel->counts, whole_cost(kernel));
    fputs(",\"problems\":[", file);
    for (size_t i = 0; i < verdict.problem_count; i++)
        fputs(i ? "," : "", file), write_problem(file, kernel, &verdict.problems[i]);
    fputs("],\"lines\":[", file);
    for (size_t i = 0; i < kernel->line_count; i++)
        fputs(i ? "," : "", file), write_line(file, &kernel->lines[i]);
    fputs("]}\n", file);
}

// A file that has moved since the program was built gives an empty text.
static void write_source(FILE *file, HashTable *written, const char *path) {
    uint64_t key = hash_string(path);
    if (hash_table_get(written, key)) return;
    Text text = read_file(path, MAX_SOURCE_BYTES);
    write_string(file, written->count ? "," : "", path);
    write_string(file, ":", text.bytes);
    hash_table_put(written, key, (char *)path);
    free(text.bytes);
}

static void write_data(FILE *file, const Profile *profile) {
    write_string(file, "{\"program\":", program_invocation_short_name);
    write_string(file, ",\"lookedAt\":", LOOKED_AT);
    fputs(",\"kernels\":[", file);
    for (size_t i = 0; i < profile->count; i++)
        fputs(i ? "," : "", file), write_kernel(file, &profile->kernels[i]);
    fputs("],\"sources\":{", file);
    HashTable written = {0};
    for (const Kernel *kernel = profile->kernels; kernel < profile->kernels + profile->count;
         kernel++) {
        write_source(file, &written, line_of(kernel->start).file);
        for (size_t i = 0; i < kernel->line_count; i++)
            write_source(file, &written, kernel->lines[i].of.file);
    }
    hash_table_clear(&written);
    fputs("}}", file);
}

// The markup has an @ for each of its three parts.
void write_page(FILE *file, const Profile *profile) {
    CusimSite starts[profile->count + 1];
    for (size_t i = 0; i < profile->count; i++)
        starts[i] = profile->kernels[i].start;
    look_up_lines(starts, profile->count);
    int part = 0;
    for (const char *at = PAGE_MARKUP; *at; at++) {
        if (*at != '@')
            fputc(*at, file);
        else if (++part == 2)
            write_data(file, profile);
        else
            fputs(part == 1 ? PAGE_STYLE : PAGE_SCRIPT, file);
    }
}
