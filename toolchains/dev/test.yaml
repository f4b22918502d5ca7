# What ci/test installs: the test runner, and real tools of the wrong versions to provoke failures with.
solve:
  conda: [python=3.12, pytest, git, gxx_impl_linux-64=12, sysroot_linux-64=2.17, cmake=4, cuda-nvcc-tools=12.6]
