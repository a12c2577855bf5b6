#!/usr/bin/env bash
# Checks the cuda engine on this machine's GPU, and times it.
# Usage, from the unpacked bundle: check.sh [PART...]. The parts, all by default, are doctor, contract, paper, epochs,
# steps and fit. The variables below set their sizes.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd -P)
: "${DOCTOR_ROWS:=50000}" "${PAPER_RUNS:=25}" "${EPOCH_ROWS:=4000000}" "${STEP_ROWS:=100000}" "${STEPS:=200}"
: "${FIT_ROWS:=10000000}"
export JAVA_HOME=$root/jre LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$root/natives
# shellcheck source=bin/java.sh
. "$root/bin/java.sh"

# The folder of the cuBLAS that PyTorch has loaded, if there is a PyTorch.
if cublas=$(python3 -c 'import torch; print(open("/proc/self/maps").read())' 2>/dev/null); then
  torch=true
  cublas=$(grep -m1 -o '/.*/libcublas\.so' <<<"$cublas" || true)
else
  torch=false
fi

run() {
  (LD_LIBRARY_PATH=$LD_LIBRARY_PATH${cublas:+:${cublas%/*}} && exec_java -cp "$root/classes:$root/lib/*" "$@")
}

# Usage: beside_pytorch CLASS SCRIPT ARGUMENT...
beside_pytorch() {
  local seconds
  seconds=$(run "org.cascade4j.cuda.internal.$1" "${@:3}")
  if $torch; then
    python3 "$root/$2" "${@:3}" <<<"$seconds"
  else
    printf '%s\nThe comparison with PyTorch is skipped: python3 has no torch.\n' "$seconds"
  fi
}

[ $# -gt 0 ] || set -- doctor contract paper epochs steps fit
for part; do
  echo "== $part (at $SECONDS s)"
  case $part in
    doctor) run org.cascade4j.cli.internal.Main doctor --check "$DOCTOR_ROWS" ;;
    contract)
      run org.junit.platform.console.ConsoleLauncher execute --disable-banner --details=summary --fail-if-no-tests \
        --select-package org.cascade4j.cuda.internal --include-classname '.*\.Cuda[A-Za-z]*Test'
      ;;
    paper)
      echo "Cascor on two-spirals; the paper has 100 percent correct and 13.4 units:"
      run org.cascade4j.cli.internal.Main compare example:two-spirals --algorithm cascor --runs "$PAPER_RUNS" --engine cuda
      ;;
    epochs) beside_pytorch EpochTimes epochs.py "$EPOCH_ROWS" ;;
    steps) beside_pytorch StepTimes steps.py "$STEP_ROWS" "$STEPS" ;;
    fit) run org.cascade4j.cuda.internal.FitTimes "$FIT_ROWS" ;;
    *) fail "no such part: $part" ;;
  esac
done
