"""Counts and times, written short enough for an axis or a narrow column."""


def short_amount(amount: float) -> str:
    """Such as 950, 12.5k or 3M."""
    for unit, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if amount >= unit * 0.9995:
            return f"{amount / unit:.3g}{suffix}"
    return f"{amount:.0f}"


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1e3:.2f}" if seconds < 0.01 else f"{seconds * 1e3:.0f}"
