#include <fmt/format.h>
#include <re2/re2.h>

#include "base/glob.hpp"
#include "base/hash.hpp"
#include "base/process.hpp"
#include "host/site_tools.hpp"

namespace lt {
namespace {

/// Read from the header, because running nvcc costs more and an incomplete toolkit has none.
std::optional<Version> header_version(const std::string& header) {
  static const RE2 definition(R"(#define\s+CUDART_VERSION\s+(\d+))", RE2::Latin1);
  unsigned number = 0;
  if (!RE2::PartialMatch(header, definition, &number)) return std::nullopt;
  return Version::parse(fmt::format("{}.{}", number / 1000, number % 1000 / 10));
}

std::string find_defect(const fs::path& nvcc, const fs::path& include, const fs::path& libraries) {
  std::vector<fs::path> wanted{nvcc, libraries / "libcudart.so", libraries / "libcublas.so"};
  for (const char* header : {"cublas_v2.h", "cufft.h", "curand.h", "cusolverDn.h", "cusparse.h", "nvrtc.h"}) {
    wanted.push_back(include / header);
  }
  std::error_code ignored;
  for (const auto& path : wanted) {
    if (!fs::exists(path, ignored)) return fmt::format("it lacks {}", path.string());
  }
  return {};
}

std::optional<SiteTool> read_toolkit(const fs::path& folder) {
  std::error_code error;
  fs::path prefix = fs::canonical(folder, error);
  if (error) return std::nullopt;
  // Debian's real nvcc and its nearly empty CUDA_HOME both lie in usr/lib.
  const bool in_usr_lib = prefix.filename() == "nvidia-cuda-toolkit" || prefix.filename() == "cuda";
  if (in_usr_lib && present(prefix.parent_path() / "nvidia-cuda-toolkit")) prefix = prefix.parent_path().parent_path();

  const auto header = try_read_file(prefix / "include/cuda_runtime_api.h");
  const auto version = header ? header_version(*header) : std::nullopt;
  if (!header || !version) return std::nullopt;

  const bool debian = present(prefix / "lib/nvidia-cuda-toolkit");
  const fs::path nvcc = prefix / (debian ? "lib/nvidia-cuda-toolkit/bin/nvcc" : "bin/nvcc");
  fs::path libraries = prefix / (debian ? "lib/x86_64-linux-gnu" : "lib64");
  if (!present(libraries)) libraries = prefix / "lib";
  return SiteTool{
      .version = *version,
      .paths = {{"root", debian ? prefix.parent_path() : prefix}},
      // nvcc's size tells the updates of one release apart. Hashing its tens of megabytes would slow every plan.
      .fingerprint = sha256(*header + std::to_string(fs::file_size(nvcc, error))),
      .defect = find_defect(nvcc, prefix / "include", libraries),
      .debian_layout = debian};
}

}  // namespace

fs::path toolkit_of(const fs::path& nvcc, const Environment& environment) {
  fs::path folder = fs::weakly_canonical(nvcc).parent_path().parent_path();
  if (read_toolkit(folder)) return folder;
  static const RE2 own_folder(R"((?m)^#\$ _HERE_=(/.*)/bin$)");
  const Command command{
      .argv = {nvcc, "--dryrun", "-E", "-x", "cu", "/dev/null"}, .environment = environment, .time_limit = Seconds(20)};
  std::string real;
  return RE2::PartialMatch(capture(command).output, own_folder, &real) && read_toolkit(real) ? fs::path(real) : folder;
}

std::optional<SiteTool> probe_cuda(const fs::path& path, const Environment& environment) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return read_toolkit(path);
  // A program of another name is not run with nvcc's arguments.
  const auto nvcc =
      path.filename().string().starts_with("nvcc") ? find_program(fs::absolute(path), environment) : std::nullopt;
  return read_toolkit(nvcc ? toolkit_of(*nvcc, environment) : fs::canonical(path).parent_path().parent_path());
}

std::vector<fs::path> cuda_candidates(const Environment& environment) {
  std::vector<fs::path> candidates;
  for (const char* name : {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT"}) {
    if (const auto folder = value_of(environment, name); !folder.empty()) candidates.emplace_back(folder);
  }
  if (const auto nvcc = find_program("nvcc", environment)) candidates.push_back(*nvcc);
  std::ranges::move(Glob("{usr/local,opt}/cuda*").expand("/"), std::back_inserter(candidates));
  return candidates;
}

}  // namespace lt
