#pragma once

#include <span>
#include <string_view>

namespace lt {

struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

/// Defined in the source that cmake/Embed.cmake writes.
std::span<const EmbeddedFile> embedded_files();

}  // namespace lt
