import csv
import io

from hypothesis import example, given, settings
from hypothesis import strategies as st

from forca.core.words.lists import ListEntry, export_list, read_list
from forca.core.words.lists.cells import clean

TEXT = st.text("=+-@'\",;:|#[{( aé1", max_size=12).map(clean)
WORD = st.sampled_from(["palavra", "dica", "lista de palavras", "pão de ló", "d'água", "return x"])
ENTRIES = st.lists(
    st.builds(
        ListEntry, WORD, TEXT.map(lambda text: text or None), st.sampled_from([None, "=a", "dica"])
    ),
    min_size=1,
    unique_by=lambda entry: entry.word,
)


def test_the_file_is_what_brazilian_excel_expects():
    data = export_list([ListEntry("maçã", "Doce; vermelha", "frutas"), ListEntry("uva", "=1+1")])
    assert data.decode() == (
        '\ufeffPalavra;Dica;Categoria\r\nmaçã;"Doce; vermelha";frutas\r\nuva;\'=1+1;\r\n'
    )


@settings(derandomize=True, max_examples=300, deadline=None)
@given(ENTRIES)
@example([ListEntry("palavra", "dica", "categoria")])
@example([ListEntry("quem tudo quer no fim fica sem nada e sem ter o que ver")])
def test_an_export_reads_back_the_same(entries):
    assert list(read_list(export_list(entries)).entries) == entries


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("=+-@'\",; \t\r\na＝", max_size=10), st.sampled_from(";,"))
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_uses(text, separator):
    exported = export_list([ListEntry("casa", text, text)]).decode("utf-8-sig")
    for row in csv.reader(io.StringIO(exported), delimiter=separator):
        assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row)
