"""Install Beetle on a real kernel under qemu, and play it: see docs/developers/trial.md."""
