#!/usr/bin/env bash
# CI's checks of the GPU code, none of which needs a card. Needs nvcc 12.8 or newer, g++, Maven, micromamba,
# and what check/bundle.sh needs.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
work=$(mktemp -d)
packer=
trap '[ -z "$packer" ] || kill -- "-$packer" 2>/dev/null || true; rm -rf "$work"' EXIT
engine=cuda-profile/engine

echo "-- The bundle for a real card, which is compressed while the other checks run"
cuda-profile/check/bundle.sh gather
set -m # Its own process group, so that a failure here can end all of it.
cuda-profile/check/bundle.sh pack </dev/null &
packer=$!
set +m

echo "-- The cuda engine behind the stand-in driver, and the cpu engine on the profile's OpenBLAS alone"
mvn -B -Pcuda -Dquick -pl modules/cli -am -Dtest='org.cascade4j.cuda.**.*Test,CpuPassesTest,BlasTest,ArchitectureTest' \
  -Dcascade4j.kernels=none -Dsurefire.failIfNoSpecifiedTests=false verify

echo "-- The shipped PTX under driver 535's assembler and under today's, with no register spills"
micromamba create -q -y -p "$work/old" -c conda-forge --no-deps cuda-nvcc-tools=12.2 libcublas-dev=12
for ptx in "$engine"/target/classes/org/cascade4j/cuda/internal/*.ptx; do
  "$work/old/bin/ptxas" -arch=sm_75 -warn-spills -Werror -o "$work/old.cubin" "$ptx"
  for card in sm_90 sm_120; do
    ptxas -arch=$card -warn-spills -Werror -o "$work/new.cubin" "$ptx"
  done
done

echo "-- The stand-in's cuBLAS against NVIDIA's header"
nvcc -std=c++17 -c -I"$(dirname "$(find "$work/old/targets" -name cublas_v2.h)")" -include cublas_v2.h \
  -o "$work/cublas.o" "$engine/src/test/cpp/cublas.cpp"

echo "-- ND4J's CUDA backend, which cannot load here, is passed over in one line"
run() {
  CUDA_VISIBLE_DEVICES='' java @bin/jvm.options -cp "modules/cli/target/classes:$(<modules/cli/target/classpath)" \
    org.cascade4j.cli.internal.Main "$@" 2>&1 | tee "$work/output"
  grep -q "on the CPU (not the GPU: ND4J's CUDA backend did not load" "$work/output"
  if grep -q $'^\tat ' "$work/output"; then exit 1; fi
}
BACKEND_PRIORITY_GPU=200 run train example:two-spirals --engine nd4j --max-units 1 -o "$work/model"
BACKEND_PRIORITY_GPU=-1 run doctor

echo "-- The bundle runs on the stand-in, fails without a card, and fits its size"
check() {
  # On one thread, since ND4J's threads spin while they wait for a busy core.
  OMP_NUM_THREADS=1 JAVA_OPTS="-XX:ActiveProcessorCount=1 -Dorg.bytedeco.javacpp.cachedir=$work/javacpp" \
    DOCTOR_ROWS=8 CONTRACT_CLASSES='Cuda(BatchRows|Training)Test' PAPER_RUNS=1 target/gpu-check/check.sh "$@"
}
LD_LIBRARY_PATH=$PWD/$engine/target/stand-in check contract paper
if CUDA_VISIBLE_DEVICES='' check doctor >"$work/output" 2>&1; then exit 1; fi
grep "The cuda engine cannot run here" "$work/output"
wait "$packer"
packer=
