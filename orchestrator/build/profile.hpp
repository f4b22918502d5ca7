#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/quantity.hpp"

namespace lt {

/// What each compile and link step costs, by its output's path. It reads the compiler launcher's lines (see
/// launcher/protocol.hpp), from a build's own units.tsv and from the profile that a recipe ships.
class Profile {
 public:
  struct Step {
    double cpu_seconds = 0;
    Bytes peak_memory = 0;
  };

  /// Later lines win. Cache hits and failures say nothing of a step's cost, and torn lines are passed over.
  /// `device_factor` multiplies the time of device code, for lines that were measured with fewer architectures.
  void add(std::string_view lines, double device_factor = 1);

  /// Null for a step that was never measured.
  [[nodiscard]] const Step* find(const std::string& output) const;
  [[nodiscard]] std::size_t size() const { return m_steps.size(); }

 private:
  std::map<std::string, Step> m_steps;
};

}  // namespace lt
