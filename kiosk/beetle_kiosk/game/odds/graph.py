"""How many rolls games take: exact curves, bars of simulated games, and a dot for each result."""

from dataclasses import dataclass

from beetle_kiosk.game.odds import Curve


@dataclass(frozen=True)
class Graph:
    """What a graph shows. Those with the same `reach` and `guide` have the same axes."""

    reach: int
    """The count that the axis must get to. With 0, it has no numbers."""
    dots: tuple[str, tuple[int, ...]] | None = None
    """None on a graph that will never have any, which leaves room for finer bars."""
    bars: tuple[str, Curve] | None = None
    curves: tuple[tuple[str, Curve], ...] = ()
    """One or two. The second is dashed."""
    marks: tuple[tuple[str, int], ...] = ()
    """Counts to point out, each with a flag."""
    guide: Curve | None = None
    """It is not drawn, but sets the height of the axis for bars."""
    settled: bool = False
    """The bars are of so many games that they will not stray far above the guide."""
    empty: str = ""
    """What to show while there is nothing to draw."""
    caption: str = "Rolls to finish"

    def axis_caption(self, group: int) -> str:
        """The axis's caption. `group` is how many counts share a bar or a stack."""
        return f"{self.caption}, in groups of {group}" if group > 1 else self.caption

    def bars_label(self, most: int) -> str:
        """The bars' label, with the share that lies beyond an axis that ends at `most`."""
        assert self.bars
        label, share = self.bars[0], self.bars[1].beyond(most)
        return f"{label} ({share:.0%} off the chart)" if share > 0.009 else label

    def dots_label(self, most: int) -> str:
        assert self.dots
        label, beyond = self.dots[0], sum(rolls > most for rolls in self.dots[1])
        return f"{label} ({beyond} off the chart)" if beyond else label

    def words(self) -> tuple[str, ...]:
        lines = [_middle_half(label, curve) for label, curve in filter(None, [self.bars])]
        lines += [_middle_half(label, curve) for label, curve in self.curves]
        if self.dots and self.dots[1]:
            lines.insert(0, f"{self.dots[0]}: {', '.join(map(str, sorted(self.dots[1])))}")
        return tuple(lines)


def _middle_half(label: str, curve: Curve) -> str:
    return f"{label}: the middle half take {curve.percentile(25)} to {curve.percentile(75)} rolls"
