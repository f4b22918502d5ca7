#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"

namespace lt {

int install_command(Session& session, const InstallRequest& request, bool offline) {
  Downloads downloads(session.home(), session.network(offline), session.console);
  const auto [manifest, python, runtime_folders] = install(request, session.catalogue, downloads, session.console);

  std::string text = fmt::format("Installed {} {} for {}\n", manifest.package, manifest.version, python.string());
  if (!runtime_folders.empty())
    text += fmt::format("It loads NVIDIA's libraries from {}\n", fmt::join(runtime_folders, " and "));
  if (!request.companions && !manifest.companions.empty()) {
    text += fmt::format("These versions are known to work with it, and --companions installs them:\n  {}\n",
                        fmt::join(manifest.companions, " "));
  }
  session.result({{"package", manifest.package},
                  {"version", manifest.version},
                  {"python", python},
                  {"runtime_set", runtime_folders},
                  {"companions", manifest.companions}},
                 text);
  return 0;
}

}  // namespace lt
