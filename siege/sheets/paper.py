"""What every printed sheet shares: paper sizes, typefaces and inks."""

from functools import cache
from importlib.resources import files
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

PAPERS = {"a4": A4, "letter": LETTER}

REGULAR, BOLD, TITLE = "NotoSans-Regular", "NotoSans-Bold", "NotoSerif-Bold"

INK = HexColor("#1e1612")
FAINT = HexColor("#b8b0a2")
RED = HexColor("#b01c18")
BLUE = HexColor("#1a4a8c")


@cache
def load_fonts() -> None:
    """ReportLab's own fonts print accented Greek as boxes."""
    for name in (REGULAR, BOLD, TITLE):
        registerFont(TTFont(name, str(files("siege.assets").joinpath(f"fonts/{name}.ttf"))))


def text(words: str, size: float = 8.5, font: str = REGULAR, colour: Color = INK) -> Paragraph:
    """Words as they were typed, never as markup."""
    style = ParagraphStyle("text", fontName=font, fontSize=size, leading=size * 1.3, textColor=colour)
    return Paragraph(escape(words), style)
