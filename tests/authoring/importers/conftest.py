import pytest

from tests.support.samples.imports import ImportedBook, ImportSite


@pytest.fixture
def site(tmp_path):
    return ImportSite(tmp_path)


@pytest.fixture
def book(tmp_path):
    return ImportedBook(tmp_path)
