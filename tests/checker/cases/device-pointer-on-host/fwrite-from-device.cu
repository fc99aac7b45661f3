// The result is saved straight from the device.
#include "../case.h"

int main() {
    float *d = uploaded(64);
    FILE *file = tmpfile();
    return fwrite(d, sizeof(float), 64, file) != 64; // BUG device-pointer-on-host
}
