/* Counts the uses of a local array that cannot fit in registers, and so lies in global memory. */
#ifndef CUSIM_LOCAL_ARRAYS_H
#define CUSIM_LOCAL_ARRAYS_H

/** Call at the end of a launch. */
void forget_local_arrays(void);

#endif
