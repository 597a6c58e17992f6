import numpy as np
import pytest

from emberwire.protocol import records
from emberwire.protocol.layout import Layout


def offsets(layout):
    return {name: offset for name, (_, offset) in layout.dtype.fields.items()}


@pytest.mark.parametrize("table", records.TABLES, ids=lambda table: table.name)
def test_numpy_reads_what_the_packer_wrote(table):
    expected = {}
    for place, name in enumerate(table.fields):
        kind = table.dtype[name]
        numbers = [(10 * place + each) % 128 for each in range(max(kind.shape or [1]))]
        expected[name] = [b"orc"] if kind.kind == "S" else numbers
    (row,) = table.read(table.pack(*(value for values in expected.values() for value in values)))
    assert {name: np.ravel(row[name]).tolist() for name in table.fields} == expected


def test_the_tables_keep_their_numbers_and_sizes():
    # A change here needs a new protocol version.
    assert " ".join(f"{table.name}:{table.size}" for table in records.TABLES) == (
        "Clock:24 Play:49 Spawn:60 Stop:14 Hold:16 Ramp:34 End:13 Key:40 Body:86 Hit:32 Phase:14 Ground:48 Heights:256"
        " System:43 Letters:256 Mark:80 Shot:69 Arena:38 Reel:43"
    )


def test_wire_records_have_no_padding():
    layout = Layout("Tight", a="u8", b="f64", c="f32x3")
    assert (offsets(layout), layout.size) == ({"a": 0, "b": 1, "c": 9}, 21)


def test_gpu_records_follow_wgsl_alignment():
    layout = Layout("Aligned", gpu=True, a="f32", b="f32x2", c="u32", d="f32x3", e="f32", f="f32x16", g="u32")
    assert offsets(layout) == {"a": 0, "b": 8, "c": 16, "d": 32, "e": 44, "f": 48, "g": 112}
    assert layout.size == 128


def test_the_wgsl_struct_is_padded_to_the_record_size():
    source = Layout("Row", gpu=True, view="f32x16", place="f32x3", span="u32x2").wgsl()
    assert " ".join(source.split()) == "struct Row { view: mat4x4<f32>, place: vec3<f32>, @size(16) span: vec2<u32>, }"


@pytest.mark.parametrize("which", [[2, 0], [True, False, True]])
def test_select_equals_indexing(which):
    rows = records.STOP.read(b"".join(records.STOP.pack(each, each, each) for each in range(3)))
    assert records.STOP.select(rows, np.array(which)).tolist() == rows[which].tolist()
