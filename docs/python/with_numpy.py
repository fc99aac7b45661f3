from ctypes import CDLL, c_char_p, c_float, c_size_t

import numpy as np

floats = np.ctypeslib.ndpointer(np.float32, flags="C_CONTIGUOUS")
library = CDLL("./libaxpy.so")
library.axpy.argtypes = [c_float, floats, floats, floats, c_size_t]
library.error_text.restype = c_char_p

x, y = np.random.default_rng(0).random((2, 1000), dtype=np.float32)
out = np.empty_like(x)
error = library.axpy(2, x, y, out, out.size)
if error:
    print("Python is still here, and CUDA says:", library.error_text(error).decode())
else:
    print("matches NumPy:", np.allclose(out, 2 * x + y))
