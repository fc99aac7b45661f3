/* Warns about CUDA calls that failed when the program ignored their result. See cusim/dropped.h. */
#ifndef CUSIM_UNCHECKED_CALLS_H
#define CUSIM_UNCHECKED_CALLS_H

/** Call when this thread calls cudaGetLastError(), which counts as checking its earlier calls. */
void forget_dropped_results(void);

#endif
