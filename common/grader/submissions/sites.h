/* The names that Canvas, Moodle and Blackboard give to what students hand in. */
#ifndef GRADER_SITES_H
#define GRADER_SITES_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { NO_SITE, CANVAS, MOODLE, BLACKBOARD } Site;

typedef struct {
    Site site;
    const char *person; /**< Their name, as the site spells it. Blackboard gives the username. */
    const char *id;     /**< What the site's gradebook knows them by. */
    const char *assignment; /**< Its title, which only Blackboard gives. */
    const char *file;       /**< The student's own name for it. Empty for a folder or a receipt. */
    long long attempt;      /**< Greater for a later upload. Blackboard's is YYYYMMDDhhmmss. */
    bool is_late, has_receipt;
} Label;

/** What the name of a file or a folder in a download says. `site` is NO_SITE for any other name. */
Label label_of(const char *name);

/**
 * Blackboard may change a file's name. It also joins title and username with `_`, which both may
 * contain. This corrects the label from the receipt beside the file at `path`, if there is one.
 */
Label with_receipt(Label label, const char *path);

/** Takes Blackboard's title to be its first `length` bytes, and the rest as part of the username.
 */
Label with_title_length(Label label, size_t length);

#endif
