#!/usr/bin/env bash
# A throw-away PostgreSQL for the Rust and the end-to-end tests, on loopback only.
#
#   postgres.sh         Fails if PostgreSQL is not installed.
#   postgres.sh PORT    Runs one until standard input closes, and then removes it.
#
# It prints its folder when it is up. That holds ca.crt, which signed its certificate for
# "localhost", other-ca.crt, which did not, and the other certificates below. Then it answers each
# line of input with one line:
# `stop`, `crash`, `start`, or the name of a database followed by SQL to run there.
set -euo pipefail

bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
[[ -x $bin/initdb ]]
[[ $# == 1 ]] || exit 0
port=$1
dir=$(mktemp -d /tmp/vestibule-postgres-XXXXXX)
cd "$dir"

# PostgreSQL refuses to run as root.
as_owner() { if [[ $EUID == 0 ]]; then runuser -u nobody -- "$@"; else "$@"; fi; }
control() { as_owner "$bin/pg_ctl" --pgdata data --log log --timeout 120 --silent "$@"; }
sql() { "$bin/psql" -XAtq -R ' ' -h "$dir" -p "$port" -U postgres -d "$1" -c "$2" 2>&1 | paste -sd ' '; }
trap 'control stop --mode immediate &>/dev/null || true; rm -rf "$dir"' EXIT

certify() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 \
    -subj "/CN=$1" -keyout "$1.key" -out "$1.crt" "${@:2}" 2>/dev/null
}
certify ca
certify other-ca
certify server -CA ca.crt -CAkey ca.key -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:false
certify vestibule -CA ca.crt -CAkey ca.key -addext basicConstraints=CA:false
certify self-signed
certify localhost -CA ca.crt -CAkey ca.key -addext basicConstraints=CA:false
# As PostgreSQL's manual makes one. OpenSSL before 3.2 gives it version 1.
openssl req -newkey rsa:2048 -nodes -subj /CN=localhost -keyout version-1.key 2>/dev/null |
  openssl x509 -req -days 2 -CA ca.crt -CAkey ca.key -out version-1.crt 2>/dev/null
if [[ $EUID == 0 ]]; then chown -R nobody .; fi

as_owner "$bin/initdb" --pgdata data --username postgres --encoding UTF8 --no-locale --no-sync \
  --auth-local trust --auth-host scram-sha-256 >/dev/null
cat >>data/postgresql.conf <<END
listen_addresses = '127.0.0.1'
port = $port
unix_socket_directories = '$dir'
shared_buffers = 32MB
ssl = on
ssl_cert_file = '$dir/server.crt'
ssl_key_file = '$dir/server.key'
# Only the server is ever crashed, never the machine.
fsync = off
END
control start </dev/null >&2
sql postgres "CREATE ROLE vestibule LOGIN PASSWORD 'open-sesame'" >/dev/null
echo "$dir"

while read -r word rest; do
  case $word in
    stop) control stop --mode fast && echo ;;
    crash) control stop --mode immediate && echo ;;
    start) control start </dev/null >&2 && echo ;;
    *) sql "$word" "$rest" || true ;;
  esac
done
