// Correct: copies to a local array whose length is known only at run time, and to a first row.
#include "../case.h"

int main(int argc, char **) {
    int n = 31 + argc;
    float values[n], table[4][8], *d = uploaded(n);
    OK(cudaMemcpy(values, d, n * sizeof(float), D2H));
    OK(cudaMemcpy(table[0], d, sizeof table, D2H));
    return values[31] != table[3][7];
}
