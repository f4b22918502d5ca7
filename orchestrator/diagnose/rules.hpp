#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/catalogue.hpp"
#include "recipe/remedy.hpp"

namespace lt {

struct FailureClass {
  std::string id;
  std::string cause;
  std::string remedy;
  std::string next;  ///< A command; may be empty.
  std::vector<Remedy> adaptations;
  std::string feature;   ///< What Remedy::drop_feature would drop.
  bool once = false;     ///< Adapt a single time: if it comes back, it is no accident.
  bool lasting = false;  ///< The build goes on after it, so later success does not undo it.
};

/// How far a line can be believed. The highest wins, and among equals the first.
enum class Rank : std::uint8_t {
  ending,   ///< Something failed.
  suspect,  ///< Looks like an error.
  weak,     ///< Names a class, but is often harmless or the effect of something else.
  error,    ///< A real error of no class.
  general,  ///< Names a class, unless a more exact line explains it.
  specific,
  decisive,  ///< The machine failed, which explains any other error, earlier ones too.
};

struct Rule {
  enum class Effect : std::uint8_t { ignore, begin, explain_last_error, find, heading, recover };

  Effect effect = Effect::find;
  Rank rank = Rank::error;
  const FailureClass* failure = nullptr;
  bool killed = false;  ///< It shows a SIGKILL, which memory is only the most common reason for.
};

/// data/failures.yaml from every layer of the catalogue, compiled.
class FailureRules {
 public:
  explicit FailureRules(const Catalogue& catalogue);
  FailureRules(const FailureRules&) = delete;
  FailureRules& operator=(const FailureRules&) = delete;
  ~FailureRules();

  struct Match {
    const Rule* rule;
    std::size_t offset;
  };
  /// The rules that match a line with plain quotes, in the file's order. One pass finds that there are none.
  [[nodiscard]] std::vector<Match> match(std::string_view line) const;

  [[nodiscard]] const std::vector<FailureClass>& classes() const { return m_classes; }
  [[nodiscard]] const FailureClass* find(std::string_view id) const;

 private:
  struct Patterns;
  std::vector<FailureClass> m_classes;
  std::unique_ptr<Patterns> m_patterns;
};

}  // namespace lt
