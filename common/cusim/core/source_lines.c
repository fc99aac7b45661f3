#include "source_lines.h"

#include <execinfo.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/hash_table.h"
#include "base/list.h"
#include "base/text.h"
#include "support.h"

enum { MOST_AT_ONCE = 16384, ADDRESS_BYTES = 20 };

static HashTable known; // the SourceLine of each site

static bool is_user_file(const char *file) {
    static const char *const others[] = {"/usr/include/",  "/usr/lib/",   "/include/c++/",
                                         "cusim/include/", "cusim/core/", "cusim/exec/",
                                         "cusim/api/",     "cusim/ptx/",  "cusim/tools/"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (strstr(file, others[i])) return false;
    return true;
}

// Parses one FILE:LINE from addr2line. Each line after the first is a caller that inlined it.
static void read_place(char *text, SourceLine *found) {
    char *colon = strrchr(text, ':');
    int line = colon ? (int)strtol(colon + 1, NULL, 10) : 0;
    if (line == 0 || found->is_user_code) return;
    *colon = '\0';
    while (strncmp(text, "./", 2) == 0)
        text += 2;
    *found =
        (SourceLine){strcpy(allocate_zeroed(strlen(text) + 1, 1), text), line, is_user_file(text)};
}

/** An address, and the program or shared library that holds it. */
typedef struct {
    uintptr_t address, loaded_at;
    const char *path; /**< Empty for the program. */
} Code;

static int find_module(struct dl_phdr_info *module, size_t size, void *sought) {
    (void)size;
    Code *code = sought;
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum;
         part++)
        if (part->p_type == PT_LOAD &&
            code->address - module->dlpi_addr - part->p_vaddr < part->p_memsz) {
            *code = (Code){code->address, module->dlpi_addr, module->dlpi_name};
            return 1;
        }
    return 0;
}

static Code module_of(const void *address) {
    Code code = {(uintptr_t)address, 0, NULL};
    dl_iterate_phdr(find_module, &code);
    return code;
}

// Starts addr2line on addresses in one module. Returns its output, or NULL.
static FILE *start_addr2line(const char *const *about, size_t count, char *options, pid_t *child) {
    Code code = module_of(about[0]);
    if (!code.path) return NULL;
    char program[64];
    snprintf(program, sizeof program, "/proc/%d/exe", (int)getpid());
    char *file = *code.path ? (char *)code.path : program;
    List command = {0};
    ADD(&command, "addr2line", options, "-e", file);
    char *addresses = allocate_zeroed(count, ADDRESS_BYTES);
    for (size_t i = 0; i < count; i++) {
        snprintf(addresses + i * ADDRESS_BYTES, ADDRESS_BYTES, "%#zx",
                 (size_t)((uintptr_t)about[i] - code.loaded_at));
        add_item(&command, addresses + i * ADDRESS_BYTES);
    }

    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) ends[0] = ends[1] = -1;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (posix_spawnp(child, "addr2line", &actions, NULL, (char **)command.items, environ) != 0)
        *child = 0;
    free(addresses);
    free((void *)command.items);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return fdopen(ends[0], "r");
}

static void end_addr2line(FILE *answer, pid_t child) {
    if (answer) fclose(answer);
    if (child) waitpid(child, NULL, 0);
}

// Adds the lines of these sites, which lie in one module, to those that are known.
static void ask_addr2line(const char **code, size_t count) {
    SourceLine *lines = allocate_zeroed(count, sizeof *lines);
    for (size_t i = 0; i < count; i++) {
        lines[i].file = "(no line: addr2line, from binutils, could not tell)";
        hash_table_put(&known, (uintptr_t)code[i], &lines[i]);
        if (code[i]) code[i]--; // a site is the instruction after a call, maybe on the next line
    }
    pid_t child = 0;
    FILE *answer = start_addr2line(code, count, "-ai", &child);
    size_t answered = 0;
    for (char text[PATH_MAX]; answer && fgets(text, sizeof text, answer);) {
        if (strncmp(text, "0x", 2) == 0 && !strchr(text, ':'))
            answered++;
        else if (answered - 1 < count)
            read_place(text, &lines[answered - 1]);
    }
    end_addr2line(answer, child);
    // A system's library may have lines too, in files whose paths do not show that.
    const char *module = module_of(code[0]).path;
    bool is_system = module && (starts_with(module, "/lib") || starts_with(module, "/usr/lib"));
    for (size_t i = 0; is_system && i < count; i++)
        lines[i].is_user_code = false;
}

void look_up_lines(const CusimSite *sites, size_t count) {
    const char **batch = allocate_zeroed(count + 1, sizeof *batch);
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        if (hash_table_get(&known, (uintptr_t)sites[i])) continue;
        if (size == MOST_AT_ONCE ||
            (size > 0 && module_of(sites[i]).path != module_of(batch[0]).path)) {
            ask_addr2line(batch, size);
            size = 0;
        }
        batch[size++] = sites[i];
    }
    if (size > 0) ask_addr2line(batch, size);
    free((void *)batch);
}

// addr2line says `scale(float*)`, or `void scale<4>(float*)` for a template.
const char *function_name(const void *function) {
    char text[1024];
    pid_t child = 0;
    FILE *answer = start_addr2line(&(const char *){function}, 1, "-fC", &child);
    const char *name = answer && fgets(text, sizeof text, answer) ? text : "a kernel";
    end_addr2line(answer, child);
    static const char *const prefixes[] = {"void ", "(anonymous namespace)::"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0) name += strlen(prefixes[i]);
    size_t length = strcspn(name, "(\n");
    return memcpy(allocate_zeroed(length + 1, 1), name, length);
}

SourceLine line_of(CusimSite site) {
    if (!hash_table_get(&known, (uintptr_t)site)) ask_addr2line(&(const char *){site}, 1);
    return *(SourceLine *)hash_table_obtain(&known, (uintptr_t)site, sizeof(SourceLine));
}

CallStack stack_from(CusimSite site) {
    enum { DEPTH = sizeof(CallStack){0}.sites / sizeof(void *) };
    void *all[2 * DEPTH];
    int count = backtrace(all, 2 * DEPTH), at = 0;
    while (at < count && all[at] != site)
        at++;
    CallStack stack = {{(void *)site}, 1};
    while (++at < count && stack.count < DEPTH)
        stack.sites[stack.count++] = all[at];
    return stack;
}

CusimSite user_site(const CallStack *stack) {
    for (int i = 0; i < stack->count; i++)
        if (line_of(stack->sites[i]).is_user_code) return stack->sites[i];
    return stack->sites[0];
}
