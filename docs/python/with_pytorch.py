from ctypes import CDLL, c_char_p, c_float, c_size_t, c_void_p

import torch

library = CDLL("./libaxpy.so")
library.axpy_on_device.argtypes = [c_float, c_void_p, c_void_p, c_void_p, c_size_t, c_void_p]
library.error_text.restype = c_char_p


def launch_axpy(a: float, x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    if {x.dtype, y.dtype} != {torch.float32} or x.shape != y.shape or x.device != y.device:
        raise ValueError("x and y must be float32 tensors of one shape, on one device")
    x, y = x.contiguous(), y.contiguous()
    out = torch.empty_like(x)
    with torch.cuda.device(x.device):
        stream = torch.cuda.current_stream().cuda_stream
        pointers = x.data_ptr(), y.data_ptr(), out.data_ptr()
        if error := library.axpy_on_device(a, *pointers, out.numel(), stream):
            raise RuntimeError(library.error_text(error).decode())
    return out


axpy = torch.library.custom_op("course::axpy", launch_axpy, mutates_args=(), device_types="cuda")
axpy.register_fake(lambda a, x, y: x.new_empty(x.shape))  # tells the compiler the result's shape

x, y = torch.rand((2, 1000), device="cuda")
compiled = torch.compile(lambda x, y: axpy(2.0, x, y).relu(), fullgraph=True)
print("matches PyTorch:", torch.allclose(compiled(x, y), (2 * x + y).relu()))
