#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <memory>

#include "cli/commands.hpp"

namespace lt {
namespace {

/// Every option's value. Shared, because the chosen command outlives the parser.
struct Values {
  PlanOptions what;
  RunOptions how;
  CleanRequest clean;
  ValidateOptions validate;
  std::string subject;
  Strings rest;
  bool dry_run = false;
  bool companions = false;
};

class Parser {
 public:
  Parser() {
    m_app.set_version_flag("--version", "legacy-torch " LEGACY_TORCH_VERSION);
    m_app.footer("Example:\n  legacy-torch build --arch 3.5");
    add_common_flags(m_app);
    add_building();
    add_housekeeping();
    add_using();
    add_checking();
    add_recipes();
  }

  Invocation parse(Strings arguments) {
    // What follows -- is the command for `shell`, whose own flags must not be read as ours.
    const auto dashes = std::ranges::find(arguments, "--");
    if (dashes != arguments.end() && std::find(arguments.begin(), dashes, "shell") != dashes) {
      m_values->rest.assign(dashes + 1, arguments.end());
      arguments.erase(dashes, arguments.end());
    }
    std::ranges::reverse(arguments);
    try {
      m_app.parse(arguments);
    } catch (const CLI::CallForHelp&) {
      return {.text = m_app.help()};
    } catch (const CLI::CallForVersion&) {
      return {.text = m_app.version() + "\n"};
    } catch (const CLI::ParseError& problem) {
      throw usage_error(problem.what());
    }
    if (!m_invocation.command) throw usage_error("a command is required");
    return m_invocation;
  }

 private:
  using Action = int (*)(Session&, const Values&);

  void add_common_flags(CLI::App& app) {
    app.add_flag("--json", "Print the result as one JSON object");
    app.add_flag("-v,--verbose", m_invocation.verbose, "Show the output of the tools that are run");
  }

  CLI::App& add_command(CLI::App& parent, const char* name, const char* summary, const char* example, Action action) {
    CLI::App& command = *parent.add_subcommand(name, summary);
    parent.require_subcommand(0, 1);
    command.footer(fmt::format("Example:\n  legacy-torch {}", example));
    add_common_flags(command);
    if (action == nullptr) return command;
    command.callback([this, action] {
      m_invocation.command = [action, values = m_values](Session& session) { return action(session, *values); };
    });
    return command;
  }

  static void add_text(CLI::App& command, const char* name, std::string& value, const char* type, const char* help) {
    const auto not_empty = [](const std::string& text) { return std::string(text.empty() ? "it is empty" : ""); };
    command.add_option(name, value, help)->type_name(type)->check(not_empty);
  }

  void add_gpu_options(CLI::App& command) {
    add_text(command, "--arch", m_values->what.arch, "LIST",
             "Such as 3.5 or sm_35,sm_37+PTX (default: the GPUs found)");
    add_text(command, "--driver", m_values->what.driver, "V", "The driver on the GPU nodes");
  }

  void add_plan_options(CLI::App& command) {
    PlanOptions& what = m_values->what;
    add_gpu_options(command);
    add_text(command, "--torch", what.torch, "V", "The PyTorch release");
    add_text(command, "--recipe", what.recipe, "NAME|FILE", "A recipe, instead of the architecture's own");
    add_text(command, "--source", what.source, "ROUTE|DIR", "packaged, upstream, upstream-archive, or a checkout");
    add_text(command, "--cuda", what.cuda, "V|DIR", "The CUDA toolkit");
    add_text(command, "--gcc", what.gcc, "V|PATH", "The compiler");
    add_text(command, "--python", what.python, "V|PATH", "The Python that the wheel is for");
  }

  void add_run_options(CLI::App& command) {
    RunOptions& how = m_values->how;
    add_text(command, "-j,--jobs", how.jobs, "N", "Compilers at once (default: the CPUs allowed)");
    add_text(command, "--memory", how.memory, "SIZE", "Memory for them, such as 16G (default: what is allowed)");
    command.add_flag("--rehearse", how.rehearse, "Stop after configuring and compiling the canary units");
    command.add_flag("--offline", how.offline, "Download nothing");
  }

  void add_id(CLI::App& command) { add_text(command, "id", m_values->subject, "ID", "A build's ID, or a part of it"); }

  void add_building() {
    auto& build = add_command(m_app, "build", "Build a wheel, or go on with its build", "build --arch 3.5 --python 3.8",
                              [](Session& s, const Values& v) { return build_command(s, v.what, v.how, v.dry_run); });
    add_plan_options(build);
    add_run_options(build);
    build.add_flag("--dry-run", m_values->dry_run, "Show the plan and its cost, and do nothing");

    auto& resume =
        add_command(m_app, "resume", "Go on with a build, by default the latest unfinished one", "resume --jobs 8",
                    [](Session& s, const Values& v) { return resume_command(s, v.subject, v.how); });
    add_id(resume);
    add_run_options(resume);

    auto& fetch = add_command(m_app, "fetch", "Download all that a build will need", "fetch --arch 3.5",
                              [](Session& s, const Values& v) { return fetch_command(s, v.what); });
    add_plan_options(fetch);
    // So that one set of options serves both commands.
    add_text(fetch, "-j,--jobs", m_values->how.jobs, "N", "Accepted as for build, and without effect");
    add_text(fetch, "--memory", m_values->how.memory, "SIZE", "Likewise");
  }

