"""Figures as a viewer reads them."""


def roughly(fps: float) -> str:
    """To two digits, as befits an estimate; empty if there is none."""
    return f"{float(f'{fps:.2g}'):,.10g}" if fps else ""
