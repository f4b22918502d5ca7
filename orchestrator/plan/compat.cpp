#include "plan/compat.hpp"

#include <algorithm>

#include "base/yaml.hpp"

namespace lt {

bool CudaRelease::targets(const ArchList& list) const {
  return std::ranges::all_of(list.targets(), [&](const auto& target) { return archs.admits(target.arch.version()); });
}

Compat::Compat(const Catalogue& catalogue) {
  const Yaml root = Yaml::merge_layers(catalogue.layers("data/compat.yaml"));
  root.allow_keys({"format", "generations", "cuda"});
  for (const auto& entry : root["generations"].entries()) {
    entry.allow_keys({"archs", "last_driver", "known_build"});
    Generation generation{.name = entry.key(),
                          .last_driver = entry["last_driver"].version(),
                          .known_build = entry["known_build"].text_or("")};
    for (const auto& item : entry["archs"].items()) {
      const auto arch = Arch::parse(item.text());
      if (!arch) throw item.error("this is not a GPU architecture");
      generation.archs.push_back(*arch);
    }
    m_generations.push_back(std::move(generation));
  }
  for (const auto& entry : root["cuda"].entries()) {
    entry.allow_keys({"archs", "gcc", "driver", "native_driver", "ptx"});
    const auto version = Version::parse(entry.key());
    if (!version) throw entry.error("the key of this row is not a CUDA version");
    m_cuda[*version] = {.version = *version,
                        .archs = entry["archs"].range(),
                        .gcc = entry["gcc"].range(),
                        .driver = entry["driver"].version(),
                        .native_driver = entry["native_driver"].version(),
                        .ptx = entry["ptx"].version()};
  }
}

const Generation* Compat::generation_of(Arch arch) const {
  const auto found = std::ranges::find_if(
      m_generations, [&](const Generation& generation) { return std::ranges::count(generation.archs, arch) > 0; });
  return found == m_generations.end() ? nullptr : &*found;
}

const CudaRelease* Compat::cuda(const Version& version) const {
  const auto after = m_cuda.upper_bound(version);
  return after == m_cuda.begin() ? nullptr : &std::prev(after)->second;
}

Version Compat::newest_ptx(Arch arch, const std::optional<Version>& driver) const {
  const Generation* generation = generation_of(arch);
  if (!driver && generation == nullptr) return {};
  const VersionRange known{.max = driver ? *driver : generation->last_driver};
  Version newest = Version::parse("0").value_or(Version());
  for (const auto& [version, release] : m_cuda) {
    if (known.admits(release.native_driver)) newest = release.ptx;
  }
  return newest;
}

std::vector<CudaRelease> Compat::cuda_for(const ArchList& list) const {
  std::vector<CudaRelease> releases;
  for (const auto& [version, release] : m_cuda) {
    if (release.targets(list)) releases.push_back(release);
  }
  return releases;
}

}  // namespace lt
