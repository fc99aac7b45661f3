/* The buffer for what kernels print. As on a GPU, it is written out only when the host waits. */
#ifndef CUSIM_KERNEL_OUTPUT_H
#define CUSIM_KERNEL_OUTPUT_H

#include <stdarg.h>

void buffer_kernel_output(const char *format, va_list arguments);
void flush_kernel_output(void);

#endif
