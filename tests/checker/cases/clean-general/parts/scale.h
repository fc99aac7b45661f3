// What clean-several-files.cu takes from its other two files.
#pragma once

__global__ void scale(float *v, int n);
void scale_on_device(float *d, int n);
extern "C" float scale_on_host(float value);
