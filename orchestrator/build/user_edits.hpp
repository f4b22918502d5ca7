#pragma once

#include <optional>
#include <set>
#include <string>

#include "plan/home.hpp"
#include "source/working_tree.hpp"

namespace lt {

/// What the user has changed or added in a build's source tree.
///
/// The build adds files to that tree too. So each run ends by listing them, and what is new at the next start is the
/// user's. After a run that was killed outright there is no list, and only additions that were already known count.
class UserEdits {
 public:
  UserEdits(BuildFolder folder, Strings rewritten);

  /// By file and hash.
  [[nodiscard]] Fingerprint find() const;

  /// Call before the build touches the tree. A file whose content is not what was last compiled gets a new date, since
  /// Ninja would not notice an edit that is undone by moving an older copy back.
  void begin_run(const Fingerprint& edits);
  /// Never throws: it runs while another error may be on its way out.
  void end_run() noexcept;

 private:
  [[nodiscard]] fs::path record() const { return m_folder.work() / "edits.json"; }
  [[nodiscard]] Strings untracked(const WorkingTree& tree) const;
  void save() const;

  BuildFolder m_folder;
  Strings m_rewritten;
  Fingerprint m_compiled;
  std::optional<std::set<std::string>> m_products;
};

}  // namespace lt
