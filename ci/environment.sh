# shellcheck shell=bash
# Sourced by ./legacy-torch and the scripts in ci/. Installs the locked tools that work on a checkout, without root.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
# Apart from LEGACY_TORCH_HOME, so that the program still starts after that folder is purged.
dev_home=${LEGACY_TORCH_DEV:-${XDG_CACHE_HOME:-$HOME/.cache}/legacy-torch-dev}

fail() {
  printf 'legacy-torch: %s\n' "$@" >&2
  exit 1
}

# field NAME < LOCK: that field of every package, one a line.
field() {
  sed -n "s/^  - {.*[ {]$1: \([^,}]*\).*/\1/p"
}

conda_client() {
  local client pin=$checkout/toolchains/bootstrap/micromamba.lock url sum
  for client in "${MAMBA_EXE:-}" micromamba mamba "${CONDA_EXE:-}" conda "$dev_home/micromamba"; do
    client=$(type -P "$client") && timeout --foreground 120 "$client" --version </dev/null &>/dev/null &&
      echo "$client" && return
  done
  url=$(field url <"$pin")
  sum=$(field sha256 <"$pin")
  client=$dev_home/micromamba
  curl --fail --silent --show-error --location --retry 3 --output "$client.part" "$url" ||
    fail "cannot download $url" "Put conda, mamba or micromamba on the PATH, or that file, executable, at $client." \
      "Its SHA-256 is $sum."
  [[ $(sha256sum <"$client.part") == "$sum "* ]] || fail "$url does not have the SHA-256 $sum"
  chmod +x "$client.part"
  mv "$client.part" "$client"
  echo "$client"
}

# locked_environment NAME: prints the prefix that holds toolchains/dev/NAME.lock, installing it if needed.
# Its callers test its status, which turns `set -e` off in here.
locked_environment() (
  lock=$checkout/toolchains/dev/$1.lock
  prefix=$dev_home/$1-$(sha256sum <"$lock" | cut -c1-8)
  echo "$prefix"
  [[ -e $prefix/.complete ]] && exit
  { mkdir -p "$dev_home" && exec 9>"$prefix.lock" && flock 9; } ||
    fail "cannot write in $dev_home" "LEGACY_TORCH_DEV names another folder for it."
  [[ -e $prefix/.complete ]] && exit

  echo "legacy-torch: installing the $1 tools into $prefix (once)" >&2
  client=$(conda_client) || exit
  mapfile -t specs < <(field path <"$lock" | sed -E 's#.*/(.*)-([^-]*)-([^-]*)\.(conda|tar\.bz2)$#\1==\2=\3#')
  rm -rf "$prefix" "$prefix.packages"
  CONDA_PKGS_DIRS=$prefix.packages "$client" create --quiet --yes --prefix "$prefix" \
    --override-channels --channel conda-forge "${specs[@]}" >&2 ||
    fail "cannot install into $prefix" "It takes about 1 GiB; LEGACY_TORCH_DEV names another folder for it."
  while read -r sum; do
    grep -qsF "$sum" "$prefix"/conda-meta/*.json || fail "no installed package has the SHA-256 $sum from $lock"
  done < <(field sha256 <"$lock")
  rm -rf "$prefix.packages"
  touch "$prefix/.complete"
)

# with_compiler COMMAND...: runs it with the locked compiler and libraries, and none of the caller's modules.
with_compiler() {
  local prefix
  prefix=$(locked_environment program) || exit
  env -i HOME="$HOME" TERM="${TERM:-dumb}" TMPDIR="${TMPDIR:-/tmp}" PATH="$prefix/bin:/usr/bin:/bin" \
    CXX="$prefix/bin/x86_64-conda-linux-gnu-g++" CMAKE_PREFIX_PATH="$prefix" LDFLAGS="-L$prefix/lib" "$@"
}

# compile TARGET...: brings those targets up to date in .build/default.
compile() (
  set -e
  cd "$checkout"
  mkdir -p .build
  exec 9>.build/lock
  flock 9
  if ! cmp -s toolchains/dev/program.lock .build/default/program.lock; then
    rm -rf .build/default
    with_compiler cmake --preset default --log-level=WARNING >/dev/null
    cp toolchains/dev/program.lock .build/default/program.lock
  fi
  with_compiler ninja -C .build/default "$@"
)

run_pytest() {
  local prefix
  prefix=$(locked_environment test) || exit
  PATH=$PATH:$prefix/bin PYTHONDONTWRITEBYTECODE=1 TEST_TOOLCHAIN_HOME=$dev_home/test-home \
    "$prefix/bin/python" -E -s -B -m pytest -c "$checkout/pyproject.toml" "$@"
}
