#include "cli/session.hpp"

namespace lt {
namespace {

std::vector<fs::path> catalogue_folders(const Settings& settings) {
  std::vector<fs::path> folders = settings.folders();
  if (const Setting extra = settings.get("catalogue")) {
    if (!fs::is_directory(extra.value)) throw extra.invalid("a folder");
    folders.insert(folders.begin(), extra.value);
  }
  return folders;
}

}  // namespace

Session::Session(Environment variables, Console& terminal, bool wants_json)
    : environment(std::move(variables)),
      console(terminal),
      json(wants_json),
      settings(environment),
      catalogue(catalogue_folders(settings)) {}

Home Session::home() const {
  const Setting home = settings.get("home");
  if (!home) throw Error::invalid("there is no folder to work in, since HOME is not set", "Set LEGACY_TORCH_HOME.");
  return Home(home.value);
}

Network Session::network(bool offline) const {
  Network network{
      .environment = environment, .mirrors = split(settings.get("mirrors").value, " ,"), .offline = offline};
  if (const Setting pause = settings.get("retry_pause")) {
    const auto seconds = parse_number<double>(pause.value);
    if (!seconds || !(*seconds >= 0 && *seconds <= 3600)) throw pause.invalid("a number of seconds up to 3600");
    network.first_pause = Seconds(*seconds);
  }
  return network;
}

Resources Session::resources(const Plan& plan, const std::string& jobs, const std::string& memory) const {
  const Setting job_count = settings.get("jobs", jobs);
  const auto count = parse_number<unsigned>(job_count.value);
  if (job_count && (!count || *count == 0 || *count > 1024)) throw job_count.invalid("a number from 1 to 1024");
  const Setting budget = settings.get("memory", memory);
  const auto size = parse_size(budget.value);
  if (budget && !size) throw budget.invalid("a size such as 16G");
  return choose_resources(plan, read_limits(environment), count, size);
}

void Session::result(const Json& object, const std::string& text) const {
  console.clear_bar();
  print_result(json ? to_text(object) : text);
}

}  // namespace lt
