import pytest

from motefx.editor.files.names import file_stem


@pytest.mark.parametrize(
    ("name", "stem"),
    [("Blue-Torch 2", "Blue-Torch_2"), ("../x", "x"), ("Aux", "Aux_"), ("<?>", "effect")],
)
def test_any_name_makes_a_stem_that_every_system_takes(name, stem):
    assert file_stem(name, "effect") == stem


def test_a_stem_leaves_room_for_its_suffixes_within_255_bytes():
    assert len(file_stem("𠀀" * 200, "effect").encode()) <= 200