  void add_housekeeping() {
    add_id(add_command(m_app, "status", "Show builds, their logs and the disk in use", "status",
                       [](Session& s, const Values& v) { return status_command(s, v.subject); }));

    auto& clean = add_command(m_app, "clean", "Free space; by default the work folders of finished builds. Wheels stay",
                              "clean --downloads --dry-run",
                              [](Session& s, const Values& v) { return clean_command(s, v.clean); });
    CleanRequest& request = m_values->clean;
    add_text(clean, "id", request.id, "ID", "This build's work folder, finished or not");
    clean.add_flag("--downloads", request.downloads, "Also the downloads");
    clean.add_flag("--toolchains", request.toolchains, "Also the provisioned toolchains");
    clean.add_flag("--ccache", request.ccache, "Also the compiler cache");
    clean.add_flag("--all", request.everything, "All of these, and the work folders of unfinished builds");
    clean.add_flag("--discard-edits", request.discard_edits, "Even source trees that you have edited");
    clean.add_flag("--dry-run", request.dry_run, "Only show what would go");

    auto& shell = add_command(m_app, "shell", "Open a shell, or run a command, in a build's environment",
                              "shell cp38 -- ninja -C build torch_cpu",
                              [](Session& s, const Values& v) { return shell_command(s, v.subject, v.rest); });
    add_id(shell);
  }

  void add_using() {
    const auto install_action = [](Session& s, const Values& v) {
      return install_command(s, {.wheel = v.subject, .python = v.what.python, .companions = v.companions},
                             v.how.offline);
    };
    auto& install = add_command(m_app, "install", "Put a wheel and its runtime set into a venv or conda environment",
                                "install torch-*.whl --python ~/envs/gpt", install_action);
    install.add_option("wheel", m_values->subject, "A wheel that legacy-torch built")->type_name("FILE")->required();
    add_text(install, "--python", m_values->what.python, "PATH",
             "The environment or its Python (default: the active one)");
    install.add_flag("--companions", m_values->companions, "Also the pinned packages that are known to work with it");
    install.add_flag("--offline", m_values->how.offline, "Download nothing");

    add_command(m_app, "explain", "Find the root cause in a build log or a traceback", "explain slurm-1234.out",
                [](Session& s, const Values& v) { return explain_command(s, v.subject); })
        .add_option("log", m_values->subject, "The log, compressed or not; - for standard input")
        ->type_name("FILE")
        ->required();
  }

  void add_checking() {
    auto& inspect = add_command(m_app, "inspect", "Say whether a wheel, library or environment has code for a GPU",
                                "inspect ~/envs/gpt --arch 3.5",
                                [](Session& s, const Values& v) { return inspect_command(s, v.subject, v.what); });
    inspect.add_option("path", m_values->subject, "A wheel, a shared library or a folder")
        ->type_name("PATH")
        ->required();
    add_gpu_options(inspect);

    auto& validate =
        add_command(m_app, "validate", "Run the static, import and device checks", "validate torch-*.whl --require-gpu",
                    [](Session& s, const Values& v) { return validate_command(s, v.validate); });
    ValidateOptions& options = m_values->validate;
    add_text(validate, "wheel", options.wheel, "FILE", "A wheel that legacy-torch built");
    add_text(validate, "--python", options.python, "PATH",
             "Check the torch installed there; with a wheel, the interpreter to use");
    validate.add_flag("--require-gpu", options.require_gpu, "Fail if the device checks cannot run");
    validate.add_flag("--offline", options.offline, "Download nothing");
  }

  void add_recipes() {
    auto& recipes = add_command(m_app, "recipes", "List, show and check recipes", "recipes list", nullptr);
    add_command(recipes, "list", "The catalogue, with evidence levels", "recipes list",
                [](Session& s, const Values&) { return recipes_list_command(s); });
    add_command(recipes, "show", "A recipe with all that it extends merged in", "recipes show sm35-torch-1.13.1",
                [](Session& s, const Values& v) { return recipes_show_command(s, v.subject); })
        .add_option("recipe", m_values->subject, "A name or a file")
        ->required();
    add_command(recipes, "check", "Check a recipe, or the whole catalogue", "recipes check my-recipe.yaml",
                [](Session& s, const Values& v) { return recipes_check_command(s, v.subject); })
        .add_option("recipe", m_values->subject, "A name or a file");
  }

  /// Names the nearest command or flag when there is a word that the parser did not know.
  [[nodiscard]] Error usage_error(std::string message) const {
    const CLI::App* command = &m_app;
    std::string path = "legacy-torch";
    while (!command->get_subcommands().empty()) {
      command = command->get_subcommands().front();
      path += " " + command->get_name();
    }
    std::string hint;
    if (const Strings unknown = m_app.remaining(true); !unknown.empty()) {
      const std::string word = unknown.front().substr(0, unknown.front().find('='));
      Strings known;
      if (word.starts_with('-')) {
        for (const CLI::Option* option : command->get_options()) {
          for (const auto& name : option->get_lnames()) known.push_back("--" + name);
        }
      } else {
        for (const CLI::App* sub : command->get_subcommands({})) known.push_back(sub->get_name());
      }
      message = fmt::format("'{}' is not expected here", word);
      if (!known.empty()) hint = did_you_mean(word, known) + " ";
    }
    return Error::invalid(message, fmt::format("{}See `{} --help`.", hint, path));
  }

  CLI::App m_app{"Builds PyTorch for NVIDIA GPUs that its binaries have left behind.", "legacy-torch"};
  std::shared_ptr<Values> m_values = std::make_shared<Values>();
  Invocation m_invocation;
};

}  // namespace

Invocation parse_arguments(Strings arguments) {
  return Parser().parse(std::move(arguments));
}

}  // namespace lt
