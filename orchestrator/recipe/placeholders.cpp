#include "recipe/placeholders.hpp"

#include <fmt/format.h>

#include <functional>

#include "base/error.hpp"

namespace lt {
namespace {

std::string substitute(std::string_view text, const std::function<std::string(const std::string&)>& value_of) {
  std::string result;
  while (true) {
    const auto open = text.find("${");
    const auto close = text.find('}', open);
    if (close == std::string_view::npos) return result.append(text);
    result.append(text.substr(0, open)).append(value_of(std::string(text.substr(open + 2, close - open - 2))));
    text.remove_prefix(close + 1);
  }
}

}  // namespace

Strings placeholders_in(const std::string& text) {
  Strings names;
  substitute(text, [&](const std::string& name) { return names.emplace_back(name); });
  return names;
}

std::string fill_placeholders(std::string_view text, const std::map<std::string, std::string>& values) {
  return substitute(text, [&](const std::string& name) {
    const auto found = values.find(name);
    if (found == values.end()) throw Error::invalid(fmt::format("the plan has no value for ${{{}}}", name));
    return found->second;
  });
}

}  // namespace lt
