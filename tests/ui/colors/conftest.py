from inspecting import bench

__all__ = ["bench"]
