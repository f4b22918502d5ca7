#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "base/files.hpp"
#include "base/reporter.hpp"

namespace lt {

/// Keeps other processes, on any host, out of something in a shared folder.
///
/// The kernel's lock comes first, because it ends with its holder. Some cluster file systems keep such locks to one
/// node or have none, so the holder also writes its name into the file and touches it every few seconds. A name from
/// another host counts until it has gone untouched for `k_stale_after`; that is how a dead holder's lock is recovered.
/// The file is never removed: a process that had already opened it would lock a file that nobody else can see.
class Lock {
 public:
  static constexpr Seconds k_stale_after{60};

  /// Nothing if somebody else has it.
  [[nodiscard]] static std::unique_ptr<Lock> try_acquire(const fs::path& path);
  /// Nothing if a living process has it. Where only a name says so, waits until that is touched again or lapses.
  [[nodiscard]] static std::unique_ptr<Lock> acquire_unless_in_use(const fs::path& path);
  /// Waits for it, saying once who has `subject`.
  [[nodiscard]] static std::unique_ptr<Lock> acquire(const fs::path& path, std::string_view subject,
                                                     Reporter& reporter);
  /// "process 123 of alice on node7, since ...", if somebody has it.
  [[nodiscard]] static std::optional<std::string> holder(const fs::path& path);

  explicit Lock(Descriptor file);
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock();

 private:
  Descriptor m_file;
  std::mutex m_mutex;
  std::condition_variable_any m_never;
  std::jthread m_heartbeat;
};

[[nodiscard]] std::string host_name();

}  // namespace lt
