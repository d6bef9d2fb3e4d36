from commands import motefx  # noqa: F401
