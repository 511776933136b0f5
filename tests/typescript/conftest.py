import pytest

from tests.cli.helpers import run


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """A folder with the schemas as a user gets them."""
    folder = tmp_path_factory.mktemp("exported")
    result = run("conform", "--export", folder)
    assert result.exit_code == 0, result.output
    return folder
