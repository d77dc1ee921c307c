#!/usr/bin/env bash
# Make what the trial needs once, under WORK:
#
#     roots.sh WORK kernel             Debian's kernel, with simulated pins and an SPI bus
#     roots.sh WORK bookworm|trixie    A root with those of Raspberry Pi OS Lite's packages that matter
#     roots.sh WORK in NAME COMMAND    Run a command in the root called NAME
set -euo pipefail
HERE=$(dirname "$(readlink -f "$0")")
WORK=$1

# Its mounts are private, and go when the command ends.
in_root() {
    # shellcheck disable=SC2016
    unshare --mount --pid --fork bash -c '
        root=$1; shift
        mount --types proc proc "$root/proc"
        exec chroot "$root" env --ignore-environment HOME=/root LANG=C.UTF-8 \
            PATH=/usr/local/bin:/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$@"' - "$root" "$@"
}

debian() {
    debootstrap --variant minbase --include ca-certificates "$1" "$root"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/fast"
    # The root trusts what this machine trusts, and uses the same package index.
    cp --recursive /usr/local/share/ca-certificates "$root/usr/local/share"
    in_root update-ca-certificates
    printf '[global]\ncert = /etc/ssl/certs/ca-certificates.crt\n%s\n' \
        "${PIP_INDEX_URL:+index-url = $PIP_INDEX_URL}" >"$root/etc/pip.conf"
    in_root apt-get install -qq --no-install-recommends "${@:2}"
    in_root apt-get clean
}

# Debian's kernel leaves out gpio-sim, so it is built from Debian's source.
kernel() {
    root=$WORK/root
    debian trixie kmod tiny-initramfs linux-image-arm64 linux-headers-arm64 linux-source make \
        xz-utils busybox-static
    local version build=$root/usr/src/sim ram=$WORK/initramfs module
    version=$(basename "$root"/usr/lib/modules/*)
    mkdir -p "$build" "$ram"/{dev,root,modules}
    tar --extract --file "$root"/usr/src/linux-source-*.tar.xz --directory "$build" \
        --transform 's|.*/||' --wildcards '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib.h' \
        '*/kernel/irq/irq_sim.c'
    # A module may not call irq_to_desc.
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' "$build/irq_sim.c"
    cp "$HERE/guest/spi-sink.c" "$build"
    printf 'obj-m := gpiosim.o spi-sink.o\ngpiosim-y := gpio-sim.o irq_sim.o\n' >"$build/Kbuild"
    in_root make --silent --directory "/usr/src/linux-headers-$version" M=/usr/src/sim \
        CONFIG_DEBUG_INFO_BTF_MODULES= modules
    install -D --target-directory "$root/usr/lib/modules/$version/extra" "$build"/*.ko
    in_root depmod "$version"

    cp "$root/usr/bin/busybox" "$ram"
    {
        echo '#!/busybox sh'
        # A Pi's pins are there before systemd starts, so gpio-sim is loaded here too.
        in_root modprobe --set-version "$version" --show-depends --all virtio_pci virtio_blk ext4 \
            crc32c_generic gpiosim | awk '$1 == "insmod" && !seen[$2]++ { print $2 }' |
            while read -r module; do
                xz --decompress --force --stdout "$root$module" >"$ram/modules/${module##*/}.ko"
                echo "/busybox insmod /modules/${module##*/}.ko"
            done
        echo '/busybox mount -t devtmpfs none /dev'
        echo 'until /busybox mount -t ext4 -o ro /dev/vda /root; do /busybox sleep 1; done'
        echo 'exec /busybox switch_root /root /sbin/init'
    } >"$ram/init"
    chmod +x "$ram/init"
    (cd "$ram" && find . | cpio --quiet --create --format newc) >"$WORK/initrd"
    cp "$root/boot/vmlinuz-$version" "$WORK/kernel"
}

# It has no Mesa or fonts, so that an install with no network has to do without them.
lite() {
    root=$WORK/$1
    debian "$1" systemd systemd-sysv dbus udev kmod polkitd kbd alsa-utils network-manager \
        dosfstools procps python3-venv python3-spidev systemd-timesyncd tzdata wpasupplicant \
        dnsmasq-base nftables iw wireless-regdb iproute2 curl busybox
    cp --archive "$WORK/root/usr/lib/modules" "$root/usr/lib"
    # Debian has no python3-lgpio. For Python 3.13, Adafruit's wheel is a build of the same lg 0.2.2.
    local lgpio=lgpio
    [[ $1 == bookworm ]] || lgpio=adafruit-lgpio
    # shellcheck disable=SC2016
    in_root sh -c 'python3 "$(echo /usr/share/python-wheels/pip-*.whl)/pip" install --quiet --no-deps \
        --only-binary :all: --target "$(echo /usr/local/lib/python3.*)/dist-packages" "$0"' $lgpio
    in_root sh -c 'groupadd --system spi && groupadd --system gpio'
    printf 'SUBSYSTEM=="%s", GROUP="%s", MODE="0660"\n' spidev spi gpio gpio \
        >"$root/etc/udev/rules.d/99-com.rules"
    mkdir -p "$root/boot/firmware"
    printf '/dev/vda / ext4 defaults,noatime 0 0\n/dev/vdb /boot/firmware vfat defaults 0 2\n' \
        >"$root/etc/fstab"
    echo snd-aloop >"$root/etc/modules-load.d/loopback.conf"
    echo raspberrypi >"$root/etc/hostname"
    # None of these matters to Beetle, and each is slow under emulation.
    in_root systemctl --quiet mask serial-getty@ttyAMA0.service ldconfig.service \
        systemd-journal-catalog-update.service systemd-hwdb-update.service e2scrub_reap.service \
        apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer fstrim.timer
    touch "$root.made"
}

case $2 in
    kernel) kernel ;;
    bookworm | trixie) lite "$2" ;;
    in) root=$WORK/$3 && in_root "${@:4}" ;;
esac
