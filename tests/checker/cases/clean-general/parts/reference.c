// The reference of clean-several-files.cu. It is C and not C++: `new` is a name here.
float scale_on_host(float value) {
    float new = 3 * value;
    return new;
}
