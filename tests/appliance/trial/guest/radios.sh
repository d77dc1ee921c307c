#!/usr/bin/env bash
# The Pi's surroundings. Each has a network namespace, so that it can reach the Pi only by radio.
#
#     radios.sh start               Give the second radio to a phone, and the third to a router
#     radios.sh router NAME WORDS   Switch the hall's router on
#     radios.sh join NAME WORDS     Have the phone join a Wi-Fi
#     radios.sh office              Plug in a cable, with a web server at its other end
set -euo pipefail

start() {
    modprobe mac80211_hwsim radios=3
    local number=1 name
    for name in phone router; do
        ip netns add $name
        iw phy phy$((number++)) set netns name $name
    done
}

# wpa_supplicant is the router too. NetworkManager's switch for the Pi's radio reaches all three.
supplicant() {
    local name=$1 radio=$2
    ip netns pids "$name" | xargs --no-run-if-empty kill
    while [[ $(ip netns pids "$name") ]]; do sleep 0.5; done
    printf 'network={\nssid="%s"\npsk="%s"\n%b\n}\n' "$3" "$4" "${5:-}" >"/run/$name.conf"
    ip netns exec "$name" sh -c "echo 0 | tee /sys/class/ieee80211/*/rfkill*/soft" >/dev/null
    ip -n "$name" address flush "$radio"
    ip netns exec "$name" wpa_supplicant -B -i "$radio" -c "/run/$name.conf" >/dev/null
}

router() {
    systemctl start NetworkManager
    nm-online --quiet --wait-for-startup --timeout 900 # Or its switch would stop the router.
    supplicant router wlan2 "$1" "$2" 'mode=2\nfrequency=2412\nproto=RSN\nkey_mgmt=WPA-PSK'
    ip -n router address add 192.168.7.1/24 dev wlan2
    ip netns exec router dnsmasq --port=0 --dhcp-range=192.168.7.10,192.168.7.99 --no-ping \
        --dhcp-leasefile=/run/router.leases --pid-file=/run/router.pid
    until ip netns exec router iw dev wlan2 info | grep --quiet 'type AP'; do sleep 1; done
}

join() {
    supplicant phone wlan1 "$1" "$2" 'scan_freq=2412 2437'
    # shellcheck disable=SC2016
    printf '#!/bin/sh\n[ $1 != bound ] || { %s; %s; }\n' 'ip address add $ip/24 dev wlan1' \
        'ip route add default via $router' >/var/tmp/bound
    chmod +x /var/tmp/bound
    ip netns exec phone busybox udhcpc -i wlan1 -s /var/tmp/bound -q -n -t 30 -T 3
}

office() {
    ip netns add office
    ip link add cable type veth peer name cable netns office
    ip address add 192.168.9.2/24 dev cable
    ip link set cable up
    ip -n office address add 192.168.9.1/24 dev cable
    ip -n office link set cable up
    ip -n office route add default via 192.168.9.2
    ip netns exec office busybox httpd -h /etc
    echo 1 >/proc/sys/net/ipv4/ip_forward # As some other program might.
}

"$@"
