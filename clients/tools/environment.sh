# Sourced by the scripts in clients/. Keeps every download and build under target/ci/.
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
root=$PWD
work=$root/target/ci/clients
mkdir -p "$work"

unset PYTHONPATH MYPYPATH
PATH="$root/target/ci/tools/bin:$PATH"
export PATH="$work/python/bin:$work/bin:$root/clients/tools/node_modules/.bin:$PATH"
export PIP_CACHE_DIR=$work/cache/pip npm_config_cache=$work/cache/npm
export npm_config_audit=false npm_config_fund=false npm_config_prefer_offline=true
export npm_config_loglevel=error npm_config_update_notifier=false
export GOBIN=$work/bin GOCACHE=$work/cache/go-build GOMODCACHE=$work/cache/go
export GOFLAGS="-modcacherw -buildvcs=false" STATICCHECK_CACHE=$work/cache/staticcheck
export MAVEN_OPTS="-Dmaven.repo.local=$work/cache/maven -XX:TieredStopAtLevel=1"

# Runs the named functions side by side, and fails if any does.
together() {
    local name failed=0
    local -A jobs
    for name; do
        "$name" >"$work/$name.log" 2>&1 &
        jobs[$name]=$!
    done
    for name; do
        if wait "${jobs[$name]}"; then
            echo "$name: ok" >&2
        else
            { echo "$name: failed" && cat "$work/$name.log"; } >&2
            failed=1
        fi
    done
    return $failed
}
