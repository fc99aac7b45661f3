// Finds out whether an answer calls a helper from common.h. The helpers are all `static inline`,
// so the program's symbol table has only those that are called.
#include "backend.h"

#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *own_program(void) {
    int file = open("/proc/self/exe", O_RDONLY);
    void *image = mmap(NULL, lseek(file, 0, SEEK_END), PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (image == MAP_FAILED) harness_fail("the grader could not read its own program");
    return (const char *)image;
}

// Returns the address of the static function with that name, or NULL.
static const void *find_function(const char *name) {
    static const char *image = own_program();
    char mangled[80];
    int length = snprintf(mangled, sizeof mangled, "_ZL%zu%s", strlen(name), name);
    const ElfW(Ehdr) *header = (const ElfW(Ehdr) *)image;
    const ElfW(Shdr) *sections = (const ElfW(Shdr) *)(image + header->e_shoff);
    for (const ElfW(Shdr) *table = sections; table < sections + header->e_shnum; table++) {
        if (table->sh_type != SHT_SYMTAB) continue;
        const ElfW(Sym) *symbols = (const ElfW(Sym) *)(image + table->sh_offset);
        const char *names = image + sections[table->sh_link].sh_offset;
        for (size_t i = 0; i < table->sh_info; i++) // the local symbols
            if (strncmp(names + symbols[i].st_name, mangled, length) == 0)
                return (const void *)(_r_debug.r_map->l_addr + symbols[i].st_value);
    }
    return NULL;
}

void expect_no_helper(const char *name, const char *own_work) {
    const void *function = find_function(name);
    // The answer may have its own function with the same name.
    const char *header = function ? strstr(cusim_file_of(function), "common/") : NULL;
    if (header)
        harness_fail_at(0, "you call %s, from %s, which does what this exercise is about. %s", name,
                        header, own_work);
}

// ./grade has the linker send an answer's cublasCreate here.
extern "C" void __wrap_cublasCreate(void) {
    harness_reject("you call cuBLAS, but the exercise asks for your own kernel.");
}
