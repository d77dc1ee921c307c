#!/usr/bin/env bash
# Make a Raspberry Pi into a Beetle kiosk, upgrade one, or remove Beetle from it.
# It runs from a clone, or from the folder that `beetle card` writes, which has its own wheels.
set -euo pipefail
umask 022

SOURCE=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# Each version is a venv of its own in here. `current` links to the one in use.
RELEASES=/usr/local/lib/beetle-kiosk
CURRENT=$RELEASES/current
STATE=/var/lib/beetle
CARD=/boot/firmware
ACCOUNT=beetle-kiosk
SETTLE_SECONDS=8
# The Wi-Fi firmware of a Pi 3B+, 4 or 5. Its minimal build holds 19 devices, and the usual one 7.
FIRMWARE=cyfmac43455-sdio.bin

SCREENS=(epd7in5_V2 epd7in5_V2_old epd4in2_V2 fullscreen browser)

# Raspberry Pi OS Lite has both of these lists. The game plays without the second.
NEEDED=(python3-venv python3-spidev systemd)
USUAL=(dbus polkitd kbd alsa-utils libudev1)
# It has these as well, for a Wi-Fi of its own.
OWN_WIFI=(wpasupplicant dnsmasq-base iw)
# pygame brings its own SDL, which looks for these as it runs. Only HDMI needs them, but any kiosk
# with the internet gets them, so that a laptop is enough to change its screen.
GRAPHICS=(libdrm2 libgbm1 libegl1 libgles2 libopengl0 libgl1-mesa-dri)
# For names in other scripts.
LETTERS=(fonts-noto-core fonts-noto-cjk)
# What a kiosk never imports, and so need not wait to have compiled.
UNUSED='/(tests|docs|examples|pip|setuptools|pygments|rich|markdown_it|pydantic'
UNUSED+='|numpy/(f2py|distutils|testing)|fontTools/(feaLib|ufoLib|voltLib|designspaceLib))/'

declare -A PLACES=(
    [beetle.service]=/etc/systemd/system/beetle.service
    [beetle-exports.path]=/etc/systemd/system/beetle-exports.path
    [beetle-exports.service]=/etc/systemd/system/beetle-exports.service
    [beetle-card.path]=/etc/systemd/system/beetle-card.path
    [beetle-card.service]=/etc/systemd/system/beetle-card.service
    [beetle-home.path]=/etc/systemd/system/beetle-home.path
    [beetle-home.service]=/etc/systemd/system/beetle-home.service
    [beetle-host.path]=/etc/systemd/system/beetle-host.path
    [beetle-host.service]=/etc/systemd/system/beetle-host.service
    [beetle-wifi.path]=/etc/systemd/system/beetle-wifi.path
    [beetle-wifi.service]=/etc/systemd/system/beetle-wifi.service
    [folders.conf]=/etc/tmpfiles.d/beetle.conf
    [guests.conf]=/etc/NetworkManager/dnsmasq-shared.d/beetle.conf
    [set-clock.conf]=/etc/systemd/system/systemd-timesyncd.service.d/beetle.conf
    [set-up.rules]=/etc/polkit-1/rules.d/49-beetle-set-up.rules
    [beetle.sh]=/usr/local/bin/beetle
    [no-wizard.conf]=/etc/systemd/system/userconfig.service.d/beetle.conf
    [power-off.rules]=/etc/polkit-1/rules.d/50-beetle.rules
    [wifi.conf]=/etc/NetworkManager/conf.d/beetle.conf
)
# Only version 1.0 has these. An upgrade removes them, and one that fails puts them back.
PLACES+=(
    [beetle-console.service]=/etc/systemd/system/beetle-console.service
    [beetle-sound.service]=/etc/systemd/system/beetle-sound.service
    [hotplug.rules]=/etc/udev/rules.d/99-beetle.rules
)

