"""LaTeX as MathML, which a browser sets without scripts or fonts from elsewhere."""

import re
from functools import lru_cache
from xml.etree import ElementTree

from latex2mathml.converter import convert

_UPRIGHT_WORD = re.compile(r'(?:<mi mathvariant="normal">\w</mi>){2,}')
_BREAKS = set("=≠<>≤≥≈+−")


@lru_cache(maxsize=4096)
def mathml(latex: str) -> str:
    """Browsers do not break a line inside <math>, so a formula is cut before each outermost relation or sign."""
    markup = _UPRIGHT_WORD.sub(lambda word: f"<mi>{re.sub('<[^>]*>', '', word[0])}</mi>", convert(latex, xmlns=""))
    pieces: list[list[ElementTree.Element]] = [[]]
    depth = 0
    for element in ElementTree.fromstring(markup)[0]:
        sign = element.text or ""
        depth += (sign in ("(", "[", "⌊", "⌈")) - (sign in (")", "]", "⌋", "⌉"))
        before = pieces[-1][-1].text if pieces[-1] else "="
        if sign in _BREAKS and before in (*_BREAKS, "(", "[", ",", "⌊", "⌈"):
            element.set("form", "prefix")
        elif depth == 0 and (sign in _BREAKS or (sign == "\N{NO-BREAK SPACE}" and len(pieces[-1]) > 3)):
            element.attrib |= {"form": "infix"} if element.tag == "mo" else {}
            pieces.append([])
        pieces[-1].append(element)
    written = ("".join(ElementTree.tostring(element, encoding="unicode") for element in piece) for piece in pieces)
    return "<wbr>".join(f"<math>{piece}</math>" for piece in written)
