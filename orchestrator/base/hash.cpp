#include "base/hash.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "base/error.hpp"
#include "base/signals.hpp"

namespace lt {

Sha256::Sha256() : m_context(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  if (!m_context || EVP_DigestInit_ex(m_context.get(), EVP_sha256(), nullptr) != 1) {
    throw Error::failed("OpenSSL offers no SHA-256");
  }
}

Sha256& Sha256::add(std::string_view bytes) {
  EVP_DigestUpdate(m_context.get(), bytes.data(), bytes.size());
  return *this;
}

Sha256& Sha256::add_file(const fs::path& path) {
  read_in_pieces(path, [this](std::string_view piece) {
    throw_if_interrupted();
    add(piece);
  });
  return *this;
}

std::vector<unsigned char> Sha256::finish() {
  std::vector<unsigned char> sum(32);
  EVP_DigestFinal_ex(m_context.get(), sum.data(), nullptr);
  return sum;
}

std::string Sha256::hex() {
  return fmt::format("{:02x}", fmt::join(finish(), ""));
}

std::string Sha256::base64() {
  const auto sum = finish();
  std::array<unsigned char, 64> encoded{};
  std::string text(encoded.data(), encoded.data() + EVP_EncodeBlock(encoded.data(), sum.data(), 32));
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  std::erase(text, '=');
  return text;
}

std::string sha256(std::string_view bytes) {
  return Sha256().add(bytes).hex();
}

std::string sha256_of_file(const fs::path& path) {
  return Sha256().add_file(path).hex();
}

std::string hash_entry(const fs::path& path) {
  return fs::is_symlink(path) ? sha256("link to " + fs::read_symlink(path).string()) : sha256_of_file(path);
}

std::string digest(const Fingerprint& inputs) {
  Sha256 hash;
  for (const auto& [name, value] : inputs) hash.add(fmt::format("{}:{}{}:{}", name.size(), name, value.size(), value));
  return hash.hex();
}

std::vector<std::string> differences(const Fingerprint& before, const Fingerprint& after) {
  Fingerprint changed;
  std::ranges::set_symmetric_difference(before, after, std::inserter(changed, changed.end()));
  std::vector<std::string> names;
  for (const auto& [name, value] : changed) names.push_back(name);
  return names;
}

}  // namespace lt
