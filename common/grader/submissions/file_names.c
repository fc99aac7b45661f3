#include "file_names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define ARCHIVE_ENDING "\\.(zip|7z|rar|tar|tgz|tbz2|txz|tar\\.(gz|bz2|xz|zst))"
#define UUID "-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
#define COPY_NUMBER "([ _]?\\([0-9]{1,3}\\)|-[0-9]{1,2}|" UUID ")"

bool is_archive_name(const char *name) {
    return matches(ARCHIVE_ENDING "$", name);
}

bool is_header_name(const char *name) {
    return matches("\\.(h|cuh|hh|hpp|inc|inl)$", name);
}

bool is_backup_name(const char *name) {
    return matches(
        "(^|[^a-z])(old|older|bak|bkp|backups?|orig|original|copy|prev|previous|save|swp|"
        "autosave|starters?)([^a-z]|$)|복사본|사본|백업|~$|^#.*#$",
        name);
}

bool is_version_name(const char *name) {
    return is_backup_name(name) ||
           matches(
               "^(v|ver|version|try|attempt|draft|final|new|fixed|latest|my|first|second|src|hw|"
               "homework|submit|submission|work|test)[ _-]*[0-9]{0,2}[ _-]*$",
               without_copy_number(stem_of(name)));
}

const char *stem_of(const char *name) {
    List ending =
        match("(" ARCHIVE_ENDING "|\\.(cu|cuda|cpp|cc|cxx|c|txt|bak|orig|old|save)|~)+$", name);
    return ending.items ? format("%.*s", (int)(strlen(name) - strlen(ending.items[0])), name)
                        : name;
}

int attempt_in(const char *name) {
    if (matches("(^|[^a-z])(final|fixed|latest|new|revised)([^a-z]|$)|최종|수정", name))
        return 1000 + attempt_in(format("-%s", name + strcspn(name, "(")));
    if (matches(UUID, name)) return 100;
    List number = match("(\\(|(^|[^0-9])-|[ _]|(^|[^a-z])(v|ver|version|try|attempt))([0-9]{1,2})"
                        "\\)?(\\.[a-z.]*)?$",
                        name);
    return number.items ? (int)strtol(number.items[5], NULL, 10) : 0;
}

const char *without_copy_number(const char *name) {
    List tail = match(COPY_NUMBER "+(\\.[a-z]+)?$", name);
    if (!tail.items) return name;
    return format("%.*s%s", (int)(strlen(name) - strlen(tail.items[0])), name, tail.items[3]);
}

static bool is_same_kind(char one, char other) {
    return (isalpha(one) && isalpha(other) && !(islower(one) && isupper(other))) ||
           (isdigit(one) && isdigit(other));
}

// Where `words` end if they start a word at `at`, whatever stands between them; or NULL.
static const char *after_words(const char *text, const char *at, const char *words) {
    if (!isalnum(*at) || (at > text && is_same_kind(at[-1], *at))) return NULL;
    for (; *words; words++) {
        if (!isalnum(*words)) continue;
        at += strspn(at, " _-.+");
        if (tolower(*at++) != tolower(*words)) return NULL;
    }
    return is_same_kind(at[-1], *at) ? NULL : at;
}

typedef struct {
    const char *start, *end;
    bool has_number;
} Span;

// As 03-any-size, 3-any-size or any-size.
static Span find_exercise(const char *text, const char *name) {
    const char *spellings[] = {name, name + (*name == '0'), name + strspn(name, "0123456789")};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        for (const char *at = text, *end; *at; at++)
            if ((end = after_words(text, at, spellings[i]))) return (Span){at, end, i < 2};
    return (Span){0};
}

// 06-largest-fit also holds the words of 07-fit. But 06-fit may be either, and 06 any of three.
static Meaning exercises_in(const char *stem, const char *ending) {
    Span spans[MOST_EXERCISES] = {0};
    Meaning meaning = {.likeness = MORE_WORDS, .prefix = ""};
    const char *rest = "";
    for (size_t e = 0; e < exercise_count; e++)
        spans[e] = find_exercise(stem, exercises[e].name);
    List part = match("^([0-9]{2})[ _-]*([a-z-]*)$", without_copy_number(stem));
    for (size_t e = 0; e < exercise_count; e++) {
        Span span = spans[e];
        for (size_t other = 0; other < exercise_count && span.start; other++)
            if (spans[other].start && spans[other].start <= span.start &&
                spans[other].end >= span.end &&
                spans[other].end - spans[other].start > span.end - span.start)
                span.start = NULL;
        if (span.start) {
            meaning.prefix = format("%.*s", (int)(span.start - stem), stem);
            rest = format("%s %s", meaning.prefix, span.end);
            if (span.start == stem && (!*span.end || attempt_in(span.end) > 0))
                meaning.likeness = RESPELT;
        }
        bool fits = span.start || (part.items && starts_with(exercises[e].name, part.items[1]) &&
                                   strcasestr(exercises[e].name, part.items[2]));
        if (fits && meaning.count < COUNT_OF(meaning.meant))
            meaning.meant[meaning.count++] = (int)e;
    }
    meaning.is_backup = is_backup_name(format("%s%s", rest, ending));
    return meaning;
}

Meaning meaning_of(const char *name) {
    int exact = exercise_of_file(name);
    if (exact >= 0) return (Meaning){RESPELT, 1, {exact}, "", false};
    bool is_cuda = matches("\\.cu(da)?([^a-z]|$)", name);
    const char *stem = stem_of(name);
    if (!is_cuda && strcmp(stem, name) == 0 && strchr(name, '.')) return (Meaning){0};
    if (matches("\\.(pdf|docx?|png|jpe?g|html?|rtf|hwpx?|o|exe)$", name)) return (Meaning){0};
    Meaning meaning = exercises_in(stem, name + strlen(stem));
    if (!is_cuda) meaning.likeness = OTHER_ENDING;
    return meaning;
}
