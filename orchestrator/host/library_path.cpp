#include <algorithm>
#include <set>

#include "host/site_tools.hpp"
#include "wheel/elf.hpp"

namespace lt {

Strings used_library_path(const fs::path& program, const Environment& environment) {
  Strings folders = split(value_of(environment, "LD_LIBRARY_PATH"), ":");
  std::set<std::string> seen;
  std::set<std::string> used;
  for (std::vector<fs::path> pending{program}; !folders.empty() && !pending.empty();) {
    const fs::path file = std::move(pending.back());
    pending.pop_back();
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored)) continue;
    for (const auto& name : read_dynamic_facts(file).value_or(DynamicFacts()).needed) {
      const auto folder = std::ranges::find_if(folders, [&](const fs::path& in) { return present(in / name); });
      if (folder == folders.end() || !seen.insert(name).second) continue;
      used.insert(*folder);
      pending.push_back(fs::path(*folder) / name);
    }
  }
  std::erase_if(folders, [&](const std::string& folder) { return used.erase(folder) == 0; });
  return folders;
}

}  // namespace lt
