/* The text report: each kernel's totals and likely limit, and the lines that waste the most. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "output.h"

enum { SHOWN_COLUMNS = 72, WIDTH = 96, INDENT = 4 };

const char LOOKED_AT[] =
    "It looks at coalescing, reuse, bytes per lane, bank conflicts, atomics, idle lanes, repeated "
    "work, large local arrays and the launch's size. It cannot see caches, latency or arithmetic.";

void write_wrapped(FILE *file, int indent, const char *text) {
    while (*text) {
        size_t length = strlen(text);
        if (length > (size_t)(WIDTH - indent))
            for (length = WIDTH - indent; length > 0 && text[length] != ' ';)
                length--;
        if (length == 0) length = strcspn(text, " ");
        fprintf(file, "%*s%.*s\n", indent, "", (int)length, text);
        text += length + (text[length] == ' ');
    }
}

// The file may have moved since the program was built, or the program may run somewhere else.
static void quote_source(FILE *file, const CusimLineCounts *place) {
    fprintf(file, "    %s:%d:", place->file, place->line);
    FILE *source = fopen(place->file, "re");
    char *text = NULL;
    size_t room = 0;
    int line = 0;
    while (source && line < place->line && getline(&text, &room, source) > 0)
        line++;
    if (text && line == place->line) {
        const char *start = text + strspn(text, " \t");
        int length = 0;
        while (start[length] && (start[length] == '\t' || !iscntrl((unsigned char)start[length])) &&
               (length < SHOWN_COLUMNS || (start[length] & 0xc0) == 0x80))
            length++;
        fprintf(file, " %.*s%s", length, start, strchr("\r\n", start[length]) ? "" : "...");
    }
    fputc('\n', file);
    free(text);
    if (source) fclose(source);
}

static void explain(FILE *file, const Kernel *kernel, const Problem *problem) {
    const char *name = name_of(problem->kind);
    fprintf(file, "  %c%s", toupper(*name), name + 1);
    if (problem->line_count) fprintf(file, ", %.0f%% of the counted cost", 100 * problem->share);
    fputs(":\n", file);
    for (size_t i = 0; i < problem->line_count; i++)
        quote_source(file, &problem->lines[i]->of);
    if (problem->other_lines) fprintf(file, "    and %zu more\n", problem->other_lines);
    char *evidence = evidence_for(kernel, problem), *cure = cure_for(kernel, problem);
    char *sentence = format("Usual cure: %s", cure);
    write_wrapped(file, INDENT, evidence);
    if (problem->worst)
        (problem->kind == UNCOALESCED ? draw_sectors : draw_banks)(file, &problem->worst->pattern);
    write_wrapped(file, INDENT, sentence);
    free(evidence), free(cure), free(sentence);
}

static void write_count(FILE *file, size_t count, const char *noun) {
    if (count) fprintf(file, " %zu %s%s;", count, noun, count == 1 ? "" : "s");
}

static void write_totals(FILE *file, const CusimCounts *all) {
    static const char *const spaces[][2] = {{"global", "sectors"}, {"shared", "wavefronts"}};
    for (Kind loads = GLOBAL_LOAD; loads < ATOMIC; loads += 2) {
        Use reads = use_of(all, loads), writes = use_of(all, loads + 1);
        if (reads.requests + writes.requests > 0)
            fprintf(file, " %zu %s requests, %zu %s;", reads.requests + writes.requests,
                    spaces[loads / 2][0], reads.actual + writes.actual, spaces[loads / 2][1]);
    }
    write_count(file, all->bulk_copy_sectors, "TMA sector");
    write_count(file, all->matrix_instructions, "matrix instruction");
    write_count(file, use_of(all, ATOMIC).actual, "atomic");
    write_count(file, all->barriers, "barrier");
    if (all->requests)
        fprintf(file, " %zu%% of lanes active\n",
                100 * all->active_lanes / (WARP_SIZE * all->requests));
    else
        fputs(" no memory requests\n", file);
}

void write_report(FILE *file, const Profile *profile) {
    for (const Kernel *kernel = profile->kernels; kernel < profile->kernels + profile->count;
         kernel++) {
        Verdict verdict = judge(kernel);
        fputs(kernel->title, file);
        if (kernel->counts.launches > 1) fprintf(file, " (%zu launches)", kernel->counts.launches);
        fputc(':', file);
        write_totals(file, &kernel->counts);
        fprintf(file, "  Likely limit: %s.\n", verdict.limit);
        for (size_t i = 0; i < verdict.problem_count; i++)
            explain(file, kernel, &verdict.problems[i]);
    }
}
