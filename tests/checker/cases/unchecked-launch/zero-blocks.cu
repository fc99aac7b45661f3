// 1000 / 1024 is no blocks at all.
#include "../twice.h"

int main() {
    float *d = uploaded(1000);
    twice<<<1000 / 1024, 1024>>>(d, 1000); // BUG unchecked-launch
    return device_differs(d, 1000, 2);
}
