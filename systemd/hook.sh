#!/usr/bin/env bash
# What a Pi does with the folder that `beetle card` wrote. Any step may be cut short and repeated.
#
# cmdline.txt names this script, so that it runs early, alone and once. It starts nothing: it
# arranges for `hook.sh install` to run at the next boot, when the network is up.
set -uo pipefail
shopt -s nullglob
umask 022

CARD=/boot/firmware
HERE=$CARD/beetle-install
LOG=$CARD/beetle-exports/install-log.txt
UNITS=/etc/systemd/system
NETWORKS=/etc/NetworkManager/system-connections
NO_WPA3=brcmfmac.feature_disable=0x2282000
LIGHT=/sys/class/leds/ACT/trigger

# Date each line, and put it on the card at once, and on an HDMI screen.
log() {
    local line
    mkdir -p ${LOG%/*}
    while IFS= read -r line; do
        [[ $line ]] || continue
        printf '%(%F %T)T  %s\n' -1 "$line" >>$LOG && sync $LOG
        printf '  %s\n' "$line" 2>/dev/null >/dev/tty12
    done
}

# A Pi has no clock of its own, and starts on the day that its system was made.
set_clock() {
    local prepared
    prepared=$(<$HERE/prepared)
    if ((prepared > EPOCHSECONDS)); then date --set "@$prepared" >/dev/null; fi
    echo "== This card was prepared on $(date --date "@$prepared" '+%F at %R')."
}

# The installer runs apt and makes a user, so it cannot be confined. Its unit goes when it is done.
arrange_install() {
    cat >$UNITS/beetle-install.service <<END_OF_UNIT
[Unit]
Description=Install Beetle from the card
ConditionPathExists=$HERE/hook.sh
After=cloud-config.service NetworkManager.service
# An older Beetle is kept from starting, as the installer needs its screen.
Before=beetle.service

[Service]
Type=exec
ExecStartPre=-systemctl stop beetle.service
ExecStart=/bin/bash $HERE/hook.sh install

[Install]
WantedBy=multi-user.target
END_OF_UNIT
    install -D --mode 644 $HERE/systemd/no-wizard.conf $UNITS/userconfig.service.d/beetle.conf
    systemctl --quiet enable beetle-install.service
    sync
}

# Raspberry Pi Imager's script holds passwords, so nothing that it prints is logged.
finish_imagers_work() {
    if [[ -f $CARD/firstrun.sh ]]; then
        echo "Applying the choices made in Raspberry Pi Imager."
        # It deletes itself, which would leave those passwords in the card's free space.
        install --mode 600 $CARD/firstrun.sh /run/firstrun.sh
        sed -i '/^rm .*firstrun\.sh/d; /^sed .*cmdline\.txt/{/systemd/d}' /run/firstrun.sh
        bash /run/firstrun.sh &>/dev/null
        sync
        forget $CARD/firstrun.sh /run/firstrun.sh
    fi
    # The system makes these at its first boot, and this one has used that up.
    if command -v ssh-keygen >/dev/null; then ssh-keygen -A >/dev/null; fi
}

# Renamed first, so that a power cut cannot leave zeros under the file's own name.
forget() {
    local file
    for file; do mv "$file" "$file.used"; done
    sync
    shred --iterations 0 --zero --remove=unlink "${@/%/.used}"
}

take_wifi() {
    local file
    for file in "$HERE"/wifi/*.nmconnection; do
        install -D --mode 600 --target-directory $NETWORKS "$file" &&
            sync && forget "$file" && echo "A Wi-Fi network is stored, and wiped from this drive."
    done
    for file in "$HERE"/wifi/*.used "$HERE"/wifi/.*.draft "$CARD"/firstrun.sh*.used; do forget "$file"; done
    if [[ -f $HERE/wifi/country ]]; then # The radio is off until it knows its country.
        raspi-config nonint do_wifi_country "$(<$HERE/wifi/country)" >/dev/null
    fi
}

# On Trixie, Imager's Wi-Fi is in netplan's files, which NetworkManager rewrites at each start, so
# that a power cut can empty them. It leaves its own keyfiles alone, so each network gets a spare.
keep_imagers_wifi() {
    local root=/run/beetle-netplan made=NetworkManager/system-connections/netplan- file name
    umask 077
    if [[ -f $CARD/network-config ]]; then # In case they are empty already.
        install -D --mode 600 $CARD/network-config $root/etc/netplan/imager.yaml
        echo 'network: {renderer: NetworkManager}' >$root/etc/netplan/0.yaml
        netplan generate --root-dir $root &>/dev/null
    fi
    for file in "$root/run/$made"* /run/"$made"*; do
        grep -qx type=wifi "$file" || continue
        name=imager-$(grep -a ^ssid= "$file" | md5sum | cut --characters -8)
        mkdir -p $NETWORKS
        LC_ALL=C sed "/^uuid=/d; s/^id=.*/id=$name\nautoconnect-priority=-1/" "$file" >$NETWORKS/.new &&
            sync && mv $NETWORKS/.new "$NETWORKS/$name.nmconnection"
    done
    rm -rf $root
    umask 022
    sync
    nmcli connection reload &>/dev/null
}

# Imager leaves its Wi-Fi key here for cloud-init. It goes once a keyfile has it.
wipe_imagers_wifi() {
    local key keys
    if [[ -f $CARD/network-config.used ]]; then forget $CARD/network-config.used; fi
    keys=$(grep -soP '^\s*password:\s*(["'\'']?)\K.+?(?=\1\s*$)' $CARD/network-config) || return 0
    while IFS= read -r key; do
        if ! grep -qrsFf - $NETWORKS <<<"$key"; then
            echo "Imager's Wi-Fi is not stored on the system, so its key stays in network-config."
            return
        fi
    done <<<"$keys"
    # So that cloud-init never takes the missing file for a wish to have no Wi-Fi.
    echo 'network: {config: disabled}' >/etc/cloud/cloud.cfg.d/99-keep-network.cfg &&
        sync && forget $CARD/network-config && echo "Imager's Wi-Fi key is wiped from this drive."
}

