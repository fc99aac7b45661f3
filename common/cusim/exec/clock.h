/* clock() and clock64() in a kernel. */
#ifndef CUSIM_CLOCK_H
#define CUSIM_CLOCK_H

/** Call when a block starts on this core. */
void forget_clock_readings(void);

#endif
