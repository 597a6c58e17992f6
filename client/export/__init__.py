"""Writes frames, which are rows of premultiplied RGBA, as pictures, videos and sprite sheets."""

from .atlas import write_atlas
from .files import check_writable, finished_file
from .gif import write_gif
from .looping import cut_calmly, looped
from .overlap import drawn_ahead
from .pictures import FRAME_NUMBER, frame_path, picture, write_frames, write_sheet
from .video import CODECS, write_video

__all__ = [
    "CODECS", "FRAME_NUMBER", "check_writable", "cut_calmly", "drawn_ahead", "finished_file", "frame_path", "looped",
    "picture", "write_atlas", "write_frames", "write_gif", "write_sheet", "write_video",
]  # fmt: skip
