"""The network and the plot of presence, as SVG whose words stay editable."""

import math
import textwrap
from collections import Counter

import networkx as nx
import numpy as np
from lxml import etree

from lcr.characters.presence import presence, slice_starts
from lcr.output.exports.layout import closest_ties, placed
from lcr.output.exports.markup import add, encoded
from lcr.output.result import Result

# Okabe and Ito's, which colour-blind readers can tell apart.
_COLOURS = {"female": "#e69f00", "male": "#0072b2", "unknown": "#999999"}
_FONT, _LETTER = 14, 7.6  # a letter's mean width
_LONGEST_LABEL = 30
_MARGIN, _FOOT = 20, 50
_FAINT = "#555555"


def network_figure(result: Result, top: int, min_weight: int | None) -> bytes:
    """With no `min_weight`, each character's closest ties. Speech counts in both directions."""
    whole, graph = result.network(), nx.Graph()
    graph.add_nodes_from(sorted(whole.nodes(data=True), key=lambda node: -node[1]["mentions"])[:top])
    for one, other, weight in whole.subgraph(graph).edges(data="weight"):
        graph.add_edge(one, other, weight=weight + graph.get_edge_data(one, other, {"weight": 0})["weight"])
    if min_weight:
        graph.remove_edges_from(
            [(a, b) for a, b, weight in graph.edges(data="weight") if weight < min_weight]
        )
    else:
        graph = closest_ties(graph)
    most = max((mentions for _, mentions in graph.nodes(data="mentions")), default=1)
    radii = {node: 5 + 20 * math.sqrt(mentions / most) for node, mentions in graph.nodes(data="mentions")}
    labels = {node: _label(name) for node, name in graph.nodes(data="label")}
    boxes = np.array(
        [(max(len(labels[n]) * _LETTER, 2 * radii[n]) + 12, 2 * radii[n] + 2 * _FONT) for n in graph]
    )
    scale = max(math.sqrt(len(graph) / 15), 0.8)
    size = round(860 * scale), round(560 * scale)
    centres = dict(
        zip(graph, placed(graph, boxes.reshape(-1, 2), size) + (_MARGIN, _MARGIN - _FONT / 2), strict=True)
    )
    svg = _canvas(size[0] + 2 * _MARGIN, size[1] + _MARGIN + _FOOT, f"{result.name}: network")
    heaviest = max((weight for *_, weight in graph.edges(data="weight")), default=1)
    for one, other, weight in sorted(graph.edges(data="weight"), key=lambda edge: edge[2]):
        (x1, y1), (x2, y2), width = centres[one], centres[other], 0.8 + 9 * math.sqrt(weight / heaviest)
        line = add(svg, "line", x1=x1, y1=y1, x2=x2, y2=y2, stroke="#b4bec6", stroke_width=width)
        add(line, "title", f"{labels[one]} and {labels[other]}: {weight:,}")
    for node, (x, y) in centres.items():
        colour = _COLOURS[graph.nodes[node]["gender"]]
        add(svg, "circle", cx=x, cy=y, r=radii[node], fill=colour, stroke="white")
    for node, (x, y) in centres.items():
        # The first is a halo, since not every editor reads `paint-order`.
        outline = {"stroke": "white", "stroke_width": 4, "stroke_linejoin": "round", "aria_hidden": "true"}
        for halo in (outline, {}):
            add(svg, "text", labels[node], x=x, y=y + radii[node] + _FONT, text_anchor="middle", **halo)
    kept = f"Ties of weight {min_weight:,} or more" if min_weight else "Each character's closest ties"
    counted = "turns exchanged" if whole.is_directed() else f"mentions within {result._network.window} words"
    caption = f"{kept}, by {counted}. The heaviest has {heaviest:,}." if graph.size() else "No tie to show."
    _footer(svg, size[1] + _MARGIN + 15, caption)
    return encoded(svg)


def presence_figure(result: Result, top: int) -> bytes:
    """A row for each character and a column for each chapter, as wide as it is long."""
    cast = [c for c in result.characters if result.is_proper(c.id) and c.number != "plural"][:top]
    edges = [0, *slice_starts(result), max(len(result.text), 1)]
    rates: Counter[tuple[int, int]] = Counter()
    for who, _, _, mentions, part in presence(result):
        rates[who, part] += mentions
    lengths = np.diff(edges).clip(len(result.text) / 200 + 1)
    most = max((count / lengths[part] for (_, part), count in rates.items()), default=1)
    left, width, row = max((len(_label(c.name)) for c in cast), default=0) * _LETTER + _MARGIN, 720, 30
    bottom, xs = _MARGIN + row * len(cast), [left + width * edge / edges[-1] for edge in edges]
    svg = _canvas(round(left + width + _MARGIN), bottom + 30 + _FOOT, f"{result.name}: presence")
    for number, character in enumerate(cast, 1):
        y = _MARGIN + row * number
        add(svg, "text", _label(character.name), x=left - 8, y=y - 5, text_anchor="end")
        add(svg, "line", x1=left, x2=left + width, y1=y, y2=y, stroke="#d0d0d0")
        for part in (part for part in range(len(lengths)) if rates[character.id, part]):
            height = (row - 4) * math.sqrt(rates[character.id, part] / lengths[part] / most)
            breadth = max(xs[part + 1] - xs[part] - 0.5, 0.5)
            shape = {"x": xs[part], "y": y - height, "width": breadth, "height": height}
            bar = add(svg, "rect", "", fill=_COLOURS[character.gender], **shape)
            add(bar, "title", f"{part}: {rates[character.id, part]:,} mentions")
    step = next(size for size in (1, 2, 5, 10, 20, 50, 100, len(edges)) if len(edges) <= 22 * size)
    for part in range(step, len(edges) - 1, step):
        middle = (xs[part] + xs[part + 1]) / 2
        add(svg, "text", str(part), x=middle, y=bottom + 18, text_anchor="middle", font_size=12, fill=_FAINT)
    unit = "chapter" if result.chapters else "equal slice of the text"
    _footer(svg, bottom + 45, f"Mentions by {unit}. A bar's height is the square root of their rate.")
    return encoded(svg)


def _label(name: str) -> str:
    cut = name[:_LONGEST_LABEL]
    return textwrap.shorten(name, _LONGEST_LABEL, placeholder="…") if " " in cut else cut


def _canvas(width: int, height: int, title: str) -> etree._Element:
    namespace = "http://www.w3.org/2000/svg"
    size = {"viewBox": f"0 0 {width} {height}", "width": str(width), "height": str(height)}
    font = {"font-family": "Helvetica, Arial, sans-serif", "font-size": str(_FONT)}
    svg = etree.Element(f"{{{namespace}}}svg", size | font, nsmap={None: namespace})
    add(svg, "title", title)
    add(svg, "rect", width=width, height=height, fill="white")
    return svg


def _footer(svg: etree._Element, y: int, caption: str) -> None:
    add(svg, "text", caption, x=_MARGIN, y=y, font_size=12, fill=_FAINT)
    for number, (gender, colour) in enumerate(_COLOURS.items()):
        add(svg, "circle", cx=_MARGIN + 5 + 80 * number, cy=y + 16, r=5, fill=colour)
        add(svg, "text", gender, x=_MARGIN + 15 + 80 * number, y=y + 20, font_size=12, fill=_FAINT)
