#include <fmt/format.h>

#include "cli/commands.hpp"

namespace lt {

int clean_command(Session& session, const CleanRequest& request) {
  Json removed = Json::array();
  std::vector<Strings> rows;
  Bytes total = 0;
  for (const auto& [path, size] : clean(session.home(), request, session.console)) {
    removed.push_back({{"path", path}, {"size", size}});
    rows.push_back({format_size(size), path});
    total += size;
  }
  const std::string text = rows.empty() ? "Nothing to remove. `legacy-torch clean --help` shows what else can go.\n"
                                        : fmt::format("{} {}:\n{}", request.dry_run ? "Would free" : "Freed",
                                                      format_size(total), table(rows, "  "));
  session.result({{"removed", removed}, {"freed", total}, {"dry_run", request.dry_run}}, text);
  return 0;
}

}  // namespace lt
