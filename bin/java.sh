# shellcheck shell=bash
# How the Unix launchers start Java. They set $root to the folder that holds bin/.
: "${root:?}"
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

fail() {
  echo "cascade4j: $1" >&2
  exit 1
}

command -v "$java" >/dev/null || fail "needs Java 17 or newer, on the PATH or in JAVA_HOME"

# Under Git Bash and Cygwin, Java is a Windows program.
path_separator=:
# shellcheck disable=SC2034 # The archive's launcher reads it.
case $OSTYPE in msys* | cygwin*) root=$(cygpath -m "$root") path_separator=';' ;; esac

# The recent OpenBLAS is faster with AVX-512, and needs glibc 2.35. All other systems get ND4J's own, the stock one.
default_openblas() {
  if [[ $(uname -m) = x86_64 && $(getconf GNU_LIBC_VERSION 2>/dev/null) =~ ^glibc\ ([0-9]+)\.([0-9]+) ]] &&
    ((BASH_REMATCH[1] * 1000 + BASH_REMATCH[2] >= 2035)); then
    echo recent
  else
    echo stock
  fi
}

openblas=${CASCADE4J_OPENBLAS:-$(default_openblas)}
case $openblas in
  stock | recent) ;;
  *) fail "CASCADE4J_OPENBLAS must be empty, stock or recent, not '$openblas'" ;;
esac

# Replaces this process by Java, with these arguments after the usual options.
exec_java() {
  local options size
  read -r -a options <<<"${JAVA_OPTS:-}"
  if [ -t 2 ] && [ "${TERM:-dumb}" != dumb ]; then
    options+=(-Dcascade4j.terminal=true)
    # Standard error is the terminal, whatever the input is. One that does not know its size says "0 0".
    size=$(stty size <&2 2>/dev/null) || size=
    case ${size#* } in [1-9]*) options+=("-Dcascade4j.columns=${size#* }") ;; esac
  fi
  # Under the C locale Java cannot open a file whose name is not ASCII.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
  # Where ND4J has its CUDA backend too, only the nd4j engine gains from it, and the cpu engine cannot run on it.
  if ! [[ " $* " =~ [\ -]engine[\ =]nd4j\  ]]; then export BACKEND_PRIORITY_GPU=${BACKEND_PRIORITY_GPU:--1}; fi
  exec "$java" "@$root/bin/jvm.options" ${options[@]+"${options[@]}"} "$@"
}
