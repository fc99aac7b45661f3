// Correct: a class owns the device array, and one kernel applies a functor or a lambda to it.
// FLAGS -std=c++17 --extended-lambda -O2 -lineinfo
#include <algorithm>
#include <memory>
#include <numeric>
#include <vector>

template <typename T, typename Function> __global__ void apply(T *v, size_t n, Function f) {
    if (threadIdx.x < n) v[threadIdx.x] = f(v[threadIdx.x]);
}

template <typename T> class DeviceVector {
  public:
    explicit DeviceVector(const std::vector<T> &host) : count(host.size()) {
        cudaMalloc(&data, count * sizeof(T));
        cudaMemcpy(data, host.data(), count * sizeof(T), cudaMemcpyDefault);
    }
    ~DeviceVector() {
        cudaFree(data);
    }
    template <typename Function> void transform(Function f) {
        apply<<<1, 128>>>(data, count, f);
    }
    std::vector<T> download() const {
        std::vector<T> host(count);
        cudaMemcpy(host.data(), data, count * sizeof(T), cudaMemcpyDefault);
        return host;
    }

  private:
    T *data = nullptr;
    size_t count;
};

struct Add {
    int amount;
    __device__ int operator()(int x) const {
        return x + amount;
    }
};

int main() {
    std::vector<int> numbers(100);
    std::iota(numbers.begin(), numbers.end(), 0);
    auto d = std::make_unique<DeviceVector<int>>(numbers);
    int factor = 3;
    d->transform(Add{1});
    d->transform([=] __device__(int x) { return x * factor; });
    numbers = d->download();
    return *std::max_element(numbers.begin(), numbers.end()) != 300;
}
