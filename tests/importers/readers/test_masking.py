from unicodedata import normalize

import docx
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment

from opsgraph.document import MASK
from opsgraph.importers.readers.masking.phrases import SecretWords
from opsgraph.ontology.load import core_ontology
from tests.support.office import SECRET_WORDS, blank_slide, grids, read, saved, workbook

WORDS = SecretWords(core_ontology().words.secrets)

# In these examples, «» marks what must be masked; all else must stay.
PHRASES = [
    "password: «hunter»",
    "Password = «Xk3!pq» (changed monthly)",
    "DB 비밀번호 : «qwer1234»",
    "비 밀 번 호： «사랑해12»",
    "초기 비밀번호는 «Abcd!234»입니다.",
    "암호: «q1w2e3»입니다",
    "The root password is «Tr0ub4dor».",
    "The guest password is «sunflower».",
    "공용 비밀번호는 «무궁화꽃»이다.",
    "P/W: «plain»",
    "SNMP community string: «lantern»",
    "인증키 = «k9x2m4»",
    "Set the password to «Wint3r!» and log in",
    "Log in with password «s3cr3t!» first",
    "Password for admin: «hunter»",
    "password (prod): «hunter»",
    "password: default is «Ch4nge!»",
    'password: "«two words»"',
    "password: «correct horse battery»",
    '{"user": "app", "password": "«hunter»"}',
    "export PGPASSWORD=«hunter»",
    "db_pwd=«hunter»",
    "adminPw: «hunter»",
    "API key: «ak-39fj20d»",
    "aws_secret_access_key = «wJalr/K7MD»",
    "Server=db1;User Id=sa;Password=«a;b»;Database=x",
    "Server=db1;Uid=sa;Pwd=«hunter»;",
    "https://example.com/?token=«abc»&page=2",
    "postgresql://app:«p@ss:1»@db1:5432/orders",
    "jdbc:oracle:thin:scott/«tiger»@db1:1521:ORCL",
    "sqlplus scott/«tiger»@orcl",
    "mysql -u root -p«hunter» orders",
    "deploy --db-password «hunter» --force",
    "<password>«hunter»</password>",
    "Authorization: Bearer «eyJhbGciOi.abc»",
    "ID/PW: admin / «hunter»",
    "계정(ID/PW) admin/«hunter»",
    "아이디/비밀번호: root/«qwer»",
    "ID: admin / PW: «hunter»",
    "ID: admin, PW(«q1w2e3!»)",
    "Password:\n«hunter»",
    "-----BEGIN RSA PRIVATE KEY-----\n«MIIEow\nAbc=»\n-----END RSA PRIVATE KEY-----",
    "password policy: 12 characters",
    "Password expiry: 90 days",
    "The password is stored in the vault.",
    "The token is expired.",
    "비밀번호는 필수입니다.",
    "Password: ask the DBA",
    "Password: N/A",
    "암호화: AES256",
    "비밀번호 변경 주기: 90일",
    "비밀번호는 90일마다 바꾼다",
    "비밀번호: 별도 전달",
    "Reset the password of web01 on 2026-03-01",
    "PayRelay depends on MemberKey for token checks.",
    "The token service runs on auth01",
    "secretary: Kim",
    "upward: yes",
    "https://example.com:8443/a?mail=x@example.com",
    "mysql -u root -p orders",
    "ID/PW 관리 / 담당",
]

