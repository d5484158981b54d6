# shellcheck shell=bash
# What the checks of the ports share.

fail() {
    echo "not ok - $1" >&2
    exit 1
}

# Tries a command for two minutes.
await() {
    local deadline=$((SECONDS + 120))
    until "$@" &>/dev/null; do
        ((SECONDS < deadline)) || fail "waited in vain for: $*"
        sleep 1
    done
}
