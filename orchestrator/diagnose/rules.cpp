#include "diagnose/rules.hpp"

#include <re2/re2.h>
#include <re2/set.h>

#include <algorithm>
#include <array>
#include <deque>

#include "base/yaml.hpp"
#include "diagnose/normalise.hpp"

namespace lt {
namespace {

using Effect = Rule::Effect;

struct Key {
  const char* name;
  Rule rule;
};

constexpr std::array<Key, 8> k_top_keys{{
    {"ignore", {.effect = Effect::ignore}},
    {"beginnings", {.effect = Effect::begin}},
    {"recoveries", {.effect = Effect::recover}},
    {"headings", {.effect = Effect::heading}},
    {"endings", {.rank = Rank::ending}},
    {"suspects", {.rank = Rank::suspect}},
    {"terminations", {.rank = Rank::error, .killed = true}},
    {"errors", {.rank = Rank::error}},
}};

constexpr std::array<Key, 8> k_class_keys{{
    {"decisive", {.rank = Rank::decisive}},
    {"specific", {.rank = Rank::specific}},
    {"general", {.rank = Rank::general}},
    {"weak", {.rank = Rank::weak}},
    {"killed", {.rank = Rank::specific, .killed = true}},
    {"killed_general", {.rank = Rank::general, .killed = true}},
    {"killed_weak", {.rank = Rank::weak, .killed = true}},
    {"explains_last_error", {.effect = Effect::explain_last_error, .rank = Rank::specific}},
}};

Strings with_names(Strings names, std::span<const Key> keys) {
  for (const Key& key : keys) names.emplace_back(key.name);
  return names;
}

RE2::Options options() {
  RE2::Options options(RE2::Latin1);
  options.set_log_errors(false);
  options.set_max_mem(12 * static_cast<std::int64_t>(k_mebibyte));
  return options;
}

/// The first pass sees a line with its time stamp, so the anchors must go. A ^ in brackets is no anchor.
std::string unanchored(const std::string& pattern) {
  std::string result;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const bool anchor = pattern[i] == '^' && (i == 0 || pattern[i - 1] == '|' || pattern[i - 1] == '(');
    if (!anchor) result += pattern[i];
  }
  return result;
}

FailureClass read_class(const Yaml& node) {
  node.allow_keys(with_names({"cause", "remedy", "next", "try", "feature", "once", "lasting"}, k_class_keys));
  FailureClass failure{.id = node.key(),
                       .cause = node["cause"].text(),
                       .remedy = node["remedy"].text(),
                       .next = node["next"].text_or(""),
                       .feature = node["feature"].text_or(""),
                       .once = node["once"].flag_or(false),
                       .lasting = node["lasting"].flag_or(false)};
  for (const auto& item : node["try"].items()) failure.adaptations.push_back(item.choice<Remedy>(k_remedy_names));
  return failure;
}

}  // namespace

struct FailureRules::Patterns {
  void add(const Yaml& node, Rule rule) {
    for (const auto& item : node.items()) {
      const std::string pattern = item.regex();
      // Nearly every line of a log is one to ignore, so those patterns wait until another has matched.
      const bool sieved = rule.effect != Effect::ignore;
      if (sieved && sieve.Add(unanchored(pattern), nullptr) < 0)
        throw item.error("this pattern must be plain ASCII RE2");
      (sieved ? sieved_patterns : ignored).emplace_back(pattern, options());
      if (sieved) rules.push_back(rule);
    }
  }

  RE2::Set sieve{options(), RE2::UNANCHORED};
  std::deque<RE2> sieved_patterns;
  std::vector<Rule> rules;
  std::deque<RE2> ignored;
};

FailureRules::FailureRules(const Catalogue& catalogue) : m_patterns(std::make_unique<Patterns>()) {
  const auto layers = catalogue.layers("data/failures.yaml");
  const Yaml root = Yaml::merge_layers(layers);
  root.allow_keys(with_names({"format", "classes"}, k_top_keys));
  for (const auto& node : root["classes"].entries()) m_classes.push_back(read_class(node));
  // Layer by layer, so that a site's pattern adds to a built-in one and does not replace it.
  for (const auto& document : layers) {
    const Yaml layer = Yaml::parse(document);
    for (const FailureClass& failure : m_classes) {
      const Yaml node = layer["classes"][failure.id];
      for (auto [name, rule] : k_class_keys) {
        rule.failure = &failure;
        m_patterns->add(node[name], rule);
      }
    }
    for (const auto& [name, rule] : k_top_keys) m_patterns->add(layer[name], rule);
  }
  if (!m_patterns->sieve.Compile()) throw root.error("the failure rules are too many to compile");
}

FailureRules::~FailureRules() = default;

std::vector<FailureRules::Match> FailureRules::match(std::string_view line) const {
  std::vector<int> candidates;
  if (!m_patterns->sieve.Match({line.data(), line.size()}, &candidates)) return {};
  std::ranges::sort(candidates);

  const std::string_view bare = without_prefix(line);
  const re2::StringPiece text(bare.data(), bare.size());
  if (std::ranges::any_of(m_patterns->ignored, [&](const RE2& pattern) { return RE2::PartialMatch(text, pattern); }))
    return {};
  std::vector<Match> matches;
  for (const int candidate : candidates) {
    const auto index = static_cast<std::size_t>(candidate);
    re2::StringPiece found;
    if (m_patterns->sieved_patterns[index].Match(text, 0, text.size(), RE2::UNANCHORED, &found, 1)) {
      matches.push_back(
          {.rule = &m_patterns->rules[index], .offset = static_cast<std::size_t>(found.data() - line.data())});
    }
  }
  return matches;
}

const FailureClass* FailureRules::find(std::string_view id) const {
  const auto found = std::ranges::find(m_classes, id, &FailureClass::id);
  return found == m_classes.end() ? nullptr : &*found;
}

}  // namespace lt
