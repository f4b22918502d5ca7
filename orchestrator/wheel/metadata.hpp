#pragma once

#include <string>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/version.hpp"

namespace lt {

/// The content of the file at `name` below a wheel's .dist-info folder; nothing if there is none.
[[nodiscard]] std::optional<std::string> read_from_dist_info(const fs::path& wheel, const fs::path& name);

/// A wheel's METADATA file.
struct Metadata {
  std::string text;

  /// Throws if the wheel has none.
  [[nodiscard]] static Metadata read(const fs::path& wheel);
  /// The values of a header such as Requires-Dist.
  [[nodiscard]] Strings values(std::string_view header) const;
};

/// The name by which an index knows the project of a wheel's file: typing-extensions.
[[nodiscard]] std::string project_of(const std::string& wheel_name);

/// A version without its local label: 1.13.1 of 1.13.1+cu112.sm35.
[[nodiscard]] std::optional<Version> release_of(std::string_view version);

}  // namespace lt
