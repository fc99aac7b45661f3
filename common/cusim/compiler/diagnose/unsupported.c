#include "unsupported.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sysexits.h>

// A * at the end of a name matches any ending.
static const struct {
    const char *feature, *names;
} features[] = {
    {"this part of cuBLAS", "cublas*"},
    {"cuRAND", "curand*"},
    {"cuFFT", "cufft*"},
    {"cuSPARSE", "cusparse*"},
    {"cuSOLVER", "cusolver*"},
    {"cuDNN", "cudnn*"},
    {"NCCL", "nccl*"},
    {"Thrust", "thrust thrust/*"},
    {"CUB", "cub cub/*"},
    {"this part of libcu++", "cuda/*"},
    {"launches on several cards",
     "cudaLaunchCooperativeKernelMultiDevice this_multi_grid multi_grid_group"},
    {"clusters", "__cluster_dims__ this_cluster cluster_group cudaLaunchAttributeCluster* "
                 "cudaOccupancyMaxActiveClusters"},
    {"floats of under 8 bits", "cuda_fp6.h cuda_fp4.h __nv_fp8_e8m0"},
    {"matrices of under 8 bits", "bmma_sync"},
    {"memory nodes that are built, and not captured",
     "cudaGraphAddMemAllocNode cudaGraphAddMemFreeNode cudaMemAllocNodeParams "
     "cudaDeviceGraphMemTrim cudaDeviceGetGraphMemAttribute"},
    {"a graph's event nodes", "cudaGraphAddEvent* cudaEventRecordExternal cudaEventWaitExternal"},
    {"a graph's conditional and generic nodes",
     "cudaGraphConditional* cudaGraphSetConditional cudaGraphAddNode cudaGraphNodeParams"},
    {"textures and surfaces",
     "cudaTexture* cudaSurface* cudaResourceDesc cudaChannelFormat* "
     "cudaMallocArray cudaMalloc3DArray cudaBindTexture* tex1D* tex2D* tex3D* surf2D* "
     "cudaArray* cudaCreateChannelDesc cudaCreateTexture* cudaMemcpyToArray*"},
    {"memory shared between processes", "cudaIpc* cudaImportExternal* cudaExternal*"},
    {"this launch attribute", "cudaLaunchAttribute*"},
    {"the driver API", "CUdevice* CUcontext CUmodule cuDevice* cuMem* cuTensorMap* nvrtc*"},
    {"graphics", "cuda_gl_interop.h cudaGraphics* cudaGLSet*"},
    {"warp functions without _sync",
     "__shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all"},
};

const char *unsupported_feature(const char *name) {
    for (size_t i = 0; i < COUNT_OF(features); i++)
        for (const char *each = features[i].names; *each; each += *each == ' ') {
            size_t length = strcspn(each, " *");
            bool is_prefix = each[length] == '*';
            if (strncmp(name, each, length) == 0 && (is_prefix || name[length] == '\0'))
                return features[i].feature;
            each += length + is_prefix;
        }
    return NULL;
}

void name_unsupported_feature(const Source *source) {
    const char *feature = NULL;
    HashTable simulated = {0};
    for (size_t at = 0; at < source->count && !feature; at++) {
        const Token *token = &source->tokens[at];
        if (token->kind != WORD) continue;
        const char *name = text_at(source, at);
        if (strstr(token->file, "cusim/include/")) put_name(&simulated, name, token);
        if (token->in_system_header || get_name(&simulated, name)) continue;
        feature = is(source, at - 1, "::") && is(source, at - 2, "cuda")
                      ? unsupported_feature("cuda/")
                      : unsupported_feature(name);
        if (feature)
            fprintf(stderr, "%s:%d: error: " UNSUPPORTED_FORMAT "\n", token->file, token->line,
                    feature, name);
    }
    if (feature) exit(EX_UNAVAILABLE);
}

void exit_unsupported(const char *feature, const char *name) {
    fprintf(stderr, "cusimcc: error: " UNSUPPORTED_FORMAT "\n", feature, name);
    exit(EX_UNAVAILABLE);
}

void refuse_header(const char *path) {
    const char *folder = strstr(path, "/include/");
    const char *name = folder ? folder + strlen("/include/") : path;
    if (starts_with(name, "cccl/")) name += strlen("cccl/");
    if (unsupported_feature(name)) exit_unsupported(unsupported_feature(name), name);
    if (!starts_with(name, "torch/") && !starts_with(name, "ATen/") && !starts_with(name, "c10/"))
        return;
    fprintf(stderr, "cusimcc: error: " UNSUPPORTED_FORMAT "\n", "PyTorch's C++ extensions", name);
    fputs("  docs/python.md shows how to call a kernel from Python, with a GPU or without.\n",
          stderr);
    exit(EX_UNAVAILABLE);
}

// The preprocessor marks the start of a system header with a line like: # 1
// "/usr/include/thrust/sort.h" 1 3
void refuse_toolkit_headers(const char *preprocessed) {
    for (const char *at = preprocessed; (at = strstr(at, "\n# 1 \"")); at++) {
        char *line = format("%.*s", (int)strcspn(at + 1, "\n"), at + 1);
        char *end = strstr(line, "\" 1 3");
        if (end && !strstr(line, "cusim/include/")) {
            *end = '\0';
            refuse_header(line);
        }
    }
}
