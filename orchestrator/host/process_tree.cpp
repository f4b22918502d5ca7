#include "host/process_tree.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace lt {

Bytes memory_of_descendants() {
  Bytes pages = 0;
  for (Strings pending{std::to_string(getpid())}; !pending.empty();) {
    const std::string pid = std::move(pending.back());
    pending.pop_back();
    const Strings sizes = split(try_read_file(fmt::format("/proc/{}/statm", pid)).value_or(""), " ");
    if (sizes.size() > 1) pages += parse_number<Bytes>(sizes[1]).value_or(0);
    std::ranges::move(split(try_read_file(fmt::format("/proc/{0}/task/{0}/children", pid)).value_or(""), " \n"),
                      std::back_inserter(pending));
  }
  return pages * static_cast<Bytes>(sysconf(_SC_PAGESIZE));
}

}  // namespace lt