usage() {
    cat <<END
Usage: sudo systemd/install.sh [--screen SCREEN]
       sudo systemd/install.sh --uninstall [--purge]

Install Beetle, or upgrade it and keep the settings and scores.

  --screen epd7in5_V2   The 7.5" e-paper panel. A new kiosk has this unless told otherwise.
  --screen epd7in5_V2_old
                        The 7.5" panel, if it was sold before September 2023.
  --screen epd4in2_V2   The 4.2" e-paper panel.
  --screen fullscreen   An HDMI screen. "hdmi" means the same.
  --screen browser      A tablet or a phone on the same network.
  --uninstall           Remove Beetle, but keep the settings and scores.
  --purge               With --uninstall, delete those too.
END
}

say() { printf '\n== %s\n' "$*"; }
refuse() {
    echo "install.sh: $*" >&2
    exit 1
}
booted() { [[ -d /run/systemd/system ]]; }
running() { booted && systemctl --quiet is-active beetle.service; }
from_card() { [[ -d $SOURCE/wheels ]]; }
installed() { [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>&1) == installed ]]; }
as_kiosk() { setpriv --reuid $ACCOUNT --regid $ACCOUNT --init-groups env --chdir / "$@"; }
on_pi() { env --chdir "$scratch" "$release/bin/python" -m beetle_kiosk.tools.card.on_pi "$@"; }

choose_screen() {
    local typed=${1,,}
    for screen in "${SCREENS[@]}"; do
        [[ ${screen,,} != "${typed/#hdmi/fullscreen}" ]] || return 0
    done
    refuse "--screen takes one of ${SCREENS[*]}, not '$1'."
}

read_options() {
    screen='' uninstall=false purge=false
    while (($#)); do
        case $1 in
            --screen) choose_screen "${2:-}" && shift ;;
            --screen=*) choose_screen "${1#*=}" ;;
            --uninstall) uninstall=true ;;
            --purge) purge=true ;;
            -h | --help) usage && exit ;;
            *) refuse "$1 is not an option: see --help." ;;
        esac
        shift
    done
    if $purge && ! $uninstall; then refuse "--purge goes with --uninstall."; fi
    if $uninstall && [[ $screen ]]; then refuse "--screen does not go with --uninstall."; fi
}

check_machine() {
    ((EUID == 0)) || refuse "run this with sudo."
    if grep -qs overlayroot=tmpfs /proc/cmdline; then
        refuse "the system is read-only, and would forget this: see docs/troubleshooting.md."
    fi
    exec 9>/run/beetle-install.lock
    flock --nonblock 9 || refuse "another install is running."
}

check_system() {
    from_card || [[ -f $SOURCE/pyproject.toml ]] || refuse "run the install.sh in a download of Beetle."
    # shellcheck source=/dev/null
    if [[ $(dpkg --print-architecture) != *64 ]] || (($(. /etc/os-release && echo "${VERSION_ID:-99}") < 12)); then
        refuse "Beetle needs the 64-bit Raspberry Pi OS, Bookworm or later."
    fi
}

# Just after a first boot, cloud-init may be using apt. apt can wait for only one of its locks.
patiently() {
    local try
    for ((try = 0; try < 120; try++)); do
        LC_ALL=C.UTF-8 "$@" 2>"$scratch/apt-said" && return
        grep -qE 'Could not get lock|locked by another' "$scratch/apt-said" || break
        ((try)) || echo "Waiting for another program to finish with apt." >&2
        sleep 5
    done
    return 1
}