# With kernel 6.18, a Pi tries WPA3 on a router that offers both, fails, and never tries WPA2
# (raspberrypi/linux#7634). The mask that hides WPA3 means something else to another kernel.
better_without_wpa3() {
    [[ $(uname -r) == 6.18.* ]] &&
        ! grep -qrsE 'key-mgmt=sae|key-management: "?sae' $NETWORKS /etc/netplan &&
        ! sed "s/ $NO_WPA3//" $CARD/cmdline.txt | grep -q brcmfmac.feature_disable
}

leave_cmdline() {
    local more=''
    if better_without_wpa3; then more=" $NO_WPA3"; fi
    sed -E "s/ (systemd\.(run|run_success_action|unit)=[^ ]*|$NO_WPA3)//g; 1s/\$/$more/" \
        $CARD/cmdline.txt >$CARD/cmdline.new &&
        sync && grep -q root= $CARD/cmdline.new && mv $CARD/cmdline.new $CARD/cmdline.txt
    sync
}

first_boot() {
    set_clock
    arrange_install
    finish_imagers_work
    take_wifi
    bash $HERE/systemd/to-card.sh clock-chip
    echo "Restarting, to install Beetle."
}

install_beetle() {
    local usual
    timeout 3 chvt 12
    set_clock
    keep_imagers_wifi
    wipe_imagers_wifi
    echo "Beetle is installing itself. The game will start when it is done."
    usual=$(grep -soP '(?<=\[)[^]]+' $LIGHT) && echo timer >$LIGHT
    # A first install that fails is tried again at the next boot. A failed upgrade is not, as the
    # old version still plays.
    if bash $HERE/systemd/install.sh || [[ -e /usr/local/lib/beetle-kiosk/current ]]; then
        systemctl --no-block start beetle.service
        mv $HERE/state $HERE/state.used 2>/dev/null && sync # It holds keys.
        find $HERE -path "$HERE/state.used/*" -type f -exec shred --iterations 0 --zero {} + && sync
        rm -rf $HERE
        sync
        systemctl --quiet --no-reload disable beetle-install.service
        rm $UNITS/beetle-install.service
        sync
    fi
    if [[ $usual ]]; then echo "$usual" >$LIGHT; fi
}

# Each line ends the script, since its file may be gone by then. A failure would switch the Pi off.
case ${1:-} in
    install) install_beetle 2>&1 | log; exit 0 ;;
    *) first_boot 2>&1 | log; leave_cmdline; exit 0 ;;
esac
