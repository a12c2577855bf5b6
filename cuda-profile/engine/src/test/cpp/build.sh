#!/usr/bin/env bash
# Builds two stand-in drivers under the given folder: one of the kernels as they are, and one with a planted fault.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
kernels=$here/../../main/cuda
out=$1
objects=$out/stand-in/objects

if [ -e "$out/faulty/libfaulty.so" ] && [ -z "$(find "$here" "$kernels" -newer "$out/faulty/libfaulty.so")" ]; then
  exit
fi

# nvcc only hands a .cpp file to the host compiler, with the folder of cuda.h.
compile() {
  nvcc -std=c++17 -O3 -c -Xcompiler -fPIC,-fno-strict-aliasing,-U_FORTIFY_SOURCE \
    -Xcompiler -Wall,-Werror,-Wno-unknown-pragmas \
    -o "$objects/$1.o" "$here/$2.cpp" "${@:3}"
}

# A card faults on a misaligned address, so the kernels trap on one.
compile_kernels() {
  compile "$1" kernels -I"$2" -DREAL="$3" -Xcompiler -fsanitize=alignment,-fsanitize-undefined-trap-on-error
}

link() {
  nvcc -shared -cudart none -Xlinker -Bsymbolic -o "$out/$1" "$objects"/{driver,cublas,threads,double,"$2"}.o
}

mkdir -p "$objects" "$out/faulty"
cp "$kernels"/* "$out/faulty"
# Every tile takes the first tile's residual: in bounds, and right for up to 128 rows.
sed -i 's/line(table.residual, tile \* table.outputs)/line(table.residual, 0)/' "$out/faulty/candidates.cu"
{
  compile_kernels float "$kernels" float
  compile_kernels faulty "$out/faulty" float
  compile threads threads
} &
compile_kernels double "$kernels" double
compile driver driver
compile cublas cublas
wait $!
link stand-in/libcuda.so.1 float
# One library is both the driver and cuBLAS, so that they share a stream.
ln -sf libcuda.so.1 "$out/stand-in/libcublas.so.12"
# JNA finds a loaded library by its file's name, so under the driver's name this one could be taken for the other.
link faulty/libfaulty.so faulty
