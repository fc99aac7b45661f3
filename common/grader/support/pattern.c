#include <regex.h>
#include <stdint.h>

#include "base/hash_table.h"
#include "support.h"

// A class has thousands of file names, so each pattern is compiled only once.
static const regex_t *compiled(const char *pattern) {
    static HashTable cache;
    regex_t *regex = hash_table_get(&cache, (uintptr_t)pattern);
    if (regex) return regex;
    regex = allocate_zeroed(1, sizeof *regex);
    if (regcomp(regex, pattern, REG_EXTENDED | REG_ICASE) != 0)
        die("cannot compile the pattern %s", pattern);
    hash_table_put(&cache, (uintptr_t)pattern, regex);
    return regex;
}

List match(const char *pattern, const char *text) {
    regmatch_t found[16];
    List groups = {0};
    const regex_t *regex = compiled(pattern);
    if (regexec(regex, text, COUNT_OF(found), found, 0) != 0) return groups;
    for (const regmatch_t *group = found; group <= found + regex->re_nsub; group++) {
        int length = group->rm_eo - group->rm_so;
        add_item(&groups, length > 0 ? format("%.*s", length, text + group->rm_so) : "");
    }
    return groups;
}

bool matches(const char *pattern, const char *text) {
    return regexec(compiled(pattern), text, 0, NULL, 0) == 0;
}

char *before_match(const char *pattern, const char *text) {
    regmatch_t found;
    bool is_found = regexec(compiled(pattern), text, 1, &found, 0) == 0;
    return is_found ? format("%.*s", found.rm_so, text) : format("%s", text);
}
