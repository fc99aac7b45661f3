/* The steps that main.c runs for each input, and then once for the output. */
#ifndef CUSIMCC_STEPS_H
#define CUSIMCC_STEPS_H

#include "host_compiler.h"
#include "lex/tokens.h"

/** Preprocesses a CUDA file. If it tests __CUDA_ARCH__, the device's version is merged in. */
Source preprocess_cuda(const char *path);

void compile_cuda(const char *path, const char *object);

/** Whether a file's code would break if every copy of an object were really made. */
bool relies_on_copy_elision(const Source *source, const char *rewritten);

/** The command that makes the program or library that the flags ask for. */
List product_command(const List *objects, const char *output);

#endif
