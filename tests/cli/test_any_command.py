from importlib.metadata import version

import pytest

from proofs_checks.cli.main import COMMANDS


@pytest.mark.parametrize("command", [*COMMANDS, "tabel"])
def test_a_wrong_option_gets_one_line_without_escape_codes(cli, command):
    run = cli(command, "x", "--no\x1b[31m")
    assert (run.status, run.out) == (2, "")
    assert run.err.count("\n") == 1
    assert "--help" in run.err
    assert "\x1b" not in run.err


@pytest.mark.parametrize("command", ["table", "triangle", "estimate", "verify", "recheck", "check --file"])
@pytest.mark.parametrize("name", ["absent", "folder", "empty", "junk"])
def test_an_unusable_file_is_named_in_one_line(cli, tmp_path, command, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "empty").touch()
    (tmp_path / "junk").write_bytes(bytes(range(255, -1, -1)))
    run = cli(*command.split(), tmp_path / name, "--json")
    assert (run.status, run.out) == (2, "")
    assert run.err.count("\n") == 1
    assert str(tmp_path / name) in run.err


def test_the_version_is_that_of_the_distribution(cli):
    assert cli("--version").out == f"infobounds {version('infobounds')}\n"
