#include "validate/static_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/mapped_file.hpp"
#include "wheel/elf.hpp"
#include "wheel/fatbin.hpp"
#include "wheel/pack.hpp"
#include "wheel/system_libraries.hpp"

namespace lt {
namespace {

// Each function returns the first fault that it finds, or nothing.

std::string fault_in_record(const fs::path& root, const Manifest& manifest) {
  const bool right = try_read_file(root / manifest.dist_info() / "RECORD") == make_record(root, manifest.dist_info());
  return right ? "" : "RECORD does not match the files";
}

std::string fault_in_linking(const fs::path& file, const DynamicFacts& facts, const Manifest& manifest) {
  constexpr std::string_view origin = "$ORIGIN";
  for (const auto& entry : facts.search_path) {
    if (!entry.starts_with(origin)) return fmt::format("searches {}", entry);
  }
  for (const auto& name : facts.needed) {
    const auto has_it = [&](const std::string& entry) {
      return present(file.parent_path().string() + entry.substr(origin.size()) + "/" + name);
    };
    if (!is_system_library(name) && std::ranges::none_of(facts.search_path, has_it) &&
        std::ranges::count(manifest.runtime_set, name, &Manifest::RuntimeLibrary::name) == 0) {
      return fmt::format("needs {}, which is neither in the wheel nor in its runtime set", name);
    }
  }
  if (facts.newest("GLIBC") > manifest.glibc) return "needs a newer glibc than the manifest says";
  return facts.newest("GLIBCXX") > manifest.libstdcxx ? "needs a newer libstdc++ than the manifest says" : "";
}

std::string fault_in_libraries(const fs::path& root, const Manifest& manifest) {
  for (const auto& name : list_tree(root)) {
    const auto facts = read_dynamic_facts(root / name);
    if (const auto fault = facts ? fault_in_linking(root / name, *facts, manifest) : ""; !fault.empty()) {
      return fmt::format("{} {}", name, fault);
    }
  }
  return {};
}

std::string fault_in_device_code(const fs::path& library, const ArchList& archs) {
  if (!present(library)) return fmt::format("there is no {}", library.filename().string());
  const MappedFile file(library);
  auto containers = parse_fatbin(find_section(file.bytes(), ".nv_fatbin"));
  // A unit without kernels can leave a container without images.
  std::erase_if(containers, [](const FatbinContainer& container) { return container.empty(); });
  if (containers.empty()) return fmt::format("{} has no GPU code", library.filename().string());
  for (const auto& target : archs.targets()) {
    const auto fits = [&](const DeviceImage& image) {
      return image.kind == DeviceImage::Kind::machine_code && image.arch == target.arch;
    };
    const auto lacking =
        std::ranges::count_if(containers, [&](const auto& images) { return std::ranges::none_of(images, fits); });
    if (lacking > 0)
      return fmt::format("{} of {} containers lack sm_{} code", lacking, containers.size(), target.arch.code());
  }
  return {};
}

Check verdict(std::string name, std::string fault) {
  const auto result = fault.empty() ? Check::Result::passed : Check::Result::failed;
  return {.name = std::move(name), .result = result, .detail = std::move(fault)};
}

}  // namespace

std::vector<Check> run_static_checks(const fs::path& root, const Manifest& manifest,
                                     const std::string& device_library) {
  return {verdict("record", fault_in_record(root, manifest)), verdict("libraries", fault_in_libraries(root, manifest)),
          verdict("device-code", fault_in_device_code(root / device_library, manifest.archs))};
}

}  // namespace lt
