import pytest


@pytest.fixture
def verify(cli, tmp_path):
    """Run `infobounds verify` on a paper file with this text, to which the format line is added."""

    def run(text, *options, header="format = 1\n"):
        path = tmp_path / "paper.toml"
        path.write_text(header + text, encoding="utf-8")
        return cli("verify", path, *options)

    return run
