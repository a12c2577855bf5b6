#!/usr/bin/env bash
# Packs all that check.sh needs on a Linux x86-64 machine with no network and no Java, as target/gpu-check.tar.xz.
# Usage: bundle.sh [gather|pack]. The first step builds and fills target/gpu-check, and the second, which reads nothing
# else, compresses it. Both run by default. Needs a JDK, Maven, nvcc, zip, unzip, strip and xz.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
out=$PWD/target/gpu-check
most_bytes=$((60 << 20))

gather() {
  mvn -B -q -Pcuda-engine -Dquick -pl cuda-profile/engine -am test-compile
  mvn -B -q -Pcuda-engine -Dquick -Dmaven.test.skip -pl modules/cli -am package
  rm -rf "$out" "$out.tar.xz"
  mkdir -p "$out"/{bin,lib,natives,classes}
  mvn -B -q -N dependency:copy dependency:copy-dependencies -DoutputDirectory="$out/lib" \
    -Dartifact=org.junit.platform:junit-platform-console-standalone:1.14.2 -DincludeArtifactIds=assertj-core
  cp cuda-profile/check/{check.sh,epochs.py,steps.py} "$out"
  cp bin/{java.sh,jvm.options} "$out/bin"
  cp -r modules/cli/target/classes/* cuda-profile/engine/target/test-classes/* "$out/classes"

  IFS=: read -r -a jars <<<"$(<modules/cli/target/classpath)"
  for jar in "${jars[@]}"; do
    case ${jar##*/} in
      deeplearning4j-* | datavec-* | fastutil-* | freemarker-* | joda-* | netty-* | jna-platform-*) ;;
      commons-collections4-* | commons-compress-* | commons-net-* | gson-* | opencsv-* | stream-* | t-digest-*) ;;
      cascade4j-parquet-* | cascade4j-xlsx-* | parquet-* | arrow-format-* | aalto-* | aircompressor-* | stax2-*) ;;
      jackson-1.*) ;; # ND4J's own copy, for storing graphs.
      *-linux-x86_64.jar) unzip -q -o -j "$jar" '*.so*' -d "$out/natives" ;;
      *) cp "$jar" "$out/lib" ;;
    esac
  done
  rm -f "$out/natives/libjniopenblas_full.so"
  ln -s libopenblas.so.0 "$out/natives/libopenblas_nolapack.so.0" # JavaCPP makes this link when it unpacks a jar.
  jlink --add-modules java.base,java.logging,java.management,jdk.management,jdk.unsupported \
    --strip-debug --no-header-files --no-man-pages --output "$out/jre"
  find "$out/natives" "$out/jre" -type f -name '*.so*' -exec strip --strip-unneeded {} +

  # xz packs a jar better when its entries are not compressed already.
  for jar in "$out"/lib/*.jar; do
    unzip -q -o "$jar" -d "$out/entries"
    rm "$jar"
    (cd "$out/entries" && drop_unused_entries && zip -q -0 -r -D "$jar" .)
    rm -rf "$out/entries"
  done
}

# JNA for other systems, and all of Commons Math and of ND4J's graph formats but the two types that its arrays name.
drop_unused_entries() {
  find . -name '*jnidispatch*' ! -path '*/linux-x86-64/*' -delete
  find . -path './org/apache/commons/math3/*' -type f ! -name RandomGenerator.class -delete
  find . -path './org/tensorflow/*' -type f ! -name 'DataType*' -delete
  rm -rf tensorflow onnx org/nd4j/ir ops.proto nd4j-op-def.pbtxt org/nd4j/shade/protobuf/*/
}

# Hash chains take half the time of binary trees, for some 6% more bytes. So the trees are used only if they are needed.
pack() {
  for finder in mf=hc4,depth=8 mf=bt4; do
    XZ_OPT="--x86 --lzma2=preset=6,$finder,dict=64MiB -T0 --block-size=224MiB" tar -C target -cJf "$out.tar.xz" gpu-check
    size=$(stat -c %s "$out.tar.xz")
    echo "target/gpu-check.tar.xz: $((size >> 10)) KiB, with $finder"
    if ((size <= most_bytes)); then return; fi
  done
  echo "That is over 60 MiB." >&2
  exit 1
}

case ${1:-} in
  gather) gather ;;
  pack) pack ;;
  '') gather; pack ;;
  *) echo "Usage: bundle.sh [gather|pack]" >&2 && exit 2 ;;
esac
