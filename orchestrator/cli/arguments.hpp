#pragma once

#include <functional>

#include "base/text.hpp"

namespace lt {

struct Session;

struct Invocation {
  /// Empty if there is only `text` to print: help, or the version.
  std::function<int(Session&)> command;
  std::string text;
  bool verbose = false;
};

/// Throws an `invalid` error for wrong usage. `arguments` is without the program's name.
[[nodiscard]] Invocation parse_arguments(Strings arguments);

}  // namespace lt
