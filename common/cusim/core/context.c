#include "context.h"

__thread Call current_call;
__thread bool in_kernel;

bool cusim_in_kernel(void) {
    return in_kernel;
}
