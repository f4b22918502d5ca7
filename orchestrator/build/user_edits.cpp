#include "build/user_edits.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/json.hpp"

namespace lt {

UserEdits::UserEdits(BuildFolder folder, Strings rewritten)
    : m_folder(std::move(folder)), m_rewritten(std::move(rewritten)) {
  try {
    const Json stored = parse_stored(try_read_file(record()).value_or(""), record(), 1);
    m_compiled = stored.value("compiled", Fingerprint());
    if (stored.contains("products")) m_products = stored["products"].get<std::set<std::string>>();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::invalid) throw;
  }
}

Strings UserEdits::untracked(const WorkingTree& tree) const {
  Strings names;
  for (const auto& entry : list_folder(m_folder.source())) {
    if (entry == m_folder.binary() || entry.filename() == ".git") continue;
    const bool folder = fs::is_directory(fs::symlink_status(entry));
    for (const auto& inner : folder ? list_tree(entry) : Strings{""}) {
      const std::string name = folder ? entry.filename() / inner : entry.filename();
      if (!tree.tracks(name) && !contains(name, "__pycache__/")) names.push_back(name);
    }
  }
  return names;
}

Fingerprint UserEdits::find() const {
  const WorkingTree tree(m_folder.source(), m_rewritten);
  if (!tree.exists()) return {};
  Fingerprint edits = tree.changes().edited;
  for (const auto& name : untracked(tree)) {
    if (m_products ? !m_products->contains(name) : m_compiled.contains(name))
      edits[name] = hash_entry(m_folder.source() / name);
  }
  return edits;
}

void UserEdits::begin_run(const Fingerprint& edits) {
  for (const auto& name : differences(m_compiled, edits))
    utimensat(AT_FDCWD, (m_folder.source() / name).c_str(), nullptr, 0);
  m_compiled = edits;
  m_products.reset();
  save();
}

void UserEdits::end_run() noexcept {
  try {
    std::set<std::string> products;
    for (const auto& name : untracked(WorkingTree(m_folder.source(), m_rewritten))) {
      if (!m_compiled.contains(name)) products.insert(name);
    }
    m_products = std::move(products);
    save();
  } catch (const std::exception&) {
    // The record stays as after a kill.
    return;
  }
}

void UserEdits::save() const {
  Json stored{{"format", 1U}, {"compiled", m_compiled}};
  if (m_products) stored["products"] = *m_products;
  write_atomically(record(), to_text(stored));
}

}  // namespace lt
