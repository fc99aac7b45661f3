// An instruction that is not in the table is refused by name, at its line.
// SAYS inline-ptx.cu:4: error: unsupported: the simulator does not have this PTX (`addc.cc.u32`)
__global__ void add(unsigned *x) {
    asm volatile("addc.cc.u32 %0, %0, 1;" : "+r"(*x));
}

int main() {
    add<<<1, 1>>>(NULL);
}
