from tests.words.lists.samples import (
    HEADER,
    ROWS,
    entries,
    raw_workbook,
    skipped,
    words,
    workbook,
    zipped,
)


def test_a_table_under_a_title_and_away_from_the_corner():
    rows = [(), (None, "Aula 3"), (), *((None, *row) for row in (HEADER, *ROWS))]
    assert entries(workbook(Planilha1=rows)) == ROWS


def test_a_table_without_a_header():
    assert entries(workbook(Bichos=ROWS)) == ROWS


def test_an_empty_cell_does_not_shift_the_next():
    assert entries(workbook(A=[HEADER, ("gato", None, "bicho")])) == [("gato", None, "bicho")]


def test_numbers_booleans_and_formulas():
    rows = [HEADER, ("dominó", 28), (False, "=1+1"), (1984, "Livro")]
    assert entries(workbook(A=rows)) == [("dominó", "28", None), ("falso", None, None)]
    assert skipped(workbook(A=rows)) == [(4, "1984", "digits")]


def test_notes_and_hidden_sheets_are_left_out():
    data = workbook(
        Capa=[("Preencha a outra aba",)], oculta=[HEADER, ("segredo",)], B=[HEADER, *ROWS]
    )
    assert entries(data) == ROWS
    assert skipped(data) == [(1, "Capa", "title")]
    assert words(workbook(Instruções=[("Leia tudo",)], B=[("uva",), ("caju",)])) == ["uva", "caju"]


def test_several_sheets_are_categories():
    data = workbook(Frutas=[("uva",)], Cores=[("azul",)], Planilha3=[("gato",)])
    assert entries(data) == [("uva", None, "Frutas"), ("azul", None, "Cores"), ("gato", None, None)]


def test_shared_and_formatted_strings():
    shared = "<si><r><t>ca</t></r><r><rPr/><t>sa</t></r><rPh><t>x</t></rPh></si>"
    shared += "<si><t>Lar_x000D_ doce</t></si>"
    row = '<row r="1048576"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row>'
    assert entries(raw_workbook(row, shared)) == [("casa", "Lar doce", None)]


def test_libreoffice_with_its_endless_repeated_blanks():
    def row(cells):
        texts = "".join(
            f"<t:table-cell><t:p>{cell.replace(' ', '<t:s/>')}</t:p></t:table-cell>"
            for cell in cells
        )
        return (
            f'<t:table-row>{texts}<t:table-cell t:number-columns-repeated="16000"/></t:table-row>'
        )

    blank = '<t:table-row t:number-rows-repeated="1048000"><t:table-cell/></t:table-row>'
    table = f'<t:table t:name="A">{"".join(map(row, (HEADER, *ROWS)))}{blank}</t:table>'
    content = f'<t:doc xmlns:t="t"><t:body><t:spreadsheet>{table}</t:spreadsheet></t:body></t:doc>'
    assert entries(zipped({"content.xml": content})) == ROWS


def document(body):
    return zipped({"word/document.xml": f'<w:d xmlns:w="w"><w:body>{body}</w:body></w:d>'})


def paragraph(text, properties=""):
    return (
        f"<w:p>{properties}<w:r><w:t>{text[:2]}</w:t></w:r><w:r><w:t>{text[2:]}</w:t></w:r></w:p>"
    )


def test_a_word_document_with_a_bulleted_list():
    bullet = "<w:pPr><w:numPr/></w:pPr>"
    body = paragraph("Bichos") + paragraph("Gato", bullet) + paragraph("Pato", bullet)
    assert words(document(body)) == ["gato", "pato"]


def test_a_word_document_with_a_table():
    rows = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in (HEADER, *ROWS))
    table = "".join(f"<w:tr>{row}</w:tr>" for row in rows)
    assert entries(document(f"{paragraph('Aula 3')}<w:tbl>{table}</w:tbl>")) == ROWS
