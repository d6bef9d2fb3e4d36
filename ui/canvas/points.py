"""Between Qt's points and the complex numbers that the editor works in."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF

from ...engine.arrays import Array


def qt_point(point: complex) -> QPointF:
    return QPointF(point.real, point.imag)


def plain_point(point: QPointF) -> complex:
    return complex(point.x(), point.y())


def polyline(points: Array) -> QPolygonF:
    return QPolygonF(list(map(QPointF, np.real(points).tolist(), np.imag(points).tolist())))
