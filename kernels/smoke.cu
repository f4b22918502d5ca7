// Small kernels that a wheel carries in compiled form, to tell a faulty driver or card from a faulty wheel.
// orchestrator/validate/smoke.cpp launches each with 4 blocks of 256 threads, on arrays of 1024 values.

constexpr unsigned k_block = 256;
constexpr unsigned k_side = 32;
constexpr unsigned k_tile = 16;
constexpr unsigned k_bins = 7;
constexpr unsigned k_warp = 32;

inline __device__ unsigned element() {
  return (blockIdx.x * k_block) + threadIdx.x;
}

extern "C" __global__ void vector_add(const float* a, const float* b, float* out) {
  out[element()] = a[element()] + b[element()];
}

extern "C" __global__ void shared_reduction(const float* a, const float* b, float* out) {
  __shared__ float partial[k_block];
  partial[threadIdx.x] = a[element()] * b[element()];
  for (unsigned stride = k_block / 2; stride > 0; stride /= 2) {
    __syncthreads();
    if (threadIdx.x < stride) partial[threadIdx.x] += partial[threadIdx.x + stride];
  }
  if (threadIdx.x == 0) out[blockIdx.x] = partial[0];
}

extern "C" __global__ void warp_shuffle(const float* a, const float* b, float* out) {
  float sum = a[element()] * b[element()];
  for (unsigned distance = k_warp / 2; distance > 0; distance /= 2) sum += __shfl_down_sync(0xFFFFFFFFU, sum, distance);
  if (threadIdx.x % k_warp == 0) out[element() / k_warp] = sum;
}

extern "C" __global__ void atomics(const float* a, const float* b, float* out) {
  atomicAdd(&out[element() % k_bins], a[element()] * b[element()]);
}

extern "C" __global__ void tiled_product(const float* a, const float* b, float* out) {
  __shared__ float left[k_tile][k_tile];
  __shared__ float right[k_tile][k_tile];
  const unsigned x = threadIdx.x % k_tile;
  const unsigned y = threadIdx.x / k_tile;
  const unsigned column = (blockIdx.x % (k_side / k_tile) * k_tile) + x;
  const unsigned row = (blockIdx.x / (k_side / k_tile) * k_tile) + y;
  float sum = 0;
  for (unsigned start = 0; start < k_side; start += k_tile) {
    left[y][x] = a[(row * k_side) + start + x];
    right[y][x] = b[((start + y) * k_side) + column];
    __syncthreads();
    for (unsigned k = 0; k < k_tile; ++k) sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  out[(row * k_side) + column] = sum;
}

extern "C" __global__ void double_precision(const double* a, const double* b, double* out) {
  out[element()] = a[element()] + b[element()];
}
