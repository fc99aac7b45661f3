// The C library crashes on a null pointer, and the line that called it is named.
// SAYS crash-in-c-library.cu:8: error: crash
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    (void)argc;
    return atoi(argv[1]) + fclose(NULL);
}
