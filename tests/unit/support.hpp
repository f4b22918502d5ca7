#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <map>
#include <string>

#include "base/error.hpp"
#include "base/files.hpp"

namespace lt {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Files = std::map<std::string, std::string>;

inline void write_files(const fs::path& root, const Files& files) {
  for (const auto& [name, content] : files) write_atomically(root / name, content);
}

inline Files read_files(const fs::path& root) {
  Files files;
  for (const auto& name : list_tree(root)) files[name] = read_file(root / name);
  return files;
}

/// The message of the error that `action` must throw.
inline std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  ADD_FAILURE() << "nothing was thrown";
  return {};
}

}  // namespace lt
