"""How the overlays are drawn. The rest of the package is pure."""
