#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/arch.hpp"
#include "base/catalogue.hpp"

namespace lt {

struct Generation {
  std::string name;
  std::vector<Arch> archs;
  Version last_driver;
  std::string known_build;
};

struct CudaRelease {
  Version version;
  VersionRange archs;
  VersionRange gcc;
  Version driver;
  Version native_driver;
  Version ptx;

  [[nodiscard]] bool targets(const ArchList& list) const;
};

/// data/compat.yaml.
class Compat {
 public:
  explicit Compat(const Catalogue& catalogue);

  /// Null for an architecture that is not a legacy one.
  [[nodiscard]] const Generation* generation_of(Arch arch) const;
  [[nodiscard]] const std::vector<Generation>& generations() const { return m_generations; }

  /// The row for the version. One that the table lacks gets the row before it, and null if there is none.
  [[nodiscard]] const CudaRelease* cuda(const Version& version) const;
  /// The newest PTX that the driver compiles; without one, the card's last driver. Empty if nothing limits it.
  [[nodiscard]] Version newest_ptx(Arch arch, const std::optional<Version>& driver) const;
  /// Oldest first.
  [[nodiscard]] std::vector<CudaRelease> cuda_for(const ArchList& list) const;

 private:
  std::vector<Generation> m_generations;
  std::map<Version, CudaRelease> m_cuda;
};

}  // namespace lt