# False if any of these packages is missing and cannot be fetched.
fetch() {
    local name missing=()
    for name; do installed "$name" || missing+=("$name"); done
    ((${#missing[@]})) || return 0
    export DEBIAN_FRONTEND=noninteractive
    if [[ ! ${online:-} ]]; then
        patiently apt-get update -qq --error-on=any -o Acquire::Retries=0 \
            -o Acquire::http::Timeout=20 || return
        online=yes
    fi
    say "Fetching ${missing[*]}"
    patiently dpkg --configure --pending || true # After a power cut, apt needs this first.
    if ! patiently apt-get install -qq --no-install-recommends --fix-broken --reinstall \
        -o Dpkg::Use-Pty=0 "${missing[@]}" >/dev/null; then
        cat "$scratch/apt-said" >&2
        : >"$scratch/apt-said"
        return 1
    fi
    apt-get clean 2>/dev/null || true
}

network_trouble() { on_pi network-trouble 2>/dev/null || true; }

fetch_or_stop() {
    fetch "$@" && return
    head --lines 3 "$scratch/apt-said" >&2
    from_card || refuse "system packages are missing, and could not be fetched."
    say "This screen needs the internet once, and Beetle is waiting for it."
    local cause said=''
    until sleep 20 && online='' && fetch "$@" &>/dev/null; do
        cause=$(network_trouble)
        : "${cause:=The internet cannot be reached. A network with a page to sign in on will not do.}"
        [[ $cause == "$said" ]] || echo "$cause"
        said=$cause
    done
}

fetch_the_rest() {
    if [[ ${screen:-$(on_pi screen $CARD/beetle.toml)} == fullscreen ]]; then
        fetch_or_stop "${GRAPHICS[@]}"
    fi
    fetch "${USUAL[@]}" || echo "Not all of these are here, or could be fetched: ${USUAL[*]}."
    if installed network-manager && ! fetch "${OWN_WIFI[@]}"; then
        echo "The kiosk cannot make its own Wi-Fi until it has these: ${OWN_WIFI[*]}."
    fi
    if ! fetch "${LETTERS[@]}" "${GRAPHICS[@]}"; then
        echo "Some extras could not be fetched: fonts for names in other scripts, or HDMI's driver."
        echo "Beetle plays without them. To add them, install again where there is the internet."
        network_trouble
    fi
    # Raspberry Pi OS has lgpio. Plain Debian, which has no pins to drive, does not.
    if ! "$release/bin/python" -c 'import importlib.util as u; exit(not u.find_spec("lgpio"))' &&
        ! fetch python3-lgpio; then
        echo "This system has no python3-lgpio, so real buttons and panels will not work."
    fi
}

build() {
    say "Installing Beetle, which takes a few minutes"
    # The system's packages are on the path for lgpio and spidev alone: pip ignores the rest.
    /usr/bin/python3 -m venv --system-site-packages --without-pip "$release"
    local list wheels pip=(
        env TMPDIR="$scratch" PIP_ROOT_USER_ACTION=ignore "$release/bin/python"
        "$(echo /usr/share/python-wheels/pip-*.whl)/pip" install --quiet --no-cache-dir --no-compile
        --disable-pip-version-check --ignore-installed --no-warn-conflicts --only-binary :all:
    )
    if from_card; then
        list=$(basename "$release"/lib/python3.*).txt
        [[ -f $SOURCE/wheels/$list ]] || refuse "this card has no wheels for ${list%.txt}."
        env --chdir "$SOURCE/wheels" sha256sum --check --quiet "$list" ||
            refuse "the card was not written whole. Run beetle card again, and eject the card."
        mapfile -t wheels < <(cut --characters 67- "$SOURCE/wheels/$list")
        "${pip[@]}" --no-index --no-deps "${wheels[@]/#/$SOURCE/wheels/}"
    else
        pip+=(--constraint "$SOURCE/constraints.txt")
        "${pip[@]}" "$SOURCE"
        "${pip[@]}" --no-deps waveshare-epaper # It asks for two libraries that need a compiler.
    fi
    install -D --mode 644 --target-directory "$release/systemd" "$SOURCE"/systemd/*.*
    chmod 755 "$release"/systemd/*.sh
}

try_it() {
    say "Trying it"
    # The kiosk may not write its own bytecode, and would be slow to start without it.
    "$release/bin/python" -m compileall -qq -j 0 -x "$UNUSED" "$release/lib" || true
    on_pi decode-sounds || true # Without these, a host only needs more memory.
    as_kiosk "$release/bin/python" -c \
        'import beetle_kiosk.cli.play, beetle_hardware.speaker, beetle_hardware.window, epaper
import beetle_hardware.pi.real'
    as_kiosk "$release/bin/beetle" replay --rolls 1,2,3 --out "$scratch/pictures" >/dev/null
}

# A kiosk with e-paper has nowhere else to say what it is doing.
sign() {
    if from_card && [[ -x $release/bin/beetle ]] && ! running; then
        on_pi sign $CARD/beetle.toml "$1" || true
    fi
}

prepare_card() {
    mkdir -p $CARD
    install --directory --owner $ACCOUNT --group $ACCOUNT --mode 700 $STATE
    chown --recursive --no-dereference $ACCOUNT: $STATE
    if [[ ! -e $CARD/beetle.toml ]]; then
        cat "$release/systemd/beetle.toml" >$CARD/beetle.toml
    fi
    if [[ ! -s $CARD/beetle-rules.toml ]]; then
        cat "$release"/lib/*/site-packages/beetle_assets/rules/classic.toml >$CARD/beetle-rules.toml
    fi
    if [[ -f $CARD/config.txt ]]; then on_pi spi $CARD/config.txt; fi
    if booted && [[ ! -e /dev/spidev0.0 ]] && command -v dtparam >/dev/null; then
        dtparam spi=on || true # This only saves a restart.
    fi
}

# A card for a drive brings its Wi-Fi and keys, and an empty file for each that is to go.
# The kiosk copies them, lest a link in its folder send root elsewhere.
take_state() {
    [[ -d $SOURCE/state ]] || return 0
    # shellcheck disable=SC2016
    local name copy='umask 077; mkdir -p "${0%/*}" && cat >"$0~" && sync "$0~" && mv "$0~" "$0"'
    find "$SOURCE/state" -type f -printf '%P\0' | while IFS= read -r -d '' name; do
        if [[ -s $SOURCE/state/$name ]]; then
            as_kiosk sh -c "$copy" "$STATE/$name" <"$SOURCE/state/$name"
        else
            as_kiosk rm -f "$STATE/$name"
        fi
    done
}

most_guests() {
    local minimal
    minimal=$(update-alternatives --list $FIRMWARE 2>/dev/null | grep minimal) || return 0
    update-alternatives --quiet --set $FIRMWARE "$minimal"
}

# Whatever is still wished for starts again with the game.
stop_the_rest() {
    booted || return 0
    systemctl stop beetle-{card,home,host,wifi}.path 2>/dev/null || true
    systemctl stop beetle-{home,host,wifi}.service 2>/dev/null || true
}

switch_to() {
    local name mode
    stop_the_rest
    sync --file-system "$1" # So that a power cut cannot leave `current` on empty files.
    for name in "${!PLACES[@]}"; do
        [[ $name == *.sh ]] && mode=755 || mode=644
        if [[ -f $1/systemd/$name ]]; then
            install -D --mode $mode "$1/systemd/$name" "${PLACES[$name]}~"
            sync "${PLACES[$name]}~"
            mv "${PLACES[$name]}~" "${PLACES[$name]}"
        else
            rm -f "${PLACES[$name]}"
        fi
    done
    ln --symbolic --force --no-dereference "$1" $CURRENT.new
    mv --no-target-directory $CURRENT.new $CURRENT
    sync --file-system "$1"
    booted || return 0
    systemctl daemon-reload
    systemd-tmpfiles --create --prefix /run/beetle-setup || true # A restart makes it too.
    nmcli general reload conf 2>/dev/null || true
}

# True if the kiosk comes up, and is still the same process a little later.
restart() {
    local first
    restarted=$EPOCHSECONDS
    systemctl restart beetle.service 2>/dev/null || return
    first=$(systemctl show --value --property InvocationID beetle.service)
    sleep $SETTLE_SECONDS
    running && [[ $(systemctl show --value --property InvocationID beetle.service) == "$first" ]]
}

last_words() {
    journalctl --quiet --identifier beetle --since "@$restarted" --output cat --lines "$1" >&2
}

go_back() {
    set +e
    if [[ $previous ]]; then
        if $switching; then switch_to "$previous"; fi
        if $switching && booted; then systemctl --no-block restart beetle.service; fi
        echo "install.sh: the upgrade failed, and the version that was here is still in use." >&2
    else
        sign failed
        if $switching; then remove_program; fi
        echo "install.sh: the install failed. Mend what is reported above, and run it again." >&2
    fi
    rm -rf "$release"
}

remove_all_but() { find $RELEASES -maxdepth 1 -name 'release-*' ! -path "$1" -exec rm -rf {} +; }

# A loose wire stops any version, so the new one is to blame only if the old one starts.
prove() {
    restart && started=true && return
    last_words 5
    switch_to "$previous"
    if restart; then
        switching=false
        exit 1
    fi
    switch_to "$release"
}

install_or_upgrade() {
    check_system
    previous=$(readlink --canonicalize-existing $CURRENT) || previous=''
    switching=false started=false
    mkdir -p $RELEASES
    remove_all_but "${previous:-none}" # A power cut leaves half a version.
    release=$(mktemp --directory $RELEASES/release-XXXXXX)
    chmod 755 "$release"
    scratch=$release/scratch # /tmp can be in memory, of which a Zero has little.
    mkdir "$scratch"

    trap go_back EXIT
    fetch_or_stop "${NEEDED[@]}"
    systemd-sysusers - <"$SOURCE/systemd/user.conf"
    chown $ACCOUNT "$scratch"
    build
    sign installing
    fetch_the_rest
    try_it
    prepare_card
    take_state
    switching=true
    switch_to "$release"
    systemctl --quiet enable beetle.service
    if [[ $previous ]] && booted; then prove; fi
    trap - EXIT

    remove_all_but "$release"
    most_guests
    if [[ $screen ]]; then on_pi set-screen $CARD/beetle.toml "$screen"; fi
    rm -r "$scratch"
    sync --file-system $CARD $RELEASES
    start
    echo "The settings are in $CARD/beetle.toml. A laptop shows them on the card's bootfs drive."
}

start() {
    if ! booted; then
        say "Beetle is installed, and will start when this system boots."
    elif { $started && [[ ! $screen ]]; } || restart; then
        say "Beetle is installed and running."
    else
        say "Beetle is installed, but is not running yet. It keeps trying, and says:"
        last_words 1
        echo "Restart the Pi. If that does not help, see docs/troubleshooting.md."
    fi
}

remove_program() {
    systemctl --quiet disable beetle.service 2>/dev/null || true
    stop_the_rest
    if booted; then
        systemctl stop beetle.service beetle-exports.path 2>/dev/null || true
    fi
    rm -rf "${PLACES[@]}" $RELEASES /run/beetle-{command,setup}
    if booted; then systemctl daemon-reload; fi
}

remove() {
    remove_program
    update-alternatives --quiet --auto $FIRMWARE 2>/dev/null || true
    rm -rf "${STATE:?}/home" # So that a later install opens nothing unasked.
    if ! $purge; then
        say "Beetle is removed. Its settings stay in $CARD, and its scores in $STATE."
        return
    fi
    rm -rf $CARD/beetle.toml $CARD/beetle-rules.toml $CARD/beetle-exports
    if mountpoint --quiet $STATE; then find $STATE -mindepth 1 -delete; else rm -rf $STATE; fi
    if getent passwd $ACCOUNT >/dev/null; then userdel $ACCOUNT; fi
    for group in beetle-home beetle-host; do groupdel $group 2>/dev/null || true; done
    say "Beetle is removed, with its settings and scores."
}

read_options "$@"
check_machine
if $uninstall; then remove; else install_or_upgrade; fi
