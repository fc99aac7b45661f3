/* The tree of files under a path. Archives are opened like folders. */
#ifndef GRADER_TREE_H
#define GRADER_TREE_H

#include <time.h>

#include "file_names.h"
#include "sites.h"

typedef struct Node {
    const char *name;    /**< The student's own name for it, if a site has put more in front. */
    const char *path;    /**< Where it can be read. */
    const char *shown;   /**< Where a person would look for it. */
    const char *problem; /**< Why it was not opened, or NULL. */
    bool is_folder;      /**< Or an archive. */
    bool is_archive, is_course;
    time_t changed;
    Label label;     /**< Only the outermost name counts, so that nobody poses as a classmate. */
    Meaning meaning; /**< Of a file. */
    struct Node *parent, *first, *next;
} Node;

/**
 * Exits if `path` itself cannot be read. Links under it are never followed. In a student's own
 * homework folder, only exact names count and archives are not opened.
 */
Node *read_tree(const char *path, bool is_homework);

/** Steps through `top` and all under it, each folder before its contents. NULL at the end. */
Node *next_under(const Node *top, const Node *node);

#endif
