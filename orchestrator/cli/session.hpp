#pragma once

#include <string>

#include "base/catalogue.hpp"
#include "base/json.hpp"
#include "cli/console.hpp"
#include "cli/settings.hpp"
#include "plan/estimate.hpp"
#include "source/network.hpp"

namespace lt {

/// What every command is given.
struct Session {
  Session(Environment variables, Console& terminal, bool wants_json);

  [[nodiscard]] Home home() const;
  [[nodiscard]] Network network(bool offline) const;
  /// The arguments are the values of --jobs and --memory.
  [[nodiscard]] Resources resources(const Plan& plan, const std::string& jobs, const std::string& memory) const;

  /// Prints the command's one result, as JSON or as text.
  void result(const Json& object, const std::string& text) const;

  Environment environment;
  Console& console;
  bool json;
  Settings settings;
  Catalogue catalogue;
};

}  // namespace lt
