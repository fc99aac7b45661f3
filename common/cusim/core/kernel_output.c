#include "kernel_output.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "report.h"

enum { MAX_HELD_BYTES = 1 << 20 }; // a GPU drops what does not fit; we print it early

static pthread_mutex_t output_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static FILE *held_output;
static char *held_text;
static size_t held_bytes;

void flush_kernel_output(void) {
    pthread_mutex_lock(&output_lock);
    if (held_output) {
        fclose(held_output);
        held_output = NULL;
        fwrite(held_text, 1, held_bytes, stdout);
        free(held_text);
    }
    pthread_mutex_unlock(&output_lock);
}

void buffer_kernel_output(const char *format, va_list arguments) {
    pthread_mutex_lock(&output_lock);
    if (!held_output) held_output = open_memstream(&held_text, &held_bytes);
    if (!held_output) stop_too_large();
    vfprintf(held_output, format, arguments);
    if (ftell(held_output) > MAX_HELD_BYTES) flush_kernel_output();
    pthread_mutex_unlock(&output_lock);
}

// A GPU usually loses this output. Losing it silently here would only confuse.
__attribute__((destructor)) static void print_forgotten_output(void) {
    if (!held_output) return;
    flush_kernel_output();
    fflush(stdout);
    fputs("cusim: warning: the program ended without waiting for a kernel that prints, so a GPU "
          "may print nothing.\n  Call cudaDeviceSynchronize() before it ends.\n",
          stderr);
}
