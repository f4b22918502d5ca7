#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

struct evp_md_ctx_st;

namespace lt {

class Sha256 {
 public:
  Sha256();
  Sha256& add(std::string_view bytes);
  Sha256& add_file(const fs::path& path);
  /// Each ends the hash. Base 64 is the unpadded, URL-safe kind that a wheel's RECORD uses.
  [[nodiscard]] std::string hex();
  [[nodiscard]] std::string base64();

 private:
  std::vector<unsigned char> finish();
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> m_context;
};

[[nodiscard]] std::string sha256(std::string_view bytes);
[[nodiscard]] std::string sha256_of_file(const fs::path& path);
/// Of a file's content, or of a symbolic link's target text.
[[nodiscard]] std::string hash_entry(const fs::path& path);

/// Named inputs. The names are kept so that a difference can be explained and not only detected.
using Fingerprint = std::map<std::string, std::string>;

[[nodiscard]] std::string digest(const Fingerprint& inputs);
/// The names that were added, removed or changed.
[[nodiscard]] std::vector<std::string> differences(const Fingerprint& before, const Fingerprint& after);

}  // namespace lt
