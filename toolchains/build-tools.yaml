format: 1
kind: tools
version: 3.26
install: conda
disk: 250M
solve:
  # CMake 4 refuses the projects that PyTorch bundles.
  conda: [cmake=3.26, ninja, ccache, patchelf=0.17.2]
