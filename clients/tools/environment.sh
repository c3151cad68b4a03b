# Sourced by the scripts in clients/. Keeps every download and build under target/ci/.
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
root=$PWD
work=$root/target/ci/clients
mkdir -p "$work"

# With no bytecode kept, each driver would compile pandas and Arrow again.
unset PYTHONPATH MYPYPATH PYTHONDONTWRITEBYTECODE
PATH="$root/target/ci/tools/bin:$PATH"
export PATH="$work/python/bin:$work/bin:$root/clients/tools/node_modules/.bin:$PATH"
export PIP_CACHE_DIR=$work/cache/pip npm_config_cache=$work/cache/npm
export npm_config_audit=false npm_config_fund=false npm_config_prefer_offline=true
export npm_config_loglevel=error npm_config_update_notifier=false
export GOBIN=$work/bin GOCACHE=$work/cache/go-build GOMODCACHE=$work/cache/go
export GOFLAGS="-modcacherw -buildvcs=false" STATICCHECK_CACHE=$work/cache/staticcheck
export MAVEN_OPTS="-Dmaven.repo.local=$work/cache/maven -XX:TieredStopAtLevel=1"

source .ci/together.sh
