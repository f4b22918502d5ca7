// NVIDIA does not document this layout. A container is a 16-byte header and its entries; an entry is a header of at
// least 64 bytes and its payload. Only payloads are ever compressed.

#include "wheel/fatbin.hpp"

#include "wheel/bytes.hpp"

namespace lt {
namespace {

constexpr std::uint32_t k_container_magic = 0xBA55ED50;
constexpr std::uint64_t k_container_header = 16;
constexpr std::uint64_t k_shortest_entry_header = 64;
constexpr std::uint16_t k_ptx = 1;
constexpr std::uint16_t k_cubin = 2;

FatbinContainer parse_entries(std::string_view entries) {
  FatbinContainer container;
  while (!entries.empty()) {
    const auto kind = record_at<std::uint16_t>(entries, 0);
    const auto header = record_at<std::uint32_t>(entries, 4);
    if (header < k_shortest_entry_header) throw Error::invalid("its GPU code has a corrupt entry header");
    const std::string_view payload = slice(entries, header, record_at<std::uint64_t>(entries, 8));
    if (kind == k_ptx || kind == k_cubin) {
      container.push_back({.kind = kind == k_ptx ? DeviceImage::Kind::ptx : DeviceImage::Kind::machine_code,
                           .arch = Arch(record_at<std::uint32_t>(entries, 28))});
    }
    entries.remove_prefix(header + payload.size());
  }
  return container;
}

}  // namespace

std::vector<FatbinContainer> parse_fatbin(std::string_view section) {
  std::vector<FatbinContainer> containers;
  // The linker may pad between containers.
  for (std::size_t at = 0; (at = section.find_first_not_of('\0', at)) != std::string_view::npos;) {
    const auto header = record_at<std::uint16_t>(section, at + 6);
    if (record_at<std::uint32_t>(section, at) != k_container_magic || header < k_container_header) {
      throw Error::invalid("its GPU code has a corrupt container header");
    }
    const std::string_view entries = slice(section, at + header, record_at<std::uint64_t>(section, at + 8));
    containers.push_back(parse_entries(entries));
    at += header + entries.size();
  }
  return containers;
}

}  // namespace lt
