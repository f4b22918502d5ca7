#pragma once

#include <unistd.h>

#include <utility>

namespace lt {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : m_fd(fd) {}
  Descriptor(Descriptor&& other) noexcept : m_fd(std::exchange(other.m_fd, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(m_fd, other.m_fd);
    return *this;
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  [[nodiscard]] int get() const { return m_fd; }
  explicit operator bool() const { return m_fd >= 0; }

  /// False if the kernel reports a write that failed late, as NFS does.
  bool close() { return m_fd < 0 || ::close(std::exchange(m_fd, -1)) == 0; }

 private:
  int m_fd;
};

}  // namespace lt
