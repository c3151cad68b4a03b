# Runs the named functions side by side, and fails if any does. Their output goes to $work.
together() {
    local name failed=0
    local -A jobs
    for name; do
        "$name" >"$work/$name.log" 2>&1 &
        jobs[$name]=$!
    done
    for name; do
        if wait "${jobs[$name]}"; then
            echo "$name: ok by $SECONDS s" >&2
        else
            { echo "$name: failed" && cat "$work/$name.log"; } >&2
            failed=1
        fi
    done
    return $failed
}
