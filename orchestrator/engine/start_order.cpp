#include "engine/start_order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/profile.hpp"

namespace lt {
namespace {

/// Objects whose times differ by less than this share a link of the chain.
constexpr double k_step = 1.1;

/// The links after the last object. They make the chain longer than the project's own, from library to library.
constexpr long k_tail = 32;

std::string escaped(const std::string& path) {
  return replace_all(replace_all(replace_all(path, "$", "$$"), " ", "$ "), ":", "$:");
}

}  // namespace

std::string start_order(const std::map<std::string, double>& seconds) {
  std::map<std::pair<bool, long>, std::string, std::greater<>> links;
  for (const auto& [object, time] : seconds)
    links[{is_device_code(object), std::lround(std::log(std::max(time, 1.0)) / std::log(k_step))}] +=
        " " + escaped(object);
  for (long link = 1; link <= k_tail && !seconds.empty(); ++link) links[{false, -link}] = "";

  std::string text = "include build.ninja\nrule legacy_torch_order\n  command = :\n  description = Counting\n";
  std::string previous;
  for (const auto& [rank, objects] : links) {
    const std::string link = fmt::format(" {}-{:d}-{}", k_ordered_objects, rank.first, rank.second);
    text += fmt::format("build{}: legacy_torch_order{}{}\n", link, previous, objects);
    previous = link;
  }
  // Ninja takes a phony target without inputs for a file that is always missing, and runs nothing for it.
  return text + fmt::format("build {0}: phony{1}\ndefault {0}\n", k_ordered_objects, previous);
}

}  // namespace lt
