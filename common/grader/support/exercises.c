#include "exercises.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "text_file.h"

Exercise exercises[MOST_EXERCISES];
size_t exercise_count;

static const char *const KINDS = "write bug further";

// The folder of the step or project whose two digits `number` starts with. Grading only names it,
// so it need not be there.
static const char *chapter_of(const char *number) {
    static const char *const places[][2] = {{"", "step"}, {"docs/projects/", ""}};
    for (size_t p = 0; p < COUNT_OF(places); p++) {
        List names = list_folder(format("%s/%s", course_root(), places[p][0]));
        for (size_t i = 0; i < names.count; i++)
            if (starts_with(names.items[i], format("%s%.2s-", places[p][1], number)))
                return format("%s%s", places[p][0], names.items[i]);
    }
    return format("step%.2s", number);
}

// "The guard" is a heading of the exercise's own chapter, and "07: The guard" one of chapter 07.
static Section section_named(const Exercise *exercise, const char *heading) {
    bool elsewhere = strlen(heading) > 4 && isdigit((unsigned char)*heading) && heading[2] == ':';
    const char *page = format("%s/README.md", elsewhere ? chapter_of(heading) : exercise->chapter);
    if (elsewhere) heading += 4;
    char *anchor = format("%s", heading), *end = anchor;
    for (const char *c = heading; *c; c++)
        if (isalnum((unsigned char)*c) || *c == '-' || *c == ' ')
            *end++ = (char)(*c == ' ' ? '-' : tolower((unsigned char)*c));
    *end = '\0';
    return (Section){heading, format("%s#%s", page, anchor)};
}

static int positive_number(const char *text) {
    char *end = NULL;
    long number = strtol(text, &end, 10);
    return *end || number < 1 || number > 1000 ? 0 : (int)number;
}

static bool set_check(Exercise *exercise, const char *key, const char *value) {
    Check *check = &exercise->checks[exercise->check_count - 1];
    if (strcmp(key, "title") == 0) return (check->title = value);
    if (strcmp(key, "points") == 0) return (check->points = positive_number(value));
    if (strcmp(key, "hidden") == 0)
        return (check->is_hidden = strcmp(value, "yes") == 0) || strcmp(value, "no") == 0;
    if (strcmp(key, "reread") != 0) return false;
    check->reread = section_named(exercise, value);
    return true;
}

static bool set_exercise(Exercise *exercise, const char *key, const char *value) {
    if (strcmp(key, "title") == 0) return (exercise->title = value);
    if (strcmp(key, "function") == 0) return (exercise->function = value);
    if (strcmp(key, "minutes") == 0) return (exercise->minutes = positive_number(value));
    if (strcmp(key, "kind") == 0) return strstr(KINDS, exercise->kind = value);
    if (strcmp(key, "hint") == 0 && exercise->hint_count < MOST_HINTS)
        return (exercise->hints[exercise->hint_count++] = value);
    if (!starts_with(key, "reread-") || exercise->reread_count == MOST_REREADS) return false;
    exercise->rereads[exercise->reread_count].kind = key + strlen("reread-");
    exercise->rereads[exercise->reread_count++].section = section_named(exercise, value);
    return true;
}

static char *trimmed(char *text) {
    for (char *end = strchr(text, 0); end > text && end[-1] == ' ';)
        *--end = '\0';
    return text + strspn(text, " ");
}

static bool read_line(Exercise *exercise, char *line) {
    if (*line == '\0' || *line == '#' || *line == ';') return true;
    if (fnmatch("\\[check *]", line, 0) == 0 && exercise->check_count < MOST_CHECKS) {
        exercise->checks[exercise->check_count++].name =
            trimmed(strsep(&(char *){line + strlen("[check ")}, "]"));
        return true;
    }
    const char *key = trimmed(strsep(&line, "="));
    return line && (exercise->check_count ? set_check : set_exercise)(exercise, key, trimmed(line));
}

