#!/usr/bin/env bash
# Put files on the boot partition, the only part of the card that every laptop can read.
# The kiosk may not write there itself, as it could then change what the Pi boots.
set -euo pipefail

card=/boot/firmware
waiting=/run/beetle-setup/for-card
exports=/var/lib/beetle/exports
folder=/boot/firmware/beetle-exports
most_bytes=10M
least_free_megabytes=100 # The system needs room there for its next kernel.

# The kiosk's files are read as the kiosk, so that a link cannot make root publish some other file.
as_kiosk() { setpriv --reuid beetle-kiosk --regid beetle-kiosk --clear-groups "$@"; }

# FAT does not like a power cut, so write only what is new, and flush it at once.
put() {
    cmp -s "$scratch" "$folder/$1" && return
    if (($(df --block-size 1 --output=avail /boot/firmware | tr -cd 0-9) < least_free_megabytes << 20)); then
        # The kiosk looks for the copy, and says on its screen when there is none.
        echo "$1 was not copied, as the boot partition is nearly full." >&2
        return
    fi
    mkdir -p "$folder"
    # The file takes its name only once it is whole on the card, as the kiosk then says "Saved".
    cat "$scratch" >"$folder/copying.tmp"
    sync --file-system "$folder"
    mv -f "$folder/copying.tmp" "$folder/$1" || return 0 # FAT refuses some names.
    sync --file-system "$folder"
    changed=true
}

# The kiosk empties a file to have its copy erased. Zeros leave nothing for an undelete tool.
erase() {
    [[ -f $folder/$1 ]] || return 0
    shred --iterations 0 --zero --remove=unlink "$folder/$1"
    sync --file-system "$folder"
    changed=true
}

# Only root may read the journal. A crash that repeats is written once, to spare the card.
report_crash() {
    local run result when
    read -r run result when < <(as_kiosk head --bytes 200 $exports/.crash 2>/dev/null) || return 0
    [[ $run =~ ^[0-9a-f]{32}$ ]] || return 0
    journalctl --quiet --output cat --lines 60 _SYSTEMD_UNIT=beetle.service \
        "_SYSTEMD_INVOCATION_ID=$run" >"$scratch"
    [[ -s $scratch ]] || return 0 # The journal has forgotten a crash of some earlier day.
    tail --lines +2 $folder/last-crash.txt 2>/dev/null | cmp -s - "$scratch" && return
    printf 'On %s, by the Pi'\''s clock, Beetle stopped (%s). It said:\n%s\n' \
        "$when" "$result" "$(<"$scratch")" >"$scratch"
    put last-crash.txt
}

# systemd does not report files that are saved while this runs, so look until nothing is new.
copy() {
    local file changed=true
    scratch=$(mktemp)
    trap 'rm -f "$scratch" "$folder/copying.tmp"' EXIT
    while $changed; do
        changed=false
        sleep 2
        report_crash
        while IFS= read -r -d '' file; do
            as_kiosk head --bytes $most_bytes "$file" >"$scratch" || continue
            if [[ -s $scratch ]]; then put "${file##*/}"; else erase "${file##*/}"; fi
        done < <(as_kiosk find $exports -maxdepth 1 -type f -regextype egrep \
            -regex '.*/[^./][^/]*\.(csv|html|pdf|png|txt)' -print0)
    done
}

# The kiosk's own unit runs this as it stops, which wakes the unit that copies.
note_crash() {
    [[ $SERVICE_RESULT == success ]] && return
    mkdir -p $exports
    echo "$INVOCATION_ID $SERVICE_RESULT $(date '+%F at %R')" >$exports/.crash
}

# Put the scratch file in place of one of the card's own. A power cut leaves the old or the new.
replace() {
    cmp -s "$scratch" "$card/$1" && return
    cat "$scratch" >"$card/beetle-saving.tmp"
    sync --file-system $card
    mv -f "$card/beetle-saving.tmp" "$card/$1"
    sync --file-system $card
}

# Only two capitals ever reach the kernel's command line.
set_country() {
    [[ $1 =~ ^[A-Z]{2}$ ]] || return 0
    sed -E "s/ ?cfg80211\.ieee80211_regdom=[A-Z0-9]*//g; 1s/\r?\$/ cfg80211.ieee80211_regdom=$1/" \
        $card/cmdline.txt >"$scratch"
    replace cmdline.txt
    iw reg set "$1" || true
}

# config.txt gains or loses three fixed lines, as beetle.toml says.
follow_clock_chip() {
    local ours="# Beetle's clock chip" fitted='^\W*clock.chip\W*=\W*(true|yes|on|1)\b'
    [[ -f $card/config.txt && -f $card/beetle.toml ]] || return 0
    sed "/^$ours/,+2d" $card/config.txt >"$scratch"
    if tr -d '\0' <$card/beetle.toml | sed 's/#.*//' | LC_ALL=C grep -aiE "$fitted" >/dev/null; then
        grep -q ^dtoverlay=i2c-rtc $card/config.txt && return
        [[ ! $(tail --bytes 1 "$scratch") ]] || echo >>"$scratch"
        printf '%s\n[all]\ndtoverlay=i2c-rtc,ds3231\n' "$ours" >>"$scratch"
    fi
    replace config.txt
}

# Take what the home page has left. Nothing in it names a file, and none of it is run.
take() {
    local name=$1
    as_kiosk timeout 20 head --bytes 1M "$waiting/$name" >"$scratch"
    case $name in
        beetle.toml) [[ ! -s $scratch ]] || replace beetle.toml ;;
        country) set_country "$(head --bytes 3 "$scratch")" ;;
    esac
}

# The home page waits for its file to go, and systemd runs this for as long as any is there.
settings() {
    local name
    scratch=$(mktemp)
    mapfile -d '' left < <(as_kiosk find $waiting -mindepth 1 -maxdepth 1 -printf '%f\0')
    trap 'as_kiosk rm -rf "${left[@]/#/$waiting/}"; rm -f "$scratch" $card/beetle-saving.tmp' EXIT
    for name in "${left[@]}"; do take "$name"; done
    follow_clock_chip
}

case $1 in
    settings) settings ;;
    clock-chip) scratch=$(mktemp) && follow_clock_chip && rm "$scratch" ;;
    copy) copy ;;
    note-crash) note_crash ;;
esac
