/* How much memory, and how many streams and events, the program has. */
#ifndef CUSIM_USAGE_H
#define CUSIM_USAGE_H

#include "cusim.h"

extern CusimUsage usage;

#endif
