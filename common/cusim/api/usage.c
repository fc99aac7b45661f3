#include "usage.h"

CusimUsage usage;

CusimUsage cusim_usage(void) {
    return usage;
}
