#!/usr/bin/env bash
# Compiles the native kernels, unless they are newer than their sources. They link to no library, so one build serves every Linux.
set -euo pipefail
library=${1:?usage: build.sh LIBRARY}
sources=$(dirname "${BASH_SOURCE[0]}")
if [ ! -f "$library" ] || [ -n "$(find "$sources" -newer "$library")" ]; then
  /usr/bin/gcc -std=gnu11 -O3 -shared -fPIC -s -ffreestanding -nostdlib -fno-stack-protector -fvisibility=hidden \
    -Wl,--no-undefined -o "$library.part" "$sources"/*.c -lgcc
  mv "$library.part" "$library"
fi