TABLES = {
    "column": "Host|User|Password|Note\nweb01|root|«Xk3!pq»|new\nweb02|root|«hunter»|old",
    "plain words": "Host|User|Password|Note\nalpha|root|«hunter»|new\nbeta|root|-|old",
    "under a title": "Accounts|||\nHost|계정|비밀 번호|비고\nweb01|root|«qwer»|신규",
    "first column": "Password|Host|Owner\n«Xk3!pq»|web01|Kim\n«Zz9!aa»|web02|Lee",
    "numbers": "Host|IPv4|PW\nweb01|10.0.0.1|«1234»\nweb02|10.0.0.2|«0000»",
    "pair": "Host|ID/PW|Owner\nweb01|«root/hunter»|Kim",
    "pair in brackets": "서버|계정(ID/PW)|담당\nweb01|«root / hunter»|김",
    "two columns": "Host|OS PW|DB PW|Owner\nweb01|«a1b2c3»|«d4e5f6»|Kim",
    "gap and repeated header": "Host|Password\nweb01|«a1b2c3»\n|\nweb02|«hunter»\nHost|Password\n"
    "web03|«qwer»",
    "section row": "Host|User|Password\nweb01|root|«a1b2c3»\nTest||\nalpha|root|«hunter»",
    "next table": "Host|Password\nweb01|«a1b2c3»\n|\nService|Owner\nBilling|Kim",
    "only a password in its row": "Host|User|Password\nweb01|root|«a1b2c3»\n||«hunter»",
    "form": "Host|web01\nPassword|«hunter»\nOwner|Kim\nPhone|010-1234-5678",
    "form, first row": "Password|«Hunter2»\nOwner|Kim\nTeam|Ops",
    "wide form": "User|admin|Password|«hunter»\nHost|web01|Owner|Kim\nOS|RHEL|Team|Ops",
    "wide Korean form": "서버|web01|담당|김도현\n계정|root|비밀번호|«qwer»\n위치|판교|상태|운영",
    "wide form, first column": "Host|web01|OS|RHEL\nPassword|«a1b2c3»|Owner|Kim\nSite|A|Team|Ops",
    "form with a colon": "Password:|«Hunter»\nOwner:|Kim",
    "value under label": "Host|Owner\nweb01|Kim\nUser|Password\nroot|«a1b2c3»",
    "transposed": "Host|web01|web02|web03\nPassword|«abc12»|«hunter»|«x9!»\nOwner|Kim|Lee|Park",
    "transposed, like its neighbours": "Host|web01|web02\nUser|app1|app2\nDB|db1|db2\nOS|rh8|rh9\n"
    "Site|dc1|dc2\nPassword|«abc12»|«def34»",
    "settings": "No|Key|Value\n1|db.user|app\n2|db.password|«hunter»\n3|db.port|5432",
    "settings with a type": "Key|Type|Value\ndb_user|text|app\ndb_password|«text»|«a1b2c3»",
    "login method": "Host|Login|Owner\nweb01|Password|Kim\nweb02|Key|Lee\nweb03|Password|Park",
    "login method before an address": "Host|Login|IP\nweb01|Password|10.0.0.1\nweb02|Key|10.0.0.2",
    "one login method": "Host|Login|Owner\na1|Password|Kim\na2|Password|Lee\na3|Password|김",
    "one row per secret": "Host|Item|Value\na1|PW|«Xk3!pq»\na2|PW|«hunter»\na3|PW|«a1b2c3»",
    "policy": "Host|Password policy|암호화|비밀번호 변경일\nweb01|Strict1|AES256|2026-01-01",
    "title": "Admin password||\nHost|IP|Owner\nweb01|10.0.0.1|Kim",
    "glossary": "Term|Meaning\nToken|A signed proof of identity\nHost|A machine that we run",
    "phrase in a cell": "Host|Note\nweb01|root pw: «hunter»\nweb02|none",
}


def _plain(example):
    return example.replace("«", "").replace("»", "")


def _masked(example):
    pieces = example.replace("»", "«").split("«")
    return MASK.join(pieces[::2])


@pytest.mark.parametrize("example", PHRASES)
def test_phrases(example):
    assert WORDS.mask(_plain(example)) == _masked(example)


@pytest.mark.parametrize("example", TABLES.values(), ids=TABLES)
def test_tables(example):
    document = read(saved(workbook(line.split("|") for line in _plain(example).split("\n"))))
    assert "\n".join(map("|".join, grids(document)[0].rows)) == _masked(example)
    assert [notice.kind for notice in document.notices] == ["masked"] * ("«" in example)


