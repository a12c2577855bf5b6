# shellcheck shell=bash
# The programs that the checks need beside the JDK and Maven. Sourced by .ci/run, which sets $work.
: "${work:?}"
PATH=$PATH:$work/cuda/bin
export CASCADE4J_TEST_PYTHON=$work/writers/bin/python
database=
as_server=()

install_tools() {
  local packages=(shellcheck unzip zip xz-utils gcc g++ libreoffice-calc) sudo
  if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "${packages[@]}" | grep -cx installed)" != ${#packages[@]} ]; then
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo apt-get install -y -qq --no-install-recommends "${packages[@]}"
  fi
  if ! command -v nvcc >/dev/null; then
    micromamba create -q -y -p "$work/cuda" -c conda-forge 'cuda-nvcc-tools>=12.8' cuda-nvcc-impl cuda-cudart-dev
  fi
  micromamba create -q -y -p "$work/writers" -c conda-forge pandas pyarrow python-duckdb openpyxl postgresql
}

# A server of our own, on a free port of the loopback interface.
start_postgres() {
  local port password
  port=$("$CASCADE4J_TEST_PYTHON" -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
  password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  mkdir -m 700 "$work/postgres"
  echo "$password" >"$work/postgres/password"
  if [ "$(id -u)" = 0 ]; then # PostgreSQL refuses to run as root.
    chmod o+x "$work"
    chown -R nobody "$work/postgres"
    as_server=(setpriv --reuid=nobody --regid=nogroup --clear-groups env -C /)
  fi
  "${as_server[@]}" "$work/writers/bin/initdb" -D "$work/postgres/data" -U test -A scram-sha-256 \
    --pwfile="$work/postgres/password" -E UTF8 --locale=C --no-sync >/dev/null
  database=$work/postgres/data
  "${as_server[@]}" "$work/writers/bin/pg_ctl" -s -w -D "$database" -l "$work/postgres/log" \
    -o "-h 127.0.0.1 -p $port -k '' -F" start
  export CASCADE4J_TEST_POSTGRES="jdbc:postgresql://127.0.0.1:$port/postgres?user=test&password=$password"
}

stop_postgres() {
  [ -z "$database" ] || "${as_server[@]}" "$work/writers/bin/pg_ctl" -s -D "$database" -m immediate stop || true
}
