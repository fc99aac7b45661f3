#include "tree.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "archives.h"

// What a node inherits from its parent folders.
typedef struct {
    int depth, archives;
    bool is_homework, has_owner;
    Allowance *allowance; // of the archive around it, unless that is the download
} Place;

static void fill(Node *node, const struct stat *about, Place place);

// A student may submit the whole course, including its untouched starters.
static bool is_left_out(const Node *folder, const char *name) {
    if (strcmp(name, "__MACOSX") == 0) return true;
    return folder->is_course && (starts_with(name, "step0") ||
                                 strstr(" build common docs tests ", format(" %s ", name)));
}

static Node *new_node(Node *parent, const char *name, const char *path, const char *shown) {
    Node *node = reallocate(NULL, sizeof *node);
    *node = (Node){.name = decode_name(name), .path = path, .shown = shown, .parent = parent};
    return node;
}

// Without Blackboard's receipts, the title is the common prefix of names such as HW_2_m_kim and
// HW_2_lee. The rest is the username.
static void share_title(Node *folder) {
    char *shared = NULL;
    for (const Node *child = folder->first; child; child = child->next) {
        if (child->label.site != BLACKBOARD) continue;
        const char *title = format("%s_", child->label.assignment);
        if (!shared) shared = format("%s", title);
        while (!starts_with(title, shared) || (*shared && shared[strlen(shared) - 1] != '_'))
            shared[strlen(shared) - 1] = '\0';
    }
    for (Node *child = folder->first; child && shared && *shared; child = child->next)
        if (child->label.site == BLACKBOARD && !child->label.has_receipt)
            child->label = with_title_length(child->label, strlen(shared) - 1);
}

static void list_children(Node *node, const char *folder, Place place) {
    if (place.depth++ > DEEPEST_FOLDER) {
        node->problem = format("it is more than %d folders down", DEEPEST_FOLDER);
        return;
    }
    if (access(folder, R_OK | X_OK) != 0) node->problem = format("it is shut: %s", strerror(errno));
    node->is_course = access(format("%s/common/common.h", folder), F_OK) == 0;
    List names = list_folder(folder);
    Node **end = &node->first;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *path = format("%s/%s", folder, name);
        struct stat about;
        if (is_left_out(node, name) || lstat(path, &about) != 0) continue;
        *end = new_node(node, name, path, format("%s/%s", node->shown, decode_name(name)));
        fill(*end, &about, place);
        end = &(*end)->next;
    }
    share_title(node);
}

static void open_archive(Node *node, Place place) {
    bool is_download = !node->parent && !place.has_owner;
    Allowance own = allowance_for(is_download);
    Allowance *allowance = place.allowance ? place.allowance : &own;
    if (!is_download) place.allowance = allowance, place.archives++;
    if (place.archives > DEEPEST_ARCHIVE) {
        node->problem = format("archives may lie only %d deep", DEEPEST_ARCHIVE);
        return;
    }
    const char *folder = new_unpacking_folder();
    node->problem = unpack(node->path, folder, allowance);
    if (node->problem && is_download) refuse("%s: %s", node->shown, node->problem);
    if (node->problem)
        remove_tree(folder);
    else
        list_children(node, folder, place);
}

// A file with a generic name, such as main.cu, may be in a folder that names the exercise.
static Meaning meaning_in_place(const Node *node, bool is_homework) {
    if (is_homework && exercise_of_file(node->name) < 0) return (Meaning){0};
    Meaning meaning = meaning_of(node->name);
    if (meaning.count > 0 || !node->parent || !matches("\\.cu$", node->name)) return meaning;
    meaning = meaning_of(format("%s.cu", stem_of(node->parent->name)));
    if (meaning.likeness != RESPELT) return (Meaning){0};
    meaning.likeness = OTHER_ENDING;
    return meaning;
}

static void fill(Node *node, const struct stat *about, Place place) {
    node->changed = about->st_mtime;
    if (!place.has_owner && !place.is_homework)
        node->label = with_receipt(label_of(node->name), node->path);
    if (node->label.site) {
        node->name = node->label.file;
        place = (Place){.has_owner = true}; // each student has limits of their own
    }
    node->is_archive = is_archive_name(node->name) && !place.is_homework;
    struct stat target;
    node->is_folder = S_ISDIR(about->st_mode) || node->is_archive ||
                      (stat(node->path, &target) == 0 && S_ISDIR(target.st_mode));
    if (!node->is_folder) node->meaning = meaning_in_place(node, place.is_homework);
    // A link could point at a solution, or at a classmate's file.
    if (S_ISDIR(about->st_mode))
        list_children(node, node->path, place);
    else if (!S_ISREG(about->st_mode))
        node->problem = "it is a link or no plain file";
    else if (node->is_archive)
        open_archive(node, place);
    // unpack() stores a link as a named pipe, so its target is unknown.
    node->is_folder |= node->problem && !strchr(node->name, '.');
}

Node *read_tree(const char *path, bool is_homework) {
    struct stat about;
    if (stat(path, &about) != 0 || access(path, R_OK) != 0) refuse("%s: %s", path, strerror(errno));
    if (!S_ISDIR(about.st_mode) && !S_ISREG(about.st_mode))
        refuse("%s is neither a file nor a folder", path);
    char *trimmed = format("%s", path);
    while (strlen(trimmed) > 1 && !*basename(trimmed))
        trimmed[strlen(trimmed) - 1] = '\0';
    Node *top = new_node(NULL, basename(trimmed), trimmed, trimmed);
    fill(top, &about, (Place){.is_homework = is_homework});
    return top;
}

Node *next_under(const Node *top, const Node *node) {
    if (node->first) return node->first;
    while (node != top && !node->next)
        node = node->parent;
    return node == top ? NULL : node->next;
}
