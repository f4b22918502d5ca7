#include "engine/configure_check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <set>

namespace lt {

void check_gencode(const std::string& build_file, const ArchList& archs) {
  static const RE2 flag(R"((?:-gencode|--generate-code)[ =]"?arch=\w+,code=([\w,\[\]\\"]+))", RE2::Latin1);
  std::set<std::string> found;
  re2::StringPiece rest(build_file);
  for (std::string codes; RE2::FindAndConsume(&rest, flag, &codes);) {
    for (auto& code : split(codes, R"(,[]\")")) found.insert(std::move(code));
  }
  if (found.empty()) {
    throw Error::failed("configuring fell back to a build without CUDA: no unit is compiled for a GPU",
                        "The log says why CMake turned CUDA off. Give a complete toolkit with --cuda.");
  }
  const Strings codes = archs.codes();
  if (const std::set<std::string> wanted(codes.begin(), codes.end()); found != wanted) {
    throw Error::failed(fmt::format("configuring chose GPU code for {}, and the plan is for {}", fmt::join(found, ", "),
                                    fmt::join(wanted, ", ")),
                        "Remove whatever sets TORCH_CUDA_ARCH_LIST or -gencode in the recipe or the source.");
  }
}

LinkInputs link_inputs(const std::string& build_file) {
  LinkInputs inputs;
  for (const auto& line : split(build_file, "\n")) {
    if (!line.starts_with("  LINK_LIBRARIES =") && !line.starts_with("  LINK_PATH =") &&
        !line.starts_with("  LINK_FLAGS ="))
      continue;
    for (const auto& word : split(replace_all(line, "\"", ""), " ")) {
      if (word.starts_with("-l") || word.starts_with("-L")) inputs.flags.insert(word);
      if (word.starts_with("/")) inputs.files.emplace(word);
    }
  }
  return inputs;
}

Strings unconfirmed_features(const std::string& output, const Recipe& recipe) {
  Strings names;
  for (const auto& [name, feature] : recipe.features) {
    if (feature.enabled && !RE2::PartialMatch(output, RE2("(?m)" + feature.confirm, RE2::Latin1)))
      names.push_back(name);
  }
  return names;
}

}  // namespace lt
