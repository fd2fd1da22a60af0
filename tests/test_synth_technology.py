"""Technology descriptions, their download, and SRAM macros."""

import hashlib
import re
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from csram.support.errors import InputError
from csram.support.resources import source_dir
from csram.support.toml_file import read_document
from csram.synth import technology
from csram.synth.activity import Access, Part
from csram.synth.blocks import Flow
from csram.synth.cells import Library
from csram.synth.macros import densest_tiling, read_macro, tile
from csram.synth.meters import MemoryPort, access_pj
from csram.synth.technology import Technology, load_technology
from scripts import get_technology

pytestmark = pytest.mark.quick

TOY = Path(__file__).parent / "data" / "toy_tech"


@pytest.fixture(autouse=True)
def no_pdk(tmp_path, monkeypatch):
    monkeypatch.delenv("PDK_ROOT", raising=False)
    monkeypatch.setattr(technology, "cache_root", lambda: tmp_path / "cache")


@pytest.fixture
def served(tmp_path):
    """A description with no files beside it, and the folder that a local server offers."""
    folder = Path(shutil.copytree(TOY, tmp_path / "served"))
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    sums = (f'"{f.name}" = "{hashlib.sha256(f.read_bytes()).hexdigest()}"' for f in TOY.iterdir())
    description = tmp_path / "remote.toml"
    description.write_text(
        f'{(TOY / "toy.toml").read_text()}[download]\nurl = "http://127.0.0.1:{server.server_port}"\n'
        "[download.sha256]\n" + "\n".join(sums)
    )
    yield str(description), folder
    server.shutdown()
    server.server_close()


def test_files_are_downloaded_only_on_request_and_then_kept(served):
    description, folder = served
    with pytest.raises(InputError, match=r"lacks cells\.lib"):
        load_technology(description)
    fetched = load_technology(description, download=True)
    assert fetched.cells.liberty.read_bytes() == (TOY / "cells.lib").read_bytes()
    shutil.rmtree(folder)
    assert load_technology(description) == fetched


def test_a_download_still_serves_when_its_description_needs_fewer_files(served):
    description, _ = served
    fetched = load_technology(description, download=True)
    lines = Path(description).read_text().splitlines()
    Path(description).write_text("\n".join(line for line in lines if "toy.toml" not in line))
    assert load_technology(description).files == fetched.files


def test_a_download_with_the_wrong_checksum_is_not_kept(served):
    description, folder = served
    (folder / "sram_1024x64.lib").write_text("changed upstream")
    with pytest.raises(InputError, match=r"sram_1024x64\.lib does not match its pinned checksum"):
        load_technology(description, download=True)
    with pytest.raises(InputError, match="lacks"):
        load_technology(description)


def test_a_failed_download_names_its_address(served):
    description, folder = served
    (folder / "cells.lib").unlink()
    with pytest.raises(InputError, match=r"cannot download http://127.*cells\.lib.*404"):
        load_technology(description, download=True)


@pytest.fixture
def built_in(tmp_path, monkeypatch, served):
    """Built-in technologies on a system with no osu018, and with sg13g2 on the local server."""
    (folder := tmp_path / "synth/tech").mkdir(parents=True)
    remote = Path(served[0]).read_text()
    (folder / "sg13g2.toml").write_text(
        remote.replace('"toy"', '"sg13g2"\nhint = "add --download"')
    )
    local = (TOY / "toy.toml").read_text().partition("[macros]")[0]
    (folder / "osu018.toml").write_text(local.replace('"toy"', '"osu018"'))
    monkeypatch.setattr(technology, "source_dir", lambda _name: folder.parent)
    return folder


def test_without_osu018_make_says_that_it_downloads_sg13g2_and_does_so_once(built_in, capsys):
    with pytest.raises(InputError, match="no technology is installed; for sg13g2, add --download"):
        load_technology()
    get_technology.main()
    said = capsys.readouterr().err  # the server's log is there too
    assert said.index("uses IHP's sg13g2") < said.index("from http://127.0.0.1") < said.index("GET")
    assert load_technology().name == "sg13g2"
    get_technology.main()
    assert capsys.readouterr().err == ""


