from commands import motefx  # noqa: F401
from shares import probed  # noqa: F401
