// The questions about PTX, tensor cores and libraries, which need a Hopper card.
#include "../conformance.h"

void ask_instructions(void);
void ask_bytes(void);
void ask_mma(void);
void ask_wmma(void);
void ask_async_copies(void);
void ask_tma(void);
void ask_wgmma(void);
void ask_libcu(void);
void ask_cooperative(void);
void ask_cublas(void);

const Section sections[] = {
    {"instructions", ask_instructions},
    {"bytes", ask_bytes},
    {"mma", ask_mma},
    {"wmma", ask_wmma},
    {"async-copies", ask_async_copies},
    {"tma", ask_tma},
    {"wgmma", ask_wgmma},
    {"libcu", ask_libcu},
    {"cooperative", ask_cooperative},
    {"cublas", ask_cublas},
    {NULL, NULL},
};
