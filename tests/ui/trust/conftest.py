from shares import probed  # noqa: F401
