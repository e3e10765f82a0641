// cuda_peers JOB SIZE WARM_UP: times CUDA's own way to do one of the chapters' jobs, by the chapters' method.

#include "common/workloads.hpp"
#include "tools/bench/peer.hpp"

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cublas_v2.h>
#include <thrust/device_vector.h>

namespace {

using thrust::device_vector;

template <typename Status>
void check(Status status) {
    if (status != 0) {
        throw std::runtime_error{"CUDA failed with status " + std::to_string(status)};
    }
}

template <typename T>
T* address(device_vector<T>& vector) {
    return vector.data().get();
}

template <typename T>
std::vector<T> download(const device_vector<T>& vector) {
    std::vector<T> values(vector.size());
    thrust::copy(vector.begin(), vector.end(), values.begin());
    return values;
}

double time_ms(const std::function<void()>& launch) {
    cudaEvent_t start{};
    cudaEvent_t end{};
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&end));
    return vkw::median_of_samples(
        [&](unsigned runs) {
            check(cudaEventRecord(start));
            for (unsigned run = 0; run < runs; ++run) {
                launch();
            }
            check(cudaEventRecord(end));
            check(cudaEventSynchronize(end));
            float milliseconds = 0;
            check(cudaEventElapsedTime(&milliseconds, start, end));
            return milliseconds;
        },
        peer::warm_up);
}

// CUB is called once to say how much room it needs, and then with that room.
double time_cub(const std::function<cudaError_t(void*, size_t&)>& call) {
    size_t bytes = 0;
    check(call(nullptr, bytes));
    device_vector<char> room(bytes);
    return time_ms([&] { check(call(address(room), bytes)); });
}

__global__ void add_fours(const float4* a, const float4* b, float4* sums, unsigned count) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        const float4 x = a[i];
        const float4 y = b[i];
        sums[i] = {x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w};
    }
}

peer::Result add(unsigned size) {
    const auto a = vkw::random_floats(size, 1);
    const auto b = vkw::random_floats(size, 2);
    device_vector<float> left = a;
    device_vector<float> right = b;
    device_vector<float> sums(size);
    const auto fours = [](auto& vector) { return reinterpret_cast<float4*>(address(vector)); };
    const double ms = time_ms([&] {
        add_fours<<<(size / 4 + 255) / 256, 256>>>(fours(left), fours(right), fours(sums),
                                                   size / 4);
    });
    return {"CUDA kernel", ms, vkw::is_sum(a, b, download(sums))};
}

peer::Result reduce(unsigned size) {
    const auto numbers = vkw::random_floats(size);
    device_vector<float> in = numbers;
    device_vector<float> out(1);
    const double ms = time_cub([&](void* room, size_t& bytes) {
        return cub::DeviceReduce::Sum(room, bytes, address(in), address(out), size);
    });
    return {"CUB", ms, vkw::is_total(numbers, out[0])};
}

peer::Result scan(unsigned size) {
    const auto numbers = vkw::random_words(size);
    device_vector<unsigned> in = numbers;
    device_vector<unsigned> out(size);
    const double ms = time_cub([&](void* room, size_t& bytes) {
        return cub::DeviceScan::InclusiveSum(room, bytes, address(in), address(out), size);
    });
    return {"CUB", ms, vkw::is_scan(numbers, download(out))};
}

// A transpose moves the same bytes as a copy, and cannot be faster.
peer::Result copy(unsigned side) {
    const auto matrix = vkw::random_floats(size_t{side} * side);
    device_vector<float> in = matrix;
    device_vector<float> out(matrix.size());
    const double ms = time_ms([&] {
        check(cudaMemcpyAsync(address(out), address(in), 4 * in.size(), cudaMemcpyDeviceToDevice));
    });
    return {"device copy", ms, download(out) == matrix};
}

peer::Result histogram(unsigned size, bool is_skewed) {
    const auto values = vkw::random_bytes(size, is_skewed);
    device_vector<uint8_t> in = values;
    device_vector<unsigned> out(256);
    const double ms = time_cub([&](void* room, size_t& bytes) {
        return cub::DeviceHistogram::HistogramEven(room, bytes, address(in), address(out), 257, 0,
                                                   256, static_cast<int>(size));
    });
    return {"CUB", ms, vkw::is_histogram(values, download(out))};
}

// CUBLAS_COMPUTE_32F does not allow TF32. cuBLAS stores by columns, so it is asked for B times A.
template <typename T>
double time_product(device_vector<T> a, device_vector<T> b, device_vector<float>& c, int side) {
    cublasHandle_t cublas{};
    check(cublasCreate(&cublas));
    const cudaDataType type = sizeof(T) == 2 ? CUDA_R_16F : CUDA_R_32F;
    const float one = 1;
    const float zero = 0;
    return time_ms([&] {
        check(cublasGemmEx(cublas, CUBLAS_OP_N, CUBLAS_OP_N, side, side, side, &one, address(b),
                           type, side, address(a), type, side, &zero, address(c), CUDA_R_32F, side,
                           CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    });
}

peer::Result product(unsigned side, bool is_half) {
    auto a = vkw::random_floats(size_t{side} * side, 1);
    auto b = vkw::random_floats(a.size(), 2);
    device_vector<float> c(a.size());
    const double ms =
        is_half ? time_product<uint16_t>(vkw::cut_to_halves(a), vkw::cut_to_halves(b), c, side)
                : time_product<float>(a, b, c, side);
    return {"cuBLAS", ms, vkw::is_product(a, b, download(c), {side, side, side})};
}

} // namespace

int main(int argc, char** argv) {
    return peer::answer(argc, argv, {add, reduce, scan, copy, histogram, product});
}
