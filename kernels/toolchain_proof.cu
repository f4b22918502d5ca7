// Compiled and linked, never run. The includes are those of libstdc++ that nvcc fails on when GCC is too new for it.
#include <chrono>
#include <functional>

__global__ void scale(float* values, float factor) {
  values[threadIdx.x] *= factor;
}

int main() {
  const std::function<void()> launch = [] { scale<<<1, 32>>>(nullptr, 2.0F); };
  launch();
  return std::chrono::seconds(0).count();
}
