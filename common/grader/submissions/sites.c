#include "sites.h"

#include <stdlib.h>
#include <string.h>

#include "file_names.h"

// Homework 2_mkim_attempt_2026-03-02-14-05-11_03-any-size.cu. The word is translated in some sites.
static Label blackboard_label(const char *name) {
    List part = match("_(attempt|intento|tentativa|tentative|versuch|poging|시도)_"
                      "([0-9]{4}(-[0-9]{2}){5})(\\.txt$|_(.*)$)",
                      name);
    if (!part.items) return (Label){0};
    char *title = format("%.*s", (int)(strlen(name) - strlen(part.items[0])), name);
    char *user = strrchr(title, '_');
    if (!user) return (Label){0};
    *user++ = '\0';
    long long time = strtoll(folded(part.items[2]), NULL, 10);
    return (Label){BLACKBOARD, user, user, title, part.items[5], time, false, false};
}

// Minji Kim_4711_assignsubmission_file, and then nothing, `_`, or `_03-any-size.cu`.
static Label moodle_label(const char *name) {
    List part = match("_([0-9]+)_assignsubmission_[a-z]+(_(.*))?$", name);
    if (!part.items) return (Label){0};
    const char *person = format("%.*s", (int)(strlen(name) - strlen(part.items[0])), name);
    return (Label){MOODLE, person, part.items[1], "", part.items[3], 0, false, false};
}

// kimminji_LATE_4711_90210_03-any-size.cu has a user's number and a file's. Typed text arrives as
// kimminji_4711_text.html, and anonymous grading gives anon_a1B2c for the name and the number.
static Label canvas_label(const char *name) {
    List part = match("^(([^_]*(_[^_0-9][^_]*)*)_([1-9][0-9]*)|(late_)?anon_([a-z0-9]{5}))_"
                      "(([1-9][0-9]*)_(.+)|(text|link)\\.html)$",
                      name);
    if (!part.items) return (Label){0};
    // In kim_2026_10_filter.cu the last number is the exercise's.
    for (size_t e = 0; e < exercise_count; e++)
        if (strlen(part.items[8]) <= 2 &&
            starts_with(folded(part.items[7]),
                        folded(exercises[e].name + (*exercises[e].name == '0'))))
            return (Label){0};
    List late = match("^(.*)_late$", part.items[2]);
    bool is_anonymous = *part.items[6];
    return (Label){.site = CANVAS,
                   .person = is_anonymous ? "anon"
                             : late.items ? late.items[1]
                                          : part.items[2],
                   .id = part.items[is_anonymous ? 6 : 4],
                   .assignment = "",
                   .file = part.items[9],
                   .attempt = strtoll(part.items[8], NULL, 10),
                   .is_late = late.items || *part.items[5]};
}

Label label_of(const char *name) {
    if (!strchr(name, '_')) return (Label){0};
    Label label = moodle_label(name);
    if (!label.site) label = blackboard_label(name);
    return label.site ? label : canvas_label(name);
}

Label with_title_length(Label label, size_t length) {
    char *whole = format("%s_%s", label.assignment, label.id);
    whole[length] = '\0';
    label.assignment = whole;
    label.person = label.id = whole + length + 1;
    return label;
}

// A receipt starts "Name: Minji Kim (mkim)". For each file it has "Original filename: NAME", and on
// the next line "Filename: " with the site's name.
Label with_receipt(Label label, const char *path) {
    if (label.site != BLACKBOARD) return label;
    const char *name = basename(path), *before = NULL;
    List stamp = match("[0-9]{4}(-[0-9]{2}){5}", decode_name(name));
    int length = (int)(strstr(name, stamp.items[0]) - path + strlen(stamp.items[0]));
    const char *receipt = format("%.*s.txt", length, path);
    char *rest = is_plain_file(receipt) ? read_file(receipt, 64 << 10).bytes : NULL;
    if (!rest) return label;
    List user = match("\\(([^()]+)\\) *$", decode_name(strsep(&rest, "\r\n")));
    const char *whole = format("%s_%s", label.assignment, label.id);
    size_t title = user.items ? strlen(whole) - strlen(user.items[1]) - 1 : 0;
    if (user.items && title < strlen(whole) &&
        strcmp(whole + title, format("_%s", user.items[1])) == 0)
        label = with_title_length(label, title), label.has_receipt = true;
    for (const char *line; (line = strsep(&rest, "\r\n"));) {
        const char *value = strstr(line, ": ");
        if (*label.file && value && before && strcmp(value + 2, name) == 0 && !strchr(before, '/'))
            label.file = decode_name(before);
        if (*line) before = value ? value + 2 : NULL;
    }
    return label;
}
