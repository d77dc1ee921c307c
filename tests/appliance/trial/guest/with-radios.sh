#!/usr/bin/env bash
# Run after prepare.sh: NetworkManager starts at boot, with its radio off as on a new Pi.
set -euo pipefail

rm /etc/modules-load.d/loopback.conf # Sound is slow to emulate, and another part tries it.
systemctl --quiet enable NetworkManager
systemctl --quiet mask NetworkManager-wait-online
printf '[main]\nWirelessEnabled=false\n' >/var/lib/NetworkManager/NetworkManager.state
mkdir -p /etc/systemd/system/NetworkManager.service.d
printf '[Unit]\nWants=radios.service\nAfter=radios.service\n' \
    >/etc/systemd/system/NetworkManager.service.d/radios.conf
printf '[Service]\nType=oneshot\nRemainAfterExit=yes\nExecStart=bash /opt/trial/radios.sh start\n' \
    >/etc/systemd/system/radios.service
