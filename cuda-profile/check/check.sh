#!/usr/bin/env bash
# Checks the cuda engine on this machine's GPU, and times it.
# Usage, from the unpacked bundle: check.sh [PART...]. The parts, all by default, are doctor, contract, paper, epochs,
# steps and fit. The variables below set their sizes, and the seconds that all of them may take.
# A part that fails or runs out of time keeps what it has printed, the others still run, and the exit status is 1.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd -P)
: "${DOCTOR_ROWS:=50000}" "${CONTRACT_CLASSES:=Cuda[A-Za-z]*Test}" "${PAPER_RUNS:=25}" "${EPOCH_ROWS:=4000000}"
: "${STEP_ROWS:=100000}" "${STEPS:=200}" "${FIT_ROWS:=10000000}" "${TIME_LIMIT:=570}"
export root JAVA_HOME=$root/jre LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$root/natives
# shellcheck source=bin/java.sh
. "$root/bin/java.sh"

[ $# -gt 0 ] || set -- doctor contract paper epochs steps fit
for part; do
  case $part in doctor | contract | paper | epochs | steps | fit) ;; *) fail "no such part: $part" ;; esac
done
output=$(mktemp)
trap 'rm -f "$output"' EXIT

# Runs a command until the deadline, after which its status is 124, or 137 if it had to be killed.
limited() {
  ((SECONDS < deadline)) || return 124
  timeout --foreground --kill-after=5 $((deadline - SECONDS)) "$@"
}

# The folder of the cuBLAS that PyTorch has loaded, if there is a PyTorch.
deadline=$((TIME_LIMIT / 8))
if cublas=$(limited python3 -c 'import torch; print(open("/proc/self/maps").read())' 2>/dev/null); then
  torch=true
  cublas=$(grep -m1 -o '/.*/libcublas\.so' <<<"$cublas" || true)
else
  torch=false
fi

run() {
  # shellcheck disable=SC2016 # The inner shell expands them.
  LD_LIBRARY_PATH=$LD_LIBRARY_PATH${cublas:+:${cublas%/*}} \
    limited bash -c '. "$root/bin/java.sh" && exec_java "$@"' java -cp "$root/classes:$root/lib/*" "$@"
}

# Usage: beside_pytorch CLASS SCRIPT ARGUMENT...
beside_pytorch() {
  run "org.cascade4j.cuda.internal.$1" "${@:3}" | tee "$output" || return
  if $torch; then
    limited python3 -u "$root/$2" "${@:3}" <"$output"
  else
    echo "The comparison with PyTorch is skipped: python3 could not import torch."
  fi
}

# To the doctor, a machine without a card is in good health.
doctor() {
  run org.cascade4j.cli.internal.Main doctor --check "$DOCTOR_ROWS" | tee "$output" || return
  grep -q '^cuda engine  *ready' "$output" || { echo "The cuda engine cannot run here." && return 1; }
}

run_part() {
  case $1 in
    doctor) doctor ;;
    contract)
      run org.junit.platform.console.ConsoleLauncher execute --disable-banner --details=summary --fail-if-no-tests \
        --select-package org.cascade4j.cuda.internal --include-classname ".*\.$CONTRACT_CLASSES"
      ;;
    paper)
      echo "Cascor on two-spirals; the paper has 100 percent correct and 13.4 units:"
      run org.cascade4j.cli.internal.Main compare example:two-spirals --algorithm cascor --runs "$PAPER_RUNS" --engine cuda
      ;;
    epochs) beside_pytorch EpochTimes epochs.py "$EPOCH_ROWS" ;;
    steps) beside_pytorch StepTimes steps.py "$STEP_ROWS" "$STEPS" ;;
    fit) run org.cascade4j.cuda.internal.FitTimes "$FIT_ROWS" ;;
  esac
}

summary=
failed=0
later=$#
for part; do
  echo "== $part (at $SECONDS s)"
  # Each later part is sure of a twelfth of the time.
  later=$((later - 1))
  deadline=$((TIME_LIMIT - later * TIME_LIMIT / 12))
  started=$SECONDS
  status=0
  run_part "$part" || status=$?
  if ((status == 0)); then
    result=passed
  elif ((SECONDS >= deadline)); then
    result="FAILED: out of time" failed=1
  else
    result="FAILED: exit status $status" failed=1
  fi
  summary+=$(printf '\n%-8s %4d s  %s' "$part" $((SECONDS - started)) "$result")
done
echo "== Summary$summary"
exit $failed
