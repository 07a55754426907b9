"""Building XML from a book's words, which stay text."""

from lxml import etree

from lcr.characters.network import NOT_IN_XML


def add(parent: etree._Element, tag: str, text: str = "", **attributes: object) -> etree._Element:
    """In the parent's namespace. A `_` in an attribute's name is a hyphen."""
    values = {
        name.replace("_", "-"): _written(value) for name, value in attributes.items() if value is not None
    }
    element = etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, tag), values)
    element.text = NOT_IN_XML.sub(" ", text) or None
    return element


def append_text(element: etree._Element, text: str) -> None:
    if (last := next(reversed(element), None)) is not None:
        last.tail = (last.tail or "") + NOT_IN_XML.sub(" ", text)
    else:
        element.text = (element.text or "") + NOT_IN_XML.sub(" ", text)


def encoded(root: etree._Element) -> bytes:
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8")) + b"\n"


def _written(value: object) -> str:
    return f"{value:.1f}" if isinstance(value, float) else NOT_IN_XML.sub(" ", str(value))