def test_merged_headers_and_values():
    book = workbook(
        [["Host", "Account", None, "Owner"], [None, "ID", "PW"], ["web01", "root", "qwer", "Kim"]]
    )
    book.active.append(["web02", "root", None, "Lee"])
    for area in ("A1:A2", "B1:C1", "D1:D2", "C3:C4"):
        book.active.merge_cells(area)
    assert grids(read(saved(book)))[0].rows[1:] == [
        ("Host", "ID", "PW", "Owner"),
        ("web01", "root", MASK, "Kim"),
        ("web02", "root", MASK, "Lee"),
    ]


def _stored(file):
    return msgspec.json.encode(read(saved(file))).decode()


def test_an_old_password_beside_the_new_one_or_in_a_comment():
    old_and_new = CellRichText(TextBlock(InlineFont(strike=True), "zzold"), " zznew1")
    book = workbook([["Host", "Password"], ["web01", old_and_new]])
    book.active["B2"].comment = Comment("was zz2025! until March", "Kim")
    stored = _stored(book)
    assert "zz" not in stored
    assert "until March" in stored


def test_every_place_in_a_word_file():
    document = docx.Document()
    document.add_heading("Login (password: zzhead)", 1)
    line = document.add_paragraph("password: ")
    line.add_run("zzold").font.strike = True
    document.add_comment(line.add_run(" zznew"), "pw=zzcomment")
    document.add_paragraph("Password:")
    document.add_paragraph("zzbelow")
    document.sections[0].header.paragraphs[0].text = "비밀번호: zzmargin"
    assert "zz" not in _stored(document)


def test_every_place_on_a_slide():
    deck, slide = blank_slide()
    boxes = [slide.shapes.add_shape(1, x, 0, 900_000, 400_000) for x in (0, 3_000_000)]
    boxes[0].text, boxes[1].text = "db01\npw: zzbox", "app"
    slide.shapes.add_connector(1, 900_000, 200_000, 3_000_000, 200_000)
    slide.shapes.add_textbox(1_500_000, 0, 900_000, 200_000).text = "token=zzlabel"
    slide.notes_slide.notes_text_frame.text = "password: zznotes"
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "pw: zztitle"
    assert "zz" not in _stored(deck)


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(SECRET_WORDS),
    st.sampled_from([": ", "=", " : ", "："]),
    st.from_regex(r"Zq[0-9][!-~]{0,12}Qz", fullmatch=True),
)
def test_a_stated_secret_goes_whole_and_masking_again_changes_nothing(word, sign, secret):
    masked = WORDS.mask(f"web01 {word}{sign}{secret}\nnext line")
    assert masked == f"web01 {word}{sign}{MASK}\nnext line"
    assert WORDS.mask(masked) == masked


@pytest.mark.parametrize(
    "header",
    [
        *("비밀\n번호", "비\u3000밀\u3000번\u3000호", "API_Key", "PW\n(초기)"),
        *(normalize("NFD", "관리자 암호"), "ＰＡＳＳＷＯＲＤ", "Pass\u200bword"),
    ],
)
def test_a_header_counts_however_it_is_typed(header):
    book = workbook([["Host", header], ["web01", "qwer"]])
    assert grids(read(saved(book)))[0].rows[1] == ("web01", MASK)


def test_decomposed_hangul_is_composed_and_masked_in_every_kind_of_text():
    typed, expected = normalize("NFD", "비밀번호: qwer1234"), f"비밀번호: {MASK}"
    word = docx.Document()
    word.add_heading(typed)
    word.add_paragraph(typed)
    word.add_table(1, 1).cell(0, 0).text = typed
    document = read(saved(word))
    heading, paragraph, table = document.blocks
    assert (heading.text, paragraph.text, table.rows) == (expected, expected, [(expected,)])
    assert document.parts[-1].headings == (expected,)


def test_a_secret_is_found_in_any_row_of_a_long_sheet():
    rows = [[f"web{n}", f"pw: zz{n}!" if n % 1999 < 2 else "none"] for n in range(4000)]
    (grid,) = grids(read(saved(workbook(rows))))
    masked = [n for n, (_, note) in enumerate(grid.rows) if note == f"pw: {MASK}"]
    assert masked == [0, 1, 1999, 2000, 3998, 3999]
