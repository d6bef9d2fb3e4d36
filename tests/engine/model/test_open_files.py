"""`load` reads an open file as it reads a path."""

import io
import json
import zipfile

import pytest

from motefx.engine import EffectError, limits, load

EFFECT = {"format": "motefx", "version": 1, "name": "Fée 火", "emitters": [{"name": "a"}]}
TEXT = json.dumps(EFFECT, ensure_ascii=False)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "fire.json").write_text(TEXT, "utf-8")
    return tmp_path / "fire.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_binary_and_text_files_give_what_the_path_gives(path, encoding):
    path.write_text(TEXT, encoding)
    with path.open("rb") as binary, path.open(encoding=encoding.removesuffix("-sig")) as text:
        for file in binary, text:
            effect = load(file)
            assert effect == load(path) and effect.name == "Fée 火"
            assert effect.folder == path.parent and not file.closed


def test_a_file_that_trickles_in_is_read_whole():
    class Pipe(io.BytesIO):
        def read(self, size):
            return super().read(min(size, 5))

    assert load(Pipe(TEXT.encode())).name == "Fée 火"


def test_a_small_file_is_read_without_a_buffer_as_large_as_the_limit():
    sizes = []

    class Watched(io.BytesIO):
        def read(self, size):
            sizes.append(size)
            return super().read(size)

    assert load(Watched(TEXT.encode())).name == "Fée 火"
    assert max(sizes) <= 1 << 20 < limits.FILE_BYTES


@pytest.mark.parametrize("mode", ["rb", "r"])
def test_a_file_that_takes_many_reads_is_read_whole(path, mode):
    path.write_text(" " * 3_000_000 + TEXT, "utf-8")
    with path.open(mode, encoding=None if "b" in mode else "utf-8") as file:
        assert load(file).name == "Fée 火"


def test_a_zips_member_is_not_taken_for_a_file_of_that_name(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    with zipfile.ZipFile("game.zip", "w") as archive:
        archive.write("fire.json")
    with zipfile.ZipFile("game.zip") as archive:
        assert load(archive.open("fire.json")).folder is None
        effect = load(archive.open("fire.json"), folder="art")
    assert effect.locate("a.png") == (path.parent / "art" / "a.png").as_posix()


@pytest.mark.parametrize("content", ["", "{,}", TEXT.replace("name", "nmae"), TEXT + " " * 200])
@pytest.mark.parametrize("mode", ["rb", "r"])
def test_errors_and_limits_are_those_of_the_path(path, content, mode, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 200)
    path.write_text(content, "utf-8")
    with pytest.raises(EffectError) as by_path:
        load(path)
    encoding = None if "b" in mode else "utf-8"
    with path.open(mode, encoding=encoding) as file, pytest.raises(EffectError) as by_file:
        load(file)
    assert str(by_file.value) == str(by_path.value)


def test_a_file_that_was_opened_wrongly_says_how(path):
    with path.open(encoding="ascii") as file, pytest.raises(EffectError, match='with "rb"'):
        load(file)
    with pytest.raises(EffectError, match="closed file"):
        load(file)
    with path.open("ab") as file, pytest.raises(EffectError, match="not open for reading"):
        load(file)
    with pytest.raises(TypeError, match="a path or an open file, not bytes"):
        load(TEXT.encode())
