/*
 * PCRE2 and `tokenizers` disagree about the class of some characters. So the patterns see a copy of
 * the text, in which each of those is replaced by one that both agree on, with as many bytes.
 */
#pragma once

#include <stddef.h>

/** Returns that copy of a text in valid UTF-8. Release it with free(). */
char *with_stand_ins(const char *text, size_t bytes);