def test_make_downloads_nothing_with_osu018_or_with_pdk_root(built_in, monkeypatch, capsys):
    shutil.copy(TOY / "cells.lib", built_in)
    get_technology.main()
    assert load_technology().name == "osu018"
    monkeypatch.setenv("PDK_ROOT", str(TOY))
    assert load_technology().name == "sg13g2"
    (built_in / "cells.lib").unlink()
    get_technology.main()
    assert capsys.readouterr().err == ""


def test_a_target_that_needs_sg13g2_downloads_it_although_osu018_is_there(built_in, capsys):
    shutil.copy(TOY / "cells.lib", built_in)
    get_technology.main("sg13g2")
    assert "This target needs IHP's sg13g2" in capsys.readouterr().err
    assert load_technology().name == "sg13g2"


def test_make_names_the_way_round_a_failed_download(built_in, served, capsys):
    (served[1] / "cells.lib").unlink()
    with pytest.raises(SystemExit, match="2"):
        get_technology.main()
    assert re.search(r"cannot download .*404.*\n.*set PDK_ROOT", capsys.readouterr().err)


def test_a_download_stops_at_its_limit(served, monkeypatch):
    monkeypatch.setattr(technology.Limit.LIBERTY, "mebibytes", 0)
    with pytest.raises(InputError, match=r"cells\.lib from http://127.* is too large; the limit"):
        load_technology(served[0], download=True)


def test_sg13g2_is_the_default_where_present(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="set PDK_ROOT"):
        load_technology("sg13g2")
    described = read_document(source_dir("synth") / "tech" / "sg13g2.toml", Technology)
    assert {file.name for file in described.files} == set(described.download.sha256)
    for file in described.files:
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).touch()
    monkeypatch.setenv("PDK_ROOT", str(tmp_path))
    assert load_technology().name == "sg13g2"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("schema = 1", "schema = 2", "schema"),
        ('nand2 = "NAND"', "", "cells.nand2: Field required"),
        ("clock_gate", "clockgate", "cells.clockgate"),
        ("[cells]", "[cells", "line 5"),
    ],
)
def test_a_bad_description_is_refused_with_the_cause(tmp_path, old, new, message):
    (tmp_path / "bad.toml").write_text((TOY / "toy.toml").read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        load_technology(str(tmp_path / "bad.toml"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"BUF"', '"BUFFER"', "has no cell BUFFER"),
        ('"GATE"', '"DFF"', "DFF is not a latch_posedge"),
    ],
)
def test_a_description_that_names_the_wrong_cell_is_refused(tmp_path, old, new, message):
    description = Path(shutil.copytree(TOY, tmp_path / "toy")) / "toy.toml"
    description.write_text(description.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        Flow(load_technology(str(description)))


def test_a_file_that_is_not_liberty_is_refused():
    with pytest.raises(InputError, match="not a Liberty file"):
        Library(TOY / "toy.toml")


@pytest.mark.parametrize(("bits", "macros_written"), [(64, 2), (256, 1)])
def test_only_a_wide_bank_spares_the_macros_that_a_store_leaves_alone(bits, macros_written):
    family = load_technology(str(TOY / "toy.toml")).macros
    port = MemoryPort("sram", "bank", "en", "addr", "we", "be", "data")
    accesses = {"bank.en": [Access((0, 0), 3), Access((1, 0xF0), 5)]}  # 3 reads, 5 word stores
    spent = access_pj(
        port, tile(read_macro(family.ram, family), 256, bits), Part(8, None, {}, accesses)
    )
    assert spent == pytest.approx(3 * 10 * bits / 32 + 5 * 15 * macros_written)


def test_a_macro_is_read_as_its_file_states():
    family = load_technology(str(TOY / "toy.toml")).macros
    macro = read_macro(family.ram, family)
    assert (macro.words, macro.bits, macro.area_um2) == (256, 32, 1000)
    assert (macro.read_pj, macro.write_pj, macro.leakage_mw) == pytest.approx((10, 15, 0.1))
    assert macro.toggle_pj["DI"] == pytest.approx((0.1 + 0.06) / 2 + 0.02)


@pytest.mark.parametrize(
    ("words", "bits", "expected"),
    [(4096, 128, ("SRAM_1024X64", 4, 2)), (512, 64, ("SRAM_256X32", 2, 2))],
)
def test_a_bank_takes_the_macros_with_the_least_area(words, bits, expected):
    tiling = densest_tiling(load_technology(str(TOY / "toy.toml")).macros, words, bits)
    assert (tiling.macro.name, tiling.rows, tiling.columns) == expected
