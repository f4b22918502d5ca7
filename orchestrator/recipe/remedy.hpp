#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lt {

/// What a failed build can do by itself, if its recipe allows it.
enum class Remedy : std::uint8_t {
  retry,            ///< The same again, after a pause.
  fewer_jobs,       ///< Half as many compilers at once.
  other_temporary,  ///< Another folder for the compilers' temporary files.
  fresh_cmake,      ///< Configure again without CMake's cache.
  drop_feature,     ///< Go on without a feature that the recipe marks optional.
};

inline constexpr std::array<std::string_view, 5> k_remedy_names{"retry", "fewer-jobs", "other-temporary-folder",
                                                                "fresh-cmake-cache", "drop-feature"};

[[nodiscard]] constexpr std::string_view name_of(Remedy remedy) {
  return k_remedy_names.at(static_cast<std::size_t>(remedy));
}

}  // namespace lt
