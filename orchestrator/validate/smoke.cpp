#include "validate/smoke.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>

#include "host/cuda_driver.hpp"

namespace lt {
namespace {

// These are also in kernels/smoke.cu.
constexpr unsigned k_block = 256;
constexpr unsigned k_side = 32;
constexpr unsigned k_count = k_side * k_side;
constexpr unsigned k_bins = 7;
constexpr unsigned k_warp = 32;

template <typename Number>
using Values = std::array<Number, k_count>;

/// Every kernel takes (a, b, out). The inputs are small whole numbers times `unit`, a power of two, so every sum is
/// exact in any order and the results must be equal, not close.
template <typename Number>
void launch_and_compare(
    const CudaDriver& driver, void* function, Number unit,
    const std::function<void(const Values<Number>&, const Values<Number>&, Values<Number>&, unsigned)>& add_share) {
  std::array<Values<Number>, 3> host{};
  auto& [a, b, out] = host;
  for (unsigned i = 0; i < k_count; ++i) {
    a[i] = static_cast<Number>(1 + (i * 7 % 13));
    b[i] = static_cast<Number>(1 + (i * 5 % 11)) * unit;
  }
  Values<Number> expected{};
  for (unsigned i = 0; i < k_count; ++i) add_share(a, b, expected, i);

  constexpr std::size_t bytes = sizeof(Values<Number>);
  std::array<std::uint64_t, 3> device{};
  std::array<void*, 3> parameters{};
  for (std::size_t i = 0; i < device.size(); ++i) {
    driver.call("cuMemAlloc_v2", &device[i], bytes);
    driver.call("cuMemcpyHtoD_v2", device[i], static_cast<const void*>(host[i].data()), bytes);
    parameters[i] = &device[i];
  }
  void* const default_stream = nullptr;
  void** const no_extras = nullptr;
  driver.call("cuLaunchKernel", function, k_count / k_block, 1U, 1U, k_block, 1U, 1U, 0U, default_stream,
              parameters.data(), no_extras);
  driver.call("cuCtxSynchronize");
  driver.call("cuMemcpyDtoH_v2", static_cast<void*>(out.data()), device[2], bytes);

  const auto [found, wanted] = std::ranges::mismatch(out, expected);
  if (found != out.end()) {
    throw Error::failed(fmt::format("wrong result: element {} is {}, not {}", found - out.begin(), *found, *wanted));
  }
}

using Launcher = std::function<void(const CudaDriver&, void*)>;

/// `add_share` adds to the expected output what input element i contributes.
template <typename Number>
Launcher expecting(auto add_share, Number unit = 1) {
  return
      [=](const CudaDriver& driver, void* function) { launch_and_compare<Number>(driver, function, unit, add_share); };
}

std::vector<std::pair<std::string, Launcher>> kernels() {
  const auto sum = [](const auto& a, const auto& b, auto& out, unsigned i) { out[i] = a[i] + b[i]; };
  const auto sum_into = [](auto index_of) {
    return [=](const auto& a, const auto& b, auto& out, unsigned i) { out[index_of(i)] += a[i] * b[i]; };
  };
  const auto product = [](const auto& a, const auto& b, auto& out, unsigned i) {
    for (unsigned k = 0; k < k_side; ++k) out[i] += a[(i / k_side * k_side) + k] * b[(k * k_side) + (i % k_side)];
  };
  return {{"vector_add", expecting<float>(sum)},
          {"shared_reduction", expecting<float>(sum_into([](unsigned i) { return i / k_block; }))},
          {"warp_shuffle", expecting<float>(sum_into([](unsigned i) { return i / k_warp; }))},
          {"atomics", expecting<float>(sum_into([](unsigned i) { return i % k_bins; }))},
          {"tiled_product", expecting<float>(product)},
          // Single precision would lose the second term altogether.
          {"double_precision", expecting<double>(sum, 0x1p-40)}};
}

}  // namespace

Strings smoke_kernel_names() {
  Strings names;
  for (const auto& [name, launch] : kernels()) names.push_back(name);
  return names;
}

void launch_smoke_kernel(const std::string& fatbin, int gpu, const std::string& name) {
  const CudaDriver driver;
  int device = 0;
  void* context = nullptr;
  void* module = nullptr;
  void* function = nullptr;
  driver.call("cuDeviceGet", &device, gpu);
  driver.call("cuDevicePrimaryCtxRetain", &context, device);
  driver.call("cuCtxSetCurrent", context);
  driver.call("cuModuleLoadData", &module, static_cast<const void*>(fatbin.data()));
  driver.call("cuModuleGetFunction", &function, module, name.c_str());
  for (const auto& [known, launch] : kernels()) {
    if (known == name) return launch(driver, function);
  }
  throw Error::invalid(fmt::format("there is no smoke kernel {}", name));
}

}  // namespace lt
