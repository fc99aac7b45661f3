/* Files and folders. */
#ifndef GRADER_FILES_H
#define GRADER_FILES_H

#include "base/file.h"
#include "base/list.h"

/** The top folder of the course, found from the path of this program. */
const char *course_root(void);

bool write_text(const char *path, const char *text);

/** True for a regular file, and false for a link to one. */
bool is_plain_file(const char *path);

/** Whether both files exist, and the first was changed later. */
bool is_newer(const char *path, const char *other);

/** The sorted names in a folder, without the hidden ones. */
List list_folder(const char *path);

void remove_tree(const char *path);

#endif
