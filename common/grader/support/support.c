#include "support.h"

void out_of_memory(void) {
    die("out of memory");
}
