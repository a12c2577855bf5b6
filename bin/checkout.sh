# shellcheck shell=bash
# How a checkout's launchers build what they run. They set $root, and then call `launch`.
: "${root:?}"
# shellcheck source=bin/java.sh
. "$root/bin/java.sh"

profile=${CASCADE4J_PROFILE:-}
case $profile in
  '' | cuda-engine) ;;
  cuda | cuda,cuda-redist) openblas=stock ;;
  *) fail "CASCADE4J_PROFILE must be empty, cuda-engine, cuda or cuda,cuda-redist, not '$profile'" ;;
esac

# Whether $built was made from this folder after the last change to a source. It spares starting Build.java.
is_built() {
  [ -f "$built/stamp" ] && [ "$(<"$built/stamp")" = "$root" ] &&
    [ -z "$(find "$root/pom.xml" "$root/modules" "$root/cuda-profile" "$root/$module" \
      \( -name target -o -name test \) -prune -o \
      -type f \( -name pom.xml -o -path '*/src/main/*' \) -newer "$built/stamp" -print -quit)" ]
}

build() {
  local profiles=recent-openblas
  if [ "$openblas" = stock ]; then profiles=-recent-openblas; fi
  command -v mvn >/dev/null || fail "the first run builds the program, and needs Maven (mvn) on the PATH"
  [ -z "$profile" ] || command -v nvcc >/dev/null || fail "building the cuda engine needs nvcc on the PATH"
  (JAVA_OPTS='' exec_java "$root/bin/Build.java" "$root" "$module" "$built" "$profiles${profile:+,$profile}") </dev/null
}

# launch MODULE MAIN_CLASS [ARGUMENT...]
launch() {
  local module=$1 main=$2 built=$root/target/launch/${1##*/}${profile:+-$profile}
  shift 2
  # Machines that share this checkout may need different builds.
  if [ "$openblas" = stock ]; then built+=-stock-openblas; fi
  is_built || build
  exec_java "@$built/arguments" "$main" "$@"
}
