/* The release number. docs/changelog.md has a section for each. */
#ifndef BASE_VERSION_H
#define BASE_VERSION_H

#define COURSE_VERSION "2.1.0"

#endif
