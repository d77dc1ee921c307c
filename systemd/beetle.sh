#!/usr/bin/env bash
# The `beetle` command on a kiosk. With sudo, the commands that use the kiosk's scores run as the
# kiosk's own user: they see what it sees, and leave no file that it cannot write.
set -euo pipefail

beetle=/usr/local/lib/beetle-kiosk/current/bin/beetle

if ((EUID != 0)); then
    if [[ ${1:-} =~ ^(history|settings|doctor|scan|backup|restore)$ && $* != *--state-dir* ]]; then
        echo "beetle: this is about your own games. For the kiosk's, run: sudo beetle $*" >&2
    fi
    exec $beetle "$@"
fi

case ${1:-play} in
    history | settings | doctor | scan | backup | restore | play | -*) ;;
    *) exec $beetle "$@" ;;
esac

export HOME=/nonexistent USER=beetle-kiosk STATE_DIRECTORY=/var/lib/beetle
export SDL_AUDIODRIVER=${SDL_AUDIODRIVER:-alsa} MESA_SHADER_CACHE_DISABLE=true
export LG_WD=/run/beetle-command # lgpio makes a pipe there.
install --directory --owner $USER --mode 700 $LG_WD
exec setpriv --reuid $USER --regid $USER --init-groups $beetle "$@"