static Exercise load_exercise(const char *name, const char *path) {
    Exercise exercise = {.name = name, .chapter = chapter_of(name)};
    char *rest = printable(read_course_file(path), true);
    int number = 1;
    for (char *line; (line = strsep(&rest, "\n")); number++)
        if (!read_line(&exercise, trimmed(line)))
            refuse("%s:%d: cannot use this line", path, number);
    bool is_whole = exercise.title && exercise.kind && exercise.function && exercise.minutes &&
                    exercise.hint_count >= 2 && exercise.check_count > 0;
    for (int i = 0; i < exercise.check_count; i++) {
        const Check *check = &exercise.checks[i];
        is_whole &= check->title && check->points && check->reread.link;
        exercise.points += check->points;
        // Hidden checks run last, so they cannot use up the others' time or be named in their
        // output.
        if (i == 0 ? check->is_hidden : check[-1].is_hidden && !check->is_hidden)
            refuse("%s: put the hidden checks last, after at least one that is not hidden", path);
    }
    if (!is_whole)
        refuse("%s needs title, kind, function, minutes, two hints, and checks with title, points "
               "and reread",
               path);
    return exercise;
}

static int compare_exercises(const void *left, const void *right) {
    const Exercise *x = left, *y = right;
    int by_step = strncmp(x->name, y->name, 2);
    int by_kind = (int)(strstr(KINDS, x->kind) - strstr(KINDS, y->kind));
    return by_step ? by_step : by_kind ? by_kind : strcmp(x->name, y->name);
}

static void load_folder(const char *folder, bool is_private) {
    List names = list_folder(folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *path = format("%s/%s/exercise.ini", folder, name);
        if (access(path, F_OK) != 0) continue;
        if (exercise_count == MOST_EXERCISES) refuse("there are over %d exercises", MOST_EXERCISES);
        Exercise exercise = load_exercise(name, path);
        const char *starters =
            is_private ? "build/grader/starters" : format("%s/exercises", exercise.chapter);
        exercise.folder = format("%s/%s", folder, name);
        exercise.starter = format("%s/%s/%s.cu", course_root(), starters, name);
        exercises[exercise_count++] = exercise;
    }
}

void load_exercises(void) {
    const char *link = format("%s/" PRIVATE_LINK, course_root()), *private = realpath(link, NULL);
    if (!private && lstat(link, &(struct stat){0}) == 0)
        refuse("the folder of private exercises has gone. Run: make grade EXERCISES=FOLDER");
    load_folder(format("%s/tests/exercises", course_root()), false);
    if (private) load_folder(private, true);
    if (exercise_count == 0) refuse("%s/tests/exercises holds no exercise", course_root());
    qsort(exercises, exercise_count, sizeof *exercises, compare_exercises);
}

void choose_exercises(const char *list, bool chosen[MOST_EXERCISES]) {
    char *rest = format("%s", list);
    bool any = false;
    for (const char *entry; (entry = strsep(&rest, ", \t\n"));) {
        if (!*entry) continue;
        const char *step = format("%s%s-", strlen(entry) == 1 ? "0" : "", entry);
        bool found = false;
        for (size_t i = 0; i < exercise_count; i++)
            if (strcasecmp(entry, exercises[i].name) == 0 || exercise_of_file(entry) == (int)i ||
                (strlen(step) == 3 && starts_with(exercises[i].name, step)))
                any = found = chosen[i] = true;
        if (!found)
            refuse("there is no step or exercise \"%s\". ./grade --list names them all", entry);
    }
    if (!any) refuse("the list of exercises is empty. Write it like this: 01,03-any-size");
}

const Exercise *one_exercise(const char *list) {
    bool chosen[MOST_EXERCISES] = {false};
    size_t count = 0, last = 0;
    choose_exercises(list, chosen);
    for (size_t e = 0; e < exercise_count; e++)
        if (chosen[e]) count++, last = e;
    if (count > 1) refuse("name one exercise, such as %s", exercises[last].name);
    return &exercises[last];
}

int exercise_of_file(const char *name) {
    for (size_t i = 0; i < exercise_count; i++) {
        size_t length = strlen(exercises[i].name);
        if (strncasecmp(name, exercises[i].name, length) == 0 &&
            strcasecmp(name + length, ".cu") == 0)
            return (int)i;
    }
    return -1;
}

static const char *letters_of(const char *text) {
    char *letters = format("%s", text), *end = letters;
    for (; *text; text++)
        if (isalpha((unsigned char)*text)) *end++ = (char)tolower((unsigned char)*text);
    *end = '\0';
    return letters;
}

int exercise_like(const char *name) {
    int best = -1;
    for (size_t i = 0; i < exercise_count; i++)
        if (strstr(letters_of(name), letters_of(exercises[i].name)) &&
            (best < 0 || strlen(exercises[i].name) > strlen(exercises[best].name)))
            best = (int)i;
    return best;
}
